// Statistics of how each word and phrase is used in a large collection of abstracts.
import { GrowingArray } from '../features/sparse.js';
import { fnv1aHash } from '../text/hash.js';
import { findPhraseCandidates, type PhraseCandidate } from './candidates.js';
import type { Sentence } from './document.js';
import { phraseIdentity } from './phrases.js';

type Use = Pick<PhraseCandidate['occurrences'][number], 'sentence' | 'opens' | 'closes'>;

/** Each measure counts the papers whose uses of a phrase pass its test. */
const MEASURES = {
  papers: (): boolean => true,
  whole: (uses: Use[]): boolean => uses.some(({ opens, closes }) => opens && closes),
  opens: (uses: Use[]): boolean => uses[0].opens,
  closes: (uses: Use[]): boolean => uses[0].closes,
  /** Real subjects tend to be in titles and to be repeated. Filler does neither. */
  inTitle: (uses: Use[]): boolean => uses[0].sentence.part === 'title',
  repeated: (uses: Use[]): boolean => uses.length > 1,
};
const TESTS = Object.values(MEASURES);

/** Each value is log₂(1 + papers), so the difference between two values is the logarithm of a ratio. */
export type Usage = Record<keyof typeof MEASURES, number>;

export interface UsageTable {
  /** The phrases' hashes, sorted for binary search. A hash takes a quarter of the space of its phrase. */
  hashes: Int32Array;
  /** The measures for each hash in turn, quantised in steps of 1 / `STEPS`. */
  levels: Uint8Array;
}

const STEPS = 14;
const FEWEST_PAPERS = 5;

/** The uses of every open-class word and of every candidate of several words, by identity. */
function collectUses(document: readonly Sentence[]): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const sentence of document) {
    for (const [i, { key, isOpen }] of sentence.words.entries()) {
      if (!isOpen) continue;
      const identity = phraseIdentity([key]);
      const use = { sentence, opens: !sentence.words[i - 1]?.isContent, closes: !sentence.words[i + 1]?.isContent };
      if (!uses.get(identity)?.push(use)) uses.set(identity, [use]);
    }
  }
  for (const { identity, keys, occurrences } of findPhraseCandidates(document)) {
    if (keys.length > 1) uses.set(identity, occurrences);
  }
  return uses;
}

export function countUsage(documents: Iterable<readonly Sentence[]>): UsageTable {
  const entries = new Map<number, number>();
  const counts = new GrowingArray(Int32Array);
  for (const document of documents) {
    for (const [identity, uses] of collectUses(document)) {
      const hash = fnv1aHash(identity);
      const first = (entries.get(hash) ?? entries.set(hash, entries.size).size - 1) * TESTS.length;
      while (counts.length < entries.size * TESTS.length) counts.push(0);
      const all = counts.view();
      for (const [i, test] of TESTS.entries()) if (test(uses)) all[first + i]++;
    }
  }
  const all = counts.view();
  const hashes = Int32Array.from(entries.keys());
  const kept = Int32Array.from(entries.values())
    .filter((entry) => all[entry * TESTS.length] >= FEWEST_PAPERS)
    .sort((a, b) => hashes[a] - hashes[b]);
  const levels = Uint8Array.from({ length: kept.length * TESTS.length }, (_, i) => {
    const count = all[kept[Math.floor(i / TESTS.length)] * TESTS.length + (i % TESTS.length)];
    return Math.min(255, Math.round(STEPS * Math.log2(1 + count)));
  });
  return { hashes: kept.map((entry) => hashes[entry]), levels };
}

/** Returns zeros for a phrase that is rare in the collection or absent from it. */
export function lookUpUsage({ hashes, levels }: UsageTable, identity: string): Usage {
  const hash = fnv1aHash(identity);
  let [low, high] = [0, hashes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (hashes[middle] < hash) low = middle + 1;
    else high = middle;
  }
  const level = (i: number): number => (hashes[low] === hash ? levels[low * TESTS.length + i] / STEPS : 0);
  return {
    papers: level(0),
    whole: level(1),
    opens: level(2),
    closes: level(3),
    inTitle: level(4),
    repeated: level(5),
  };
}
