// The best terms by each selector, and how far the selectors agree (Zhou 2016, Tables 13 to 15 and 19).
import { rankTerms, SELECTORS, type Selector } from '../features/selection.js';
import { buildVocabulary, spellTerm } from '../features/vocabulary.js';
import { rowsByLabel } from '../learn/learners/learner.js';
import { MANY_LABELS, parseRecipe, type Recipe } from '../learn/scoring/recipe.js';
import { countTerms } from '../learn/scoring/stage.js';
import { type LabelledPaper, readTrainingSet } from '../learn/training/training-set.js';

export interface TopFeatures {
  best: Record<string, string[]>;
  /**
   * For each pair of selectors: the share of their top terms that both have, and Spearman's rank correlation on those
   * shared terms.
   */
  agreement: { selectors: string; shared: number; spearman: number | null }[];
}

const LISTED = 20;
const COMPARED = 1000;

/** Spearman's correlation of two orderings of the same items. Null if there are fewer than two items. */
export function spearman(a: readonly number[], b: readonly number[]): number | null {
  const indexes = new Map(b.map((item, index) => [item, index]));
  const squares = a.reduce((sum, item, index) => sum + (index - (indexes.get(item) as number)) ** 2, 0);
  return a.length < 2 ? null : 1 - (6 * squares) / (a.length * (a.length ** 2 - 1));
}

/** Returns undefined if there are many labels, because scoring every term against every label would be too slow. */
export function topFeatures(papers: readonly LabelledPaper[], { features }: Recipe): TopFeatures | undefined {
  if (new Set(papers.flatMap(({ labels }) => labels)).size > MANY_LABELS) return undefined;
  const { words, labelSets, labels } = readTrainingSet(papers, { ...parseRecipe('logistic'), features });
  const corpus = { words: words[0], labelSets, labelCount: labels.length };
  const all = [...papers.keys()];
  const vocabulary = buildVocabulary(corpus.words, all, features);
  const counts = countTerms(corpus, all, vocabulary);
  const ranked = (Object.keys(SELECTORS) as Selector[]).map((method) => ({
    method,
    terms: rankTerms(counts, rowsByLabel(corpus), method, features.selection?.counts ?? 'papers').slice(0, COMPARED),
  }));
  const agreement = ranked.flatMap((one, i) =>
    ranked.slice(i + 1).map((other) => {
      const common = one.terms.filter((term) => other.terms.includes(term));
      const reordered = other.terms.filter((term) => common.includes(term));
      return {
        selectors: `${one.method} and ${other.method}`,
        shared: common.length / one.terms.length,
        spearman: spearman(common, reordered),
      };
    }),
  );
  return {
    best: Object.fromEntries(
      ranked.map(({ method, terms }) => [method, terms.slice(0, LISTED).map((term) => spellTerm(vocabulary, term))]),
    ),
    agreement,
  };
}
