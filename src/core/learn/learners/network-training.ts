// Stochastic gradient descent for a network with one hidden layer of ReLUs and a logistic output for each label. It
// uses dropout on terms and on units (Srivastava and others 2014), and optionally adversarial perturbations of the
// hidden layer (Miyato, Dai and Goodfellow 2017).
import { type Static, Type } from '@sinclair/typebox';
import type { SparseMatrix } from '../../features/sparse.js';
import { createFloatArrays, type Kernels } from '../../kernels/workspace.js';
import { type Random, shuffle } from '../../metrics/random.js';
import { type Progress, sigmoid } from './learner.js';

export interface Layers {
  /** For each term in turn, its weight on each unit. */
  inner: Float32Array;
  innerBias: Float32Array;
  /** For each unit in turn, its weight on each output. */
  outer: Float32Array;
  outerBias: Float32Array;
}

export interface TrainingData {
  vectors: SparseMatrix;
  outputs: number;
  /** The rows that one pass visits. A row may be repeated. */
  rows: readonly number[];
  /** Writes a row's target for each output, and the weight of each output's error. */
  describe(row: number, targets: Float32Array, weights: Float32Array): void;
}

export interface Shape {
  units: number;
  terms: number;
  unitDropout: number;
  /** The length of the adversarial perturbation, which moves the hidden layer in the direction of greatest error. */
  adversarial?: number;
}

export const Schedule = Type.Object(
  {
    passes: Type.Integer({ minimum: 1, maximum: 1000 }),
    termDropout: Type.Number({ minimum: 0, maximum: 0.95 }),
    innerStep: Type.Number({
      minimum: 1e-6,
      maximum: 100,
      description: 'The initial learning rate of the weights from terms to hidden units. It falls to zero.',
    }),
    outerStep: Type.Number({
      minimum: 1e-6,
      maximum: 1,
      description: 'The initial learning rate of all other weights.',
    }),
  },
  { additionalProperties: false },
);
type Schedule = Static<typeof Schedule>;

/** Adversarial steps guard against overfitting, so they go with less dropout and fewer passes. */
const SCHEDULES: Record<'plain' | 'adversarial', Schedule> = {
  plain: { termDropout: 0.7, innerStep: 0.5, outerStep: 0.003, passes: 16 },
  adversarial: { termDropout: 0.5, innerStep: 1.5, outerStep: 0.001, passes: 10 },
};
/** The perturbation grows to full length over this share of the training. At the start, it would kill units. */
const WARM_UP = 0.3;
/** Training takes at least this many steps, so a small corpus gets more passes. */
const FEWEST_STEPS = 20_000;
/**
 * Most errors are smaller than this. They are randomly rounded to this value or to zero, which preserves their mean and
 * lets most updates be skipped.
 */
const SMALL_ERROR = 0.004;

/** The layers and one step's buffers, all in the kernels' memory. */
interface NetworkBuffers extends Layers {
  kernels: Kernels;
  hidden: Float32Array;
  gradient: Float32Array;
  errors: Float32Array;
}

function createNetwork(
  { vectors, outputs, describe }: TrainingData,
  { units, terms }: Shape,
  random: Random,
): NetworkBuffers {
  const rows = vectors.starts.length - 1;
  const [targets, weights, totals] = [1, 2, 3].map(() => new Float32Array(outputs));
  for (let row = 0; row < rows; row++) {
    describe(row, targets, weights);
    for (let output = 0; output < outputs; output++) totals[output] += targets[output];
  }
  const { kernels, arrays } = createFloatArrays([terms * units, units, units, units, units * outputs, outputs]);
  const [inner, innerBias, hidden, gradient, outer, errors] = arrays;
  // A positive bias makes every unit active at the start.
  innerBias.fill(0.1);
  outer.set(outer.map(() => (2 * random() - 1) / Math.sqrt(units)));
  const outerBias = totals.map((total) => Math.log((total + 1) / (rows - total + 1)));
  return { kernels, inner, innerBias, outer, outerBias, hidden, gradient, errors };
}

/** Adds an offset of the given length, along the gradient, to the active units. Returns those that stay active. */
function perturb(hidden: Float32Array, gradient: Float32Array, active: readonly number[], length: number): number[] {
  let squares = 1e-12;
  for (const unit of active) squares += gradient[unit] * gradient[unit];
  const factor = length / Math.sqrt(squares);
  for (const unit of active) hidden[unit] += factor * gradient[unit];
  return active.filter((unit) => hidden[unit] > 0);
}

/** Returns a function that does one gradient step on one row. `rate` falls from 1 to 0 over the training. */
function createStep(
  { kernels, inner, innerBias, outer, outerBias, hidden, gradient, errors }: NetworkBuffers,
  data: TrainingData,
  shape: Shape & Schedule,
  random: Random,
): (row: number, rate: number) => void {
  const { addScaled } = kernels;
  const [innerAt, outerAt] = [inner.byteOffset, outer.byteOffset];
  const { starts, terms, values } = data.vectors;
  const { outputs } = data;
  const { units, termDropout, unitDropout, innerStep, outerStep, adversarial = 0 } = shape;
  const [targets, weights] = [1, 2].map(() => new Float32Array(outputs));
  const [termScale, unitScale] = [1 / (1 - termDropout), 1 / (1 - unitDropout)];

  /** Fills `gradient` with the error's gradient at the hidden layer, and moves the outer layer by `stepLength`. */
  function backPropagate(active: readonly number[], stepLength: number): void {
    errors.set(outerBias);
    for (const unit of active)
      addScaled(errors.byteOffset, outerAt + 4 * unit * outputs, outputs, hidden[unit] * unitScale);
    const wrong: number[] = [];
    for (let output = 0; output < outputs; output++) {
      const error = weights[output] * (sigmoid(errors[output]) - targets[output]);
      if (Math.abs(error) <= SMALL_ERROR * random()) continue;
      errors[output] = Math.sign(error) * Math.max(SMALL_ERROR, Math.abs(error));
      outerBias[output] -= stepLength * errors[output];
      wrong.push(output);
    }
    gradient.fill(0);
    for (const unit of active) {
      const step = stepLength * hidden[unit] * unitScale;
      let sum = 0;
      for (let i = 0; i < wrong.length; i++) {
        const at = unit * outputs + wrong[i];
        sum += errors[wrong[i]] * outer[at];
        outer[at] -= step * errors[wrong[i]];
      }
      gradient[unit] = sum * unitScale;
    }
  }

  return (row, rate) => {
    const kept: number[] = [];
    for (let i = starts[row]; i < starts[row + 1]; i++)
      if (terms[i] < shape.terms && random() >= termDropout) kept.push(i);
    hidden.set(innerBias);
    for (const i of kept) addScaled(hidden.byteOffset, innerAt + 4 * terms[i] * units, units, values[i] * termScale);
    let active: number[] = [];
    for (let unit = 0; unit < units; unit++) if (hidden[unit] > 0 && random() >= unitDropout) active.push(unit);
    data.describe(row, targets, weights);
    if (adversarial > 0) {
      backPropagate(active, 0);
      active = perturb(hidden, gradient, active, adversarial * Math.min(1, (1 - rate) / WARM_UP));
    }
    backPropagate(active, outerStep * rate);
    addScaled(innerBias.byteOffset, gradient.byteOffset, units, -outerStep * rate);
    for (const i of kept)
      addScaled(innerAt + 4 * terms[i] * units, gradient.byteOffset, units, -innerStep * rate * values[i] * termScale);
  };
}

export function trainLayers(
  data: TrainingData,
  options: Shape & Partial<Schedule>,
  random: Random,
  progress: Progress,
): Layers {
  const shape = { ...SCHEDULES[options.adversarial ? 'adversarial' : 'plain'], ...options };
  const layers = createNetwork(data, shape, random);
  const step = createStep(layers, data, shape, random);
  const order = Int32Array.from(data.rows);
  const turns = Math.max(FEWEST_STEPS, shape.passes * order.length);
  for (let turn = 0; turn < turns; turn++) {
    if (turn % order.length === 0) shuffle(order, random);
    if (turn % 1000 === 0) progress(turn / turns);
    step(order[turn % order.length], 1 - turn / turns);
  }
  return layers;
}
