/** The terms of one paper, each once, and their weights. */
export interface SparseVector {
  terms: Int32Array;
  values: Float32Array;
}

export const NO_TERMS: SparseVector = { terms: new Int32Array(), values: new Float32Array() };

/** Sparse vectors in compressed sparse row form: row `r` is the entries from `starts[r]` up to `starts[r + 1]`. */
export interface SparseMatrix extends SparseVector {
  starts: Uint32Array;
  termCount: number;
}

/** A typed array that grows at its end. */
export class GrowingArray<T extends Int32Array | Float32Array | Uint32Array | Uint8Array> {
  readonly #create: new (
    length: number,
  ) => T;
  #items: T;
  length = 0;

  /** Capacity that is never written to takes no physical memory, so `capacity` can be generous. */
  constructor(create: new (length: number) => T, capacity = 1024) {
    this.#create = create;
    this.#items = new create(capacity);
  }

  at(index: number): number {
    return this.#items[index];
  }

  push(value: number): void {
    this.#reserve(1);
    this.#items[this.length++] = value;
  }

  append(values: ArrayLike<number>): void {
    this.#reserve(values.length);
    this.#items.set(values, this.length);
    this.length += values.length;
  }

  /** The items so far, without a copy. */
  view(): T {
    return this.#items.subarray(0, this.length) as T;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#items.length) return;
    const larger = new this.#create(Math.ceil((this.length + more) * 1.5));
    larger.set(this.#items);
    this.#items = larger;
  }
}

/** Builds a matrix whose rows are the vectors. `capacity` is the expected total number of entries. */
export function stack(vectors: Iterable<SparseVector>, termCount: number, capacity?: number): SparseMatrix {
  const starts = new GrowingArray(Uint32Array);
  const terms = new GrowingArray(Int32Array, capacity);
  const values = new GrowingArray(Float32Array, capacity);
  starts.push(0);
  for (const vector of vectors) {
    terms.append(vector.terms);
    values.append(vector.values);
    starts.push(terms.length);
  }
  return { starts: starts.view(), terms: terms.view(), values: values.view(), termCount };
}

/** One row, without a copy. */
export function sparseRow({ starts, terms, values }: SparseMatrix, row: number): SparseVector {
  return { terms: terms.subarray(starts[row], starts[row + 1]), values: values.subarray(starts[row], starts[row + 1]) };
}

export function rowCount({ starts }: Pick<SparseMatrix, 'starts'>): number {
  return starts.length - 1;
}

/**
 * Builds a matrix by calling `rowAt` for each row in order. A `capacity` that fits all entries avoids any regrowing.
 */
export function stackRows(
  rows: number,
  termCount: number,
  rowAt: (row: number) => SparseVector,
  capacity?: number,
): SparseMatrix {
  function* vectors(): Generator<SparseVector> {
    for (let row = 0; row < rows; row++) yield rowAt(row);
  }
  return stack(vectors(), termCount, capacity);
}

/** An accumulator for sparse vectors. All values must be positive. */
export class SparseSum {
  readonly #sums: Float32Array;
  readonly #terms: Int32Array;
  #size = 0;

  constructor(termCount: number) {
    this.#sums = new Float32Array(termCount);
    this.#terms = new Int32Array(termCount);
  }

  add(term: number, value: number): void {
    if (this.#sums[term] === 0) this.#terms[this.#size++] = term;
    this.#sums[term] += value;
  }

  /** Returns the sum and resets the accumulator to zero. */
  take(): SparseVector {
    const terms = this.#terms.slice(0, this.#size);
    const values = new Float32Array(terms.length);
    for (let i = 0; i < terms.length; i++) {
      values[i] = this.#sums[terms[i]];
      this.#sums[terms[i]] = 0;
    }
    this.#size = 0;
    return { terms, values };
  }
}
