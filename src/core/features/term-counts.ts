// Counts document frequencies: how many papers contain each unigram and bigram. A large corpus has far too many bigrams
// for a hash table. They are therefore bucketed by their first word, for a range of first words in each pass, and
// passed to a visitor as they are counted. A word's "followers" are the second words of the bigrams that it starts.
import { NONE } from './term-table.js';
import type { TokenisedPapers } from './word-lists.js';

export type TermVisitor = (first: number, second: number, papers: number) => void;

/** How many bigram occurrences are bucketed in one pass over the corpus. */
const PASS_BIGRAMS = 2 ** 24;

export function countUnigrams(lists: TokenisedPapers, papers: readonly number[], visit: TermVisitor): void {
  const [counts, lastPaper] = [0, NONE].map((start) => new Int32Array(lists.spellings.length).fill(start));
  for (const paper of papers) {
    const words = lists.paperWords(paper);
    for (let i = 0; i < words.length; i++) {
      if (words[i] < 0 || lastPaper[words[i]] === paper) continue;
      lastPaper[words[i]] = paper;
      counts[words[i]]++;
    }
  }
  for (let word = 0; word < counts.length; word++) if (counts[word] > 0) visit(word, NONE, counts[word]);
}

/** The offset of each word's bucket of followers, if all the buckets were in one array in word order. */
function followerStarts(lists: TokenisedPapers, papers: readonly number[]): Float64Array {
  const starts = new Float64Array(lists.spellings.length + 1);
  for (const paper of papers) {
    const words = lists.paperWords(paper);
    for (let i = 1; i < words.length; i++) if (words[i - 1] >= 0 && words[i] >= 0) starts[words[i - 1] + 1]++;
  }
  for (let word = 1; word < starts.length; word++) starts[word] += starts[word - 1];
  return starts;
}

/**
 * Fills the buckets of the words from `from` on. `next` holds each bucket's write position. A word's first follower in
 * each paper is stored with its bits inverted, to mark where the paper begins.
 */
function fillBuckets(
  lists: TokenisedPapers,
  papers: readonly number[],
  from: number,
  next: Int32Array,
  followers: Int32Array,
): void {
  const lastPaper = new Int32Array(next.length).fill(NONE);
  for (const paper of papers) {
    const words = lists.paperWords(paper);
    for (let i = 1; i < words.length; i++) {
      const bucket = words[i - 1] - from;
      if (bucket >>> 0 >= next.length || words[i] < 0) continue;
      followers[next[bucket]++] = lastPaper[bucket] === paper ? words[i] : ~words[i];
      lastPaper[bucket] = paper;
    }
  }
}

export function countBigrams(
  lists: TokenisedPapers,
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
    fillBuckets(lists, papers, from, ends, followers);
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
