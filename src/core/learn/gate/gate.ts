// Whether a new version should replace the active one. Both are always scored on the same papers, and where that cannot
// be done the active one stays.
import { type Metrics, majorityOf, mean, metricsOf, type Outcome } from '../../metrics/figures.js';
import { seededRandom } from '../../metrics/random.js';
import type { Card } from '../scoring/model.js';
import { type Opinion, swappedLabels } from './swapped-labels.js';

export interface Verdict {
  better: boolean;
  reason: string;
}

/** What both versions gave one paper. */
export interface PairedPrediction {
  wanted: readonly string[];
  candidate: Outcome['given'];
  active: Outcome['given'];
}

export interface ScratchEvidence {
  opinions: readonly Opinion[];
  /** Papers of the candidate's corpus, each answered by both versions without having been learned from. */
  heldOut: readonly PairedPrediction[];
  /** Papers that the active version was scored on, and that the candidate's corpus lacks. */
  others: readonly PairedPrediction[];
  /** The papers of both corpora, as each version's own corpus labelled them. */
  shared: { candidate: readonly Outcome[]; active: readonly Outcome[] };
  /** How many held-out papers the active version has on record. Zero for one that was trained elsewhere. */
  recorded: number;
  /** Labels that the vocabulary has deprecated, which a version may lose. */
  retired?: readonly string[];
}

export interface BaseEvidence {
  opinions: readonly Opinion[];
  /** The corrections, which both versions may have learned from. */
  corrections: readonly PairedPrediction[];
  /** The micro-F1 of the candidate and of its base on a shipped base's guard sample. */
  guard?: { candidate: number; base: number };
  /** For a base that was trained here, the held-out papers of its corpus. `active` is the base's answer. */
  heldOut?: readonly PairedPrediction[];
  /** For such a base, how many of those papers the corrections give other labels. */
  overruled?: { papers: number; of: number };
}

/** With fewer papers than this, one lucky answer decides a comparison. */
const FEWEST_PAPERS = 20;
/** A fall above this is always refused, unless it comes from a single paper. */
const MOST_NOISE = 0.015;
const MOST_RELABELLING_LOSS = 0.025;
/** Labels that neither version can learn to this share of the active version's own figure are taken for noise. */
const LEAST_OF_USUAL = 0.6;
/** Corrections may overrule this share of the base's own papers, or a handful of them. */
const MOST_OVERRULED = 0.2;
const FEWEST_OVERRULED = 5;
const MOST_GUARD_LOSS = 0.005;
const BOOTSTRAP_ROUNDS = 50;
const LISTED_LABELS = 20;
const BY_HAND = 'If that is meant, activate this version by hand.';

/** Macro-F1 makes a rare label count, and micro-F1 steadies it. */
function scoreOf({ microF1, macroF1 }: Metrics): number {
  return (microF1 + macroF1) / 2;
}

function metricsOn(pairs: readonly PairedPrediction[]): Metrics[] {
  return (['candidate', 'active'] as const).map((side) =>
    metricsOf(pairs.map((pair) => ({ given: pair[side], wanted: pair.wanted }))),
  );
}

function gainOn(pairs: readonly PairedPrediction[]): number {
  const [ours, theirs] = metricsOn(pairs).map(scoreOf);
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

function figures([ours, theirs]: readonly Metrics[], rival: string): string {
  const both = ({ microF1, macroF1 }: Metrics): string => `${microF1.toFixed(3)} and ${macroF1.toFixed(3)}`;
  return `it has micro-F1 and macro-F1 of ${both(ours)}, and ${rival} ${both(theirs)}.`;
}

/** A fall passes only if it is both small and within two standard errors. */
function compare(pairs: readonly PairedPrediction[], papers: string, rival = 'the active version'): Verdict {
  const loss = -gainOn(pairs);
  const onePaper = 1.25 / pairs.length;
  return {
    better: loss <= 0 || (loss <= Math.max(MOST_NOISE, onePaper) && loss <= 2 * standardError(pairs)),
    reason: `On ${pairs.length} ${papers} ${figures(metricsOn(pairs), rival)}`,
  };
}

function allOf(verdicts: readonly (Verdict | false | undefined)[]): Verdict {
  const given = verdicts.filter((verdict): verdict is Verdict => Boolean(verdict));
  const better = given.every((verdict) => verdict.better);
  return {
    better,
    reason: [`It is ${better ? 'no worse' : 'worse'}.`, ...given.map(({ reason }) => reason)].join(' '),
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

function refuseLostLabels(candidate: Card, active: Card, retired: readonly string[] = []): Verdict | undefined {
  const mayGo = new Set(retired);
  const lost = labelsOnlyIn(active, candidate).filter((label) => !mayGo.has(label));
  const reason = `It has lost the ${lost.length > 1 ? 'labels' : 'label'} ${quoted(lost)}, which the active version gives. ${BY_HAND}`;
  return lost.length > 0 ? { better: false, reason } : undefined;
}

function refuseSwap(opinions: readonly Opinion[], from: 'scratch' | 'base'): Verdict | undefined {
  const ring = swappedLabels(opinions, from);
  const reason = `The labels "${ring?.join('" and "')}" look swapped: the active version takes most papers of each for another of them. Check the corpus, and if it is right activate this version by hand.`;
  return ring && { better: false, reason };
}

function refuseIncomparable(candidate: Card, active: Card, evidence: ScratchEvidence): Verdict | undefined {
  const { heldOut, others, shared, recorded } = evidence;
  const papers = heldOut.length + others.length;
  const isCovered = recorded > 0 && shared.active.length + others.length >= recorded / 2;
  const cause =
    !isCovered && papers < FEWEST_PAPERS
      ? `only ${papers} papers can be answered by both without having been learned from, and ${FEWEST_PAPERS} are needed`
      : recorded > 0 &&
        !isCovered &&
        labelledPapers(candidate) < labelledPapers(active) / 2 &&
        `most of the ${labelledPapers(active)} papers that the active version learned from are gone, and this one has ${labelledPapers(candidate)}`;
  const reason = `It cannot be compared with the active version, which stays: ${cause}. Add papers, or activate this version by hand.`;
  return cause ? { better: false, reason } : undefined;
}

/**
 * The papers of both corpora, in the labels that both versions have. A new label that took its papers from an old one,
 * as when a label is split, stands for that one. Any other new label is left out, and so is a paper that has only that.
 */
function inOldLabels(
  { candidate, active }: ScratchEvidence['shared'],
  newLabels: readonly string[],
): ScratchEvidence['shared'] {
  const isNew = new Set(newLabels);
  const lostBy = new Map(newLabels.map((label): [string, (string | undefined)[]] => [label, []]));
  for (const [at, { wanted }] of candidate.entries())
    for (const label of wanted) lostBy.get(label)?.push(active[at].wanted.find((old) => !wanted.includes(old)));
  const parents = new Map([...lostBy].map(([label, lost]) => [label, majorityOf(lost)]));
  const renamed = (labels: readonly string[]): string[] => [
    ...new Set(labels.flatMap((label) => (isNew.has(label) ? (parents.get(label) ?? []) : label))),
  ];
  const outcomes = candidate.map(({ given, wanted }) => ({ given: renamed(given), wanted: renamed(wanted).sort() }));
  const isKept = (_: Outcome, at: number): boolean =>
    outcomes[at].wanted.length > 0 || candidate[at].wanted.length === 0;
  return { candidate: outcomes.filter(isKept), active: active.filter(isKept) };
}

/** Wrong labels hurt both versions' figures alike, so they show only against the labels that the papers had before. */
function refuseRelabelling(candidate: Card, active: Card, evidence: ScratchEvidence): Verdict | undefined {
  const shared = inOldLabels(evidence.shared, labelsOnlyIn(candidate, active));
  const metrics = [shared.candidate, shared.active].map(metricsOf);
  const loss = scoreOf(metrics[1]) - scoreOf(metrics[0]);
  const relabelled = shared.active.filter(
    ({ wanted }, i) => wanted.toSorted().join() !== shared.candidate[i].wanted.join(),
  );
  const isNoise = loss <= Math.max(MOST_RELABELLING_LOSS, 3 / shared.active.length);
  if (isNoise || relabelled.length === 0) return undefined;
  return {
    better: false,
    reason: `${relabelled.length} papers were relabelled, and the labels now fit worse: on the ${shared.active.length} papers of both corpora ${figures(metrics, 'the active version had')} ${BY_HAND}`,
  };
}

/** Where the papers are new as well, wrong labels show only in that neither version comes near its usual figures. */
function refuseNoise(candidate: Card, active: Card, { heldOut }: ScratchEvidence): Verdict | undefined {
  const newLabels = new Set(labelsOnlyIn(candidate, active));
  const pairs = heldOut.filter(({ wanted }) => !wanted.some((label) => newLabels.has(label)));
  const [usual, best] = [
    active.evaluation?.metrics.microF1 ?? 0,
    Math.max(...metricsOn(pairs).map(({ microF1 }) => microF1)),
  ];
  if (pairs.length < FEWEST_PAPERS || best >= LEAST_OF_USUAL * usual) return undefined;
  return {
    better: false,
    reason: `The labels do not fit their papers, as when a column was sorted alone: on ${pairs.length} papers neither version has a micro-F1 above ${best.toFixed(3)}, and the active version had ${usual.toFixed(3)}. ${BY_HAND}`,
  };
}

function refuseOverruling({ overruled }: BaseEvidence): Verdict | undefined {
  if (!overruled || overruled.papers <= Math.max(FEWEST_OVERRULED, MOST_OVERRULED * overruled.of)) return undefined;
  return {
    better: false,
    reason: `The corrections give other labels to ${overruled.papers} of the ${overruled.of} papers that its base was scored on, as when a column was sorted alone. ${BY_HAND}`,
  };
}

/** A version that was never checked gives way to any that has learned from as many labelled papers. */
function judgeUnchecked(candidate: Card, active: Card): Verdict | undefined {
  if (active.evaluation) return undefined;
  const [ours, theirs] = [candidate, active].map(labelledPapers);
  const reason = `The active version had too few labelled papers to be checked: ${theirs}, where this one has ${ours}.`;
  return ours >= theirs ? { better: true, reason } : { better: false, reason: `${reason} ${BY_HAND}` };
}

export function judgeFromScratch(candidate: Card, active: Card, evidence: ScratchEvidence): Verdict {
  const { opinions, heldOut, others } = evidence;
  return (
    refuseLostLabels(candidate, active, evidence.retired) ??
    judgeUnchecked(candidate, active) ??
    refuseSwap(opinions, 'scratch') ??
    refuseIncomparable(candidate, active, evidence) ??
    allOf([
      heldOut.length > 0 && compare(heldOut, 'papers that were held out of both'),
      others.length > 0 && compare(others, "held-out papers of the active version's corpus"),
      refuseRelabelling(candidate, active, evidence) ?? refuseNoise(candidate, active, evidence),
    ])
  );
}

export function judgeFromBase(candidate: Card, active: Card, evidence: BaseEvidence): Verdict {
  const { opinions, corrections, guard, heldOut } = evidence;
  const [ours, theirs] = metricsOn(corrections).map(({ microF1 }) => microF1);
  return (
    refuseLostLabels(candidate, active) ??
    refuseSwap(opinions, 'base') ??
    refuseOverruling(evidence) ??
    allOf([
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
