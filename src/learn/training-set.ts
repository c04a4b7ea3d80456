import { featureWords } from '../features/ngrams.js';
import { WordLists } from '../features/word-lists.js';
import { PapersiftError } from '../paper/errors.js';
import type { Paper } from '../paper/paper.js';
import { paperLanguage } from './predictor.js';
import type { Recipe } from './recipe.js';
import { stageFeatures } from './stage.js';
import { MOST_LABELS } from './weights.js';

export interface LabelledPaper {
  paper: Paper;
  labels: readonly string[];
}

/** A corpus as learning needs it, in a small part of the room that its text takes. */
export interface TrainingSet {
  /** For each stage of the recipe. */
  words: WordLists[];
  /** Sorted. A label's place here is its number. */
  labels: string[];
  labelSets: number[][];
  languages: string[];
}

/** A language with less of the corpus than this is a stray paper, or the detector's mistake. */
const LEAST_LANGUAGE_SHARE = 0.03;

export function readTrainingSet(papers: Iterable<LabelledPaper>, recipe: Recipe): TrainingSet {
  const stages = stageFeatures(recipe);
  const words = stages.map(() => new WordLists());
  const named: (readonly string[])[] = [];
  const languages = new Map<string, number>();
  for (const { paper, labels } of papers) {
    for (const [i, features] of stages.entries()) words[i].add(featureWords(paper, features));
    named.push(labels);
    // Layout alone is the same in every language.
    const language = recipe.features.parts.some((part) => part !== 'structure') && paperLanguage(paper);
    if (language) languages.set(language, (languages.get(language) ?? 0) + 1);
  }

  const labels = [...new Set(named.flat())].sort();
  if (labels.length < 2) {
    const has = labels.length === 0 ? 'no labelled papers' : `only the label "${labels[0]}"`;
    throw new PapersiftError('invalid_corpus', `The corpus has ${has}. Import papers of at least two labels.`);
  }
  if (labels.length > MOST_LABELS) {
    const detail = `The corpus has ${labels.length} labels, and a model holds ${MOST_LABELS}. Check the label field.`;
    throw new PapersiftError('invalid_corpus', detail);
  }
  const numbers = new Map(labels.map((label, number) => [label, number]));
  return {
    words,
    labels,
    labelSets: named.map((set) => set.map((label) => numbers.get(label) as number)),
    languages: [...languages]
      .filter(([, count]) => count >= LEAST_LANGUAGE_SHARE * named.length)
      .map(([language]) => language)
      .sort(),
  };
}
