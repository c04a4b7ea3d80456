// Nearest-neighbour search among sparse vectors, through an inverted index.
import type { SparseMatrix, SparseVector } from './sparse.js';

/** Adds the vector's dot product with each document to `sums`. The index has one row for each term. */
export function dotProducts(index: SparseMatrix, { terms, values }: SparseVector, sums: Float32Array): Float32Array {
  const { starts, terms: documents, values: weights } = index;
  for (let i = 0; i < terms.length; i++) {
    const value = values[i];
    for (let at = starts[terms[i]], end = starts[terms[i] + 1]; at < end; at++)
      sums[documents[at]] += weights[at] * value;
  }
  return sums;
}

/** The indexes of the `count` largest positive values, largest first. Ties go to the earlier index. */
export function indexesOfLargest(values: Float32Array, count: number): Int32Array {
  const indexes = new Int32Array(Math.min(count, values.length));
  let [size, least] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (!(value > least)) continue;
    let position = size < count ? size++ : size - 1;
    for (; position > 0 && values[indexes[position - 1]] < value; position--) indexes[position] = indexes[position - 1];
    indexes[position] = at;
    if (size === count) least = values[indexes[size - 1]];
  }
  return indexes.subarray(0, size);
}

/** Some rows and their dot products with a vector, largest first. */
export interface Nearest {
  rows: Int32Array;
  products: Float32Array;
}

/** Keeps the `count` rows with the largest positive products. */
export function selectNearest(rows: Int32Array, products: Float32Array, count: number): Nearest {
  const best = indexesOfLargest(products, count);
  return {
    rows: best.map((at) => rows[at]),
    products: new Float32Array(best.length).map((_, at) => products[best[at]]),
  };
}

/**
 * Returns a search that visits only the documents that share a term with the query, which is fast when those are few.
 * The index's weights must be positive.
 */
export function createNearestSearch(index: SparseMatrix): (vector: SparseVector, count: number) => Nearest {
  const { starts, terms: documents } = index;
  // All zero between calls.
  const sums = new Float32Array(index.termCount);
  // These have one spare slot, because the loop writes each document before it knows whether the document is new.
  const [reached, products] = [new Int32Array(sums.length + 1), new Float32Array(sums.length + 1)];
  return (vector, count) => {
    dotProducts(index, vector, sums);
    let size = 0;
    for (const term of vector.terms) {
      for (let at = starts[term], end = starts[term + 1]; at < end; at++) {
        const sum = sums[documents[at]];
        reached[size] = documents[at];
        products[size] = sum;
        sums[documents[at]] = 0;
        size += Number(sum > 0);
      }
    }
    return selectNearest(reached, products.subarray(0, size), count);
  };
}

/** The value that would be at index `rank` after sorting, by quickselect (Hoare 1961). Reorders the values. */
function nthSmallest(values: Float32Array, rank: number): number {
  for (let low = 0, high = values.length - 1; low < high; ) {
    const pivot = values[rank];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const value = values[left];
      values[left++] = values[right];
      values[right--] = value;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/** The `most` largest entries of a vector, in their original order. Ties go to the earlier entry. */
export function largestEntries({ terms, values }: SparseVector, most: number): SparseVector {
  if (terms.length <= most) return { terms, values };
  const cut = nthSmallest(values.slice(), values.length - most);
  let ties = most;
  for (let i = 0; i < values.length; i++) ties -= Number(values[i] > cut);
  const kept = { terms: new Int32Array(most), values: new Float32Array(most) };
  for (let i = 0, size = 0; size < most; i++) {
    if (values[i] < cut || (values[i] === cut && ties-- <= 0)) continue;
    kept.terms[size] = terms[i];
    kept.values[size++] = values[i];
  }
  return kept;
}
