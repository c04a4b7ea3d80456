import { type Static, Type } from '@sinclair/typebox';
import { BernoulliOptions, bernoulliNb } from './bernoulli-nb.js';
import type { Learner } from './learner.js';
import { LogisticOptions, logistic } from './logistic.js';
import { KnnOptions, mlKnn } from './ml-knn.js';
import { MultinomialOptions, multinomialNb } from './multinomial-nb.js';
import { NetworkOptions, network } from './network.js';
import { RidgeOptions, ridge } from './ridge.js';
import { SvmOptions, svm } from './svm.js';

/** Every learner, under the `type` that names it in a recipe. */
export const LEARNERS = {
  'multinomial-nb': { options: MultinomialOptions, learner: multinomialNb },
  'bernoulli-nb': { options: BernoulliOptions, learner: bernoulliNb },
  svm: { options: SvmOptions, learner: svm },
  'ml-knn': { options: KnnOptions, learner: mlKnn },
  logistic: { options: LogisticOptions, learner: logistic },
  network: { options: NetworkOptions, learner: network },
  ridge: { options: RidgeOptions, learner: ridge },
} as const;

export const LearnerOptions = Type.Union(Object.values(LEARNERS).map(({ options }) => options));
export type LearnerOptions = Static<typeof LearnerOptions>;

export function learnerFor(options: LearnerOptions): Learner<LearnerOptions, unknown> {
  return LEARNERS[options.type].learner;
}
