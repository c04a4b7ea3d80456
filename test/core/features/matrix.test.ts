import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sphericalKMeans } from '../../../src/core/features/clusters.js';
import {
  crossProduct,
  matrixFrom,
  multiply,
  orthonormalise,
  solve,
  transposeSparse,
} from '../../../src/core/features/matrix.js';
import { stack } from '../../../src/core/features/sparse.js';
import { solveRidge } from '../../../src/core/learn/learners/ridge.js';

const dense = (rows) => matrixFrom(rows, rows[0].length, (row: number[]) => row);
const sparse = (rows) =>
  stack(
    rows.map((row) => ({
      terms: Int32Array.from(row.keys()).filter((at) => row[at]),
      values: Float32Array.from(row.filter(Boolean)),
    })),
    rows[0].length,
  );
const plainProduct = (left, right) =>
  left.flatMap((row) => right[0].map((_, j) => row.reduce((sum, value, k) => sum + value * right[k][j], 0)));
const turned = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const matrices = (rows, width) =>
  fc.array(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: width, maxLength: width }), {
    minLength: rows,
    maxLength: rows,
  });

it('multiplies matrices of any shape as the definition does', () => {
  const size = fc.integer({ min: 1, max: 40 });
  const pairs = fc
    .tuple(size, size, size)
    .chain(([rows, inner, width]) => fc.tuple(matrices(rows, inner), matrices(inner, width)));
  fc.assert(
    fc.property(pairs, ([left, right]) => {
      const products = [
        multiply(dense(left), dense(right)),
        multiply(sparse(left), dense(right)),
        multiply(transposeSparse(sparse(turned(left))), dense(right)),
        crossProduct(dense(turned(left)), dense(right)),
      ];
      for (const { values } of products) expect([...values]).toEqual(plainProduct(left, right));
    }),
    { numRuns: 40 },
  );
});

it('solves 4x + 2y = 8 and 2x + 3y = 8, with the penalty on the diagonal', () => {
  expect([
    ...solve(
      dense([
        [3, 2],
        [2, 2],
      ]),
      1,
      dense([[8], [8]]),
    ).values,
  ]).toEqual(near([1, 2]));
});

it('gives zeros for a column that depends on the earlier ones', () => {
  expect([
    ...orthonormalise(
      dense([
        [3, 6, 1],
        [4, 8, 0],
      ]),
    ).values,
  ]).toEqual(near([0.6, 0, 0.8, 0.8, 0, -0.6]));
});

it('finds the weights of a ridge regression that is worked by hand, in every block of targets', () => {
  // The second paper counts twice, so XᵀWX + I is [[4, 2], [2, 3]], and XᵀWy is [8, 8].
  const targets = dense([Array(70).fill(0), Array(70).fill(4)]);
  const { values } = solveRidge(
    sparse([
      [1, 0],
      [1, 1],
    ]),
    targets,
    1,
    Float32Array.of(1, 2),
  );
  expect([...values]).toEqual(near([...Array(70).fill(1), ...Array(70).fill(2)]));
});

it('puts vectors that point in two directions into two clusters', () => {
  const { assigned } = sphericalKMeans(
    dense([
      [1, 0],
      [0.99, 0.14],
      [0, 1],
      [0.14, 0.99],
    ]),
    2,
  );
  expect(assigned[0]).toBe(assigned[1]);
  expect(assigned.slice(2)).toEqual([1 - assigned[0], 1 - assigned[0]]);
});
