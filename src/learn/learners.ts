import { type Static, Type } from '@sinclair/typebox';
import type { Learner } from './learner.js';
import { LogisticOptions, logistic } from './logistic.js';
import { MultinomialOptions, multinomialNb } from './multinomial-nb.js';

/** Every learner, under the `type` that names it in a recipe. */
export const LEARNERS = {
  'multinomial-nb': { options: MultinomialOptions, learner: multinomialNb },
  logistic: { options: LogisticOptions, learner: logistic },
} as const;

export const LearnerOptions = Type.Union(Object.values(LEARNERS).map(({ options }) => options));
export type LearnerOptions = Static<typeof LearnerOptions>;

export function learnerFor(options: LearnerOptions): Learner<LearnerOptions, unknown> {
  return LEARNERS[options.type].learner;
}
