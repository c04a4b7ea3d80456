// ML-kNN (Zhang and Zhou 2007), as in Nguyen 2012, section 4.5.1. Neighbours are found by cosine, through an inverted
// index. The thesis's MULAN uses Euclidean distance, which among sparse vectors mostly finds short papers.
import { type Static, Type } from '@sinclair/typebox';
import { transposeSparse } from '../../features/matrix.js';
import { dotProducts, indexesOfLargest } from '../../features/nearest.js';
import { type SparseMatrix, type SparseVector, sparseRow } from '../../features/sparse.js';
import { seededRandom, shuffle } from '../../metrics/random.js';
import type { Learner } from './learner.js';
import { squaredLengths } from './one-vs-rest.js';

export const KnnOptions = Type.Object(
  { type: Type.Literal('ml-knn'), neighbours: Type.Integer({ minimum: 1, maximum: 1000, default: 10 }) },
  { additionalProperties: false },
);

interface Neighbourhood {
  /** One row for each term: the training papers that have it, with its weight in their unit-length vectors. */
  index: SparseMatrix;
  labelSets: readonly (readonly number[])[];
  labelCount: number;
  neighbours: number;
}

export interface KnnModel extends Neighbourhood {
  /** For each label, and each number of neighbours that have it, the log-odds of equation 4.5. */
  logOdds: Float64Array;
}

/** The counts are estimated from at most this many papers, because finding every paper's neighbours is quadratic. */
const MOST_COUNTED = 5000;

function invert(vectors: SparseMatrix): SparseMatrix {
  const squares = squaredLengths(vectors);
  const index = transposeSparse(vectors);
  for (let at = 0; at < index.values.length; at++) index.values[at] /= Math.sqrt(squares[index.terms[at]]);
  return index;
}

/** Equation 4.3: how many of the nearest papers have each label. A neighbour must share at least one term. */
function membership(
  { index, labelSets, labelCount, neighbours }: Neighbourhood,
  vector: SparseVector,
  self = -1,
): Int32Array {
  const similarities = dotProducts(index, vector, new Float32Array(index.termCount));
  if (self >= 0) similarities[self] = 0;
  const nearest = indexesOfLargest(similarities, neighbours);
  const counts = new Int32Array(labelCount);
  for (const row of nearest) for (const label of labelSets[row]) counts[label]++;
  return counts;
}

export const mlKnn: Learner<Static<typeof KnnOptions>, KnnModel> = {
  fit({ matrix, labelSets, labelCount }, { neighbours }, { seed, progress }) {
    const vectors = matrix();
    const neighbourhood = { index: invert(vectors), labelSets, labelCount, neighbours };
    const width = neighbours + 1;
    const [having, lacking] = [new Float64Array(labelCount * width), new Float64Array(labelCount * width)];
    const papersWith = new Float64Array(labelCount);
    const counted = shuffle([...labelSets.keys()], seededRandom(seed)).slice(0, MOST_COUNTED);
    for (const [turn, row] of counted.entries()) {
      const counts = membership(neighbourhood, sparseRow(vectors, row), row);
      for (const [label, count] of counts.entries())
        (labelSets[row].includes(label) ? having : lacking)[label * width + count]++;
      for (const label of labelSets[row]) papersWith[label]++;
      progress(turn / counted.length);
    }
    // The prior and both likelihoods use Laplace smoothing.
    const logOdds = having.map((_, cell) => {
      const inside = papersWith[Math.floor(cell / width)];
      const outside = counted.length - inside;
      return Math.log(
        (((inside + 1) / (outside + 1)) * ((having[cell] + 1) / (inside + width))) /
          ((lacking[cell] + 1) / (outside + width)),
      );
    });
    return { ...neighbourhood, logOdds };
  },

  scorer: (model) => (vector) =>
    Float64Array.from(
      membership(model, vector),
      (count, label) => model.logOdds[label * (model.neighbours + 1) + count],
    ),
};
