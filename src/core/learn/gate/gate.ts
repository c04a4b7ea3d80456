// The gate decides whether a new version, the candidate, should replace the active one. Both are always scored on the
// same papers. If that is not possible, the active version stays.
import {
  computeMetrics,
  findMajorityLabel,
  type Metrics,
  mean,
  type PredictionOutcome,
} from '../../metrics/figures.js';
import { seededRandom } from '../../metrics/random.js';
import type { Card } from '../scoring/model.js';
import { type ActivePrediction, swappedLabels } from './swapped-labels.js';

export interface GateVerdict {
  better: boolean;
  reason: string;
}

/** One paper's true labels (`wanted`), and the labels that each version predicted. */
export interface PairedPrediction {
  wanted: readonly string[];
  candidate: PredictionOutcome['given'];
  active: PredictionOutcome['given'];
}

/** What the gate needs to judge a candidate that was trained from scratch. */
export interface ScratchEvidence {
  activePredictions: readonly ActivePrediction[];
  /** Papers of the candidate's corpus, with each version's prediction made without training on them. */
  heldOut: readonly PairedPrediction[];
  /** Papers that the active version was scored on, and that the candidate's corpus lacks. */
  others: readonly PairedPrediction[];
  /** The papers that are in both corpora, with the labels that each version's corpus gave them. */
  shared: { candidate: readonly PredictionOutcome[]; active: readonly PredictionOutcome[] };
  /** How many held-out papers are recorded for the active version. Zero if it was trained elsewhere. */
  recorded: number;
  /** Labels that the vocabulary has deprecated, which a version may lose. */
  retired?: readonly string[];
}

/** What the gate needs to judge a candidate that corrects a base. */
export interface BaseEvidence {
  activePredictions: readonly ActivePrediction[];
  /** The corrections, which both versions may have learned from. */
  corrections: readonly PairedPrediction[];
  /** The micro-F1 of the candidate and of its base on a shipped base's guard sample. */
  guard?: { candidate: number; base: number };
  /** For a base that was trained here, the held-out papers of its corpus. `active` is the base's answer. */
  heldOut?: readonly PairedPrediction[];
  /** For such a base, how many of those papers the corrections relabel. */
  overruled?: { papers: number; of: number };
}

/** With fewer papers than this, one lucky answer decides a comparison. */
const FEWEST_PAPERS = 20;
/** The largest fall in score that can pass as noise. In a small sample, the fall from one paper passes too. */
const MOST_NOISE_LOSS = 0.015;
/** The largest fall in score, on the papers of both corpora, that can pass as noise when papers were relabelled. */
const MOST_RELABELLING_LOSS = 0.025;
/** In a small corpus, a fall of this many papers' worth passes too, because a few answers change by chance. */
const RELABELLING_NOISE_PAPERS = 3;
/** One changed answer moves the score by about 1 / papers. This has some margin, as macro-F1 can move by more. */
const ONE_PAPER_LOSS = 1.25;
/** A fall of more standard errors than this is unlikely to be chance. */
const MOST_STANDARD_ERRORS = 2;
/**
 * A candidate needs this share of the active version's held-out papers, or else of its number of labelled papers.
 * With less, the comparison would not show what the candidate has forgotten.
 */
const LEAST_COVERAGE = 0.5;
/**
 * If neither version reaches this share of the micro-F1 on the active version's card, the labels are taken to be noise.
 */
const LEAST_SHARE_OF_CARD_F1 = 0.6;
/** Corrections may relabel this share of the base's held-out papers. More suggests a faulty import. */
const MOST_OVERRULED = 0.2;
/** Corrections may always relabel this many papers, so that a small base can be corrected too. */
const FEWEST_OVERRULED = 5;
/** A correction must lose less micro-F1 than this on the guard sample, so that it leaves other answers intact. */
const MOST_GUARD_LOSS = 0.005;
/** How many resamples estimate the standard error. A rough estimate is enough for this test. */
const BOOTSTRAP_ROUNDS = 50;
/** How many labels a reason lists by name. */
const LISTED_LABELS = 20;
const BY_HAND = 'If that is meant, activate this version by hand.';

/** The gate's score. Macro-F1 makes rare labels count, and micro-F1 makes the score less noisy. */
function gateScore({ microF1, macroF1 }: Metrics): number {
  return (microF1 + macroF1) / 2;
}

function metricsOn(pairs: readonly PairedPrediction[]): Metrics[] {
  return (['candidate', 'active'] as const).map((side) =>
    computeMetrics(pairs.map((pair) => ({ given: pair[side], wanted: pair.wanted }))),
  );
}

function gainOn(pairs: readonly PairedPrediction[]): number {
  const [ours, theirs] = metricsOn(pairs).map(gateScore);
  return ours - theirs;
}

/** The standard error of the gain, by the paired bootstrap (Efron and Tibshirani 1993, chapter 6). */
function standardError(pairs: readonly PairedPrediction[]): number {
  const random = seededRandom(1);
  const gains = Array.from({ length: BOOTSTRAP_ROUNDS }, () =>
    gainOn(pairs.map(() => pairs[Math.floor(random() * pairs.length)])),
  );
  const centre = mean(gains, (gain) => gain);
  return Math.sqrt(mean(gains, (gain) => (gain - centre) ** 2));
}

function describeFigures([ours, theirs]: readonly Metrics[], rival: string): string {
  const both = ({ microF1, macroF1 }: Metrics): string => `${microF1.toFixed(3)} and ${macroF1.toFixed(3)}`;
  return `it has micro-F1 and macro-F1 of ${both(ours)}, and ${rival} ${both(theirs)}.`;
}

/** A fall in score passes only if it is both small and within `MOST_STANDARD_ERRORS`. */
function compare(pairs: readonly PairedPrediction[], papers: string, rival = 'the active version'): GateVerdict {
  const loss = -gainOn(pairs);
  const onePaper = ONE_PAPER_LOSS / pairs.length;
  return {
    better:
      loss <= 0 || (loss <= Math.max(MOST_NOISE_LOSS, onePaper) && loss <= MOST_STANDARD_ERRORS * standardError(pairs)),
    reason: `On ${pairs.length} ${papers} ${describeFigures(metricsOn(pairs), rival)}`,
  };
}

/** Combines verdicts. The candidate passes only if it passes all of them. */
function combineVerdicts(verdicts: readonly (GateVerdict | false | undefined)[]): GateVerdict {
  const applicable = verdicts.filter((verdict): verdict is GateVerdict => Boolean(verdict));
  const better = applicable.every((verdict) => verdict.better);
  return {
    better,
    reason: [`It is ${better ? 'no worse' : 'worse'}.`, ...applicable.map(({ reason }) => reason)].join(' '),
  };
}

function quoted(labels: readonly string[]): string {
  const more = labels.length > LISTED_LABELS ? ` and ${labels.length - LISTED_LABELS} more` : '';
  return `"${labels.slice(0, LISTED_LABELS).join('", "')}"${more}`;
}

function labelledPapers({ taughtBy, papers }: Card): number {
  return taughtBy?.labelled ?? papers;
}

function labelsOnlyIn(one: Card, other: Card): string[] {
  const others = new Set(other.labels.map(({ label }) => label));
  return one.labels.map(({ label }) => label).filter((label) => !others.has(label));
}

function refuseLostLabels(candidate: Card, active: Card, retired: readonly string[] = []): GateVerdict | undefined {
  const mayGo = new Set(retired);
  const lost = labelsOnlyIn(active, candidate).filter((label) => !mayGo.has(label));
  const reason = `It has lost the ${lost.length > 1 ? 'labels' : 'label'} ${quoted(lost)}, which the active version gives. ${BY_HAND}`;
  return lost.length > 0 ? { better: false, reason } : undefined;
}

function refuseSwap(activePredictions: readonly ActivePrediction[], from: 'scratch' | 'base'): GateVerdict | undefined {
  const cycle = swappedLabels(activePredictions, from);
  const reason = `The labels "${cycle?.join('" and "')}" look swapped: the active version takes most papers of each for another of them. Check the corpus, and if it is right activate this version by hand.`;
  return cycle && { better: false, reason };
}

function refuseIncomparable(candidate: Card, active: Card, evidence: ScratchEvidence): GateVerdict | undefined {
  const { heldOut, others, shared, recorded } = evidence;
  const papers = heldOut.length + others.length;
  const isCovered = recorded > 0 && shared.active.length + others.length >= LEAST_COVERAGE * recorded;
  const cause =
    !isCovered && papers < FEWEST_PAPERS
      ? `only ${papers} papers can be answered by both without having been learned from, and ${FEWEST_PAPERS} are needed`
      : recorded > 0 &&
        !isCovered &&
        labelledPapers(candidate) < LEAST_COVERAGE * labelledPapers(active) &&
        `most of the ${labelledPapers(active)} papers that the active version learned from are gone, and this one has ${labelledPapers(candidate)}`;
  const reason = `It cannot be compared with the active version, which stays: ${cause}. Add papers, or activate this version by hand.`;
  return cause ? { better: false, reason } : undefined;
}

/**
 * Maps the shared papers onto the labels that both versions have. A new label that took most of its papers from one old
 * label, as in a split, is mapped to that label. Other new labels are dropped, and so are papers that have only those.
 */
function inOldLabels(
  { candidate, active }: ScratchEvidence['shared'],
  newLabels: readonly string[],
): ScratchEvidence['shared'] {
  const isNew = new Set(newLabels);
  const lostBy = new Map(newLabels.map((label): [string, (string | undefined)[]] => [label, []]));
  for (const [at, { wanted }] of candidate.entries())
    for (const label of wanted) lostBy.get(label)?.push(active[at].wanted.find((old) => !wanted.includes(old)));
  const parents = new Map([...lostBy].map(([label, lost]) => [label, findMajorityLabel(lost)]));
  const renamed = (labels: readonly string[]): string[] => [
    ...new Set(labels.flatMap((label) => (isNew.has(label) ? (parents.get(label) ?? []) : label))),
  ];
  const outcomes = candidate.map(({ given, wanted }) => ({ given: renamed(given), wanted: renamed(wanted).sort() }));
  const isKept = (_: PredictionOutcome, at: number): boolean =>
    outcomes[at].wanted.length > 0 || candidate[at].wanted.length === 0;
  return { candidate: outcomes.filter(isKept), active: active.filter(isKept) };
}

/**
 * Wrong labels hurt both versions' figures equally, so they can only be detected against the papers' earlier labels.
 */
function refuseRelabelling(candidate: Card, active: Card, evidence: ScratchEvidence): GateVerdict | undefined {
  const shared = inOldLabels(evidence.shared, labelsOnlyIn(candidate, active));
  const metrics = [shared.candidate, shared.active].map(computeMetrics);
  const loss = gateScore(metrics[1]) - gateScore(metrics[0]);
  const relabelled = shared.active.filter(
    ({ wanted }, i) => wanted.toSorted().join() !== shared.candidate[i].wanted.join(),
  );
  const isNoise = loss <= Math.max(MOST_RELABELLING_LOSS, RELABELLING_NOISE_PAPERS / shared.active.length);
  if (isNoise || relabelled.length === 0) return undefined;
  return {
    better: false,
    reason: `${relabelled.length} papers were relabelled, and the labels now fit worse: on the ${shared.active.length} papers of both corpora ${describeFigures(metrics, 'the active version had')} ${BY_HAND}`,
  };
}

/** If the papers are new too, the only sign of wrong labels is that both versions score far below the active card. */
function refuseNoise(candidate: Card, active: Card, { heldOut }: ScratchEvidence): GateVerdict | undefined {
  const newLabels = new Set(labelsOnlyIn(candidate, active));
  const pairs = heldOut.filter(({ wanted }) => !wanted.some((label) => newLabels.has(label)));
  const [cardMicroF1, best] = [
    active.evaluation?.metrics.microF1 ?? 0,
    Math.max(...metricsOn(pairs).map(({ microF1 }) => microF1)),
  ];
  if (pairs.length < FEWEST_PAPERS || best >= LEAST_SHARE_OF_CARD_F1 * cardMicroF1) return undefined;
  return {
    better: false,
    reason: `The labels do not fit their papers, as when a column was sorted alone: on ${pairs.length} papers neither version has a micro-F1 above ${best.toFixed(3)}, and the active version had ${cardMicroF1.toFixed(3)}. ${BY_HAND}`,
  };
}

function refuseOverruling({ overruled }: BaseEvidence): GateVerdict | undefined {
  if (!overruled || overruled.papers <= Math.max(FEWEST_OVERRULED, MOST_OVERRULED * overruled.of)) return undefined;
  return {
    better: false,
    reason: `The corrections give other labels to ${overruled.papers} of the ${overruled.of} papers that its base was scored on, as when a column was sorted alone. ${BY_HAND}`,
  };
}

/** An active version that was never evaluated is replaced by any candidate with at least as many labelled papers. */
function judgeUnchecked(candidate: Card, active: Card): GateVerdict | undefined {
  if (active.evaluation) return undefined;
  const [ours, theirs] = [candidate, active].map(labelledPapers);
  const reason = `The active version had too few labelled papers to be checked: ${theirs}, where this one has ${ours}.`;
  return ours >= theirs ? { better: true, reason } : { better: false, reason: `${reason} ${BY_HAND}` };
}

export function judgeFromScratch(candidate: Card, active: Card, evidence: ScratchEvidence): GateVerdict {
  const { activePredictions, heldOut, others } = evidence;
  return (
    refuseLostLabels(candidate, active, evidence.retired) ??
    judgeUnchecked(candidate, active) ??
    refuseSwap(activePredictions, 'scratch') ??
    refuseIncomparable(candidate, active, evidence) ??
    combineVerdicts([
      heldOut.length > 0 && compare(heldOut, 'papers that were held out of both'),
      others.length > 0 && compare(others, "held-out papers of the active version's corpus"),
      refuseRelabelling(candidate, active, evidence) ?? refuseNoise(candidate, active, evidence),
    ])
  );
}

export function judgeFromBase(candidate: Card, active: Card, evidence: BaseEvidence): GateVerdict {
  const { activePredictions, corrections, guard, heldOut } = evidence;
  const [ours, theirs] = metricsOn(corrections).map(({ microF1 }) => microF1);
  return (
    refuseLostLabels(candidate, active) ??
    refuseSwap(activePredictions, 'base') ??
    refuseOverruling(evidence) ??
    combineVerdicts([
      {
        better: ours >= theirs,
        reason: `On ${corrections.length} papers of the corpus it has micro-F1 ${ours.toFixed(3)} and the active version ${theirs.toFixed(3)}.`,
      },
      guard && {
        better: guard.base - guard.candidate < MOST_GUARD_LOSS,
        reason: `On the base's guard sample it has ${guard.candidate.toFixed(4)} and the base ${guard.base.toFixed(4)}, and it must lose less than ${MOST_GUARD_LOSS}.`,
      },
      heldOut && compare(heldOut, "held-out papers of the base's corpus", 'the base'),
      !guard &&
        !heldOut && { better: true, reason: 'The base has no guard sample, so its other answers are unchecked.' },
    ])
  );
}
