// Fits a model's scope. A linear SVM separates each group of the model's papers from a background of papers of all
// kinds. Some background papers are on the group's subject, which lowers every score but keeps their order (Elkan and
// Noto 2008). The cut is a quantile of the held-out papers' scores (split conformal prediction: Vovk, Gammerman and
// Shafer 2005).

import { TITLE_TERM } from '../../features/ngrams.js';
import type { FeatureOptions } from '../../features/options.js';
import { type SparseMatrix, type SparseVector, sparseRow, stack } from '../../features/sparse.js';
import { createWordLookup } from '../../features/vectorizer.js';
import { buildVocabulary } from '../../features/vocabulary.js';
import { TokenisedPapers } from '../../features/word-lists.js';
import { mean } from '../../metrics/figures.js';
import { seededRandom, seededSample, shuffle } from '../../metrics/random.js';
import { emptyPaper, type Paper, unheadedSection } from '../../paper/paper.js';
import { fnv1aHash } from '../../text/hash.js';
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
  words: TokenisedPapers;
  features: FeatureOptions;
  groups: readonly (readonly number[])[];
  outside: readonly number[];
  /** Each list is scored by a fit that leaves it out. */
  heldOut: readonly (readonly number[])[];
  /** The share of the held-out papers that may be out of scope. */
  lostShare: number;
  /**
   * The weight of each word's log-likelihood ratio, which is added to its SVM weight. An SVM stops learning once the
   * outside papers are past its margin, so by itself it scores an invoice no lower than a paper on a related subject.
   */
  ratioWeight?: number;
  /** One cut is fitted for each length, on the held-out papers truncated to that many words. */
  lengths?: readonly number[];
}

/**
 * The text lengths in words that get a cut, from a short title to a whole text, so that short texts are judged fairly.
 */
const LENGTHS: readonly number[] = [3, 6, 12, 24, 48, Number.POSITIVE_INFINITY];
const SVM = { cost: 0.1, balance: 0.5 };
/** The weight of the outside papers in a group's unigram model (Jelinek-Mercer smoothing). */
const BACKGROUND_WEIGHT = 0.2;
/** Limits on a scope's size and training time. */
const LIMITS = { words: 30_000, weights: 200_000, groups: 32, papersInGroup: 1000, heldOut: 1000 };
/**
 * The share of the held-out papers that the cut puts out of scope. It is low because papers from journals that the
 * corpus lacks are rejected about twice as often.
 */
export const LOST_SHARE = 0.025;
/** The `ratioWeight` for a user's corpus. */
const RATIO_WEIGHT = 0.1;
/** With fewer held-out papers than this, even a cut at their lowest score would reject too many new papers. */
export const FEWEST_HELD_OUT = 40;
/** The minimum is lower if the corpus has strays that must be rejected, because a rough scope is better than none. */
export const FEWEST_BESIDE_STRAYS = 10;

/** Each word's relative frequency, counting it once for each paper and adding `smoothing` to its count. */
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
    const logRatio = (term: number): number =>
      Math.log1p((rates[term] / outsideRates[term]) * (1 / BACKGROUND_WEIGHT - 1));
    return { bias, weights: weights.map((weight, term) => weight + ratioWeight * logRatio(term)) };
  });
  const kept = solved.map(({ weights }) => largestWeights(weights, Math.ceil(LIMITS.weights / groups.length)));
  return {
    weights: weightsByTerm(kept, termCount),
    bias: Float64Array.from(solved, ({ bias }) => bias),
    commonWeight: ratioWeight * Math.log(BACKGROUND_WEIGHT),
  };
}

/** The score below which `lostShare` of the papers fall, with their mean length. */
function fitCut(scored: readonly Cut[], lostShare: number): Cut {
  const scores = Float64Array.from(scored, ({ score }) => score).sort();
  return {
    words: Math.max(
      1,
      mean(scored, ({ words }) => words),
    ),
    score: scores[Math.max(0, Math.floor(lostShare * (scores.length + 1)) - 1)],
  };
}

/** Leaves out Nguyen's title features and the break before each, because a truncated text would not have them. */
function plainWords(words: TokenisedPapers, toNumber: (word: string) => number): (paper: number) => Int32Array {
  const wordsAt = words.renumbered((word) => (TITLE_TERM.test(word) ? SKIPPED : toNumber(word)));
  return (paper) => wordsAt(paper).filter((word, i, all) => word !== SKIPPED && all[i + 1] !== SKIPPED);
}

function fitScope(examples: ScopeExamples): Scope {
  const { words, features, groups, outside, heldOut, lostShare, ratioWeight = 0, lengths = LENGTHS } = examples;
  const vocabulary = buildVocabulary(words, [...new Set([...groups.flat(), ...outside])], {
    ...features,
    ngrams: 'unigrams',
    weighting: 'full',
    minPapers: 2,
    maxTerms: LIMITS.words,
  });
  const wordsAt = plainWords(words, createWordLookup(vocabulary));
  const vectorize = createScopeVectorizer(vocabulary);
  const vectorAt = (paper: number): SparseVector => vectorize(wordsAt(paper));
  const others = outside.map(vectorAt);
  const fitWithout = (excluded: ReadonlySet<number>): GroupModels =>
    fitGroups(
      groups.map((group) => group.filter((paper) => !excluded.has(paper)).map(vectorAt)),
      others,
      vocabulary.first.length,
      ratioWeight,
    );

  const scored = lengths.map((): Cut[] => []);
  for (const papers of heldOut) {
    const fit = fitWithout(new Set(papers));
    for (const paper of papers) {
      for (const [i, length] of lengths.entries()) {
        const vector = vectorize(wordsAt(paper).subarray(0, length));
        scored[i].push({ words: vector.terms.length, score: scopeScore(fit, vector) });
      }
    }
  }
  const cuts = scored.map((scoredAtLength) => fitCut(scoredAtLength, lostShare));
  return {
    vocabulary,
    ...fitWithout(new Set()),
    // Drop the cuts whose length does not increase. In a corpus of titles, all the longer lengths are the same.
    cuts: cuts.filter((cut, i) => i === 0 || cut.words > cuts[i - 1].words),
  };
}

/** Papers that are known to be inside or outside a scope. A user's corpus has no such data. */
export interface KnownScope {
  inside: readonly Paper[];
  /** More papers inside, on which the cuts are set. */
  heldOut: readonly Paper[];
  outside: readonly Paper[];
  lostShare: number;
  /**
   * A floor for the cuts. A paper's first few words may be uninformative, so short texts' cuts would let anything pass.
   */
  leastScore?: number;
  /** True for one cut, whatever the length of the text. */
  oneCut?: boolean;
}

export function knownScope(known: KnownScope, features: FeatureOptions): Scope {
  const { lostShare, leastScore = Number.NEGATIVE_INFINITY, oneCut } = known;
  const words = new TokenisedPapers(features);
  const [inside, heldOut, outside] = [known.inside, known.heldOut, known.outside].map((papers) =>
    papers.map((paper) => words.add(paper)),
  );
  const groups = [[...inside, ...heldOut]];
  const lengths = oneCut ? LENGTHS.slice(-1) : LENGTHS;
  const scope = fitScope({ words, features, groups, outside, heldOut: [heldOut], lostShare, lengths });
  return { ...scope, cuts: scope.cuts.map((cut) => ({ ...cut, score: Math.max(cut.score, leastScore) })) };
}

/** Turns each bag into a paper, with its words in a part that the recipe reads. */
function* backgroundPapers({ words, bags }: Background, { parts }: FeatureOptions): Generator<Paper> {
  const part = parts.includes('abstract') ? 'abstract' : parts.includes('title') ? 'title' : null;
  for (let row = 0; row < bags.starts.length - 1; row++) {
    const { terms, values } = sparseRow(bags, row);
    const text = Array.from(terms, (term, i) => `${words[term]} `.repeat(values[i])).join('');
    yield { ...emptyPaper(), ...(part ? { [part]: text } : { sections: [unheadedSection(text)] }) };
  }
}

/** A hash of a text's set of words, which ignores their order and their counts. */
function fingerprint(words: Int32Array): number {
  let sum = 0;
  for (const word of new Set(words)) if (word >= 0) sum = (sum + fnv1aHash(`${word}`)) | 0;
  return sum;
}

/** One group for each of the commonest labels. Any further labels are spread over the second half of the groups. */
function groupByLabel(task: LearningTask, papers: readonly number[]): number[][] {
  const byLabel = rowsByLabel({ ...task, labelSets: papers.map((paper) => task.labelSets[paper]) })
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
  const groups = Array.from({ length: Math.min(LIMITS.groups, byLabel.length) }, () => new Set<number>());
  const shared = LIMITS.groups / 2;
  for (const [rank, rows] of byLabel.entries())
    for (const row of rows) groups[rank < LIMITS.groups ? rank : shared + (rank % shared)].add(papers[row]);
  return groups.map((group) => shuffle([...group], seededRandom(task.seed)).slice(0, LIMITS.papersInGroup));
}

/**
 * Fits the scope of a user's corpus. Returns undefined if there are too few papers, or if the recipe reads no part that
 * the background has. As a side effect, appends the background's papers to the task's `words`.
 */
export function corpusScope(
  { task, papers, strays, splits }: CorpusView,
  background: () => Background,
): Scope | undefined {
  const { words, features } = task;
  const fewest = strays.length > 0 ? FEWEST_BESIDE_STRAYS : FEWEST_HELD_OUT;
  const hasText = features.parts.some((part) => part === 'title' || part === 'abstract' || part === 'body');
  if (!hasText || splits.flatMap(({ heldOut }) => heldOut).length < fewest) return undefined;
  const enough = Math.ceil(LIMITS.heldOut / splits[0].heldOut.length);
  const groups = groupByLabel(task, papers);
  const heldOut = splits.slice(0, enough).map((split) => split.heldOut);
  const corpusFingerprints = new Set(
    [...groups, ...heldOut].flat().map((paper) => fingerprint(words.paperWords(paper))),
  );
  const others = Array.from(backgroundPapers(background(), features), (paper) => words.add(paper));
  return fitScope({
    words,
    features,
    groups,
    // Drop outside papers that are also in the corpus. They would be learned as outside, and drag the cut down.
    outside: [...others, ...seededSample(strays, others.length)].filter(
      (paper) => !corpusFingerprints.has(fingerprint(words.paperWords(paper))),
    ),
    heldOut,
    lostShare: LOST_SHARE,
    ratioWeight: RATIO_WEIGHT,
  });
}
