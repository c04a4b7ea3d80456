// Whether a new version should replace the active one.
import { metricsOf, type Outcome } from '../metrics/figures.js';
import type { Card } from './model.js';

export interface Verdict {
  better: boolean;
  reason: string;
}

/** A paper of the corpus, and what both versions gave it. */
export interface Contest {
  wanted: readonly string[];
  /** From scratch, what it gave while the paper was held out. */
  candidate: Outcome['given'];
  active: Outcome['given'];
  /** What the active version gave the likeliest of the wanted labels. */
  probability: number;
  /** Whether the active version was trained on neither it nor a duplicate of it. */
  isNew: boolean;
}

/** With fewer papers than this, one lucky answer decides a comparison. */
const FEWEST_PAPERS = 20;
/** A small corpus has noisy figures, but a fall greater than this is never put down to noise. */
const MOST_NOISE = 0.1;
const MOST_GUARD_LOSS = 0.005;
/**
 * Corrections go against the active version by nature, but mostly where it was unsure: of its mistakes, half give the
 * right label over a quarter.
 */
const SWAP = { scratch: { papers: 3, probability: 1 }, base: { papers: 8, probability: 0.1 } };

/** Labels whose papers the active version mostly takes for the next one's, in a ring. */
function swappedLabels(contests: readonly Contest[], least: (typeof SWAP)['base']): string[] | undefined {
  const byLabel = new Map<string, Contest[]>();
  for (const contest of contests)
    for (const label of contest.wanted) if (!byLabel.get(label)?.push(contest)) byLabel.set(label, [contest]);
  const takenFor = new Map<string, string>();
  for (const [label, own] of byLabel) {
    const wrong = own.filter(
      ({ wanted, active, probability }) => !wanted.includes(active[0]) && probability < least.probability,
    );
    // Whatever most of them are given stands in the middle when sorted.
    const usual = wrong.map(({ active }) => active[0]).sort()[wrong.length >> 1];
    if (
      usual &&
      own.length >= least.papers &&
      wrong.filter(({ active }) => active[0] === usual).length > own.length / 2
    )
      takenFor.set(label, usual);
  }
  for (const start of takenFor.keys()) {
    const ring = [start];
    for (let next = takenFor.get(start); next !== undefined && !ring.includes(next); next = takenFor.get(next))
      ring.push(next);
    if (ring.length > 1 && takenFor.get(ring[ring.length - 1]) === start) return ring;
  }
  return undefined;
}

/** A swap can be learned as well as the truth, so no figure on the corpus would show it. */
function refuseSwap(contests: readonly Contest[], least: (typeof SWAP)['base']): Verdict | undefined {
  const ring =
    swappedLabels(contests, least) ??
    swappedLabels(
      contests.filter(({ isNew }) => isNew),
      least,
    );
  const reason = `The labels "${ring?.join('" and "')}" look swapped: the active version takes most papers of each for another of them. Check the corpus, and if it is right activate this version by hand.`;
  return ring && { better: false, reason };
}

function figuresOn(contests: readonly Contest[]): number[] {
  return (['candidate', 'active'] as const).map(
    (side) => metricsOf(contests.map((contest) => ({ given: contest[side], wanted: contest.wanted }))).microF1,
  );
}

function verdict(better: boolean, figures: string): Verdict {
  return { better, reason: `It is ${better ? 'no worse' : 'worse'}. ${figures}` };
}

export function judgeFromScratch(candidate: Card, active: Card, contests: readonly Contest[]): Verdict {
  const swap = refuseSwap(contests, SWAP.scratch);
  if (swap) return swap;
  const fair = contests.filter(({ isNew }) => isNew);
  if (fair.length >= FEWEST_PAPERS) {
    const [ours, theirs] = figuresOn(fair);
    return verdict(
      ours >= theirs,
      `On ${fair.length} papers that neither was trained on, it has micro-F1 ${ours.toFixed(3)} and the active version ${theirs.toFixed(3)}.`,
    );
  }
  const [ours, theirs] = [candidate.evaluation.metrics, active.evaluation.metrics];
  // Two standard errors of the difference, taking each figure for a share of its papers.
  const variance = [ours, theirs].reduce((sum, { microF1, papers }) => sum + (microF1 * (1 - microF1)) / papers, 0);
  const noise = Math.min(MOST_NOISE, 2 * Math.sqrt(variance));
  return verdict(
    ours.microF1 >= theirs.microF1 - noise,
    `Too few papers are new to the active version (${fair.length}), so it was scored by ${candidate.evaluation.method}: it has micro-F1 ${ours.microF1.toFixed(3)} and the active version's record is ${theirs.microF1.toFixed(3)}, with ${noise.toFixed(3)} allowed for noise.`,
  );
}

/** `guard` is the micro-F1 of the candidate and of its base on the base's guard sample, if it has one. */
export function judgeFromBase(
  contests: readonly Contest[],
  guard: { candidate: number; base: number } | null,
): Verdict {
  const swap = refuseSwap(contests, SWAP.base);
  if (swap) return swap;
  const [ours, theirs] = figuresOn(contests);
  const onGuard = guard
    ? `On the base's guard sample it has ${guard.candidate.toFixed(4)} and the base ${guard.base.toFixed(4)}, and it must lose less than ${MOST_GUARD_LOSS}.`
    : 'The base has no guard sample.';
  return verdict(
    ours >= theirs && (!guard || guard.base - guard.candidate < MOST_GUARD_LOSS),
    `On ${contests.length} papers of the corpus it has micro-F1 ${ours.toFixed(3)} and the active version ${theirs.toFixed(3)}. ${onGuard}`,
  );
}
