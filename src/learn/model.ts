import { type Static, Type } from '@sinclair/typebox';
import type { Vocabulary } from '../features/vocabulary.js';
import { Metrics } from '../metrics/figures.js';
import { nullable } from '../paper/schema.js';
import type { Calibration } from './calibration.js';
import { Recipe } from './recipe.js';

export const Label = Type.Object({ label: Type.String(), name: Type.String() });
export type Label = Static<typeof Label>;

/** What a version says of itself. */
export const Card = Type.Object({
  recipe: Recipe,
  labels: Type.Array(Label),
  multiLabel: Type.Boolean(),
  threshold: nullable(Type.Number(), 'The probability at which a label is given. Null for one label a paper.'),
  languages: Type.Array(Type.String(), { description: 'Those of its corpus. Empty where none could be told.' }),
  papers: Type.Integer({ description: 'How many papers it was trained on.' }),
  evaluation: Type.Object({ method: Type.String(), metrics: Metrics }),
  credit: nullable(Type.String(), 'Whose data it learned from, and in what mix.'),
});
export type Card = Static<typeof Card>;

/** One version of a model: plain data, which can be stored or sent to another process as it is. */
export interface Model {
  card: Card;
  featureVersion: number;
  vocabulary: Vocabulary;
  /** Known to the recipe's learner alone. */
  learned: unknown;
  calibration: Calibration;
}
