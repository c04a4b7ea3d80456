/** The terms of one paper, each once, and their weights. */
export interface SparseVector {
  terms: Int32Array;
  values: Float32Array;
}

/** Many vectors end to end: row `r` is the entries from `starts[r]` up to `starts[r + 1]`. */
export interface SparseMatrix extends SparseVector {
  starts: Uint32Array;
  termCount: number;
}

/** A typed array that grows at its end. */
export class GrowingArray<T extends Int32Array | Float32Array | Uint32Array> {
  readonly #create: new (
    length: number,
  ) => T;
  #items: T;
  length = 0;

  constructor(create: new (length: number) => T) {
    this.#create = create;
    this.#items = new create(1024);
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

export function stack(vectors: Iterable<SparseVector>, termCount: number): SparseMatrix {
  const starts = new GrowingArray(Uint32Array);
  const terms = new GrowingArray(Int32Array);
  const values = new GrowingArray(Float32Array);
  starts.push(0);
  for (const vector of vectors) {
    terms.append(vector.terms);
    values.append(vector.values);
    starts.push(terms.length);
  }
  return { starts: starts.view(), terms: terms.view(), values: values.view(), termCount };
}
