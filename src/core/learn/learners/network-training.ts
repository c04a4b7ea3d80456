// Stochastic gradient descent for a network with one hidden layer of rectified units and a logistic output for each
// label, with dropout on terms and on units (Srivastava and others 2014), and optionally adversarial
// steps on the hidden layer (Miyato, Dai and Goodfellow 2017).
import type { SparseMatrix } from '../../features/sparse.js';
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
  /** The rows of one pass, in which a row may be repeated. By default each row once. */
  rows?: readonly number[];
  /** Writes what each output of a row should be, and how much its error counts. */
  describe(row: number, targets: Float32Array, weights: Float32Array): void;
}

export interface Shape {
  units: number;
  terms: number;
  unitDropout: number;
  /** How far each step first moves the hidden layer in the direction that raises the error most. */
  adversarial?: number;
}

export interface Schedule {
  termDropout: number;
  /** A term's row is touched by few papers and with small values, so it needs far longer steps. Both fall to zero. */
  steps: { inner: number; outer: number };
  passes: number;
}

/** Adversarial steps guard against overfitting, so they go with less dropout and fewer passes. */
const SCHEDULES: Record<'plain' | 'adversarial', Schedule> = {
  plain: { termDropout: 0.7, steps: { inner: 0.5, outer: 0.003 }, passes: 16 },
  adversarial: { termDropout: 0.5, steps: { inner: 1.5, outer: 0.001 }, passes: 10 },
};
/** Adversarial steps grow to their length over this share of the training. At full length they kill young units. */
const WARM_UP = 0.3;
/** A small corpus is gone through more often. */
const FEWEST_TURNS = 20_000;
/** Errors below this are most of them. They are rounded to it or to zero by chance, which keeps their mean. */
const SMALL_ERROR = 0.004;

function initialLayers({ vectors, outputs, describe }: TrainingData, { units, terms }: Shape, random: Random): Layers {
  const rows = vectors.starts.length - 1;
  const [targets, weights, totals] = [1, 2, 3].map(() => new Float32Array(outputs));
  for (let row = 0; row < rows; row++) {
    describe(row, targets, weights);
    for (let output = 0; output < outputs; output++) totals[output] += targets[output];
  }
  return {
    inner: new Float32Array(terms * units),
    // Every unit starts switched on.
    innerBias: new Float32Array(units).fill(0.1),
    outer: Float32Array.from({ length: units * outputs }, () => (2 * random() - 1) / Math.sqrt(units)),
    outerBias: totals.map((total) => Math.log((total + 1) / (rows - total + 1))),
  };
}

/** `to[toStart + i] += factor × from[fromStart + i]`. Nearly all of training's time is spent here. */
function addScaled(
  to: Float32Array,
  toStart: number,
  from: Float32Array,
  fromStart: number,
  length: number,
  factor: number,
): void {
  for (let i = 0; i < length; i++) to[toStart + i] += factor * from[fromStart + i];
}

/** Adds an offset of the given length, along the gradient, to the active units. Returns those that stay active. */
function perturb(hidden: Float32Array, gradient: Float32Array, active: readonly number[], length: number): number[] {
  let squares = 1e-12;
  for (const unit of active) squares += gradient[unit] * gradient[unit];
  const factor = length / Math.sqrt(squares);
  for (const unit of active) hidden[unit] += factor * gradient[unit];
  return active.filter((unit) => hidden[unit] > 0);
}

/** One step on one row. `rate` falls from 1 to 0 over the training. */
function createStep(
  layers: Layers,
  data: TrainingData,
  shape: Shape & Schedule,
  random: Random,
): (row: number, rate: number) => void {
  const { inner, innerBias, outer, outerBias } = layers;
  const { starts, terms, values } = data.vectors;
  const { outputs } = data;
  const { units, termDropout, unitDropout, steps, adversarial = 0 } = shape;
  const [hidden, gradient] = [1, 2].map(() => new Float32Array(units));
  const [errors, targets, weights] = [1, 2, 3].map(() => new Float32Array(outputs));
  const [termScale, unitScale] = [1 / (1 - termDropout), 1 / (1 - unitDropout)];

  /** Fills `gradient` with the error's gradient at the hidden layer, and moves the outer layer by `outerStep`. */
  function backPropagate(active: readonly number[], outerStep: number): void {
    errors.set(outerBias);
    for (const unit of active) addScaled(errors, 0, outer, unit * outputs, outputs, hidden[unit] * unitScale);
    const wrong: number[] = [];
    for (let output = 0; output < outputs; output++) {
      const error = weights[output] * (sigmoid(errors[output]) - targets[output]);
      if (Math.abs(error) <= SMALL_ERROR * random()) continue;
      errors[output] = Math.sign(error) * Math.max(SMALL_ERROR, Math.abs(error));
      outerBias[output] -= outerStep * errors[output];
      wrong.push(output);
    }
    gradient.fill(0);
    for (const unit of active) {
      const step = outerStep * hidden[unit] * unitScale;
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
    for (const i of kept) addScaled(hidden, 0, inner, terms[i] * units, units, values[i] * termScale);
    let active: number[] = [];
    for (let unit = 0; unit < units; unit++) if (hidden[unit] > 0 && random() >= unitDropout) active.push(unit);
    data.describe(row, targets, weights);
    if (adversarial > 0) {
      backPropagate(active, 0);
      active = perturb(hidden, gradient, active, adversarial * Math.min(1, (1 - rate) / WARM_UP));
    }
    backPropagate(active, steps.outer * rate);
    addScaled(innerBias, 0, gradient, 0, units, -steps.outer * rate);
    for (const i of kept) {
      const step = steps.inner * rate * values[i] * termScale;
      const start = terms[i] * units;
      for (let j = 0; j < active.length; j++) inner[start + active[j]] -= step * gradient[active[j]];
    }
  };
}

export function trainLayers(
  data: TrainingData,
  given: Shape & Partial<Schedule>,
  random: Random,
  progress: Progress,
): Layers {
  const shape = { ...SCHEDULES[given.adversarial ? 'adversarial' : 'plain'], ...given };
  const layers = initialLayers(data, shape, random);
  const step = createStep(layers, data, shape, random);
  const order = Int32Array.from(data.rows ?? data.vectors.starts.subarray(1).keys());
  const turns = Math.max(FEWEST_TURNS, shape.passes * order.length);
  for (let turn = 0; turn < turns; turn++) {
    if (turn % order.length === 0) shuffle(order, random);
    if (turn % 1000 === 0) progress(turn / turns);
    step(order[turn % order.length], 1 - turn / turns);
  }
  return layers;
}
