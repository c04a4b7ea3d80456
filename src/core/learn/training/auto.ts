// The `auto` recipe: tries features, learners and their regularisation on a validation split, and keeps the best.

import { seededRandom, shuffle } from '../../metrics/random.js';
import type { Progress } from '../learners/learner.js';
import { calibrate, fitCalibration, type Scored, toProbabilities } from '../scoring/calibration.js';
import { parseRecipe, type Recipe, takesWeights } from '../scoring/recipe.js';
import { type FitRunner, scoredBy } from './fits.js';
import { type LearningTask, makeSplits } from './validation.js';

/** Sorted by how often they are best, because a later learner must be clearly better to win. */
const LEARNERS: readonly object[] = [
  { type: 'svm', cost: 0.2, balance: 0.5 },
  { type: 'svm', cost: 0.05, balance: 0.5 },
  { type: 'svm', cost: 1 },
  { type: 'svm', cost: 0.2, ratioPower: 0.5 },
  { type: 'logistic', cost: 10 },
  { type: 'multinomial-nb' },
];
/** A later recipe wins only if its loss is below this share of the best so far, so that noise does not decide. */
const WINNING_LOSS_RATIO = 0.99;
/** The sample is limited to `cells` papers × labels, so that the search costs about the same for any corpus. */
const SAMPLE = { fewest: 1000, most: 10_000, cells: 200_000 };
/** With fewer papers, validation is too noisy to improve on the first learner. */
const FEWEST_PAPERS = 60;

/** The Brier score after calibration. On few papers it is less noisy than F1. */
function brierScore(scored: readonly Scored[], multiLabel: boolean): number {
  const curve = fitCalibration(scored);
  return scored.reduce(
    (sum, { scores, labels }) =>
      toProbabilities(calibrate(scores, curve), multiLabel).reduce(
        (total, p, label) => total + (p - Number(labels.includes(label))) ** 2,
        sum,
      ),
    0,
  );
}

/** The corpus is tokenised only once, so the search varies only options that do not affect tokenising. */
export function chooseRecipe(
  task: LearningTask,
  papers: readonly number[],
  runFits: FitRunner,
  progress: Progress,
): Pick<Recipe, 'features' | 'learner'> {
  const variants = [
    { ngrams: 'both', minPapers: papers.length > 1000 ? 2 : 1 },
    { ngrams: 'unigrams', minPapers: 1 },
  ];
  const candidates = variants.map((variant) =>
    LEARNERS.map((learner) =>
      parseRecipe({ features: { ...task.features, ...variant }, learner, seed: task.seed }),
    ).filter(({ learner }) => !task.weights || takesWeights(learner)),
  );

  const size = Math.min(SAMPLE.most, Math.max(SAMPLE.fewest, SAMPLE.cells / task.labelCount));
  const sample = shuffle([...papers], seededRandom(task.seed)).slice(0, size);
  const splits = makeSplits(task, sample, 3, sample.length < SAMPLE.fewest ? 3 : 1);
  if (papers.length < FEWEST_PAPERS || splits.length === 0) return candidates[0][0];
  // Bigrams improve with more data, so a sample that is much smaller than the corpus cannot rule them out.
  const tried = sample.length < papers.length / 4 ? candidates.slice(0, 1) : candidates;
  const fits = tried.flatMap((recipes) =>
    splits.map((split) => ({
      ...split,
      features: recipes[0].features,
      learners: recipes.map(({ learner }) => learner),
    })),
  );
  const results = runFits(task, fits, progress);
  let best = { recipe: candidates[0][0], loss: Number.POSITIVE_INFINITY };
  for (const [i, recipes] of tried.entries()) {
    for (const [j, recipe] of recipes.entries()) {
      const recipeLoss = brierScore(
        scoredBy(results.slice(i * splits.length, (i + 1) * splits.length), j),
        task.multiLabel,
      );
      if (recipeLoss < WINNING_LOSS_RATIO * best.loss) best = { recipe, loss: recipeLoss };
    }
  }
  return best.recipe;
}
