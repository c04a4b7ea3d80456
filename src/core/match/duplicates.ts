// Groups of duplicates: Zhou 2016, section 4.2.2. He finds candidates by SimHash, which misses most abstracts with a
// few changed words. This has MinHash (Broder 1997) in bands, with one permutation (Li, Owen and Zhang 2012).
import { GrowingArray } from '../features/sparse.js';
import { type Paper, textOf } from '../paper/paper.js';
import { hashOf } from '../text/hash.js';
import { bylineOf, type Outline } from './comparison.js';
import { DisjointSets } from './disjoint-sets.js';
import { isShort, type Work } from './names.js';
import { sharesText } from './same-paper.js';
import { mix, shinglesOf } from './shingles.js';

export interface Copy extends Work {
  text: string;
}

export function copyOfPaper(paper: Paper): Copy {
  const { title, authors, abstract } = paper;
  return {
    title,
    authors,
    text: `${title ?? ''} ${abstract ?? ''} ${textOf(paper, 'body') || (abstract ? '' : paper.opening)}`,
  };
}

/** Papers with a similarity of 0.85 share one of these bands 997 times in 1,000. */
export const BANDS = 8;
const ROWS = 4;
/** Papers that share boilerplate can crowd a bucket, so each is compared with this many of its groups at most. */
const MOST_COMPARED = 8;
const EMPTY = 2 ** 31 - 1;

const minima = new Int32Array(BANDS * ROWS);

/** A paper's bands, a hash of its title and authors, and a second such hash whose last bit says that the title is short. */
export function fingerprintOf(copy: Copy): number[] {
  const shingles = shinglesOf(copy.text);
  const least = minima.fill(EMPTY);
  // The top five bits choose one of the 32 bins.
  for (let i = 0; i < shingles.length; i++)
    least[shingles[i] >>> 27] = Math.min(least[shingles[i] >>> 27], shingles[i] & 0x7ffffff);
  const numbers: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    let hash = 0;
    for (let row = 0; row < ROWS && shingles.length > 0; row++) {
      // An empty bin borrows from the next.
      let bin = row * BANDS + band;
      while (least[bin] === EMPTY) bin = (bin + 1) % least.length;
      hash = mix(hash + 1, least[bin]);
    }
    numbers.push(hash);
  }
  const byline = bylineOf(copy);
  if (byline) numbers.push(hashOf(byline), (hashOf(byline, 1) & ~1) | Number(isShort(copy.title ?? '')));
  else numbers.push(0, 0);
  return numbers;
}

/** It keeps each paper's fingerprint, and asks again for the texts that it must compare. */
export class DuplicateFinder {
  /** The last one is the hash of the title and the authors. Zero means that the paper has nothing to hash. */
  readonly #bands = Array.from({ length: BANDS + 1 }, () => new GrowingArray(Int32Array));
  readonly #secondHashes = new GrowingArray(Int32Array);

  add(fingerprint: readonly number[]): void {
    for (let band = 0; band <= BANDS; band++) this.#bands[band].push(fingerprint[band]);
    this.#secondHashes.push(fingerprint[BANDS + 1]);
  }

  /** For each paper, the number of the first of its group. */
  groups(textAt: (paper: number) => string): Int32Array {
    const sets = new DisjointSets(this.#bands[0].length);
    for (const bucket of this.#buckets()) {
      if (bucket.every((paper) => sets.rootOf(paper) === sets.rootOf(bucket[0]))) continue;
      const leaders = new Map<number, Outline>();
      for (const paper of bucket) {
        const own = this.#outline(paper, textAt(paper));
        const alike = [...leaders].filter(([, other]) => sharesText(own, other)).map(([leader]) => leader);
        if (alike.length === 0) leaders.set(paper, own);
        if (leaders.size > MOST_COMPARED) leaders.delete(leaders.keys().next().value as number);
        sets.join([...alike, paper]);
      }
    }
    return sets.roots();
  }

  #outline(paper: number, text: string): Outline {
    const [first, second] = [this.#bands[BANDS].at(paper), this.#secondHashes.at(paper)];
    return {
      shingles: new Set(shinglesOf(text)),
      byline: first === 0 ? '' : `${first} ${second >> 1}`,
      hasShortTitle: (second & 1) === 1,
    };
  }

  /** The papers that share a band's hash, found by sorting. */
  *#buckets(): Generator<number[]> {
    const count = this.#bands[0].length;
    const keys = new BigUint64Array(count);
    const halves = new Int32Array(keys.buffer);
    for (const band of this.#bands) {
      for (let paper = 0; paper < count; paper++) {
        halves[2 * paper] = paper;
        halves[2 * paper + 1] = band.at(paper);
      }
      keys.sort();
      for (let start = 0, end = 1; start < count; start = end++) {
        while (end < count && halves[2 * end + 1] === halves[2 * start + 1]) end++;
        if (end - start > 1 && halves[2 * start + 1] !== 0)
          yield Array.from({ length: end - start }, (_, i) => halves[2 * (start + i)]);
      }
    }
  }
}

export function duplicateGroups<Item>(items: readonly Item[], copyOf: (item: Item) => Copy): Int32Array {
  const finder = new DuplicateFinder();
  for (const item of items) finder.add(fingerprintOf(copyOf(item)));
  return finder.groups((paper) => copyOf(items[paper]).text);
}

/** The members of each group that has more than one. */
export function membersOf(groups: Int32Array): number[][] {
  const members = new Map<number, number[]>();
  for (const [paper, first] of groups.entries())
    if (paper !== first && !members.get(first)?.push(paper)) members.set(first, [first, paper]);
  return [...members.values()];
}
