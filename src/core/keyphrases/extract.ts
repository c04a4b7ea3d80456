import type { Paper } from '../paper/paper.js';
import { readDocument } from './document.js';
import { type KeyphraseRanker, rankLearned } from './ranker.js';
import { singleRank } from './singlerank.js';
import { chooseSubtopics, countPhrases } from './subtopics.js';
import { textRank } from './textrank.js';

const RANKERS = { auto: rankLearned, textrank: textRank, singlerank: singleRank } as const;
export type KeyphraseMethod = keyof typeof RANKERS;
export const KEYPHRASE_METHODS = Object.keys(RANKERS) as KeyphraseMethod[];

/** Subtopics come from the ten best phrases (Nguyen 2012, section 6.2.1), however many the caller asks to see. */
const SUBTOPIC_CANDIDATES = 10;

export interface Keyphrases {
  keyphrases: { phrase: string; score: number }[];
  subtopics: string[];
}

export function extractKeyphrases(
  paper: Paper,
  method: KeyphraseMethod,
  limit: number,
  ranker: KeyphraseRanker,
): Keyphrases {
  const document = readDocument(paper);
  const ranked = RANKERS[method](document, paper, ranker, Math.max(limit, SUBTOPIC_CANDIDATES));
  return {
    keyphrases: ranked.slice(0, limit).map(({ phrase, score }) => ({ phrase, score })),
    subtopics: chooseSubtopics(countPhrases(ranked.slice(0, SUBTOPIC_CANDIDATES), document)),
  };
}
