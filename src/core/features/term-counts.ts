// In how many papers each unigram and bigram stands. A large corpus has far more bigrams than a table could hold, so
// they are sorted by their first word, some words at a time, and handed on as they are counted.
import { NONE } from './term-table.js';
import type { WordLists } from './word-lists.js';

export type TermVisitor = (first: number, second: number, papers: number) => void;

/** How many occurrences are sorted in one pass over the corpus. */
const PASS_BIGRAMS = 2 ** 24;

export function countUnigrams(lists: WordLists, papers: readonly number[], visit: TermVisitor): void {
  const [counts, lastPaper] = [0, NONE].map((start) => new Int32Array(lists.spellings.length).fill(start));
  for (const paper of papers) {
    const words = lists.numbersOf(paper);
    for (let i = 0; i < words.length; i++) {
      if (words[i] < 0 || lastPaper[words[i]] === paper) continue;
      lastPaper[words[i]] = paper;
      counts[words[i]]++;
    }
  }
  for (let word = 0; word < counts.length; word++) if (counts[word] > 0) visit(word, NONE, counts[word]);
}

/** Where each word's followers would start, were they all laid out in the order of the words. */
function followerStarts(lists: WordLists, papers: readonly number[]): Float64Array {
  const starts = new Float64Array(lists.spellings.length + 1);
  for (const paper of papers) {
    const words = lists.numbersOf(paper);
    for (let i = 1; i < words.length; i++) if (words[i - 1] >= 0 && words[i] >= 0) starts[words[i - 1] + 1]++;
  }
  for (let word = 1; word < starts.length; word++) starts[word] += starts[word - 1];
  return starts;
}

/** Lays out the followers of the words from `from` on, each at its `next`. A word's first in each paper has its bits inverted. */
function layOut(
  lists: WordLists,
  papers: readonly number[],
  from: number,
  next: Int32Array,
  followers: Int32Array,
): void {
  const lastPaper = new Int32Array(next.length).fill(NONE);
  for (const paper of papers) {
    const words = lists.numbersOf(paper);
    for (let i = 1; i < words.length; i++) {
      const own = words[i - 1] - from;
      if (own >>> 0 >= next.length || words[i] < 0) continue;
      followers[next[own]++] = lastPaper[own] === paper ? words[i] : ~words[i];
      lastPaper[own] = paper;
    }
  }
}

export function countBigrams(
  lists: WordLists,
  papers: readonly number[],
  visit: TermVisitor,
  passBigrams = PASS_BIGRAMS,
): void {
  const wordCount = lists.spellings.length;
  const starts = followerStarts(lists, papers);
  const [counts, lastRun, found] = [1, 2, 3].map(() => new Int32Array(wordCount));
  let followers = new Int32Array(Math.min(passBigrams, starts[wordCount]));
  // A run is the followers of one word in one paper.
  let run = 0;
  for (let from = 0, to = 1; from < wordCount; from = to++) {
    while (to < wordCount && starts[to + 1] - starts[from] <= passBigrams) to++;
    if (starts[to] - starts[from] > followers.length) followers = new Int32Array(starts[to] - starts[from]);
    const ends = new Int32Array(starts.slice(from, to).map((start) => start - starts[from]));
    layOut(lists, papers, from, ends, followers);
    for (let first = from, at = 0; first < to; first++) {
      let size = 0;
      for (const end = ends[first - from]; at < end; at++) {
        if (followers[at] < 0) run++;
        const second = followers[at] < 0 ? ~followers[at] : followers[at];
        if (lastRun[second] !== run && counts[second]++ === 0) found[size++] = second;
        lastRun[second] = run;
      }
      for (let i = 0; i < size; i++) {
        visit(first, found[i], counts[found[i]]);
        counts[found[i]] = 0;
      }
    }
  }
}
