// Finds labels that were swapped in a corpus. Swapped labels are as easy to learn as right ones, so no metric would
// reveal them.
import { findMajorityLabel } from '../../metrics/figures.js';

/** A paper's labels in the corpus (`wanted`), and the active version's prediction for it (`given`). */
export interface ActivePrediction {
  wanted: readonly string[];
  given: readonly string[];
  /** The highest probability that the active version gives any of the paper's labels. */
  probability: number;
  /** Whether the active version was trained on neither the paper nor a duplicate of it. */
  isNew: boolean;
}

/**
 * When a label counts as swapped. It needs at least `papers` papers, and most of them must be predicted as one other
 * label while their own label's probability is below `probability`. The limits are strict for corrections and added
 * papers, because those often contradict the active version anyway. But they do so mostly where it was unsure: in half
 * of its mistakes, the right label has a probability above a quarter.
 */
const SWAP_LIMITS = {
  scratch: { all: { papers: 3, probability: 1 }, added: { papers: 5, probability: 0.15 } },
  base: { all: { papers: 8, probability: 0.1 }, added: { papers: 8, probability: 0.1 } },
};

/** Finds a cycle of labels in which the active version predicts the next label for most of each label's papers. */
function findSwapCycle(
  predictions: readonly ActivePrediction[],
  limits: { papers: number; probability: number },
): string[] | undefined {
  const byLabel = new Map<string, ActivePrediction[]>();
  for (const prediction of predictions)
    for (const label of prediction.wanted) if (!byLabel.get(label)?.push(prediction)) byLabel.set(label, [prediction]);
  const takenFor = new Map<string, string>();
  for (const [label, papers] of byLabel) {
    const wrong = papers.filter(
      ({ wanted, given, probability }) => !wanted.includes(given[0]) && probability < limits.probability,
    );
    const predicted = findMajorityLabel(
      wrong.map(({ given }) => given[0]),
      papers.length,
    );
    if (predicted && papers.length >= limits.papers) takenFor.set(label, predicted);
  }
  for (const start of takenFor.keys()) {
    const cycle = [start];
    for (let next = takenFor.get(start); next !== undefined && !cycle.includes(next); next = takenFor.get(next))
      cycle.push(next);
    if (cycle.length > 1 && takenFor.get(cycle[cycle.length - 1]) === start) return cycle;
  }
  return undefined;
}

export function swappedLabels(
  predictions: readonly ActivePrediction[],
  from: keyof typeof SWAP_LIMITS,
): string[] | undefined {
  const newPapers = predictions.filter(({ isNew }) => isNew);
  return findSwapCycle(predictions, SWAP_LIMITS[from].all) ?? findSwapCycle(newPapers, SWAP_LIMITS[from].added);
}
