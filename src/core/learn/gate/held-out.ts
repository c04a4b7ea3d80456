// What a version gave the papers of its corpus while they were held out of training. A version answers the papers that
// it learned from too well, so only this record lets a later one be compared with it on those papers.
import { evaluationOf, type Outcome } from '../../metrics/figures.js';
import type { Card } from '../scoring/model.js';

export interface HeldOutPaper extends Outcome {
  /** A hash of the paper's text. */
  hash: number;
  fold: number;
  /** Whether the paper counts in the figures on the version's card. */
  isScored: boolean;
}

export interface HeldOutRecord {
  papers: HeldOutPaper[];
  /**
   * The log-odds before any correction: all the labels of the first paper, then of the second, as far as they are kept.
   * A subject index keeps none.
   */
  logOdds: Float32Array;
  labelCount: number;
}

/** The most log-odds that a record keeps, which bounds it for a scheme of thousands of labels. */
const MOST_LOG_ODDS = 2_000_000;

export function heldOutRecord(papers: readonly (HeldOutPaper & { logOdds: Float64Array })[]): HeldOutRecord {
  const labelCount = papers[0]?.logOdds.length || 1;
  const kept = papers.filter(({ logOdds }) => logOdds.length > 0).slice(0, Math.floor(MOST_LOG_ODDS / labelCount));
  const logOdds = new Float32Array(kept.length * labelCount);
  for (const [row, paper] of kept.entries()) logOdds.set(paper.logOdds, row * labelCount);
  return { papers: papers.map(({ logOdds: _, ...paper }) => paper), logOdds, labelCount };
}

/** Undefined for a paper whose log-odds were not kept. */
export function logOddsAt({ logOdds, labelCount }: HeldOutRecord, row: number): Float64Array | undefined {
  const own = logOdds.subarray(row * labelCount, (row + 1) * labelCount);
  return own.length > 0 ? Float64Array.from(own) : undefined;
}

export function byHash({ papers }: HeldOutRecord): Map<number, HeldOutPaper> {
  return new Map(papers.map((paper) => [paper.hash, paper]));
}

/**
 * Limits a new version's figures to the papers that the version before it was scored on. Papers that people add are
 * mostly those that a model got wrong, so figures on all papers would fall while the model improves. Once those papers
 * are under half of the corpus, or a new label needs figures too, all papers count.
 */
export function scoreLikeEarlier(
  own: { card: Card; record: HeldOutRecord },
  earlier: { card: Card; record: HeldOutRecord },
): { card: Card; record: HeldOutRecord } {
  const known = byHash(earlier.record);
  const papers = own.record.papers.map((paper) => ({ ...paper, isScored: known.get(paper.hash)?.isScored === true }));
  const scored = papers.filter(({ isScored }) => isScored);
  const earlierLabels = new Set(earlier.card.labels.map(({ label }) => label));
  const hasNewLabel = own.card.labels.some(({ label }) => !earlierLabels.has(label));
  if (!own.card.evaluation || hasNewLabel || scored.length === papers.length || scored.length < papers.length / 2)
    return own;
  const method = `${own.card.evaluation.method}, on the papers that the version before it was scored on`;
  return {
    card: { ...own.card, evaluation: { ...own.card.evaluation, method, ...evaluationOf(scored) } },
    record: { ...own.record, papers },
  };
}
