// The `auto` method: a learned ranker over the candidates, in the manner of Kea (Witten and others 1999).
import { type BoostedTrees, type Case, fitBoostedTrees } from '../learn/learners/boosted-trees.js';
import { sigmoid } from '../learn/learners/learner.js';
import { rowScorerFor } from '../learn/learners/tree-scorer.js';
import type { Paper } from '../paper/paper.js';
import { hashOf } from '../text/hash.js';
import type { Candidate } from './candidates.js';
import { keyOf, readDocument, type Sentence } from './document.js';
import { identityOf, type RankedPhrase, spell } from './phrases.js';
import { type Described, describeCandidates } from './signals.js';
import type { UsageTable } from './usage.js';

export interface Ranker {
  usage: UsageTable;
  /** Model files store the trees under this key. */
  forest: BoostedTrees;
}

export interface KeyedPaper {
  paper: Paper;
  /** The keyphrases that a person chose. */
  keyphrases: readonly string[];
  weight: number;
}

/** The share of its score that a phrase keeps for each better phrase that contains it or is contained in it. */
const NESTED = { word: 0.7, phrase: 0.9 };
/** The least chance of a phrase that the text uses and its authors list. It reaches the first ten in most papers. */
const KEYWORD_CHANCE = 0.25;
/** Only the best are worth comparing with each other, and the rest keep their order. */
const COMPARED = 60;

/** The commonest of the spellings with the highest preference. */
function spelling({ occurrences }: Candidate): string {
  const spelt = occurrences.map(({ sentence, start, end }) => spell(sentence, sentence.words.slice(start, end)));
  const votes = new Map<string, number>();
  for (const { phrase } of spelt) votes.set(phrase, (votes.get(phrase) ?? 0) + 1);
  const votesOf = (phrase: string): number => votes.get(phrase) as number;
  return spelt.reduce((a, b) => ((b.preference - a.preference || votesOf(b.phrase) - votesOf(a.phrase)) > 0 ? b : a))
    .phrase;
}

export function trainRanker(papers: Iterable<KeyedPaper>, usage: UsageTable): Ranker {
  const cases: Case[] = [];
  for (const { paper, keyphrases, weight } of papers) {
    const identify = (phrase: string): string => identityOf(phrase.split(/\s+/).map(keyOf));
    const chosen = new Set(keyphrases.map(identify));
    for (const candidate of describeCandidates(paper, readDocument(paper), usage)) {
      cases.push({ signals: candidate.signals, wanted: chosen.has(identify(spelling(candidate))), weight });
    }
  }
  return { usage, forest: fitBoostedTrees(cases, { trees: 200, depth: 5 }) };
}

/** No collection that the trees learn from prints keywords, so their worth is added afterwards. */
function chanceOf({ signals, isKeyword }: Described, trees: BoostedTrees): number {
  const scorer = rowScorerFor([trees], signals.length);
  scorer.row.set(signals);
  const chance = sigmoid(scorer.logOdds(0, 0, Number.NEGATIVE_INFINITY));
  return isKeyword ? KEYWORD_CHANCE + (1 - KEYWORD_CHANCE) * chance : chance;
}

/** A bit for each of a phrase's words. A phrase can only contain another if it has all of the other's bits. */
function wordBits(spaced: string): number {
  let bits = 0;
  for (const word of spaced.split(' ')) bits |= 1 << hashOf(word);
  return bits;
}

/** A score is the chance that a person would choose the phrase, lowered where a better phrase says much the same. */
export function rankLearned(
  document: readonly Sentence[],
  paper: Paper,
  { usage, forest }: Ranker,
  most: number,
): RankedPhrase[] {
  const ranked = describeCandidates(paper, document, usage)
    .map((candidate) => ({ candidate, score: chanceOf(candidate, forest) }))
    .sort((a, b) => b.score - a.score);
  const spaced = ranked.map(({ candidate }) => ` ${candidate.keys.join(' ')} `);
  const bits = spaced.map(wordBits);
  for (const [i, phrase] of ranked.entries()) {
    if (phrase.candidate.isKeyword) continue;
    const own = spaced[i];
    for (let index = 0; index < Math.min(i, COMPARED); index++) {
      const common = bits[i] & bits[index];
      if (common !== bits[i] && common !== bits[index]) continue;
      const better = spaced[index];
      if (better.length >= own.length ? better.includes(own) : own.includes(better))
        phrase.score *= phrase.candidate.keys.length === 1 && better.length >= own.length ? NESTED.word : NESTED.phrase;
    }
  }
  return ranked
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ candidate, score }) => ({ phrase: spelling(candidate), keys: candidate.keys, score }));
}
