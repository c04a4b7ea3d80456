import { FEATURE_VERSION } from '../features/options.js';
import { type SparseVector, stack } from '../features/sparse.js';
import { createVectorizer } from '../features/vectorizer.js';
import { buildVocabulary } from '../features/vocabulary.js';
import { metricsOf, type Outcome } from '../metrics/figures.js';
import { stratifiedFolds } from '../metrics/folds.js';
import { PapersiftError } from '../paper/errors.js';
import { fitCalibration, probabilitiesOf, type Scored } from './calibration.js';
import { chooseThreshold, decide } from './decision.js';
import { type Progress, within } from './learner.js';
import { learnerFor } from './learners.js';
import type { Label, Model } from './model.js';
import type { Recipe } from './recipe.js';
import type { TrainingSet } from './training-set.js';

export interface TrainOptions {
  recipe: Recipe;
  /** By default, whether any paper has more than one label. */
  multiLabel?: boolean;
  /** Display names. A label without one is its own name. */
  names?: readonly Label[];
  credit?: string;
  progress?: Progress;
}

export interface Trained {
  model: Model;
  /** What papers were given, by their place in the corpus, while they were held out of training. */
  heldOut: Map<number, Outcome>;
}

/** A corpus of more papers than this has enough in one held-out tenth. A smaller one is cross-validated. */
const CROSS_VALIDATED_PAPERS = 10_000;

interface Fitted extends Pick<Model, 'vocabulary' | 'learned'> {
  score(paper: number): Float64Array;
}

/** Learns the vocabulary, its weighting and the learner from the given papers alone. */
function fit(set: TrainingSet, papers: number[], recipe: Recipe, multiLabel: boolean, progress: Progress): Fitted {
  const vocabulary = buildVocabulary(set.words, papers, recipe.features);
  const vectorize = createVectorizer(vocabulary, recipe.features);
  function* vectors(): Generator<SparseVector> {
    for (const paper of papers) yield vectorize(set.words.wordsOf(paper));
  }
  const examples = {
    vectors: stack(vectors(), vocabulary.first.length),
    labelSets: papers.map((paper) => set.labelSets[paper]),
    labelCount: set.labels.length,
    multiLabel,
  };
  const learner = learnerFor(recipe.learner);
  const learned = learner.fit(examples, recipe.learner, { seed: recipe.seed, progress: within(progress, 0.1, 1) });
  const score = learner.scorer(learned);
  return { vocabulary, learned, score: (paper) => score(vectorize(set.words.wordsOf(paper))) };
}

/** Trains on every paper. The calibration, the threshold and the figures come from papers held out of earlier fits. */
export function train(set: TrainingSet, options: TrainOptions): Trained {
  const { recipe, progress = () => {} } = options;
  const multiLabel = options.multiLabel ?? set.labelSets.some((labels) => labels.length > 1);
  const papers = [...set.labelSets.keys()];
  const crossValidated = papers.length <= CROSS_VALIDATED_PAPERS;
  const folds = crossValidated ? Math.min(5, papers.length) : 10;
  const foldOf = stratifiedFolds(set.labelSets, folds, recipe.seed);
  const rounds = crossValidated ? folds : 1;
  const step = (round: number): Progress => within(progress, round / (rounds + 1), (round + 1) / (rounds + 1));

  const { vocabulary, learned } = fit(set, papers, recipe, multiLabel, step(0));
  if (vocabulary.first.length === 0) {
    const detail = `No terms are left of the corpus's ${recipe.features.parts.join(' and ')}. Import papers with more text, or change the recipe's "parts", "ngrams" or "minPapers".`;
    throw new PapersiftError('invalid_corpus', detail);
  }

  const scored: (Scored & { paper: number })[] = [];
  for (let fold = 0; fold < rounds; fold++) {
    const others = papers.filter((paper) => foldOf[paper] !== fold);
    const { score } = fit(set, others, recipe, multiLabel, step(fold + 1));
    for (const paper of papers) {
      if (foldOf[paper] === fold) scored.push({ paper, scores: score(paper), labels: set.labelSets[paper] });
    }
  }
  const calibration = fitCalibration(scored);
  const calibrated = scored.map(({ paper, scores, labels }) => ({
    paper,
    labels,
    probabilities: probabilitiesOf(scores, calibration, multiLabel),
  }));
  const threshold = multiLabel ? chooseThreshold(calibrated) : null;
  const spell = (labels: readonly number[]): string[] => labels.map((label) => set.labels[label]);
  const heldOut = new Map(
    calibrated.map(({ paper, probabilities, labels }): [number, Outcome] => [
      paper,
      { given: spell(decide(probabilities, threshold).labels), wanted: spell(labels) },
    ]),
  );

  const names = new Map(options.names?.map(({ label, name }) => [label, name]));
  const card = {
    recipe,
    labels: set.labels.map((label) => ({ label, name: names.get(label) ?? label })),
    multiLabel,
    threshold,
    languages: set.languages,
    papers: papers.length,
    evaluation: {
      method: crossValidated ? `${folds}-fold cross-validation` : 'a held-out tenth of the corpus',
      metrics: metricsOf([...heldOut.values()]),
    },
    credit: options.credit ?? null,
  };
  return { model: { card, featureVersion: FEATURE_VERSION, vocabulary, learned, calibration }, heldOut };
}
