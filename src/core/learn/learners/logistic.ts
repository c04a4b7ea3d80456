// One-vs-rest logistic regression with an L2 penalty (Zhou 2016, section 5.6.4; binary relevance in Nguyen 2012,
// section 4.5.2). It is solved by dual coordinate descent: Yu, Huang and Lin 2011, Machine Learning 85, 41-75.
import { type Static, Type } from '@sinclair/typebox';
import { shuffle } from '../../metrics/random.js';
import { sigmoid } from './learner.js';
import { MaxWeights, oneVsRest } from './one-vs-rest.js';

export const LogisticOptions = Type.Object(
  {
    type: Type.Literal('logistic'),
    cost: Type.Number({
      minimum: 1e-6,
      maximum: 1e6,
      default: 10,
      description: 'The cost C. A larger value fits the training papers more closely.',
    }),
    maxWeights: MaxWeights,
  },
  { additionalProperties: false },
);

const MOST_PASSES = 100;
// At the optimum, each example's α / C equals the probability that the model gives to the wrong label. An example's
// distance is the difference between those two.
/** Training stops after a pass in which every example's distance is below this. */
const TOLERANCE = 0.02;
/** An example whose distance is below this is skipped, as most are for a rare label. */
const NEAR_ENOUGH = 3e-4;

/**
 * The best dual value of one example while the others stay fixed, as the log-odds `z` of α / C. It is the root of z +
 * margin + curvature × (σ(z) − dual), which increases with z. The paper solves for α itself, but log-odds need no
 * special care near the ends of α's range. A bracket around the root keeps Newton's method from cycling.
 */
export function solveExample(dual: number, margin: number, curvature: number): number {
  let low = -margin - curvature * (1 - dual);
  let high = -margin + curvature * dual;
  let root = Math.min(Math.max(Math.log(dual / (1 - dual)), low), high);
  for (let step = 0; step < 100; step++) {
    const p = sigmoid(root);
    const excess = root + margin + curvature * (p - dual);
    if (Math.abs(excess) < 1e-3) break;
    if (excess > 0) high = root;
    else low = root;
    const newton = root - excess / (1 + curvature * p * (1 - p));
    root = newton > low && newton < high ? newton : (low + high) / 2;
  }
  return root;
}

export const logistic = oneVsRest<Static<typeof LogisticOptions>>(
  ({ vectors, signs, squares, importance, rows, random, progress }, options) => {
    const { starts, terms, values, termCount } = vectors;
    const duals = new Float64Array(squares.length);
    const order = rows ?? Int32Array.from(squares.keys());
    const weights = new Float32Array(termCount);
    let bias = 0;

    for (let pass = 1; pass <= MOST_PASSES; pass++) {
      let furthest = 0;
      for (const row of shuffle(order, random)) {
        const start = starts[row];
        const end = starts[row + 1];
        let score = bias;
        for (let i = start; i < end; i++) score += weights[terms[i]] * values[i];
        const margin = signs[row] * score;
        const dual = duals[row];
        const distance = Math.abs(sigmoid(-margin) - dual);
        if (distance < NEAR_ENOUGH) continue;
        furthest = Math.max(furthest, distance);
        const cost = options.cost * (importance ? importance[row] : 1);
        duals[row] = sigmoid(solveExample(dual, margin, cost * (squares[row] + 1)));
        const step = signs[row] * cost * (duals[row] - dual);
        for (let i = start; i < end; i++) weights[terms[i]] += step * values[i];
        bias += step;
      }
      if (furthest < TOLERANCE) break;
      // The number of passes is not known in advance, so this only approaches 1. Most fits end within a dozen.
      progress(pass / (pass + 5));
    }
    return { weights, bias };
  },
);
