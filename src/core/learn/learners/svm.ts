// A linear support vector machine for each label (Nguyen 2012, section 4.5.2). The thesis uses LibSVM's hinge loss.
// This uses the squared hinge, solved by dual coordinate descent with shrinking (Hsieh, Chang, Lin, Keerthi and
// Sundararajan 2008).
import { type Static, Type } from '@sinclair/typebox';
import type { SparseMatrix } from '../../features/sparse.js';
import { shuffle } from '../../metrics/random.js';
import type { Learner } from './learner.js';
import { type BinaryProblem, type LinearModel, MaxWeights, oneVsRest, squaredLengths } from './one-vs-rest.js';

export const SvmOptions = Type.Object(
  {
    type: Type.Literal('svm'),
    cost: Type.Number({
      minimum: 1e-6,
      maximum: 1e6,
      default: 0.3,
      description: 'The cost C. A larger value fits the training papers more closely.',
    }),
    balance: Type.Number({
      minimum: 0,
      maximum: 1,
      default: 0,
      description: "Raises the weight of a rare label's papers. At 1, they weigh as much in total as all other papers.",
    }),
    ratioPower: Type.Number({
      minimum: 0,
      maximum: 2,
      default: 0,
      description: 'Scales each term by this power of its Naive Bayes log-count ratio.',
    }),
    idfPower: Type.Optional(
      Type.Number({
        minimum: 0,
        maximum: 2,
        description:
          'Scales each term by this power of its IDF. Useful for an SVM that is averaged with a root-idf network.',
      }),
    ),
    maxWeights: MaxWeights,
  },
  { additionalProperties: false },
);
type SvmOptions = Static<typeof SvmOptions>;

const MOST_PASSES = 200;
/** Training stops after a pass over all the examples in which every projected gradient is below this. */
const TOLERANCE = 0.1;

export function solveSvm(
  { vectors, signs, squares, importance, rows, random, progress }: BinaryProblem,
  { cost, balance }: Pick<SvmOptions, 'cost' | 'balance'>,
): { weights: Float32Array; bias: number } {
  const { starts, terms, values } = vectors;
  let [positives, negatives] = [0, 0];
  for (let row = 0; row < signs.length; row++) {
    if (signs[row] > 0) positives += importance ? importance[row] : 1;
    else negatives += importance ? importance[row] : 1;
  }
  const positiveCost = cost * (Math.max(1, negatives) / Math.max(1, positives)) ** balance;
  const weights = new Float32Array(vectors.termCount);
  const duals = new Float64Array(signs.length);
  const order = rows ?? Int32Array.from(signs.keys());
  let bias = 0;
  let active = order.length;
  // Shrinking: an example whose dual is zero, and that lies further than this beyond the margin, is set aside until the
  // others have converged.
  let slack = Number.POSITIVE_INFINITY;
  for (let pass = 1; pass <= MOST_PASSES; pass++) {
    const whole = active === order.length;
    let steepest = 0;
    shuffle(order.subarray(0, active), random);
    for (let turn = 0; turn < active; turn++) {
      const row = order[turn];
      const end = starts[row + 1];
      let score = bias;
      for (let i = starts[row]; i < end; i++) score += weights[terms[i]] * values[i];
      const diagonal = 0.5 / ((signs[row] > 0 ? positiveCost : cost) * (importance ? importance[row] : 1));
      const gradient = signs[row] * score - 1 + diagonal * duals[row];
      if (duals[row] === 0 && gradient >= 0) {
        if (gradient <= slack) continue;
        order[turn--] = order[--active];
        order[active] = row;
        continue;
      }
      steepest = Math.max(steepest, Math.abs(gradient));
      const dual = Math.max(0, duals[row] - gradient / (squares[row] + 1 + diagonal));
      const step = signs[row] * (dual - duals[row]);
      duals[row] = dual;
      for (let i = starts[row]; i < end; i++) weights[terms[i]] += step * values[i];
      bias += step;
    }
    if (steepest < TOLERANCE && whole) break;
    if (steepest < TOLERANCE) active = order.length;
    slack = 0.1 * steepest;
    progress(pass / (pass + 8));
  }
  return { weights, bias };
}

/** The absolute log of each term's frequency in the label's papers over that in the rest (Wang and Manning 2012). */
function logCountRatios({ vectors: { starts, terms, termCount }, signs }: BinaryProblem): Float32Array {
  const [inside, outside] = [new Float32Array(termCount).fill(1), new Float32Array(termCount).fill(1)];
  for (let row = 0; row < signs.length; row++) {
    const counts = signs[row] > 0 ? inside : outside;
    for (let i = starts[row]; i < starts[row + 1]; i++) counts[terms[i]]++;
  }
  const total = (counts: Float32Array): number => counts.reduce((sum, count) => sum + count, 0);
  const scale = total(outside) / total(inside);
  return inside.map((count, term) => Math.abs(Math.log((scale * count) / outside[term])));
}

function scaleTerms(vectors: SparseMatrix, scales: Float32Array): SparseMatrix {
  const values = new Float32Array(vectors.values.length);
  for (let i = 0; i < values.length; i++) values[i] = vectors.values[i] * scales[vectors.terms[i]];
  return { ...vectors, values };
}

const plainSvm = oneVsRest<SvmOptions>((problem, options) => {
  if (options.ratioPower === 0) return solveSvm(problem, options);
  const scales = logCountRatios(problem).map((ratio) => ratio ** options.ratioPower);
  const vectors = scaleTerms(problem.vectors, scales);
  const { weights, bias } = solveSvm({ ...problem, vectors, squares: squaredLengths(vectors) }, options);
  return { weights: weights.map((weight, term) => weight * scales[term]), bias };
});

export const svm: Learner<SvmOptions, LinearModel> = {
  ...plainSvm,

  /**
   * Applies `idfPower`. The scales are normalised to give the vectors a typical length of 1, and are folded into the
   * weights after training.
   */
  fit(examples, options, context) {
    const { idfPower } = options;
    if (!idfPower || !examples.idf) return plainSvm.fit(examples, options, context);
    const powers = examples.idf.map((idf) => idf ** idfPower);
    const squares = squaredLengths(scaleTerms(examples.matrix(), powers));
    const typicalLength = Math.sqrt(squares.reduce((sum, square) => sum + square, 0) / squares.length) || 1;
    const scales = powers.map((power) => power / typicalLength);
    const model = plainSvm.fit({ ...examples, matrix: () => scaleTerms(examples.matrix(), scales) }, options, context);
    const { starts, values } = model.weights;
    for (const [term, scale] of scales.entries())
      for (let at = starts[term]; at < starts[term + 1]; at++) values[at] *= scale;
    return model;
  },
};
