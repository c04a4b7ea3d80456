// A small neural network on the bag of terms (Galke and Scherp 2022), alone or averaged with a linear SVM. The labels
// share the hidden layer, so what is learned for one helps the others. It only pays off from tens of thousands of
// papers.

import { type Static, Type } from '@sinclair/typebox';
import type { SparseVector } from '../../features/sparse.js';
import { createWorkspace } from '../../kernels/workspace.js';
import { seededRandom } from '../../metrics/random.js';
import { type Examples, type Learner, progressWithin } from './learner.js';
import { type Layers, Schedule, type TrainingData, trainLayers } from './network-training.js';
import type { LinearModel } from './one-vs-rest.js';
import { SvmOptions, svm } from './svm.js';

export const NetworkOptions = Type.Object(
  {
    type: Type.Literal('network'),
    units: Type.Integer({ minimum: 4, maximum: 1024, multipleOf: 4, default: 64 }),
    terms: Type.Integer({
      minimum: 1,
      maximum: 500_000,
      default: 100_000,
      description: 'How many of the commonest terms the network reads.',
    }),
    unitDropout: Type.Number({ minimum: 0, maximum: 0.9, default: 0.1 }),
    adversarial: Type.Optional(
      Type.Number({
        minimum: 0,
        maximum: 2,
        description: 'The length of adversarial steps. About units / 400 is good.',
      }),
    ),
    schedule: Type.Optional(Type.Partial(Schedule)),
    labelWeight: Type.Optional(
      Type.Number({
        minimum: 0.01,
        maximum: 100,
        description:
          'The weight of an error on a label, relative to an error on a hint. By default 3, or 1 with no hints.',
      }),
    ),
    averagedWith: Type.Optional(SvmOptions),
  },
  { additionalProperties: false },
);

export interface Network extends Omit<Layers, 'inner'> {
  /** Quantised to whole multiples of `step`, which takes a quarter of the memory and compresses to a tenth. */
  inner: Int8Array;
  step: number;
  /** True for two mutually exclusive labels. Only the first has an output, and the second's score is its negation. */
  mirrored: boolean;
  linear?: LinearModel;
}

const LABEL_WEIGHT_BESIDE_HINTS = 3;
/** A paper's weight is spread over up to this many visits in a pass, because one large step would overshoot. */
const MOST_VISITS = 4;
/** An SVM's margin times this is roughly its log-odds. */
const SVM_SCALE = 5;
/** The quantisation step, as a share of the typical weight. Its rounding error is far below the noise of dropout. */
const STEP_SHARE = 0.5;

/** The outputs are the first `labels` labels, and then the labels of each hint field in turn. */
function buildTrainingData(examples: Examples, labels: number, labelWeight: number | undefined): TrainingData {
  const { matrix, labelSets, hints = [], weights: paperWeights } = examples;
  const starts = [labels];
  for (const { labelCount } of hints) starts.push(starts[starts.length - 1] + labelCount);
  const scale = labelWeight ?? (starts[hints.length] > labels ? LABEL_WEIGHT_BESIDE_HINTS : 1);
  const rowWeight = (row: number): number => paperWeights?.[row] ?? 1;
  const countVisits = (row: number): number => Math.min(MOST_VISITS, Math.max(1, Math.round(rowWeight(row))));
  return {
    vectors: matrix(),
    outputs: starts[hints.length],
    rows: labelSets.flatMap((_, row) => Array<number>(countVisits(row)).fill(row)),
    describe(row: number, targets: Float32Array, weights: Float32Array): void {
      targets.fill(0);
      for (const label of labelSets[row]) if (label < labels) targets[label] = 1;
      weights.fill((scale * rowWeight(row)) / countVisits(row), 0, labels);
      for (let field = 0; field < hints.length; field++) {
        const known = hints[field].labelSets[row];
        for (const hint of known) targets[starts[field] + hint] = 1;
        weights.fill(Number(known.length > 0), starts[field], starts[field + 1]);
      }
    },
  };
}

function quantise(weights: Float32Array): Pick<Network, 'inner' | 'step'> {
  const squares = weights.reduce((sum, weight) => sum + weight * weight, 0);
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9);
  const step = Math.max(largest / 127, STEP_SHARE * Math.sqrt(squares / Math.max(1, weights.length)));
  return { inner: new Int8Array(weights.map((weight) => Math.round(weight / step))), step };
}

/** Converts trained layers to the stored form: quantised, and without the outputs for hints. */
function packNetwork(layers: Layers, { labels, mirrored }: { labels: number; mirrored: boolean }): Network {
  return {
    ...quantise(layers.inner),
    innerBias: layers.innerBias.slice(),
    outer: layers.outer.filter((_, at) => at % layers.outerBias.length < labels),
    outerBias: layers.outerBias.slice(0, labels),
    mirrored,
  };
}

/** Attaches the linear model. Its weights are rounded as coarsely as the network's, so that they compress well too. */
function withLinear(model: Network, linear: LinearModel | undefined): Network {
  linear?.weights.values.set(linear.weights.values.map((weight) => Math.round(weight * 64) / 64));
  return { ...model, linear };
}

/** A paper's hidden layer before the ReLU. Terms that are too rare to be in the network add nothing. */
export function computeHiddenLayer({ inner, innerBias, step }: Network, { terms, values }: SparseVector): Float64Array {
  const innerWeight = (term: number, unit: number): number => inner[term * innerBias.length + unit] ?? 0;
  return Float64Array.from(innerBias, (bias, unit) =>
    terms.reduce((sum, term, i) => sum + values[i] * step * innerWeight(term, unit), bias),
  );
}

type HiddenLayer = (vector: SparseVector) => Float32Array;

const hiddenLayers = new WeakMap<Network, HiddenLayer>();
const TERMS_AT_ONCE = 4096;

/** A fast equivalent of `computeHiddenLayer`. Each call overwrites the previous result. */
export function createHiddenLayer(model: Network): HiddenLayer {
  const known = hiddenLayers.get(model);
  if (known) return known;
  const { innerBias, step } = model;
  const units = innerBias.length;
  const { kernels, weights, room, buffer } = createWorkspace(4 * (units + 2 * TERMS_AT_ONCE), { weights: model.inner });
  // Point the model at the kernel's copy of its weights, so that the original can be freed.
  model.inner = weights;
  const hidden = new Float32Array(buffer, room, units);
  const kernelTerms = new Int32Array(buffer, room + 4 * units, TERMS_AT_ONCE);
  const kernelValues = new Float32Array(buffer, kernelTerms.byteOffset + 4 * TERMS_AT_ONCE, TERMS_AT_ONCE);
  const layer: HiddenLayer = ({ terms, values }) => {
    hidden.set(innerBias);
    for (let start = 0; start < terms.length; start += TERMS_AT_ONCE) {
      const count = Math.min(TERMS_AT_ONCE, terms.length - start);
      for (let i = 0; i < count; i++) {
        kernelTerms[i] = terms[start + i];
        kernelValues[i] = values[start + i] * step;
      }
      kernels.addRows(0, weights.length / units, units, kernelTerms.byteOffset, kernelValues.byteOffset, count, room);
    }
    return hidden;
  };
  hiddenLayers.set(model, layer);
  return layer;
}

function average(deep: number, linear: number | undefined): number {
  return linear === undefined ? deep : (deep + SVM_SCALE * linear) / 2;
}

export const network: Learner<Static<typeof NetworkOptions>, Network> = {
  fit(examples, { units, terms, unitDropout, adversarial, schedule, labelWeight, averagedWith }, { seed, progress }) {
    const mirrored = examples.labelCount === 2 && !examples.multiLabel;
    const labels = mirrored ? 1 : examples.labelCount;
    const data = buildTrainingData(examples, labels, labelWeight);
    const shape = { units, unitDropout, adversarial, terms: Math.min(terms, examples.termCount), ...schedule };
    const layers = trainLayers(data, shape, seededRandom(seed), progressWithin(progress, 0, averagedWith ? 0.5 : 1));
    // A paper with a weight below 1 helps to train the hidden layer, but would only mislead the SVM.
    const reliable = { ...examples, weights: examples.weights?.map((weight) => (weight < 1 ? 0 : weight)) };
    const linear =
      averagedWith && svm.fit(reliable, averagedWith, { seed, progress: progressWithin(progress, 0.5, 1) });
    return withLinear(packNetwork(layers, { labels, mirrored }), linear);
  },

  scorer(model) {
    const { outer, outerBias, mirrored, linear } = model;
    const toHiddenLayer = createHiddenLayer(model);
    const linearScores = linear && svm.scorer(linear);
    const labels = outerBias.length;
    return (vector) => {
      const hidden = toHiddenLayer(vector);
      const scores = new Float64Array(mirrored ? 2 : labels);
      scores.set(outerBias);
      for (let unit = 0; unit < hidden.length; unit++) {
        // A branch-free ReLU. The CPU would mispredict a branch half the time.
        const active = (hidden[unit] + Math.abs(hidden[unit])) / 2;
        for (let label = 0; label < labels; label++) scores[label] += active * outer[unit * labels + label];
      }
      if (mirrored) scores[1] = -scores[0];
      return linearScores?.(vector).map((score, label) => average(scores[label], score)) ?? scores;
    };
  },

  /** For the set of units that this paper activates, the network is linear, so it can be explained term by term. */
  explain(model, vector, label) {
    const { inner, outer, outerBias, step, mirrored, linear } = model;
    const hidden = createHiddenLayer(model)(vector);
    const gains = Float64Array.from(hidden, (value, unit) =>
      value <= 0 ? 0 : mirrored ? (1 - 2 * label) * outer[unit] : outer[unit * outerBias.length + label],
    );
    const linearContributions = linear && svm.explain?.(linear, vector, label);
    return Float64Array.from(vector.terms, (term, i) => {
      const weight = gains.reduce((sum, gain, unit) => sum + gain * (inner[term * gains.length + unit] ?? 0), 0);
      return average(vector.values[i] * step * weight, linearContributions?.[i]);
    });
  },
};
