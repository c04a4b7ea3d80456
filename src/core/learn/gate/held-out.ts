// Records what a version predicted for its corpus's papers while they were held out of training. A version scores too
// well on papers that it was trained on, so only this record allows a fair comparison with a later version.
import { evaluateOutcomes, type PredictionOutcome } from '../../metrics/figures.js';
import type { Card } from '../scoring/model.js';

export interface HeldOutOutcome extends PredictionOutcome {
  /** A hash of the paper's text. */
  hash: number;
  fold: number;
  /** Whether the paper counts in the figures on the version's card. */
  isScored: boolean;
}

export interface HeldOutRecord {
  papers: HeldOutOutcome[];
  /**
   * The log-odds before any correction, a row of `labelCount` for each paper, up to `MOST_LOG_ODDS` in all. Empty for a
   * subject index.
   */
  logOdds: Float32Array;
  labelCount: number;
}

/** Limits the log-odds that a record keeps, which bounds its size for a scheme of thousands of labels. */
const MOST_LOG_ODDS = 2_000_000;

export function heldOutRecord(papers: readonly (HeldOutOutcome & { logOdds: Float64Array })[]): HeldOutRecord {
  const labelCount = papers[0]?.logOdds.length || 1;
  const kept = papers.filter(({ logOdds }) => logOdds.length > 0).slice(0, Math.floor(MOST_LOG_ODDS / labelCount));
  const logOdds = new Float32Array(kept.length * labelCount);
  for (const [row, paper] of kept.entries()) logOdds.set(paper.logOdds, row * labelCount);
  return { papers: papers.map(({ logOdds: _, ...paper }) => paper), logOdds, labelCount };
}

/** Undefined for a paper whose log-odds were not kept. */
export function logOddsAt({ logOdds, labelCount }: HeldOutRecord, row: number): Float64Array | undefined {
  const rowLogOdds = logOdds.subarray(row * labelCount, (row + 1) * labelCount);
  return rowLogOdds.length > 0 ? Float64Array.from(rowLogOdds) : undefined;
}

export function byHash({ papers }: HeldOutRecord): Map<number, HeldOutOutcome> {
  return new Map(papers.map((paper) => [paper.hash, paper]));
}

/**
 * Recomputes a new version's figures on the papers that the previous version was scored on. People mostly add papers
 * that the model got wrong, so figures on all papers would fall even as the model improves. All papers count again once
 * the earlier ones are under half of the corpus, or a new label needs figures.
 */
export function scoreLikeEarlier(
  current: { card: Card; record: HeldOutRecord },
  earlier: { card: Card; record: HeldOutRecord },
): { card: Card; record: HeldOutRecord } {
  const known = byHash(earlier.record);
  const papers = current.record.papers.map((paper) => ({
    ...paper,
    isScored: known.get(paper.hash)?.isScored === true,
  }));
  const scored = papers.filter(({ isScored }) => isScored);
  const earlierLabels = new Set(earlier.card.labels.map(({ label }) => label));
  const hasNewLabel = current.card.labels.some(({ label }) => !earlierLabels.has(label));
  if (!current.card.evaluation || hasNewLabel || scored.length === papers.length || scored.length < papers.length / 2)
    return current;
  const method = `${current.card.evaluation.method}, on the papers that the version before it was scored on`;
  return {
    card: { ...current.card, evaluation: { ...current.card.evaluation, method, ...evaluateOutcomes(scored) } },
    record: { ...current.record, papers },
  };
}
