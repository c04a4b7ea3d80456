// Finds labels that were swapped in a corpus. A swap can be learned as well as the truth, so no figure would show it.
import { majorityOf } from '../../metrics/figures.js';

/** A paper of the corpus, and what the active version makes of it. */
export interface Opinion {
  wanted: readonly string[];
  given: readonly string[];
  /** The highest probability that the active version gives any of the paper's labels. */
  probability: number;
  /** Whether the active version was trained on neither the paper nor a duplicate of it. */
  isNew: boolean;
}

/**
 * How many papers a label needs to count as swapped, and how unlikely the active version must find it. Corrections and
 * added papers go against the active version by nature, but mostly where it was unsure: of its mistakes, half give the right label over
 * a quarter.
 */
const EVIDENCE = {
  scratch: { all: { papers: 3, probability: 1 }, added: { papers: 5, probability: 0.15 } },
  base: { all: { papers: 8, probability: 0.1 }, added: { papers: 8, probability: 0.1 } },
};

/** Labels whose papers the active version mostly takes for the next label's, in a ring. */
function ringIn(opinions: readonly Opinion[], least: { papers: number; probability: number }): string[] | undefined {
  const byLabel = new Map<string, Opinion[]>();
  for (const opinion of opinions)
    for (const label of opinion.wanted) if (!byLabel.get(label)?.push(opinion)) byLabel.set(label, [opinion]);
  const takenFor = new Map<string, string>();
  for (const [label, own] of byLabel) {
    const wrong = own.filter(
      ({ wanted, given, probability }) => !wanted.includes(given[0]) && probability < least.probability,
    );
    const usual = majorityOf(
      wrong.map(({ given }) => given[0]),
      own.length,
    );
    if (usual && own.length >= least.papers) takenFor.set(label, usual);
  }
  for (const start of takenFor.keys()) {
    const ring = [start];
    for (let next = takenFor.get(start); next !== undefined && !ring.includes(next); next = takenFor.get(next))
      ring.push(next);
    if (ring.length > 1 && takenFor.get(ring[ring.length - 1]) === start) return ring;
  }
  return undefined;
}

export function swappedLabels(opinions: readonly Opinion[], from: keyof typeof EVIDENCE): string[] | undefined {
  const newPapers = opinions.filter(({ isNew }) => isNew);
  return ringIn(opinions, EVIDENCE[from].all) ?? ringIn(newPapers, EVIDENCE[from].added);
}
