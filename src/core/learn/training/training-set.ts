import { WordLists } from '../../features/word-lists.js';
import { PapersiftError } from '../../paper/errors.js';
import type { Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { paperLanguage } from '../../text/paper-language.js';
import { MOST_LABELS } from '../learners/weights.js';
import { isIndexRecipe, type Recipe } from '../scoring/recipe.js';
import { stageFeatures } from '../scoring/stage.js';
import { numberIn, RecordFieldReader, type RecordFields } from './record-fields.js';

export interface LabelledPaper {
  paper: Paper;
  labels: readonly string[];
  /** The record that it came from, for a recipe's `hintField`, `weightField` and `groupField`. */
  fields?: object;
}

/** A corpus as learning needs it, in a small part of the room that its text takes. */
export interface TrainingSet extends RecordFields {
  /** For each stage of the recipe. The labelled papers come first, and then the unlabelled ones. A subject index has none. */
  words: WordLists[];
  /** Sorted. A label's index here is its number. */
  labels: string[];
  /** Of the labelled papers. */
  labelSets: number[][];
  /** How many unlabelled papers it has. */
  unlabelled: number;
  /** About how many papers each language has. */
  languages: Map<string, number>;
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

export function commonestLanguage({ languages }: TrainingSet): string {
  return [...languages].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'en';
}

/** Telling a language takes longer than reading the words. After these first papers, one in `stride` stands for the rest. */
const LANGUAGE_SAMPLE = { first: 2000, stride: 37 };

export interface SetOptions {
  /** They are in the set though no paper has them. */
  knownLabels?: readonly string[];
  /** Papers whose labels are not known. They are read after the others. */
  unlabelled?: Iterable<Omit<LabelledPaper, 'labels'>>;
}

/** One of `papers` that has no labels is known to lack them all. */
export function readTrainingSet(
  papers: Iterable<LabelledPaper>,
  recipe: Recipe,
  { knownLabels = [], unlabelled = [] }: SetOptions = {},
): TrainingSet {
  const isIndex = isIndexRecipe(recipe);
  const words = isIndex ? [] : stageFeatures(recipe).map((features) => new WordLists(features));
  // Papers with the same labels share one list.
  const combinations = new Map<string, number>();
  const combinationOf: number[] = [];
  const languages = new Map<string, number>();
  const recordFields = new RecordFieldReader(recipe);
  // Layout alone is the same in every language.
  const hasLanguage = recipe.features.parts.some((part) => part !== 'structure');
  let count = 0;
  const add = ({ paper, fields = {} }: Omit<LabelledPaper, 'labels'>): void => {
    recordFields.add(fields);
    for (const lists of words) lists.add(paper);
    const stride = ++count <= LANGUAGE_SAMPLE.first ? 1 : LANGUAGE_SAMPLE.stride;
    const language = hasLanguage && count % stride === 0 && paperLanguage(paper);
    if (language && language !== UNDETERMINED) languages.set(language, (languages.get(language) ?? 0) + stride);
  };
  for (const labelled of papers) {
    add(labelled);
    combinationOf.push(numberIn(combinations, JSON.stringify(labelled.labels)));
  }
  for (const paper of unlabelled) add(paper);

  const named = [...combinations.keys()].map((json): string[] => JSON.parse(json));
  const labels = [...new Set([...named.flat(), ...(count > 0 || isIndex ? knownLabels : [])])].sort();
  if (labels.length === 0) {
    const detail =
      'The corpus has no labelled papers. Label some, or name its labels in a scheme and train with the recipe auto.';
    throw new PapersiftError('invalid_corpus', detail);
  }
  if (labels.length > MOST_LABELS && !isIndex) {
    const detail = `The corpus has ${labels.length} labels, and this recipe holds ${MOST_LABELS}. Check the label field, or train with the recipe auto.`;
    throw new PapersiftError('invalid_corpus', detail);
  }
  const numbers = new Map(labels.map((label, number) => [label, number]));
  const numbered = named.map((set) => set.map((label) => numbers.get(label) as number));
  return {
    words,
    labels,
    labelSets: combinationOf.map((combination) => numbered[combination]),
    unlabelled: count - combinationOf.length,
    ...recordFields.result(),
    languages,
  };
}
