// Finds groups of duplicates (Zhou 2016, section 4.2.2). Zhou finds candidates by SimHash, which misses most abstracts
// with a few changed words. This code uses MinHash (Broder 1997) in bands, with one permutation (Li, Owen and Zhang
// 2012).
import { GrowingArray } from '../features/sparse.js';
import { normalisedPartText, type Paper } from '../paper/paper.js';
import { fnv1aHash } from '../text/hash.js';
import { type TextSignature, titleAuthorKey } from './comparison.js';
import { DisjointSets } from './disjoint-sets.js';
import { isWeakTitle, type Work } from './names.js';
import { sharesText } from './same-paper.js';
import { hashShingles, mix } from './shingles.js';

/** A paper as duplicate detection sees it. */
export interface Copy extends Work {
  text: string;
}

export function paperToCopy(paper: Paper): Copy {
  const { title, authors, abstract } = paper;
  return {
    title,
    authors,
    text: `${title ?? ''} ${abstract ?? ''} ${normalisedPartText(paper, 'body') || (abstract ? '' : paper.opening)}`,
  };
}

/** Papers with a similarity of 0.85 share one of these bands 997 times in 1,000. */
export const BANDS = 8;
const ROWS = 4;
/** Papers that share boilerplate can crowd a bucket, so each is compared with this many of its groups at most. */
const MOST_COMPARED = 8;
const EMPTY = 2 ** 31 - 1;

const minima = new Int32Array(BANDS * ROWS);

/** A sketch has a byte for the least hash of each bin, or zero for an empty bin (b-bit hashing: Li and König 2010). */
const SKETCH_NUMBERS = (BANDS * ROWS) / 4;
const sketch = new Uint8Array(BANDS * ROWS);
const sketchNumbers = new Int32Array(sketch.buffer);
/** At worst, about one pair of similar papers in a thousand has sketches that agree in less than this share of bins. */
const LEAST_AGREEMENT = 0.45;

/**
 * A paper's fingerprint. In order, it has the `BANDS` band hashes, a hash of the title and authors, a second such hash
 * whose lowest bit is set if the title is short, and the sketch.
 */
export function computeFingerprint(copy: Copy): number[] {
  const shingles = hashShingles(copy.text);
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
  const byline = titleAuthorKey(copy);
  if (byline) numbers.push(fnv1aHash(byline), (fnv1aHash(byline, 1) & ~1) | Number(isWeakTitle(copy.title ?? '')));
  else numbers.push(0, 0);
  for (let bin = 0; bin < sketch.length; bin++) sketch[bin] = least[bin] === EMPTY ? 0 : 1 + (least[bin] % 255);
  for (let at = 0; at < SKETCH_NUMBERS; at++) numbers.push(sketchNumbers[at]);
  return numbers;
}

/** Keeps only each paper's fingerprint in memory, and fetches a text again when it must be compared. */
export class DuplicateFinder {
  /** Each band's hashes, and last the hashes of title and authors. Zero means that a paper has nothing to hash. */
  readonly #bands = Array.from({ length: BANDS + 1 }, () => new GrowingArray(Int32Array));
  readonly #secondHashes = new GrowingArray(Int32Array);
  readonly #sketches = new GrowingArray(Int32Array);

  add(fingerprint: readonly number[]): void {
    for (let band = 0; band <= BANDS; band++) this.#bands[band].push(fingerprint[band]);
    this.#secondHashes.push(fingerprint[BANDS + 1]);
    for (let at = BANDS + 2; at < fingerprint.length; at++) this.#sketches.push(fingerprint[at]);
  }

  /** For each paper, the number of the first paper in its group. */
  groups(textAt: (paper: number) => string): Int32Array {
    const sets = new DisjointSets(this.#bands[0].length);
    for (const bucket of this.#buckets()) {
      if (bucket.every((paper) => sets.findRoot(paper) === sets.findRoot(bucket[0]))) continue;
      const signatures = new Map<number, TextSignature>();
      const loadSignature = (paper: number): TextSignature => {
        if (!signatures.has(paper)) signatures.set(paper, this.#signature(paper, textAt(paper)));
        return signatures.get(paper) as TextSignature;
      };
      const leaders: number[] = [];
      for (const paper of bucket) {
        const alike = leaders.filter(
          (leader) => this.#mayShareText(paper, leader) && sharesText(loadSignature(paper), loadSignature(leader)),
        );
        if (alike.length === 0) leaders.push(paper);
        else signatures.delete(paper);
        if (leaders.length > MOST_COMPARED) signatures.delete(leaders.shift() as number);
        sets.join([...alike, paper]);
      }
    }
    return sets.roots();
  }

  /**
   * A cheap filter. Papers that share only a few sentences often share a band, and comparing their sketches avoids
   * fetching their texts.
   */
  #mayShareText(one: number, other: number): boolean {
    const byline = this.#bands[BANDS].at(one);
    if (byline !== 0 && byline === this.#bands[BANDS].at(other)) return true;
    let [filled, agreeing] = [0, 0];
    for (let at = 0; at < SKETCH_NUMBERS; at++) {
      const first = this.#sketches.at(one * SKETCH_NUMBERS + at);
      const second = this.#sketches.at(other * SKETCH_NUMBERS + at);
      for (let byte = 0xff; byte !== 0; byte <<= 8) {
        if (((first | second) & byte) === 0) continue;
        filled++;
        if (((first ^ second) & byte) === 0) agreeing++;
      }
    }
    return agreeing >= LEAST_AGREEMENT * filled;
  }

  #signature(paper: number, text: string): TextSignature {
    const [first, second] = [this.#bands[BANDS].at(paper), this.#secondHashes.at(paper)];
    return {
      shingles: new Set(hashShingles(text)),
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

/** For each item, the index of the first item in its group of duplicates. */
export function duplicateGroups<Item>(items: readonly Item[], toCopy: (item: Item) => Copy): Int32Array {
  const finder = new DuplicateFinder();
  for (const item of items) finder.add(computeFingerprint(toCopy(item)));
  return finder.groups((paper) => toCopy(items[paper]).text);
}

/** The members of each group that has more than one. */
export function listGroupMembers(groups: Int32Array): number[][] {
  const members = new Map<number, number[]>();
  for (const [paper, first] of groups.entries())
    if (paper !== first && !members.get(first)?.push(paper)) members.set(first, [first, paper]);
  return [...members.values()];
}
