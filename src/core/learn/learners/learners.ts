import { type Static, type TObject, Type } from '@sinclair/typebox';
import { BernoulliOptions, bernoulliNb } from './bernoulli-nb.js';
import type { Learner } from './learner.js';
import { LogisticOptions, logistic } from './logistic.js';
import { KnnOptions, mlKnn } from './ml-knn.js';
import { MultinomialOptions, multinomialNb } from './multinomial-nb.js';
import { NetworkOptions, network } from './network.js';
import { RidgeOptions, ridge } from './ridge.js';
import { SvmOptions, svm } from './svm.js';

/** Every learner that scores each label from a paper's vector, under the `type` that names it in a recipe. */
export const LEARNERS = {
  'multinomial-nb': { options: MultinomialOptions, learner: multinomialNb },
  'bernoulli-nb': { options: BernoulliOptions, learner: bernoulliNb },
  svm: { options: SvmOptions, learner: svm },
  'ml-knn': { options: KnnOptions, learner: mlKnn },
  logistic: { options: LogisticOptions, learner: logistic },
  network: { options: NetworkOptions, learner: network },
  ridge: { options: RidgeOptions, learner: ridge },
} as const;

/** The learner in `indexing/`. It is not in `LEARNERS`, because it has its own features and scores only candidates. */
export const SUBJECT_INDEX = 'subject-index';
const SubjectIndexOptions = Type.Object({ type: Type.Literal(SUBJECT_INDEX) }, { additionalProperties: false });

export const LearnerOptions = Type.Union([
  ...Object.values(LEARNERS).map(({ options }) => options),
  SubjectIndexOptions,
]);
export type LearnerOptions = Static<typeof LearnerOptions>;

/** The schema of each `type`. */
export const LEARNER_OPTIONS: Record<string, TObject> = Object.fromEntries(
  LearnerOptions.anyOf.map((options) => [options.properties.type.const, options]),
);

export function learnerFor({ type }: LearnerOptions): Learner<LearnerOptions, unknown> {
  return LEARNERS[type as keyof typeof LEARNERS].learner;
}
