import { TokenisedPapers } from '../../features/word-lists.js';
import { PapersiftError } from '../../paper/errors.js';
import type { Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { paperLanguage } from '../../text/paper-language.js';
import { MOST_LABELS } from '../learners/weights.js';
import { isIndexRecipe, type Recipe } from '../scoring/recipe.js';
import { stageFeatures } from '../scoring/stage.js';
import { numberIn, RecordFieldReader, type TrainingFields } from './record-fields.js';

export interface LabelledPaper {
  paper: Paper;
  labels: readonly string[];
  /** The paper's source record, for a recipe's `hintField`, `weightField` and `groupField`. */
  fields?: object;
}

/** A tokenised corpus, which takes a fraction of the memory of its text. */
export interface TrainingSet extends TrainingFields {
  /** One for each stage of the recipe, with the labelled papers before the unlabelled. Empty for a subject index. */
  words: TokenisedPapers[];
  /** Sorted. A label's index here is its number. */
  labels: string[];
  /** The label numbers of each labelled paper. */
  labelSets: number[][];
  /** The number of unlabelled papers. */
  unlabelled: number;
  /** About how many papers each language has. */
  languages: Map<string, number>;
  /** The validation fold that each paper must be in, or -1. */
  folds?: Int32Array;
}

/** A language with a smaller share of a corpus is taken to be a few stray papers, or the detector's mistakes. */
const LEAST_LANGUAGE_SHARE = 0.03;
/** A language needs `fewest` papers, because a handful cannot teach it. With `enough`, its share does not matter. */
const LANGUAGE_PAPERS = { fewest: 10, enough: 500 };

/** In a tiny corpus, a language with this share needs no `fewest` papers, or the model might have no language. */
const TINY_CORPUS_LANGUAGE_SHARE = 0.25;

/** The languages that have enough papers for a model to be trusted in them. `papers` is the corpus's size. */
export function mainLanguages(counts: ReadonlyMap<string, number>, papers: number): string[] {
  const { fewest, enough } = LANGUAGE_PAPERS;
  const least = Math.min(
    enough,
    Math.max(LEAST_LANGUAGE_SHARE * papers, Math.min(fewest, TINY_CORPUS_LANGUAGE_SHARE * papers)),
  );
  return [...counts.keys()].filter((language) => (counts.get(language) as number) >= least).sort();
}

export function commonestLanguage({ languages }: TrainingSet): string {
  return [...languages].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'en';
}

/** Language detection is slower than tokenising, so after the `first` papers only one in `stride` is checked. */
const LANGUAGE_SAMPLE = { first: 2000, stride: 37 };

export interface SetOptions {
  /** Labels to include even if no paper has them. */
  knownLabels?: readonly string[];
  /** Papers whose labels are not known. They are read after the others. */
  unlabelled?: Iterable<Omit<LabelledPaper, 'labels'>>;
}

/** Tokenises a corpus. A paper in `papers` with an empty label list is known to have none of the labels. */
export function readTrainingSet(
  papers: Iterable<LabelledPaper>,
  recipe: Recipe,
  { knownLabels = [], unlabelled = [] }: SetOptions = {},
): TrainingSet {
  const isIndex = isIndexRecipe(recipe);
  const words = isIndex ? [] : stageFeatures(recipe).map((features) => new TokenisedPapers(features));
  // Papers with the same labels share one list.
  const combinations = new Map<string, number>();
  const paperCombinations: number[] = [];
  const languages = new Map<string, number>();
  const recordFields = new RecordFieldReader(recipe);
  // A recipe that reads only the layout does not depend on the language.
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
    paperCombinations.push(numberIn(combinations, JSON.stringify(labelled.labels)));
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
    labelSets: paperCombinations.map((combination) => numbered[combination]),
    unlabelled: count - paperCombinations.length,
    ...recordFields.result(),
    languages,
  };
}
