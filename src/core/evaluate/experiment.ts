// Trains a recipe on some papers and scores it on others, with the same code that trains and serves models.

import { type Progress, progressWithin } from '../learn/learners/learner.js';
import { labelProbability, leadingLabel, rankLabels } from '../learn/scoring/decision.js';
import { createPredictor } from '../learn/scoring/predictor.js';
import { isIndexRecipe, type Recipe, recipeForLabels } from '../learn/scoring/recipe.js';
import { train } from '../learn/training/train.js';
import { type LabelledPaper, readTrainingSet } from '../learn/training/training-set.js';
import { makeSplits } from '../learn/training/validation.js';
import { mergeGroups } from '../match/disjoint-sets.js';
import { duplicateGroups, paperToCopy } from '../match/duplicates.js';
import {
  type AllMetrics,
  computeAllMetrics,
  type LabelFigures,
  labelFigures,
  mean,
  type PredictionOutcome,
  RANKING_CUTOFF,
} from '../metrics/figures.js';
import { seededRandom, shuffle } from '../metrics/random.js';
import { measureReliability, type Reliability } from '../metrics/reliability.js';
import { PapersiftError } from '../paper/errors.js';
import { type DescribedLabel, keepCommonestLabels } from '../paper/label.js';
import type { Paper } from '../paper/paper.js';
import type { WordVectors } from '../vectors/word-vectors.js';

/** The set-up of an experiment. */
export interface ExperimentDesign {
  papers: readonly LabelledPaper[];
  /** The test papers, or else the number of folds for cross-validation. */
  test: readonly LabelledPaper[] | number;
  seed: number;
  /** Learn from a sample of this many of the training papers. */
  size?: number;
  /** Gives every paper its likeliest label, even below the threshold, as the theses do. */
  forcesLabel?: boolean;
  /** A subject index needs the table of word vectors, and is far more accurate with the names of its subjects. */
  table?: WordVectors;
  subjects?: readonly DescribedLabel[];
}

export interface Mistake extends PredictionOutcome {
  title: string;
  /** The probability of the likeliest label. */
  probability: number;
}

export interface ExperimentResult {
  metrics: AllMetrics;
  /** The figures of the commonest labels. */
  labels: Record<string, LabelFigures>;
  /** The calibration of the likeliest label's probability. */
  calibration: Reliability;
  abstained: number;
  /** The mean number of papers that a model learned from. */
  trainedOn: number;
  /** Each fold's figures, and the standard deviation of each figure over the folds. */
  folds: AllMetrics[];
  spread: Record<string, number>;
  /** How many papers each rule or back-off stage decided. */
  decidedBy: Record<string, number>;
  /** The most confident wrong answers. */
  mistakes: Mistake[];
}

type ScoredPaper = Mistake & { decidedBy: string | undefined };

const LISTED_MISTAKES = 20;

function summarise(rounds: readonly ScoredPaper[][], trainedOn: number): ExperimentResult {
  const answers = rounds.flat();
  const decided = answers.filter(({ decidedBy }) => decidedBy !== undefined);
  const isRight = (outcome: PredictionOutcome): boolean => outcome.wanted.includes(outcome.likeliest as string);
  const folds = rounds.map(computeAllMetrics);
  const deviation = (name: keyof AllMetrics): number =>
    Math.sqrt(mean(folds, (fold) => ((fold[name] ?? 0) - mean(folds, (other) => other[name] ?? 0)) ** 2));
  const decidedBy: Record<string, number> = {};
  for (const answer of decided)
    decidedBy[answer.decidedBy as string] = (decidedBy[answer.decidedBy as string] ?? 0) + 1;
  return {
    metrics: computeAllMetrics(answers),
    labels: Object.fromEntries(keepCommonestLabels([...labelFigures(answers)], ([, { support }]) => support)),
    calibration: measureReliability(
      decided.map((answer) => ({ probability: answer.probability, happened: isRight(answer) })),
    ),
    abstained: answers.length - decided.length,
    trainedOn,
    folds,
    spread: Object.fromEntries((Object.keys(folds[0]) as (keyof AllMetrics)[]).map((name) => [name, deviation(name)])),
    decidedBy,
    mistakes: decided
      .filter((answer) => !isRight(answer))
      .sort((a, b) => b.probability - a.probability)
      .slice(0, LISTED_MISTAKES)
      .map(({ decidedBy: _, ranking: __, ...mistake }) => mistake),
  };
}

/** Runs an experiment. Everything is learned inside each fold, and every paper is taken to be in scope. */
export function evaluate(
  { papers, test, seed, size, forcesLabel, table, subjects }: ExperimentDesign,
  requestedRecipe: Recipe,
  progress: Progress,
): ExperimentResult {
  if (typeof test === 'number' && papers.length < 2 * test) {
    throw new PapersiftError(
      'invalid_corpus',
      `${papers.length} papers are too few for ${test} folds. Use fewer folds, or more papers.`,
      { option: 'folds' },
    );
  }
  const recipe = recipeForLabels(
    requestedRecipe,
    subjects?.length ?? new Set(papers.flatMap(({ labels }) => labels)).size,
  );
  const isIndex = isIndexRecipe(recipe);
  const read = readTrainingSet(papers, recipe, { knownLabels: isIndex ? subjects?.map(({ label }) => label) : [] });
  const access = isIndex && table ? { table, paperAt: (index: number): Paper => papers[index].paper } : undefined;
  const copies = duplicateGroups(papers, ({ paper }) => paperToCopy(paper));
  const set = { ...read, groups: mergeGroups(copies, read.groups) };
  const all = [...papers.keys()];
  const rounds =
    typeof test === 'number'
      ? makeSplits({ ...set, seed }, all, test).map(({ training, heldOut }) => ({
          training,
          asked: heldOut.map((paper) => papers[paper]),
        }))
      : [{ training: all, asked: test }];
  const answers = rounds.map(({ training, asked }, i) => {
    const chosen = size === undefined ? training : shuffle([...training], seededRandom(seed)).slice(0, size);
    const predict = createPredictor(
      train(set, {
        recipe,
        papers: chosen,
        forcesLabel,
        names: subjects,
        table: access,
        progress: progressWithin(progress, i / rounds.length, (i + 1) / rounds.length),
      }).model,
      access?.table,
    );
    return asked.map(({ paper, labels }): ScoredPaper => {
      const { decision } = predict(paper);
      const best = decision ? leadingLabel(decision) : 0;
      return {
        title: paper.title ?? (paper.abstract ?? paper.opening).slice(0, 100),
        given: decision?.labels.map((label) => set.labels[label]) ?? [],
        wanted: labels,
        likeliest: decision ? set.labels[best] : undefined,
        ranking: decision ? rankLabels(decision, RANKING_CUTOFF).map((label) => set.labels[label]) : [],
        probability: decision ? labelProbability(decision, best) : 0,
        decidedBy: decision?.decidedBy,
      };
    });
  });
  return summarise(
    answers,
    Math.round(mean(rounds, ({ training }) => Math.min(training.length, size ?? training.length))),
  );
}
