// Trains a recipe on some papers and scores it on others, through the very code that trains and serves.

import { type Progress, within } from '../learn/learners/learner.js';
import { likeliest } from '../learn/scoring/decision.js';
import { createPredictor } from '../learn/scoring/predictor.js';
import type { Recipe } from '../learn/scoring/recipe.js';
import { train } from '../learn/training/train.js';
import { type LabelledPaper, readTrainingSet } from '../learn/training/training-set.js';
import { splitsOf } from '../learn/training/validation.js';
import { mergeGroups } from '../match/disjoint-sets.js';
import { copyOfPaper, duplicateGroups } from '../match/duplicates.js';
import {
  type AllMetrics,
  allMetricsOf,
  type LabelFigures,
  labelFigures,
  mean,
  type Outcome,
} from '../metrics/figures.js';
import { seededRandom, shuffle } from '../metrics/random.js';
import { type Reliability, reliabilityOf } from '../metrics/reliability.js';
import { PapersiftError } from '../paper/errors.js';

export interface Design {
  papers: readonly LabelledPaper[];
  /** Papers to score on, or else the number of folds. */
  test: readonly LabelledPaper[] | number;
  seed: number;
  /** Learn from a sample of this many of the training papers. */
  size?: number;
  /** Gives every paper its likeliest label, as the theses do. */
  forcesLabel?: boolean;
}

export interface Mistake extends Outcome {
  title: string;
  /** The probability of the likeliest label. */
  probability: number;
}

export interface Evaluation {
  metrics: AllMetrics;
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
  /** The surest wrong answers. */
  mistakes: Mistake[];
}

type ScoredPaper = Mistake & { decidedBy: string | undefined };

const LISTED_MISTAKES = 20;

function summarise(rounds: readonly ScoredPaper[][], trainedOn: number): Evaluation {
  const answers = rounds.flat();
  const decided = answers.filter(({ decidedBy }) => decidedBy !== undefined);
  const isRight = (outcome: Outcome): boolean => outcome.wanted.includes(outcome.likeliest as string);
  const folds = rounds.map(allMetricsOf);
  const deviation = (name: keyof AllMetrics): number =>
    Math.sqrt(mean(folds, (fold) => (fold[name] - mean(folds, (other) => other[name])) ** 2));
  const decidedBy: Record<string, number> = {};
  for (const answer of decided)
    decidedBy[answer.decidedBy as string] = (decidedBy[answer.decidedBy as string] ?? 0) + 1;
  return {
    metrics: allMetricsOf(answers),
    labels: Object.fromEntries(labelFigures(answers)),
    calibration: reliabilityOf(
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
      .map(({ decidedBy: _, ...mistake }) => mistake),
  };
}

/** Everything that a model learns, it learns inside its fold. Every paper is taken to be in scope. */
export function evaluate(
  { papers, test, seed, size, forcesLabel }: Design,
  recipe: Recipe,
  progress: Progress,
): Evaluation {
  if (typeof test === 'number' && papers.length < 2 * test) {
    throw new PapersiftError(
      'invalid_corpus',
      `${papers.length} papers are too few for ${test} folds. Use fewer folds, or more papers.`,
      { option: 'folds' },
    );
  }
  const read = readTrainingSet(papers, recipe);
  const copies = duplicateGroups(papers, ({ paper }) => copyOfPaper(paper));
  const set = { ...read, groups: mergeGroups(copies, read.groups) };
  const all = [...papers.keys()];
  const rounds =
    typeof test === 'number'
      ? splitsOf({ ...set, seed }, all, test).map(({ training, heldOut }) => ({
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
        progress: within(progress, i / rounds.length, (i + 1) / rounds.length),
      }).model,
    );
    return asked.map(({ paper, labels }): ScoredPaper => {
      const { decision } = predict(paper);
      const best = decision ? (decision.labels[0] ?? likeliest(decision.probabilities)) : 0;
      return {
        title: paper.title ?? (paper.abstract ?? paper.opening).slice(0, 100),
        given: decision?.labels.map((label) => set.labels[label]) ?? [],
        wanted: labels,
        likeliest: decision ? set.labels[best] : undefined,
        probability: decision?.probabilities[best] ?? 0,
        decidedBy: decision?.decidedBy,
      };
    });
  });
  return summarise(
    answers,
    Math.round(mean(rounds, ({ training }) => Math.min(training.length, size ?? training.length))),
  );
}
