// The features ("signals") of each candidate, which the learned ranker's trees take as input.
import { normalisedPartText, type Paper, type Part } from '../paper/paper.js';
import { stem } from '../text/stems.js';
import { splitWords } from '../text/words.js';
import { canBeKeyphrase, findPhraseCandidates, type Occurrence, type PhraseCandidate } from './candidates.js';
import { type Sentence, toStemKey } from './document.js';
import { buildGraph, positionBias, scoreWords } from './graph.js';
import { phraseIdentity } from './phrases.js';
import { lookUpUsage, type Usage, type UsageTable } from './usage.js';

export interface DescribedCandidate extends PhraseCandidate {
  signals: Float32Array;
  /** Whether the paper lists the phrase among its keywords. */
  isKeyword: boolean;
}

/** The body is not tagged, only searched for candidates. This much of it is enough to show which are frequent. */
const COUNTED_CHARACTERS = 60_000;
/** A phrase that occurs only once is scored only if it is within this many words of the start. */
const EARLY_WORDS = 500;
/** A phrase is attested if about seven papers use it whole. The value is on the log scale of `Usage`. */
const ATTESTED_LEVEL = 3;
const TAGS = [
  'NN',
  'NNS',
  'NNP',
  'JJ',
  'VBG',
  'VBN',
  'VBD',
  'VB',
  'VBZ',
  'VBP',
  'RB',
  'CC',
  ',',
  '.',
  'IN',
  'TO',
  'DT',
];

/** How often each candidate occurs in an untagged text, matching by stems. */
function countIn(text: string, candidates: readonly PhraseCandidate[]): number[] {
  const counts = candidates.map(() => 0);
  if (!text) return counts;
  const byFirst = new Map<string, { number: number; parts: string[] }[]>();
  for (const [number, { keys }] of candidates.entries()) {
    const parts = keys.join(' ').split(' ');
    if (!byFirst.get(parts[0])?.push({ number, parts })) byFirst.set(parts[0], [{ number, parts }]);
  }
  const known = new Map<string, string>();
  const stems = splitWords(text.slice(0, COUNTED_CHARACTERS)).map(
    (word) => known.get(word) ?? known.set(word, stem(word)).get(word),
  ) as string[];
  for (let at = 0; at < stems.length; at++) {
    for (const { number, parts } of byFirst.get(stems[at]) ?? []) {
      let same = 1;
      while (same < parts.length && stems[at + same] === parts[same]) same++;
      if (same === parts.length) counts[number]++;
    }
  }
  return counts;
}

/** For each candidate's identity, the count of the commonest candidate that extends it by one word. */
function longerCounts(candidates: readonly PhraseCandidate[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { keys, occurrences } of candidates) {
    for (const shorter of keys.length > 1 ? [keys.slice(1), keys.slice(0, -1)] : []) {
      const identity = phraseIdentity(shorter);
      counts.set(identity, Math.max(counts.get(identity) ?? 0, occurrences.length));
    }
  }
  return counts;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function shapeSignals({ keys, occurrences }: PhraseCandidate): number[] {
  const { sentence, start, end } = occurrences.find(({ regular }) => regular) ?? occurrences[0];
  const { words, source } = sentence;
  const tagAt = (at: number): number => TAGS.indexOf(words[at]?.tag ?? '.');
  const isCapitalised = ({ sentence: { part, source: text, words: all }, start: at }: Occurrence): boolean =>
    part !== 'title' && at > 0 && /\p{Lu}/u.test(text[all[at].start]);
  return [
    keys.length,
    keys.join(' ').split(' ').length,
    keys.join('').length,
    tagAt(start - 1),
    tagAt(start),
    tagAt(end - 1),
    tagAt(end),
    Number(keys.includes('of')),
    Number(occurrences.some(isCapitalised)),
    Number(/.\p{Lu}/u.test(source.slice(words[start].start, words[start].end))),
    Number(occurrences.some((it) => it.sentence.words[it.start].defines && it.sentence.words[it.end]?.key === '(')),
  ];
}

function positionSignals({ occurrences }: PhraseCandidate, length: number): number[] {
  const count = (test: (occurrence: Occurrence) => boolean): number => occurrences.filter(test).length;
  const inPart = (part: Part): number => count(({ sentence }) => sentence.part === part);
  const whole = count(({ opens, closes }) => opens && closes);
  const [{ position }] = occurrences;
  return [
    occurrences.length,
    whole,
    whole / occurrences.length,
    count(({ opens }) => opens) / occurrences.length,
    count(({ closes }) => closes) / occurrences.length,
    count(({ regular }) => regular) / occurrences.length,
    position,
    position / length,
    (occurrences[occurrences.length - 1].position - position) / length,
    inPart('title'),
    inPart('abstract'),
    inPart('conclusion'),
  ];
}

/** The sum, minimum and maximum of the words' graph scores. */
function graphSignals(scores: ReadonlyMap<string, number>, keys: readonly string[]): number[] {
  let [total, least, greatest] = [0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const key of keys) {
    const score = scores.get(key) ?? 0;
    total += score;
    least = Math.min(least, score);
    greatest = Math.max(greatest, score);
  }
  return [total, least, greatest];
}

function usageSignals(phrase: Usage, words: readonly Usage[]): number[] {
  const logShares = ({ papers, whole, opens, closes, inTitle, repeated }: Usage): number[] => [
    papers,
    papers ? whole - papers : 1,
    papers ? opens - papers : 1,
    papers ? closes - papers : 1,
    papers ? inTitle - papers : 1,
    papers ? repeated - papers : 1,
  ];
  return logShares(phrase).concat(
    logShares(words[0]),
    logShares(words[words.length - 1]),
    Math.min(...words.map(({ papers }) => papers)),
    // The log of the share of its rarest word's papers that contain the whole phrase.
    phrase.papers - Math.min(...words.map(({ papers }) => papers)),
    sum(words.map(({ inTitle, papers }) => inTitle - papers)) / words.length,
    sum(words.map(({ repeated, papers }) => repeated - papers)) / words.length,
  );
}

/** The identities of the paper's own keywords. "Magnetic resonance imaging (MRI)" yields both of its names. */
function keywordIdentities({ keywords }: Paper): Set<string> {
  const names = keywords.flatMap((keyword) => keyword.split(/[()]/)).map((name) => name.trim());
  return new Set(names.filter(Boolean).map((name) => phraseIdentity(name.split(/\s+/).map(toStemKey))));
}

/** The candidates that can be keyphrases, each with its signals. `document` is the result of `readDocument(paper)`. */
export function describeCandidates(
  paper: Paper,
  document: readonly Sentence[],
  table: UsageTable,
): DescribedCandidate[] {
  const keywords = keywordIdentities(paper);
  const all = findPhraseCandidates(document).filter(
    ({ identity, occurrences }) =>
      keywords.has(identity) || occurrences.length > 1 || occurrences[0].position < EARLY_WORDS,
  );
  const candidates = all.filter(
    (it) =>
      keywords.has(it.identity) || canBeKeyphrase(it, () => lookUpUsage(table, it.identity).whole >= ATTESTED_LEVEL),
  );
  const length = sum(document.map(({ words }) => words.length));
  const graph = buildGraph(document);
  const [central, early] = [scoreWords(graph), scoreWords(graph, positionBias(document))];
  const inBody = countIn(normalisedPartText(paper, 'body'), candidates);
  const inHeadings = countIn(paper.sections.map(({ heading }) => heading).join(' - '), candidates);
  const longer = longerCounts(candidates);

  const usages = new Map<string, Usage>();
  const lookUpWordUsage = (key: string): Usage => {
    if (!usages.has(key)) usages.set(key, lookUpUsage(table, phraseIdentity([key])));
    return usages.get(key) as Usage;
  };
  const rows = candidates.map((candidate, i) => {
    const { keys, identity, occurrences } = candidate;
    const usage = lookUpUsage(table, identity);
    const words = keys.filter((key) => key !== 'of');
    const rarity = 18 - usage.papers;
    return {
      // These signals mean little in absolute terms, so each is divided by its maximum over the paper's candidates.
      relative: [
        ...graphSignals(central, words),
        ...graphSignals(early, words),
        occurrences.length * rarity,
        inBody[i] * rarity * keys.length,
      ],
      plain: [
        shapeSignals(candidate),
        positionSignals(candidate, length),
        usageSignals(usage, words.map(lookUpWordUsage)),
        [(longer.get(identity) ?? 0) / occurrences.length, inBody[i], inHeadings[i], length],
      ],
    };
  });
  if (rows.length === 0) return [];
  const largest = rows[0].relative.map((_, k) => rows.reduce((most, row) => Math.max(most, row.relative[k]), 0));
  const width = rows[0].plain.flat().length + largest.length;
  // All the signals share one array, because allocating one for each candidate would take as long as computing them.
  const signals = new Float32Array(rows.length * width);
  let filled = 0;
  return candidates.map(({ identity, keys, occurrences }, i) => {
    const { plain, relative } = rows[i];
    for (const group of plain) for (let k = 0; k < group.length; k++) signals[filled++] = group[k];
    for (let k = 0; k < relative.length; k++) signals[filled++] = relative[k] / (largest[k] || 1);
    return {
      identity,
      keys,
      isKeyword: keywords.has(identity),
      occurrences,
      signals: signals.subarray(filled - width, filled),
    };
  });
}
