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
      description: 'Of two labels: the figures of the first, were only a tenth of the papers to have it.',
    }),
  ),
});
export type Evaluation = Static<typeof Evaluation>;

/** What a version says of itself. */
export const Card = Type.Object({
  recipe: Recipe,
  labels: Type.Array(Label, { description: `Up to ${MOST_LISTED_LABELS}: those that the most held-out papers have.` }),
  labelCount: Type.Optional(Type.Integer({ description: 'How many labels it has, where not all are listed.' })),
  nameLanguages: Type.Optional(
    Type.Array(Type.String(), {
      description: 'Where not all labels are listed: the languages in which they have names.',
    }),
  ),
  multiLabel: Type.Boolean(),
  thresholds: nullable(
    Type.Array(Type.Number()),
    'The probability at which each label is given. With one label a paper, the label furthest over its threshold is given, or with null the likeliest. Null for back-off and for a subject index.',
  ),
  threshold: Type.Optional(Type.Number({ description: 'The probability at which a subject index gives any label.' })),
  leastProbability: Type.Optional(
    Type.Number({
      description: 'The likeliest label is given, though it reaches no threshold, if its probability is at least this.',
    }),
  ),
  languages: Type.Array(Type.String(), { description: 'Those of its corpus. Empty where none could be told.' }),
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
  evaluation: nullable(Evaluation, 'Null where too few papers were labelled to check it on.'),
  topFeatures: Type.Optional(
    Type.Array(Type.Array(Type.String()), {
      description: "The strongest terms for each of the labels in turn. Those of a user's model need the admin token.",
    }),
  ),
  corrections: Type.Optional(
    Type.Integer({ description: 'Of a version that continues from a base: how many papers it learned from on top.' }),
  ),
  credit: nullable(Type.String(), 'Whose data it learned from, and in what mix.'),
  limits: nullable(Type.String(), 'Where it is known to fail.'),
});
export type Card = Static<typeof Card>;

/** What a shipped model keeps of its data: bags that count the terms of its vocabulary. */
export interface Guard {
  /** Papers that it was not trained on, and their label numbers. The gate measures on them what a correction costs. */
  heldOut: SparseMatrix;
  labelSets: (readonly number[])[];
  /** Other papers, with no labels. A correction is taught to leave the answers on them alone. */
  anchors: SparseMatrix;
}

/** What a model learned on top of its base. */
export interface Correction {
  /** The card that the model has without this. */
  base: Card;
  /** The unigrams that it adds to the vocabulary. Its labels likewise follow those of its base. */
  words: string[];
  labelCount: number;
  /** What each term adds to the log-odds. */
  weights: Weights;
  /** The papers as bags of terms, with a paper's number in place of a label's. */
  exemplars: Weights;
  /** For each of those papers, what the weights left to be added to its log-odds. */
  shifts: SparseMatrix;
}

/** The papers that a subject index was corrected with. */
export interface IndexCorrection extends Exemplars {
  /** The card that the model has without this. */
  base: Card;
}

/** One version of a model: plain data, which can be stored or sent to another process as it is. */
export interface Model {
  card: Card;
  featureVersion: number;
  /** None for a subject index. */
  stages: Stage[];
  index?: SubjectIndex;
  /** Absent for a model that takes every paper to be in scope. */
  scope?: Scope;
  /** Tells a short text that names a subject from an address or a few common words, on which the model abstains. */
  subjectCheck?: Scope;
  /** Absent for a model that abstains on the languages that it did not learn from. */
  crossLingual?: CrossLingual;
  guard?: Guard;
  /** What was learned on top of the stages, oldest first. */
  corrections?: Correction[];
  indexCorrections?: IndexCorrection[];
}
