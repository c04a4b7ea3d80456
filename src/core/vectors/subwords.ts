// Splits text of any script into the likeliest sequence of known subwords, by the unigram model of SentencePiece (Kudo
// 2018). Unlike the tokenizer of the teacher (the sentence encoder that the table was distilled from), it lower-cases
// the text and ignores everything but letters.
import type { SparseVector } from '../features/sparse.js';
import { NONE, TermTable } from '../features/term-table.js';
import { WordCache } from './word-cache.js';

/** Is put before each word. Subwords that can begin a word start with it. */
export const WORD_START = '▁';

export interface SubwordList {
  /** The subwords in UTF-8, one to a line. */
  spellings: Uint8Array;
  logProbabilities: Float32Array;
}

export interface SubwordSplit {
  /** The numbers of a text's subwords. The next split overwrites them. */
  subwords: Int32Array;
  logProbability: number;
}

/** Text beyond this length is ignored. */
const MOST_CHARACTERS = 4096;
/** Lower than any subword's log-probability, so that a character is skipped only if no subword covers it. */
const UNKNOWN_LOG_PROBABILITY = -30;
/** The cache holds integers, so a word's log-probability is multiplied by this and rounded. */
const LOG_SCALE = 16;

/** Builds a trie of the subwords. Node 0 is the root. `subwords` holds the subword that ends at each node, or NONE. */
function buildTrie(spellings: readonly string[]): { edges: TermTable; subwords: Int32Array } {
  const sorted = [...spellings.keys()].sort((a, b) => (spellings[a] < spellings[b] ? -1 : 1));
  // Count the nodes. In sorted order, a subword adds one for each character after the prefix that it shares with the
  // previous subword.
  let nodes = 1;
  for (const [at, subword] of sorted.entries()) {
    const [spelling, previous] = [spellings[subword], spellings[sorted[at - 1]] ?? ''];
    let shared = 0;
    while (shared < spelling.length && spelling[shared] === previous[shared]) shared++;
    nodes += spelling.length - shared;
  }
  const [edges, subwords] = [new TermTable(nodes), new Int32Array(nodes).fill(NONE)];
  for (const [subword, spelling] of spellings.entries()) {
    let node = 0;
    for (let i = 0; i < spelling.length; i++) {
      const code = spelling.charCodeAt(i);
      if (edges.get(node, code) === NONE) edges.set(node, code, edges.size + 1);
      node = edges.get(node, code);
    }
    subwords[node] = subword;
  }
  return { edges, subwords };
}

/**
 * Returns a function that splits a word by Viterbi's algorithm. Its result is the log-probability times `LOG_SCALE`,
 * followed by the subwords' numbers.
 */
function createWordSplitter({ spellings, logProbabilities }: SubwordList): (word: string) => number[] {
  const { edges, subwords } = buildTrie(new TextDecoder().decode(spellings).split('\n'));
  // The best split of the word up to each position: its log-probability, its last subword, and where that starts.
  const best = new Float64Array(MOST_CHARACTERS + 2);
  const [last, starts] = [1, 2].map(() => new Int32Array(best.length));
  const wordStart = WORD_START.charCodeAt(0);
  return (word) => {
    const length = word.length + 1;
    for (let end = 1; end <= length; end++) best[end] = Number.NEGATIVE_INFINITY;
    for (let start = 0; start < length; start++) {
      const before = best[start];
      if (before + UNKNOWN_LOG_PROBABILITY > best[start + 1]) {
        best[start + 1] = before + UNKNOWN_LOG_PROBABILITY;
        last[start + 1] = NONE;
        starts[start + 1] = start;
      }
      for (let end = start + 1, node = 0; end <= length; end++) {
        node = edges.get(node, end === 1 ? wordStart : word.charCodeAt(end - 2));
        if (node === NONE) break;
        const subword = subwords[node];
        if (subword === NONE || before + logProbabilities[subword] <= best[end]) continue;
        best[end] = before + logProbabilities[subword];
        last[end] = subword;
        starts[end] = start;
      }
    }
    const found: number[] = [];
    for (let end = length; end > 0; end = starts[end]) if (last[end] !== NONE) found.push(last[end]);
    found.push(Math.round(best[length] * LOG_SCALE));
    return found.reverse();
  };
}

export function createSplitter(list: SubwordList): (text: string) => SubwordSplit {
  const cache = new WordCache(createWordSplitter(list));
  const { entries } = cache;
  const isLetter = Uint8Array.from({ length: 2 ** 16 }, (_, code) =>
    Number(/[\p{L}\p{M}]/u.test(String.fromCharCode(code))),
  );
  const found = new Int32Array(MOST_CHARACTERS + 1);
  return (text) => {
    const lower = text.slice(0, MOST_CHARACTERS).toLowerCase();
    const length = Math.min(MOST_CHARACTERS, lower.length);
    let [count, scaledLogProbability] = [0, 0];
    for (let start = 0, end = 0; start < length; start = ++end) {
      while (end < length && isLetter[lower.charCodeAt(end)] === 1) end++;
      if (end === start) continue;
      const place = cache.find(lower, start, end);
      scaledLogProbability += entries[place + 1];
      for (let at = place + 2; at <= place + entries[place]; at++) found[count++] = entries[at];
    }
    return { subwords: found.subarray(0, count), logProbability: scaledLogProbability / LOG_SCALE };
  };
}

/**
 * Returns a function that gives each distinct subword the weight log(1 + count). Each call overwrites the previous
 * result.
 */
export function createSubwordCounter(subwordCount: number): (subwords: Int32Array) => SparseVector {
  // All zero between calls.
  const counts = new Uint16Array(subwordCount);
  const [terms, values] = [new Int32Array(MOST_CHARACTERS + 1), new Float32Array(MOST_CHARACTERS + 1)];
  return (subwords) => {
    let size = 0;
    for (let i = 0; i < subwords.length; i++) if (counts[subwords[i]]++ === 0) terms[size++] = subwords[i];
    for (let i = 0; i < size; i++) {
      values[i] = counts[terms[i]] === 1 ? Math.LN2 : Math.log1p(counts[terms[i]]);
      counts[terms[i]] = 0;
    }
    return { terms: terms.subarray(0, size), values: values.subarray(0, size) };
  };
}
