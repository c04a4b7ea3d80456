// The `auto` method: a learned ranker of candidate phrases, in the manner of Kea (Witten and others 1999).
import { type BoostedTrees, type BoostingExample, fitBoostedTrees } from '../learn/learners/boosted-trees.js';
import { sigmoid } from '../learn/learners/learner.js';
import { rowScorerFor } from '../learn/learners/tree-scorer.js';
import type { Paper } from '../paper/paper.js';
import { fnv1aHash } from '../text/hash.js';
import type { PhraseCandidate } from './candidates.js';
import { readDocument, type Sentence, toStemKey } from './document.js';
import { phraseIdentity, type RankedPhrase, spell } from './phrases.js';
import { type DescribedCandidate, describeCandidates } from './signals.js';
import type { UsageTable } from './usage.js';

export interface KeyphraseRanker {
  usage: UsageTable;
  /** Model files store the trees under this key. */
  forest: BoostedTrees;
}

/** A training example for the ranker. */
export interface KeyedPaper {
  paper: Paper;
  /** The keyphrases that a person chose. */
  keyphrases: readonly string[];
  weight: number;
}

/**
 * A phrase's score is multiplied by this for each better phrase that contains it or that it contains. The factor `word`
 * applies to a single word that is inside a better phrase.
 */
const NESTING_DISCOUNT = { word: 0.7, phrase: 0.9 };
/**
 * The lowest probability for a phrase that occurs in the text and is among the authors' keywords. It is enough to reach
 * the top ten in most papers.
 */
const KEYWORD_PROBABILITY = 0.25;
/** Each phrase is checked for nesting against only this many of the best phrases. */
const COMPARED = 60;

/** Of the spellings with the highest preference, the commonest. */
function chooseSpelling({ occurrences }: PhraseCandidate): string {
  const spelt = occurrences.map(({ sentence, start, end }) => spell(sentence, sentence.words.slice(start, end)));
  const votes = new Map<string, number>();
  for (const { phrase } of spelt) votes.set(phrase, (votes.get(phrase) ?? 0) + 1);
  const countVotes = (phrase: string): number => votes.get(phrase) as number;
  return spelt.reduce((a, b) =>
    (b.preference - a.preference || countVotes(b.phrase) - countVotes(a.phrase)) > 0 ? b : a,
  ).phrase;
}

export function trainRanker(papers: Iterable<KeyedPaper>, usage: UsageTable): KeyphraseRanker {
  const cases: BoostingExample[] = [];
  for (const { paper, keyphrases, weight } of papers) {
    const identify = (phrase: string): string => phraseIdentity(phrase.split(/\s+/).map(toStemKey));
    const chosen = new Set(keyphrases.map(identify));
    for (const candidate of describeCandidates(paper, readDocument(paper), usage)) {
      cases.push({ signals: candidate.signals, wanted: chosen.has(identify(chooseSpelling(candidate))), weight });
    }
  }
  return { usage, forest: fitBoostedTrees(cases, { trees: 200, depth: 5 }) };
}

/**
 * The probability that a candidate is a keyphrase. The training collections print no keywords in their texts, so the
 * trees cannot learn their effect, and it is added afterwards.
 */
function keyphraseProbability({ signals, isKeyword }: DescribedCandidate, trees: BoostedTrees): number {
  const scorer = rowScorerFor([trees], signals.length);
  scorer.row.set(signals);
  const probability = sigmoid(scorer.logOdds(0, 0, Number.NEGATIVE_INFINITY));
  return isKeyword ? KEYWORD_PROBABILITY + (1 - KEYWORD_PROBABILITY) * probability : probability;
}

/** A bit mask of the hashes of a phrase's words. A phrase can contain another only if it has all the other's bits. */
function wordBits(spaced: string): number {
  let bits = 0;
  for (const word of spaced.split(' ')) bits |= 1 << fnv1aHash(word);
  return bits;
}

/** Scores each phrase by the probability that a person would choose it, discounted if it overlaps a better phrase. */
export function rankLearned(
  document: readonly Sentence[],
  paper: Paper,
  { usage, forest }: KeyphraseRanker,
  most: number,
): RankedPhrase[] {
  const ranked = describeCandidates(paper, document, usage)
    .map((candidate) => ({ candidate, score: keyphraseProbability(candidate, forest) }))
    .sort((a, b) => b.score - a.score);
  const spaced = ranked.map(({ candidate }) => ` ${candidate.keys.join(' ')} `);
  const bits = spaced.map(wordBits);
  for (const [i, phrase] of ranked.entries()) {
    if (phrase.candidate.isKeyword) continue;
    const current = spaced[i];
    for (let index = 0; index < Math.min(i, COMPARED); index++) {
      const common = bits[i] & bits[index];
      if (common !== bits[i] && common !== bits[index]) continue;
      const better = spaced[index];
      if (better.length >= current.length ? better.includes(current) : current.includes(better))
        phrase.score *=
          phrase.candidate.keys.length === 1 && better.length >= current.length
            ? NESTING_DISCOUNT.word
            : NESTING_DISCOUNT.phrase;
    }
  }
  return ranked
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ candidate, score }) => ({ phrase: chooseSpelling(candidate), keys: candidate.keys, score }));
}
