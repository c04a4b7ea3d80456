// Spherical k-means (Dhillon and Modha 2001), with few rounds, for a rough clustering of unit vectors.
import { seededSample } from '../metrics/random.js';
import {
  addScaled,
  createMultiplier,
  denseRow,
  eachRow,
  largestColumns,
  type Matrix,
  scaleTo,
  selectRows,
  transpose,
  zeros,
} from './matrix.js';

const ROUNDS = 3;

/** Returns up to `count` unit-length centres, and the index of the centre that each vector is assigned to. */
export function sphericalKMeans(vectors: Matrix, count: number): { centres: Matrix; assigned: number[] } {
  const seeds = seededSample(
    Array.from({ length: vectors.rows }, (_, row) => row),
    count,
  );
  const multiplyVectors = createMultiplier(vectors, seeds.length);
  let centres = selectRows(vectors, seeds);
  let assigned: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    assigned = largestColumns(multiplyVectors(transpose(centres)));
    centres = zeros(seeds.length, vectors.width);
    for (const [row, centre] of assigned.entries()) addScaled(denseRow(centres, centre), denseRow(vectors, row), 1);
    eachRow(centres, (centre) => scaleTo(centre));
  }
  return { centres, assigned };
}
