// Gives each item of a sequence one label. Boosted trees score each label of each item, and more trees correct those
// scores by the scores around them. The Viterbi algorithm then picks the best whole sequence under the counts of which
// label follows which: a hybrid model as in Bourlard and Morgan 1994.

import { type BoostedTrees, binRows, fitToBins, type TreeOptions } from './boosted-trees.js';
import { contextNames, contextOf } from './label-context.js';
import { sigmoid } from './learner.js';
import { rowScorerFor } from './tree-scorer.js';
import { viterbi } from './viterbi.js';

export const WIDE_BOUNDARY = 2;

export interface Sequence {
  rows: readonly Float32Array[];
  /** For each item: 0 inside a group, 1 where a group starts, and `WIDE_BOUNDARY` where it starts far from the last. */
  boundaries: Uint8Array;
  /** Items that look alike have the same number, which is less than the count of items. */
  kinds: readonly number[];
}

export interface TaughtSequence extends Sequence {
  /** For each item, a bit for each label that it may have. Where its label is not known there are several. */
  allowed: Uint32Array;
  weight: number;
  /** Sequences that are much alike have the same half, 0 or 1. */
  half: number;
}

/** The names of what a labeller gives and takes. The first label is the commonest. */
export interface LabellerScheme {
  labels: readonly string[];
  features: readonly string[];
}

export interface SequenceLabeller {
  /** The names of the features that it learned from, those of the context included. */
  features: string[];
  /** For each label against all others: the log-odds to start from, and the trees of each round. */
  priors: number[];
  firstTrees: BoostedTrees[];
  secondTrees: BoostedTrees[];
  /** The score of each pair of labels in a row: first with no boundary between them, then with one. */
  transitions: Float32Array;
}

/** A label whose log-odds fall this low, and this far under its prior, does not recover, so its other trees are skipped. */
const HOPELESS = { logOdds: -7.5, underPrior: 2 };
/** An item that has the first label at such log-odds is scored no further. */
const CERTAIN = 5.5;
/** The trees see an item's surroundings too, so the transitions would count them twice at full weight. */
const TRANSITION_WEIGHTS = { within: 0.5, atBoundary: 0.1 };
/** Of the items in the middle of a run of one label, one in this many stands for the rest. */
const THINNING = 4;
const ROWS_PER_LABEL_FOR_BINS = 1500;
const FORBIDDEN = -1e4;

export function labellerFeatures({ labels, features }: LabellerScheme): string[] {
  return [...features, ...contextNames(labels)];
}

function floorOf(prior: number): number {
  return Math.min(HOPELESS.logOdds, prior - HOPELESS.underPrior);
}

/** The label of an item that may have only one, and otherwise -1. */
function onlyLabel(allowed: number): number {
  return (allowed & (allowed - 1)) === 0 ? 31 - Math.clz32(allowed) : -1;
}

/** Each pair's pointwise mutual information, but no reward beyond that of staying in a common label. */
function transitionsOf(sequences: readonly TaughtSequence[], labels: number): Float32Array {
  const counts = new Float32Array(2 * labels * labels).fill(0.5);
  for (const { allowed, boundaries } of sequences) {
    for (let i = 1; i < allowed.length; i++) {
      const [before, label] = [onlyLabel(allowed[i - 1]), onlyLabel(allowed[i])];
      if (before >= 0 && label >= 0) counts[(Math.sign(boundaries[i]) * labels + before) * labels + label]++;
    }
  }
  const sum = (from: number, count: number, stride: number): number =>
    Array.from({ length: count }, (_, i) => counts[from + i * stride]).reduce((a, b) => a + b);
  return counts.map((count, at) => {
    const table = at - (at % (labels * labels));
    const expected =
      (sum(at - (at % labels), labels, 1) * sum(table + (at % labels), labels, labels)) /
      sum(table, labels * labels, 1);
    return (
      (table === 0 ? TRANSITION_WEIGHTS.within : TRANSITION_WEIGHTS.atBoundary) *
      Math.min(1, Math.log(count / expected))
    );
  });
}

interface Item {
  row: Float32Array;
  allowed: number;
  weight: number;
  /** What the first round gave each label. */
  logOdds?: Float32Array;
}

/** The items of a sequence that teach something, each with its place. */
function teachingItems({ rows, allowed, boundaries, weight }: TaughtSequence, labels: number): [number, Item][] {
  return rows.flatMap((row, i): [number, Item][] => {
    const isInRun =
      !boundaries[i] && boundaries[i + 1] === 0 && allowed[i - 1] === allowed[i] && allowed[i + 1] === allowed[i];
    if (allowed[i] === 2 ** labels - 1 || (isInRun && i % THINNING > 0)) return [];
    return [[i, { row, allowed: allowed[i], weight: isInRun ? THINNING * weight : weight }]];
  });
}

function priorOf(items: readonly Item[], label: number): number {
  const total = (test: (allowed: number) => boolean): number =>
    items.reduce((sum, { allowed, weight }) => (test(allowed) ? sum + weight : sum), 1);
  return Math.log(total((allowed) => allowed === 1 << label) / total((allowed) => !(allowed & (1 << label))));
}

function fitRound(items: readonly Item[], priors: readonly number[], options: TreeOptions): BoostedTrees[] {
  // Rare labels get as many bins as common ones.
  const sample = priors.flatMap((_, label) => {
    const labelled = items.filter(({ allowed }) => allowed === 1 << label);
    const step = Math.ceil(labelled.length / ROWS_PER_LABEL_FOR_BINS);
    return labelled.filter((_, i) => i % step === 0).map(({ row }) => row);
  });
  const binned = binRows(
    items.map(({ row }) => row),
    sample,
  );
  return priors.map((prior, label) => {
    const wanted = Uint8Array.from(items, ({ allowed }) => (allowed >> label) & 1);
    // An item that may have this label or another teaches this label's trees nothing.
    const weights = Float32Array.from(items, ({ allowed, weight }, i) =>
      wanted[i] && onlyLabel(allowed) < 0 ? 0 : weight,
    );
    const starts = Float32Array.from(items, ({ logOdds }) => logOdds?.[label] ?? prior);
    return fitToBins(binned, { wanted, weights, starts, floor: floorOf(prior) }, options);
  });
}

type FirstRound = Pick<SequenceLabeller, 'priors' | 'firstTrees'>;

/** For each item in turn, each label's log-odds against all others. */
function firstLogOdds({ priors, firstTrees }: FirstRound, rows: readonly Float32Array[]): Float32Array {
  const labels = priors.length;
  const floors = priors.map(floorOf);
  const logOdds = new Float32Array(rows.length * labels);
  for (let i = 0; i < rows.length; i++) {
    const scorer = rowScorerFor(firstTrees, rows[i].length);
    scorer.row.set(rows[i]);
    for (let label = 0; label < labels; label++)
      logOdds[i * labels + label] =
        label > 0 && logOdds[i * labels] > CERTAIN
          ? floors[label] - 1
          : scorer.logOdds(label, priors[label], floors[label]);
  }
  return logOdds;
}

/** Gives an item's row with its context after it, written into `room`. */
function createContextRows(
  { rows, kinds }: Sequence,
  logOdds: Float32Array,
): (at: number, room: Float32Array) => Float32Array {
  const context = contextOf(logOdds.map(sigmoid), logOdds.length / rows.length, kinds);
  const width = context.length / rows.length;
  return (at, room) => {
    room.set(rows[at]);
    room.set(context.subarray(at * width, (at + 1) * width), rows[at].length);
    return room;
  };
}

export function fitSequenceLabeller(
  sequences: readonly TaughtSequence[],
  scheme: LabellerScheme,
  rounds: readonly [first: TreeOptions, second: TreeOptions],
): SequenceLabeller {
  const [labels, features] = [scheme.labels.length, labellerFeatures(scheme)];
  const taught = sequences.map((sequence) => teachingItems(sequence, labels));
  const items = taught.flat().map(([, item]) => item);
  const priors = scheme.labels.map((_, label) => priorOf(items, label));
  const firstTrees = fitRound(items, priors, rounds[0]);
  // The second round must learn from mistakes such as the first makes on new sequences, so each half is scored by trees
  // that have seen only the other.
  const unseenBy = [0, 1].map((half) =>
    fitRound(
      taught.flatMap((some, i) => (sequences[i].half === half ? [] : some.map(([, item]) => item))),
      priors,
      rounds[0],
    ),
  );
  const unsure = sequences.flatMap((sequence, i) => {
    const logOdds = firstLogOdds({ priors, firstTrees: unseenBy[sequence.half] }, sequence.rows);
    const withContext = createContextRows(sequence, logOdds);
    return taught[i]
      .filter(([at]) => logOdds[at * labels] <= CERTAIN)
      .map(([at, item]) => ({
        ...item,
        row: withContext(at, new Float32Array(features.length)),
        logOdds: logOdds.subarray(at * labels, (at + 1) * labels),
      }));
  });
  const secondTrees = fitRound(unsure, priors, rounds[1]);
  return { features, priors, firstTrees, secondTrees, transitions: transitionsOf(sequences, labels) };
}

/** For each item in turn, each label's chance. */
export function chancesOf(labeller: SequenceLabeller, sequence: Sequence): Float32Array {
  const { priors, secondTrees, features } = labeller;
  const labels = priors.length;
  const floors = priors.map(floorOf);
  const logOdds = firstLogOdds(labeller, sequence.rows);
  const withContext = createContextRows(sequence, logOdds);
  const scorer = rowScorerFor(secondTrees, features.length);
  const chances = new Float32Array(logOdds.length);
  for (let start = 0; start < logOdds.length; start += labels) {
    const row = logOdds[start] > CERTAIN ? undefined : withContext(start / labels, scorer.row);
    let total = 0;
    for (let label = 0; label < labels; label++) {
      const first = logOdds[start + label];
      chances[start + label] = sigmoid(row ? scorer.logOdds(label, first, floors[label]) : first);
      total += chances[start + label];
    }
    for (let label = 0; label < labels; label++) chances[start + label] /= total;
  }
  return chances;
}

/** What no sequence of labels may break: `once` has one stretch at most, with no wide boundary in it, and the labels of `before` never follow it. */
export interface Constraints {
  once: number;
  before: readonly number[];
  /** Whether the one stretch must be there. */
  isRequired: boolean;
}

/** The labels whose chances and transitions together score highest. */
export function bestLabels(
  { transitions, priors }: Pick<SequenceLabeller, 'transitions' | 'priors'>,
  chances: Float32Array,
  boundaries: Uint8Array,
  constraints?: Constraints,
): Uint8Array {
  const labels = priors.length;
  const scores = chances.map(Math.log);
  if (!constraints) return viterbi(scores, labels, transitions, boundaries.map(Math.sign));
  // Each label has two states: up to the end of the one stretch, and after it.
  const { once, before, isRequired } = constraints;
  const states = 2 * labels;
  const stateScores = new Float32Array(2 * scores.length);
  for (let at = 0; at < scores.length; at++) {
    const label = at % labels;
    const mayFollow = at >= labels && label !== once && !before.includes(label);
    const isTooLate = isRequired && at >= scores.length - labels && label !== once;
    stateScores[2 * at - label] = isTooLate ? FORBIDDEN : scores[at];
    stateScores[2 * at - label + labels] = mayFollow ? scores[at] : FORBIDDEN;
  }
  const stateTransitions = new Float32Array(3 * states * states).fill(FORBIDDEN);
  for (let boundary = 0; boundary <= WIDE_BOUNDARY; boundary++)
    for (let from = 0; from < states; from++)
      for (let label = 0; label < labels; label++) {
        if (boundary === WIDE_BOUNDARY && from === once && label === once) continue;
        const to = from >= labels || (from === once && label !== once) ? labels + label : label;
        const score = transitions[(Math.sign(boundary) * labels + (from % labels)) * labels + label];
        stateTransitions[(boundary * states + from) * states + to] = score;
      }
  return viterbi(stateScores, states, stateTransitions, boundaries).map((state) => state % labels);
}
