// Many short lists of integers, packed into one array.
import { GrowingArray } from './sparse.js';

/** List `n` is the items from `starts[n]` up to `starts[n + 1]`. */
export interface Lists {
  starts: Uint32Array;
  items: Int32Array;
}

export class ListBuilder {
  readonly #starts = new GrowingArray(Uint32Array);
  readonly #items = new GrowingArray(Int32Array);

  constructor() {
    this.#starts.push(0);
  }

  add(list: ArrayLike<number>): void {
    this.#items.append(list);
    this.#starts.push(this.#items.length);
  }

  result(): Lists {
    return { starts: this.#starts.view(), items: this.#items.view() };
  }
}

export function packLists(lists: Iterable<ArrayLike<number>>): Lists {
  const builder = new ListBuilder();
  for (const list of lists) builder.add(list);
  return builder.result();
}

/** One list, without a copy. */
export function listAt({ starts, items }: Lists, list: number): Int32Array {
  return items.subarray(starts[list], starts[list + 1]);
}

export function listHas({ starts, items }: Lists, list: number, item: number): boolean {
  for (let at = starts[list]; at < starts[list + 1]; at++) if (items[at] === item) return true;
  return false;
}

/** Builds the inverted index: for each item from 0 to `itemCount` - 1, the lists that contain it. */
export function invertLists({ starts, items }: Lists, itemCount: number): Lists {
  const inverse = { starts: new Uint32Array(itemCount + 1), items: new Int32Array(items.length) };
  for (let at = 0; at < items.length; at++) inverse.starts[items[at] + 1]++;
  for (let item = 0; item < itemCount; item++) inverse.starts[item + 1] += inverse.starts[item];
  const next = inverse.starts.slice();
  for (let list = 0; list + 1 < starts.length; list++)
    for (let at = starts[list]; at < starts[list + 1]; at++) inverse.items[next[items[at]]++] = list;
  return inverse;
}

/** For each value from 0 to `valueCount` - 1, the indexes at which `values` has it. */
export function groupIndexesByValue(values: Int32Array, valueCount: number): Lists {
  return invertLists({ starts: new Uint32Array(values.length + 1).map((_, at) => at), items: values }, valueCount);
}
