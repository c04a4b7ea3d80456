// Spherical k-means (Dhillon and Modha 2001), for a rough summary of some unit vectors.
import { sampleOf } from '../metrics/random.js';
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

/** Up to `count` centres at unit length, and the centre that each vector belongs to. */
export function clustersOf(vectors: Matrix, count: number): { centres: Matrix; assigned: number[] } {
  const seeds = sampleOf(
    Array.from({ length: vectors.rows }, (_, row) => row),
    count,
  );
  const compare = createMultiplier(vectors, seeds.length);
  let centres = selectRows(vectors, seeds);
  let assigned: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    assigned = largestColumns(compare(transpose(centres)));
    centres = zeros(seeds.length, vectors.width);
    for (const [row, centre] of assigned.entries()) addScaled(denseRow(centres, centre), denseRow(vectors, row), 1);
    eachRow(centres, (centre) => scaleTo(centre));
  }
  return { centres, assigned };
}
