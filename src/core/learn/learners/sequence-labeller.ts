// Gives each item of a sequence one label. A first round of boosted trees scores each label of each item, and a second
// round corrects those scores from the scores of the surrounding items. The Viterbi algorithm then picks the best whole
// sequence, using counts of which label follows which. It is a hybrid model as in Bourlard and Morgan 1994.

import { type BoostedTrees, binRows, fitToBins, type TreeOptions } from './boosted-trees.js';
import { computeLabelContext, contextNames } from './label-context.js';
import { sigmoid } from './learner.js';
import { rowScorerFor } from './tree-scorer.js';
import { viterbi } from './viterbi.js';

export const WIDE_BOUNDARY = 2;

export interface Sequence {
  rows: readonly Float32Array[];
  /** For each item: 0 inside a group, 1 if it starts a group, `WIDE_BOUNDARY` if that group is far from the last. */
  boundaries: Uint8Array;
  /** Each item's kind. Items that look alike have the same kind, a number below the count of items. */
  kinds: readonly number[];
}

/** A training sequence. */
export interface TrainingSequence extends Sequence {
  /** For each item, a bit mask of the labels that it may have. Several bits are set if its label is not known. */
  allowed: Uint32Array;
  weight: number;
  /** The sequence's fold, 0 or 1, for training the second round. Very similar sequences must be in the same fold. */
  half: number;
}

/** The names of a labeller's labels and features. The first label must be the commonest. */
export interface LabellerScheme {
  labels: readonly string[];
  features: readonly string[];
}

export interface SequenceLabeller {
  /** The names of the features that the labeller was trained on, including the context features. */
  features: string[];
  /** For each label against all others: the log-odds to start from, and the trees of each round. */
  priors: number[];
  firstTrees: BoostedTrees[];
  secondTrees: BoostedTrees[];
  /** The score of each pair of consecutive labels: one table for no boundary between them, then one for a boundary. */
  transitions: Float32Array;
}

/**
 * A label whose log-odds fall below `logOdds`, and more than `underPrior` below its prior, will not recover. Its
 * remaining trees are skipped.
 */
const EARLY_EXIT = { logOdds: -7.5, underPrior: 2 };
/** If an item's log-odds for the first label exceed this, the other labels and the second round are skipped. */
const CERTAIN_LOG_ODDS = 5.5;
/** The trees also see an item's surroundings, so transitions at full weight would count that evidence twice. */
const TRANSITION_WEIGHTS = { within: 0.5, atBoundary: 0.1 };
/** Inside a run of one label, training keeps one item in this many, and multiplies its weight to match. */
const THINNING = 4;
const ROWS_PER_LABEL_FOR_BINS = 1500;
/** The score of a state or transition that breaks a constraint. It is so low that no best path includes one. */
const FORBIDDEN = -1e4;

export function labellerFeatures({ labels, features }: LabellerScheme): string[] {
  return [...features, ...contextNames(labels)];
}

function earlyExitFloor(prior: number): number {
  return Math.min(EARLY_EXIT.logOdds, prior - EARLY_EXIT.underPrior);
}

/** The label in a bit mask that allows only one label, or -1 if it allows several. */
function onlyLabel(allowed: number): number {
  return (allowed & (allowed - 1)) === 0 ? 31 - Math.clz32(allowed) : -1;
}

/**
 * Scores each transition by its pointwise mutual information. That is capped at 1, so that no transition is rewarded
 * more than staying in a common label.
 */
function fitTransitions(sequences: readonly TrainingSequence[], labels: number): Float32Array {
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
  /** The first round's log-odds for each label. */
  logOdds?: Float32Array;
}

/** The items of a sequence that are used for training, each with its index. Wholly unlabelled items are left out. */
function selectTrainingItems(
  { rows, allowed, boundaries, weight }: TrainingSequence,
  labels: number,
): [number, Item][] {
  return rows.flatMap((row, i): [number, Item][] => {
    const isInRun =
      !boundaries[i] && boundaries[i + 1] === 0 && allowed[i - 1] === allowed[i] && allowed[i + 1] === allowed[i];
    if (allowed[i] === 2 ** labels - 1 || (isInRun && i % THINNING > 0)) return [];
    return [[i, { row, allowed: allowed[i], weight: isInRun ? THINNING * weight : weight }]];
  });
}

function priorLogOdds(items: readonly Item[], label: number): number {
  const total = (test: (allowed: number) => boolean): number =>
    items.reduce((sum, { allowed, weight }) => (test(allowed) ? sum + weight : sum), 1);
  return Math.log(total((allowed) => allowed === 1 << label) / total((allowed) => !(allowed & (1 << label))));
}

function fitRound(items: readonly Item[], priors: readonly number[], options: TreeOptions): BoostedTrees[] {
  // Sample each label separately, so that rare labels get as many bins as common ones.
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
    // An item that may have either this label or another is ignored by this label's trees.
    const weights = Float32Array.from(items, ({ allowed, weight }, i) =>
      wanted[i] && onlyLabel(allowed) < 0 ? 0 : weight,
    );
    const starts = Float32Array.from(items, ({ logOdds }) => logOdds?.[label] ?? prior);
    return fitToBins(binned, { wanted, weights, starts, floor: earlyExitFloor(prior) }, options);
  });
}

type FirstRound = Pick<SequenceLabeller, 'priors' | 'firstTrees'>;

/** For each item in turn, each label's log-odds against all others. */
function firstLogOdds({ priors, firstTrees }: FirstRound, rows: readonly Float32Array[]): Float32Array {
  const labels = priors.length;
  const floors = priors.map(earlyExitFloor);
  const logOdds = new Float32Array(rows.length * labels);
  for (let i = 0; i < rows.length; i++) {
    const scorer = rowScorerFor(firstTrees, rows[i].length);
    scorer.row.set(rows[i]);
    for (let label = 0; label < labels; label++)
      logOdds[i * labels + label] =
        label > 0 && logOdds[i * labels] > CERTAIN_LOG_ODDS
          ? floors[label] - 1
          : scorer.logOdds(label, priors[label], floors[label]);
  }
  return logOdds;
}

/** Returns a function that writes an item's features and then its context features into `buffer`. */
function createContextRows(
  { rows, kinds }: Sequence,
  logOdds: Float32Array,
): (at: number, buffer: Float32Array) => Float32Array {
  const context = computeLabelContext(logOdds.map(sigmoid), logOdds.length / rows.length, kinds);
  const width = context.length / rows.length;
  return (at, buffer) => {
    buffer.set(rows[at]);
    buffer.set(context.subarray(at * width, (at + 1) * width), rows[at].length);
    return buffer;
  };
}

export function fitSequenceLabeller(
  sequences: readonly TrainingSequence[],
  scheme: LabellerScheme,
  rounds: readonly [first: TreeOptions, second: TreeOptions],
): SequenceLabeller {
  const [labels, features] = [scheme.labels.length, labellerFeatures(scheme)];
  const itemsBySequence = sequences.map((sequence) => selectTrainingItems(sequence, labels));
  const items = itemsBySequence.flat().map(([, item]) => item);
  const priors = scheme.labels.map((_, label) => priorLogOdds(items, label));
  const firstTrees = fitRound(items, priors, rounds[0]);
  // The second round must learn from the mistakes that the first makes on unseen sequences. Each half is therefore
  // scored by trees that were trained only on the other half.
  const unseenBy = [0, 1].map((half) =>
    fitRound(
      itemsBySequence.flatMap((indexedItems, i) =>
        sequences[i].half === half ? [] : indexedItems.map(([, item]) => item),
      ),
      priors,
      rounds[0],
    ),
  );
  const unsure = sequences.flatMap((sequence, i) => {
    const logOdds = firstLogOdds({ priors, firstTrees: unseenBy[sequence.half] }, sequence.rows);
    const withContext = createContextRows(sequence, logOdds);
    return itemsBySequence[i]
      .filter(([at]) => logOdds[at * labels] <= CERTAIN_LOG_ODDS)
      .map(([at, item]) => ({
        ...item,
        row: withContext(at, new Float32Array(features.length)),
        logOdds: logOdds.subarray(at * labels, (at + 1) * labels),
      }));
  });
  const secondTrees = fitRound(unsure, priors, rounds[1]);
  return { features, priors, firstTrees, secondTrees, transitions: fitTransitions(sequences, labels) };
}

/** For each item in turn, the probability of each label. */
export function sequenceProbabilities(labeller: SequenceLabeller, sequence: Sequence): Float32Array {
  const { priors, secondTrees, features } = labeller;
  const labels = priors.length;
  const floors = priors.map(earlyExitFloor);
  const logOdds = firstLogOdds(labeller, sequence.rows);
  const withContext = createContextRows(sequence, logOdds);
  const scorer = rowScorerFor(secondTrees, features.length);
  const probabilities = new Float32Array(logOdds.length);
  for (let start = 0; start < logOdds.length; start += labels) {
    const row = logOdds[start] > CERTAIN_LOG_ODDS ? undefined : withContext(start / labels, scorer.row);
    let total = 0;
    for (let label = 0; label < labels; label++) {
      const first = logOdds[start + label];
      probabilities[start + label] = sigmoid(row ? scorer.logOdds(label, first, floors[label]) : first);
      total += probabilities[start + label];
    }
    for (let label = 0; label < labels; label++) probabilities[start + label] /= total;
  }
  return probabilities;
}

/**
 * Hard constraints on a labelling. The label `once` forms at most one run, which has no wide boundary in it. The labels
 * in `before` never come after that run.
 */
export interface Constraints {
  once: number;
  before: readonly number[];
  /** Whether the run of `once` must exist. */
  isRequired: boolean;
}

/** The label sequence with the highest sum of log-probabilities and transition scores. */
export function bestLabels(
  { transitions, priors }: Pick<SequenceLabeller, 'transitions' | 'priors'>,
  probabilities: Float32Array,
  boundaries: Uint8Array,
  constraints?: Constraints,
): Uint8Array {
  const labels = priors.length;
  const scores = probabilities.map(Math.log);
  if (!constraints) return viterbi(scores, labels, transitions, boundaries.map(Math.sign));
  // Each label has two states: one up to the end of the run of `once`, and one after that run.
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
