import { type Static, Type } from '@sinclair/typebox';
import type { SparseMatrix } from '../../features/sparse.js';
import { LabelScores, Metrics } from '../../metrics/figures.js';
import { RareFigures } from '../../metrics/reliability.js';
import { LabelDetails, MOST_LISTED_LABELS } from '../../paper/label.js';
import { nullable } from '../../paper/schema.js';
import type { Exemplars } from '../indexing/exemplars.js';
import type { SubjectIndex } from '../indexing/subject-index.js';
import type { Weights } from '../learners/weights.js';
import type { CrossLingual } from './cross-lingual.js';
import { Recipe } from './recipe.js';
import type { Scope } from './scope.js';
import type { Stage } from './stage.js';

export const Label = Type.Object({ label: Type.String(), name: Type.String(), ...LabelDetails.properties });
export type Label = Static<typeof Label>;

/** Figures on labelled papers that were held out of training. */
export const Evaluation = Type.Object({
  method: Type.String(),
  metrics: Metrics,
  labels: Type.Array(Type.Object({ label: Type.String(), ...LabelScores.properties })),
  whenRare: Type.Optional(
    Type.Array(RareFigures.items, {
      description: 'For a model with two labels: the figures of the first if only a tenth of the papers had it.',
    }),
  ),
});
export type Evaluation = Static<typeof Evaluation>;

/** A version's model card: its recipe, labels, decision rule and figures. */
export const Card = Type.Object({
  recipe: Recipe,
  labels: Type.Array(Label, {
    description: `At most ${MOST_LISTED_LABELS} labels: those that the most held-out papers have.`,
  }),
  labelCount: Type.Optional(Type.Integer({ description: 'The total number of labels, if not all are listed.' })),
  nameLanguages: Type.Optional(
    Type.Array(Type.String(), {
      description: 'The languages in which the labels have names. Present only if not all labels are listed.',
    }),
  ),
  multiLabel: Type.Boolean(),
  thresholds: nullable(
    Type.Array(Type.Number()),
    'The probability at which each label is given. A single-label model gives the label with the highest ratio of probability to threshold, or the likeliest label if this is null. Null for back-off and for a subject index.',
  ),
  threshold: Type.Optional(Type.Number({ description: 'The probability at which a subject index gives any label.' })),
  leastProbability: Type.Optional(
    Type.Number({
      description: 'The likeliest label is given even below its threshold, if its probability is at least this.',
    }),
  ),
  languages: Type.Array(Type.String(), {
    description: 'The languages of the training corpus. Empty if none was detected.',
  }),
  papers: Type.Integer({ description: 'How many papers it was trained on.' }),
  taughtBy: Type.Optional(
    Type.Object(
      { labelled: Type.Integer(), unlabelled: Type.Integer() },
      { description: 'How many of those papers had labels, and how many had none.' },
    ),
  ),
  wordVectors: Type.Optional(
    Type.Integer({
      description: 'The version of the table of word vectors through which it answers in other languages.',
    }),
  ),
  evaluation: nullable(Evaluation, 'Null if there were too few labelled papers to evaluate the model.'),
  topFeatures: Type.Optional(
    Type.Array(Type.Array(Type.String()), {
      description: "The strongest terms for each of the labels in turn. Those of a user's model need the admin token.",
    }),
  ),
  corrections: Type.Optional(
    Type.Integer({ description: 'For a version that corrects a base: how many papers it was corrected with.' }),
  ),
  credit: nullable(Type.String(), 'Whose data it learned from, and in what mix.'),
  limits: nullable(Type.String(), 'Where it is known to fail.'),
});
export type Card = Static<typeof Card>;

/** The sample of training data that a shipped model keeps, as bags of term counts. */
export interface Guard {
  /** Papers that the model was not trained on. The gate measures on them how much accuracy a correction costs. */
  heldOut: SparseMatrix;
  labelSets: (readonly number[])[];
  /** Training papers, without their labels. A correction is trained to leave the answers for them unchanged. */
  anchors: SparseMatrix;
}

/** What a model learned on top of its base. */
export interface Correction {
  /** The model's card before this correction. */
  base: Card;
  /** The unigrams that the correction appends to the vocabulary. New labels are likewise numbered after the base's. */
  words: string[];
  labelCount: number;
  /** What each term adds to the log-odds. */
  weights: Weights;
  /** The corrected papers' vectors, stored as `Weights` with paper numbers in place of label numbers. */
  exemplars: Weights;
  /** For each exemplar, the log-odds that must still be added after `weights` to give it the right labels. */
  shifts: SparseMatrix;
}

/** The papers that a subject index was corrected with. */
export interface IndexCorrection extends Exemplars {
  /** The model's card before this correction. */
  base: Card;
}

/** One version of a model: plain data, which can be stored or sent to another process as it is. */
export interface Model {
  card: Card;
  featureVersion: number;
  /** Empty for a subject index. */
  stages: Stage[];
  index?: SubjectIndex;
  /** Absent for a model that takes every paper to be in scope. */
  scope?: Scope;
  /** Tests whether a short text names a subject. The model abstains on an address, say, or a few common words. */
  subjectCheck?: Scope;
  /** Absent for a model that abstains on the languages that it did not learn from. */
  crossLingual?: CrossLingual;
  guard?: Guard;
  /** What was learned on top of the stages, oldest first. */
  corrections?: Correction[];
  indexCorrections?: IndexCorrection[];
}
