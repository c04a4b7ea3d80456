// The features of a word of the front matter, for a CRF. Each value is hashed with its feature's name, so the model
// needs no vocabulary.
import type { Features } from '../../../learn/learners/crf.js';
import { FeatureTable } from '../../../learn/learners/feature-table.js';
import { fnv1aHash } from '../../../text/hash.js';
import type { WordList } from '../../layout/joiner.js';
import { type Layout, sameSize } from '../../layout/line.js';
import type { PrintedWord } from '../../layout/words.js';
import { AFFILIATION, COUNTRY, DEGREE, GROUP, JOURNAL_WORD, PARTICLE } from '../../wording.js';

export const WORD_FEATURE_BITS = 17;

/** What is known about a document before its words are labelled. */
export interface WordHints {
  layout: Layout;
  isCommonWord: WordList;
  /**
   * Maps a lower-case word to a bit mask of where else it occurs: each metadata field, the title, the authors, the
   * running heads.
   */
  echoes: ReadonlyMap<string, number>;
}

/**
 * The kinds of word. The first `CUE_KINDS` announce what follows them ("vol.", "received"). The rest show what they are
 * part of ("Journal", "University").
 */
const KINDS = Object.entries({
  volume: /^(?:vol|volume|v|band|bd|tome?|tomo)$/i,
  issue: /^(?:no|n|nr|num|number|issue|heft|núm)$/i,
  pages: /^(?:pp|p|pages?|article|id)$/i,
  received: /^(?:received|revised|submitted|recebido|recibido)$/i,
  accepted: /^(?:accepted|aceito|aceptado)$/i,
  published: /^(?:published|online|epub|©|copyright)$/i,
  fetched: /^(?:download(?:ed)?|accessed|retrieved|since|issn|isbn|tel|fax|grant)$/i,
  month:
    /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$|^(?:spring|summer|fall|autumn|winter)$/i,
  conjunction: /^(?:and|und|et|&)$/i,
  journal: JOURNAL_WORD,
  group: GROUP,
  affiliation: AFFILIATION,
  country: COUNTRY,
  degree: DEGREE,
  particle: PARTICLE,
}).map(([, pattern]) => pattern);
const CUE_KINDS = 7;
const CUE_REACH = 8;

function wordShape(text: string): string {
  if (text.length > 5 && /[/@.]/.test(text)) return text.includes('@') ? '@' : 'url';
  if (/^\d/.test(text)) return /^(?:1[89]\d|20[0-3])\d$/.test(text) ? 'year' : `0${Math.min(5, text.length)}`;
  if (/\d$/.test(text)) return 'a0';
  if (/^\p{Lo}/u.test(text)) return `字${Math.min(5, text.length)}`;
  if (/^\p{Ll}/u.test(text)) return `a${Math.min(4, text.length)}`;
  if (/^\p{Lu}.*\p{Ll}/u.test(text)) return text.length > 3 ? 'Aaa' : 'Aa';
  if (/^\p{L}/u.test(text)) return `A${Math.min(4, text.length)}`;
  return /[-‐–—−]/.test(text) ? '-' : /[*∗†‡§¶#\p{So}\p{Co}]/u.test(text) ? '*' : text;
}

/** A word's attributes, encoded as numbers. */
interface EncodedWord {
  word: number;
  lower: string;
  shape: number;
  /** A hash of the word's shape, its kind, and whether it is a common English word. */
  wordClass: number;
  kind: number;
  gap: number;
  echoes: number;
  isBreak: boolean;
}

const GAPS = ['none', 'space', 'cell', 'line'];
const EDGE: EncodedWord = { word: 1, lower: '', shape: 1, wordClass: 1, kind: -1, gap: 3, echoes: 0, isBreak: true };

function mix(a: number, b: number, c = 0): number {
  return Math.imul(Math.imul(a, 0x01000193) ^ b, 0x2c1b3c6d) ^ c;
}

function encodeWord({ text, run, gap }: PrintedWord, { isCommonWord, echoes }: WordHints): EncodedWord {
  const [lower, printedShape] = [text.toLowerCase(), wordShape(text)];
  const isLetters = /^[aA字](?!0)/.test(printedShape);
  const kind = isLetters || text === '©' || text === '&' ? KINDS.findIndex((pattern) => pattern.test(text)) : -1;
  const shape = fnv1aHash(printedShape) + Number(run.raised);
  return {
    word: isLetters ? fnv1aHash(lower) : shape,
    lower,
    shape,
    wordClass: mix(shape, kind, Number(isLetters && lower.length > 3 && isCommonWord(lower))),
    kind,
    gap: GAPS.indexOf(gap),
    echoes: echoes.get(lower) ?? 0,
    isBreak: run.raised || /^[,;:|•·()，；、]$/.test(text) || lower === 'and',
  };
}

/** The words between two punctuation marks, superscripts or wide gaps. */
interface Clause {
  start: number;
  end: number;
  /** A bit mask of the kinds of word in the clause. */
  kinds: number;
  /** A hash of the shapes of the clause's first six words. */
  shapes: number;
}

function splitIntoClauses(forms: readonly EncodedWord[]): Clause[] {
  const clauses: Clause[] = [];
  for (const [at, form] of forms.entries()) {
    const open = at > 0 && !form.isBreak && !forms[at - 1].isBreak && form.gap < 2 ? clauses[at - 1] : undefined;
    const clause = open ?? { start: at, end: at, kinds: 0, shapes: 0 };
    clause.end = at + 1;
    clause.kinds |= form.kind < 0 ? 0 : 1 << form.kind;
    if (at < clause.start + 6) clause.shapes = mix(clause.shapes, form.shape);
    clauses.push(clause);
  }
  return clauses;
}

/** A word with its context in the sequence. */
interface WordContext {
  at: number;
  words: readonly PrintedWord[];
  word: PrintedWord;
  form: EncodedWord;
  /** The encoded word at an offset from this word. */
  near(steps: number): EncodedWord;
  clause: Clause;
  clauses: readonly Clause[];
  /** A hash of the name of the line's zone, such as "author" or "note". */
  zone: number;
  /** The kind of the last cue word ("vol.", "received") within `CUE_REACH` words, or -1. */
  cue: number;
  /** A bit mask of the kinds of word in the whole sequence. */
  allKinds: number;
  isAfterYear: boolean;
  /** Whether the word is the next number of a series 1, 2, 3, as the marks of affiliations are. */
  countsUp: boolean;
  hints: WordHints;
}

function bucket(count: number): number {
  return count < 5 ? count : 3 + Math.floor(Math.log2(count));
}

/** Whether a word has the same font (bit 0) and size (bit 1) as another word, by default the one before. */
function compareFonts({ word, words, at }: WordContext, other = words[at - 1]): number {
  return other ? Number(other.run.font === word.run.font) + 2 * Number(sameSize(other.run.size, word.run.size)) : -1;
}

function linkUnder({ word: { line, left, right }, hints }: WordContext): number {
  const link = hints.layout
    .page(line.page)
    .links?.find((it) => Math.abs(line.baseline - it.middle) < line.size && it.left < right && it.right > left);
  return link ? ['orcid', 'mailto', 'doi.org', ''].findIndex((kind) => link.address.includes(kind)) : -1;
}

export const WORD_FEATURES = new FeatureTable<WordContext>({
  zone: ({ zone }) => zone,
  word: ({ form }) => form.word,
  wordInZone: ({ form, zone }) => mix(form.word, zone),
  prefix: ({ form }) => fnv1aHash(form.lower.slice(0, 3)),
  suffix: ({ form }) => fnv1aHash(form.lower.slice(-3)),
  classInZone: ({ form, zone }) => mix(form.wordClass, zone),
  gaps: ({ form, near, zone }) => mix(form.shape, 4 * form.gap + near(1).gap, zone),
  'word-2': ({ near }) => near(-2).word,
  'word-1': ({ near }) => near(-1).word,
  'word+1': ({ near }) => near(1).word,
  'word+2': ({ near }) => near(2).word,
  'class-2': ({ near }) => near(-2).wordClass,
  'class-1': ({ near, form }) => mix(near(-1).wordClass, form.gap),
  'class+1': ({ near }) => mix(near(1).wordClass, near(1).gap),
  'class+2': ({ near }) => near(2).wordClass,
  'shapes-2..0': ({ near, form }) => mix(near(-2).shape, near(-1).shape, form.shape),
  'shapes-1..1': ({ near, form }) => mix(near(-1).shape, form.shape, near(1).shape),
  'shapes0..2': ({ near, form }) => mix(form.shape, near(1).shape, near(2).shape),
  'shapes-4..-1': ({ near }) => mix(mix(near(-4).shape, near(-3).shape), near(-2).shape, near(-1).shape),
  'shapes1..4': ({ near }) => mix(mix(near(1).shape, near(2).shape), near(3).shape, near(4).shape),
  'classes-2..0': ({ near, form }) => mix(near(-2).wordClass, near(-1).wordClass, form.shape),
  'classes-1..0': ({ near, form }) => mix(near(-1).wordClass, form.shape, form.gap),
  'classes0..1': ({ near, form }) => mix(form.shape, near(1).wordClass, near(1).gap),
  cue: ({ cue, form }) => mix(cue, form.shape),
  countsUp: ({ countsUp, form, near }) => (countsUp ? mix(form.gap, near(-1).shape, near(1).shape) : 0),
  countsUpInZone: ({ countsUp, zone, near }) => mix(Number(countsUp), zone, near(1).shape),
  afterYear: ({ isAfterYear, form, near }) => mix(Number(isAfterYear), form.shape, near(-1).shape),
  'clause.place': ({ at, clause, form }) => mix(bucket(at - clause.start), bucket(clause.end - at), form.shape),
  'clause.kinds': ({ clause, zone }) => mix(clause.kinds, zone),
  'clause.shapes': ({ at, clause }) => mix(clause.shapes, Math.min(6, at - clause.start)),
  'clause.first': ({ at, clause, near }) => near(clause.start - at).word,
  'clause.last': ({ at, clause, near }) => near(clause.end - 1 - at).wordClass,
  'clause.edges': ({ at, clause, near }) =>
    mix(near(clause.start - 1 - at).shape, near(clause.end - at).shape, near(clause.end + 1 - at).shape),
  'previousClause.kinds': ({ clause, clauses, form }) => mix(clauses[clause.start - 2]?.kinds ?? -1, form.gap),
  'nextClause.kinds': ({ clause, clauses }) => clauses[clause.end + 1]?.kinds ?? -1,
  'sequence.place': ({ at, words, form }) => mix(bucket(at), bucket(words.length), form.shape),
  'sequence.kinds': ({ allKinds, form }) => mix(allKinds & 0x27f, form.shape),
  typeOfPrevious: (context) => mix(compareFonts(context), context.form.gap, context.zone),
  typeOfFirst: (context) => mix(compareFonts(context, context.words[0]), context.zone),
  type: ({ word: { run, line }, form }) =>
    mix(Number(run.bold) + 2 * Number(run.italic) + 4 * Number(run.size < 0.9 * line.size), form.shape),
  newLine: ({ word: { line }, words, at, form, near }) => {
    const above = words[at - 1]?.line;
    if (form.gap < 3 || !above) return -1;
    return mix(
      Math.round(Math.min(3, Math.abs(line.baseline - above.baseline) / line.size) * 2),
      Math.sign(Math.round((line.right - above.right) / 30)),
      near(-1).wordClass,
    );
  },
  // For the first word of a line: whether the line above looks like a list, by its commas and superscripts.
  listAbove: ({ words, at, form, near }) => {
    const above = form.gap === 3 ? words[at - 1]?.line : undefined;
    return above
      ? mix(Math.min(3, above.text.split(',').length), Number(above.runs.some(({ raised }) => raised)), near(-1).shape)
      : -1;
  },
  // Where else the word occurs: see `WordHints.echoes`.
  echoes: ({ form }) => mix(form.echoes, form.shape),
  echoesInZone: ({ form, zone }) => mix(form.echoes, zone),
  'echoes-1..1': ({ form, near }) => mix(near(-1).echoes, form.echoes, near(1).echoes),
  link: linkUnder,
});

const NAME_HASHES = WORD_FEATURES.names.map((name) => fnv1aHash(name));

/** The hashed features of each word. `zoneName` names the part of the page that a word is in, such as "author". */
export function wordFeatures(
  words: readonly PrintedWord[],
  zoneName: (word: PrintedWord) => string,
  hints: WordHints,
): Features {
  const forms = words.map((word) => encodeWord(word, hints));
  const clauses = splitIntoClauses(forms);
  const allKinds = clauses.reduce((all, { kinds }) => all | kinds, 0);
  const width = NAME_HASHES.length;
  const numbers = new Int32Array(width * words.length);
  let [cueAt, isAfterYear, count] = [Number.NEGATIVE_INFINITY, false, 0];
  for (const [at, word] of words.entries()) {
    const form = forms[at];
    const near = (steps: number): EncodedWord =>
      at + steps >= 0 && at + steps < forms.length ? forms[at + steps] : EDGE;
    const cue = at - cueAt <= CUE_REACH ? forms[cueAt].kind : -1;
    const zone = fnv1aHash(zoneName(word));
    const countsUp = word.text === `${count + 1}` && zoneName(word) === 'affiliation';
    count += Number(countsUp);
    WORD_FEATURES.fill(
      { at, words, word, form, near, clause: clauses[at], clauses, zone, cue, allKinds, isAfterYear, countsUp, hints },
      numbers,
      at * width,
    );
    for (let i = 0, k = at * width; i < width; i++, k++)
      numbers[k] =
        Math.imul(NAME_HASHES[i] ^ Math.imul(numbers[k], 0x85ebca6b) ^ (numbers[k] >>> 15), 0x9e3779b1) >>>
        (32 - WORD_FEATURE_BITS);
    if (form.kind >= 0 && form.kind < CUE_KINDS) cueAt = at;
    isAfterYear ||= /^(?:19|20)\d\d$/.test(word.text);
  }
  return { numbers, width };
}
