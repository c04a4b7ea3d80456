// Fits a model's scope. Each group of its papers is set against papers of all kinds by a linear SVM. Some of those are
// on the group's own subject, which lowers every score but keeps their order (Elkan and Noto 2008). The cut is a
// quantile of the scores of held-out papers (split conformal prediction: Vovk, Gammerman and Shafer 2005).

import { TITLE_TERM } from '../../features/ngrams.js';
import type { FeatureOptions } from '../../features/options.js';
import { rowOf, type SparseMatrix, type SparseVector, stack } from '../../features/sparse.js';
import { wordNumbers } from '../../features/vectorizer.js';
import { buildVocabulary } from '../../features/vocabulary.js';
import { WordLists } from '../../features/word-lists.js';
import { mean } from '../../metrics/figures.js';
import { sampleOf, seededRandom, shuffle } from '../../metrics/random.js';
import { emptyPaper, type Paper, unheadedSection } from '../../paper/paper.js';
import { hashOf } from '../../text/hash.js';
import { SKIPPED } from '../../text/word-scanner.js';
import { rowsByLabel } from '../learners/learner.js';
import { squaredLengths } from '../learners/one-vs-rest.js';
import { solveSvm } from '../learners/svm.js';
import { largestWeights, weightsByTerm } from '../learners/weights.js';
import { type Cut, createScopeVectorizer, type GroupModels, type Scope, scopeScore } from '../scoring/scope.js';
import type { CorpusView } from './learning.js';
import type { LearningTask } from './validation.js';

/** Papers of every field of study and some everyday texts, as bags of their words. */
export interface Background {
  words: string[];
  bags: SparseMatrix;
}

/** Papers are given by their indexes in `words`. */
interface ScopeExamples {
  words: WordLists;
  features: FeatureOptions;
  groups: readonly (readonly number[])[];
  outside: readonly number[];
  /** Each list is scored by a fit that leaves it out. */
  heldOut: readonly (readonly number[])[];
  /** The share of the held-out papers that may be out of scope. */
  lostShare: number;
  /**
   * How much each word's log-likelihood ratio adds to its weight. An SVM stops pushing once the papers outside are past
   * its margin, so alone it scores an invoice no lower than a paper on a nearby subject.
   */
  ratioWeight?: number;
  /** Each gives a cut, from the held-out papers shortened to so many words. */
  lengths?: readonly number[];
}

const LENGTHS: readonly number[] = [3, 6, 12, 24, 48, Number.POSITIVE_INFINITY];
const SVM = { cost: 0.1, balance: 0.5 };
/** The share of a group's words that its unigram model draws from the papers outside (Jelinek-Mercer smoothing). */
const BORROWED = 0.2;
const MOST = { words: 30_000, weights: 200_000, groups: 32, papersInGroup: 1000, heldOut: 1000 };
/** Papers from other journals than the corpus's fall out about twice as often as the held-out ones. */
export const LOST_SHARE = 0.025;
const RATIO_WEIGHT = 0.1;
/** With fewer held-out papers than this, even their lowest score would turn away too many new ones. */
export const FEWEST_HELD_OUT = 40;
/** Where the corpus itself has papers that must be turned away, a rougher scope is better than none. */
export const FEWEST_BESIDE_STRAYS = 10;

/** Each word's share of all the words of some papers, counted once a paper, with `smoothing` added to its count. */
function wordRates(papers: readonly SparseVector[], termCount: number, smoothing: number): Float32Array {
  const counts = new Float32Array(termCount);
  for (const { terms } of papers) for (const term of terms) counts[term]++;
  const total = counts.reduce((sum, count) => sum + count, 1);
  return counts.map((count) => Math.max(0, count + smoothing) / total);
}

function fitGroups(
  groups: readonly SparseVector[][],
  outside: readonly SparseVector[],
  termCount: number,
  ratioWeight: number,
): GroupModels {
  const outsideRates = wordRates(outside, termCount, 1);
  const solved = groups.map((inside) => {
    const vectors = stack([...inside, ...outside], termCount);
    const signs = new Int8Array(inside.length + outside.length).fill(-1).fill(1, 0, inside.length);
    const squares = squaredLengths(vectors);
    const { weights, bias } = solveSvm({ vectors, signs, squares, random: seededRandom(1), progress: () => {} }, SVM);
    const rates = wordRates(inside, termCount, -0.5);
    const ratioOf = (term: number): number => Math.log1p((rates[term] / outsideRates[term]) * (1 / BORROWED - 1));
    return { bias, weights: weights.map((weight, term) => weight + ratioWeight * ratioOf(term)) };
  });
  const kept = solved.map(({ weights }) => largestWeights(weights, Math.ceil(MOST.weights / groups.length)));
  return {
    weights: weightsByTerm(kept, termCount),
    bias: Float64Array.from(solved, ({ bias }) => bias),
    commonWeight: ratioWeight * Math.log(BORROWED),
  };
}

function cutOf(scored: readonly Cut[], lostShare: number): Cut {
  const scores = Float64Array.from(scored, ({ score }) => score).sort();
  return {
    words: Math.max(
      1,
      mean(scored, ({ words }) => words),
    ),
    score: scores[Math.max(0, Math.floor(lostShare * (scores.length + 1)) - 1)],
  };
}

/** Leaves out Nguyen's title features, each with the break before it: a text that is cut short would lack them. */
function plainWords(words: WordLists, numberOf: (word: string) => number): (paper: number) => Int32Array {
  const wordsOf = words.renumbered((word) => (TITLE_TERM.test(word) ? SKIPPED : numberOf(word)));
  return (paper) => wordsOf(paper).filter((word, i, all) => word !== SKIPPED && all[i + 1] !== SKIPPED);
}

function fitScope(examples: ScopeExamples): Scope {
  const { words, features, groups, outside, heldOut, lostShare, ratioWeight = 0, lengths = LENGTHS } = examples;
  const vocabulary = buildVocabulary(words, [...new Set([...groups.flat(), ...outside])], {
    ...features,
    ngrams: 'unigrams',
    weighting: 'full',
    minPapers: 2,
    maxTerms: MOST.words,
  });
  const wordsOf = plainWords(words, wordNumbers(vocabulary));
  const vectorize = createScopeVectorizer(vocabulary);
  const vectorOf = (paper: number): SparseVector => vectorize(wordsOf(paper));
  const others = outside.map(vectorOf);
  const fitWithout = (left: ReadonlySet<number>): GroupModels =>
    fitGroups(
      groups.map((group) => group.filter((paper) => !left.has(paper)).map(vectorOf)),
      others,
      vocabulary.first.length,
      ratioWeight,
    );

  const scored = lengths.map((): Cut[] => []);
  for (const papers of heldOut) {
    const fit = fitWithout(new Set(papers));
    for (const paper of papers) {
      for (const [i, length] of lengths.entries()) {
        const vector = vectorize(wordsOf(paper).subarray(0, length));
        scored[i].push({ words: vector.terms.length, score: scopeScore(fit, vector) });
      }
    }
  }
  const cuts = scored.map((own) => cutOf(own, lostShare));
  return {
    vocabulary,
    ...fitWithout(new Set()),
    // In a corpus of titles the longer lengths are all the same.
    cuts: cuts.filter((cut, i) => i === 0 || cut.words > cuts[i - 1].words),
  };
}

/** Papers that are known to lie inside a scope or outside it, as those of a user's corpus are not. */
export interface KnownScope {
  inside: readonly Paper[];
  /** More papers inside, on which the cuts are set. */
  heldOut: readonly Paper[];
  outside: readonly Paper[];
  lostShare: number;
  /** A paper's first few words may say nothing, so the cuts for short texts would let anything pass. This holds them up. */
  leastScore?: number;
  /** True for one cut, whatever the length of the text. */
  oneCut?: boolean;
}

export function knownScope(known: KnownScope, features: FeatureOptions): Scope {
  const { lostShare, leastScore = Number.NEGATIVE_INFINITY, oneCut } = known;
  const words = new WordLists(features);
  const [inside, heldOut, outside] = [known.inside, known.heldOut, known.outside].map((papers) =>
    papers.map((paper) => words.add(paper)),
  );
  const groups = [[...inside, ...heldOut]];
  const lengths = oneCut ? LENGTHS.slice(-1) : LENGTHS;
  const scope = fitScope({ words, features, groups, outside, heldOut: [heldOut], lostShare, lengths });
  return { ...scope, cuts: scope.cuts.map((cut) => ({ ...cut, score: Math.max(cut.score, leastScore) })) };
}

/** Each bag as a paper whose text a recipe will read. */
function* papersOf({ words, bags }: Background, { parts }: FeatureOptions): Generator<Paper> {
  const part = parts.includes('abstract') ? 'abstract' : parts.includes('title') ? 'title' : null;
  for (let row = 0; row < bags.starts.length - 1; row++) {
    const { terms, values } = rowOf(bags, row);
    const text = Array.from(terms, (term, i) => `${words[term]} `.repeat(values[i])).join('');
    yield { ...emptyPaper(), ...(part ? { [part]: text } : { sections: [unheadedSection(text)] }) };
  }
}

/** The same for two texts of the same words, in any order and number. */
function fingerprint(words: Int32Array): number {
  let sum = 0;
  for (const word of new Set(words)) if (word >= 0) sum = (sum + hashOf(`${word}`)) | 0;
  return sum;
}

/** A group for each of the commonest labels. The rarer labels share a few groups. */
function groupsOf(task: LearningTask, papers: readonly number[]): number[][] {
  const byLabel = rowsByLabel({ ...task, labelSets: papers.map((paper) => task.labelSets[paper]) })
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
  const groups = Array.from({ length: Math.min(MOST.groups, byLabel.length) }, () => new Set<number>());
  const shared = MOST.groups / 2;
  for (const [rank, rows] of byLabel.entries())
    for (const row of rows) groups[rank < MOST.groups ? rank : shared + (rank % shared)].add(papers[row]);
  return groups.map((group) => shuffle([...group], seededRandom(task.seed)).slice(0, MOST.papersInGroup));
}

/**
 * The scope of a user's corpus. Undefined if it has too few papers, or the recipe reads no text that the background
 * has. This adds the background's papers to the end of the task's word lists.
 */
export function corpusScope(
  { task, papers, strays, splits }: CorpusView,
  background: () => Background,
): Scope | undefined {
  const { words, features } = task;
  const fewest = strays.length > 0 ? FEWEST_BESIDE_STRAYS : FEWEST_HELD_OUT;
  const hasText = features.parts.some((part) => part === 'title' || part === 'abstract' || part === 'body');
  if (!hasText || splits.flatMap(({ heldOut }) => heldOut).length < fewest) return undefined;
  const enough = Math.ceil(MOST.heldOut / splits[0].heldOut.length);
  const groups = groupsOf(task, papers);
  const heldOut = splits.slice(0, enough).map((split) => split.heldOut);
  const own = new Set([...groups, ...heldOut].flat().map((paper) => fingerprint(words.numbersOf(paper))));
  const others = Array.from(papersOf(background(), features), (paper) => words.add(paper));
  return fitScope({
    words,
    features,
    groups,
    // A paper of the corpus that is in the background too would be learned as outside, and drag the cut down.
    outside: [...others, ...sampleOf(strays, others.length)].filter(
      (paper) => !own.has(fingerprint(words.numbersOf(paper))),
    ),
    heldOut,
    lostShare: LOST_SHARE,
    ratioWeight: RATIO_WEIGHT,
  });
}
