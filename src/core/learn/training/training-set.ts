import { WordLists } from '../../features/word-lists.js';
import { PapersiftError } from '../../paper/errors.js';
import type { Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { MOST_LABELS } from '../learners/weights.js';
import { paperLanguage } from '../scoring/predictor.js';
import type { Recipe } from '../scoring/recipe.js';
import { stageFeatures } from '../scoring/stage.js';

export interface LabelledPaper {
  paper: Paper;
  labels: readonly string[];
  /** The record that it came from, for a recipe's `hintField`. */
  fields?: object;
}

/** A corpus as learning needs it, in a small part of the room that its text takes. */
export interface TrainingSet {
  /** For each stage of the recipe. */
  words: WordLists[];
  /** Sorted. A label's index here is its number. */
  labels: string[];
  labelSets: number[][];
  auxiliaryLabelSets: number[][];
  /** About how many papers each language has. */
  languages: Map<string, number>;
  /** The same number for papers that are duplicates, which no split parts. */
  groups?: Int32Array;
  /** The validation fold that each paper must be in, or -1. */
  folds?: Int32Array;
}

/** A language with less of a corpus than this is a stray paper, or the detector's mistake. */
const LEAST_LANGUAGE_SHARE = 0.03;
/** A handful of papers teaches no language, unless the corpus has little else. Some hundreds do, in any corpus. */
const LANGUAGE_PAPERS = { fewest: 10, enough: 500 };

/** The languages that a model can be trusted in, if it learned from so many papers in all. */
export function mainLanguages(counts: ReadonlyMap<string, number>, papers: number): string[] {
  const { fewest, enough } = LANGUAGE_PAPERS;
  const least = Math.min(enough, Math.max(LEAST_LANGUAGE_SHARE * papers, Math.min(fewest, papers / 4)));
  return [...counts.keys()].filter((language) => (counts.get(language) as number) >= least).sort();
}

/** Each auxiliary label costs a network as much time as a label. The first to turn up are mostly the common ones. */
const MOST_AUXILIARY_LABELS = 500;

/** Telling a language takes longer than reading the words. After these first papers, one in `stride` stands for the rest. */
const LANGUAGE_SAMPLE = { first: 2000, stride: 37 };

/** Numbers things in the order in which they turn up. */
function numberIn<T>(numbers: Map<T, number>, thing: T): number {
  return numbers.get(thing) ?? numbers.set(thing, numbers.size).size - 1;
}

/** `knownLabels` are in the set though no paper has them. A paper with no labels is one that lacks them all. */
export function readTrainingSet(
  papers: Iterable<LabelledPaper>,
  recipe: Recipe,
  knownLabels: readonly string[] = [],
): TrainingSet {
  const words = stageFeatures(recipe).map((features) => new WordLists(features));
  // Papers with the same labels share one list.
  const combinations = new Map<string, number>();
  const combinationOf: number[] = [];
  const languages = new Map<string, number>();
  const auxiliaryLabels = new Map<unknown, number>();
  const auxiliaryLabelSets: number[][] = [];
  // Layout alone is the same in every language.
  const hasLanguage = recipe.features.parts.some((part) => part !== 'structure');
  for (const { paper, labels, fields = {} } of papers) {
    if (recipe.hintField) {
      const own: unknown[] = [Reflect.get(fields, recipe.hintField) ?? []].flat();
      auxiliaryLabelSets.push(
        own
          .map((auxiliary) => numberIn(auxiliaryLabels, auxiliary))
          .filter((auxiliary) => auxiliary < MOST_AUXILIARY_LABELS),
      );
    }
    for (const lists of words) lists.add(paper);
    const count = combinationOf.push(numberIn(combinations, JSON.stringify(labels)));
    const stride = count <= LANGUAGE_SAMPLE.first ? 1 : LANGUAGE_SAMPLE.stride;
    const language = hasLanguage && count % stride === 0 && paperLanguage(paper);
    if (language && language !== UNDETERMINED) languages.set(language, (languages.get(language) ?? 0) + stride);
  }

  const named = [...combinations.keys()].map((json): string[] => JSON.parse(json));
  const labels = [...new Set([...named.flat(), ...(named.length > 0 ? knownLabels : [])])].sort();
  if (labels.length === 0) {
    const detail = 'The corpus has no labelled papers. Import some, or label its papers.';
    throw new PapersiftError('invalid_corpus', detail);
  }
  if (labels.length > MOST_LABELS) {
    const detail = `The corpus has ${labels.length} labels, and a model holds ${MOST_LABELS}. Check the label field.`;
    throw new PapersiftError('invalid_corpus', detail);
  }
  const numbers = new Map(labels.map((label, number) => [label, number]));
  const numbered = named.map((set) => set.map((label) => numbers.get(label) as number));
  return {
    words,
    labels,
    labelSets: combinationOf.map((combination) => numbered[combination]),
    auxiliaryLabelSets,
    languages,
  };
}
