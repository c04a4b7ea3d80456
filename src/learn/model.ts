import { type Static, Type } from '@sinclair/typebox';
import { Metrics } from '../metrics/figures.js';
import { RareFigures } from '../metrics/reliability.js';
import { nullable } from '../paper/schema.js';
import { Recipe } from './recipe.js';
import type { Stage } from './stage.js';

export const Label = Type.Object({ label: Type.String(), name: Type.String() });
export type Label = Static<typeof Label>;

/** What a version says of itself. */
export const Card = Type.Object({
  recipe: Recipe,
  labels: Type.Array(Label),
  multiLabel: Type.Boolean(),
  thresholds: nullable(
    Type.Array(Type.Number()),
    'The probability at which each label is given. Null for one label a paper, and for back-off.',
  ),
  languages: Type.Array(Type.String(), { description: 'Those of its corpus. Empty where none could be told.' }),
  papers: Type.Integer({ description: 'How many papers it was trained on.' }),
  evaluation: Type.Object({
    method: Type.String(),
    metrics: Metrics,
    whenRare: Type.Optional(
      Type.Array(RareFigures.items, {
        description: 'Of two labels: the figures of the first, were only a tenth of the papers to have it.',
      }),
    ),
  }),
  credit: nullable(Type.String(), 'Whose data it learned from, and in what mix.'),
  limits: nullable(Type.String(), 'Where it is known to fail.'),
});
export type Card = Static<typeof Card>;

/** One version of a model: plain data, which can be stored or sent to another process as it is. */
export interface Model {
  card: Card;
  featureVersion: number;
  stages: Stage[];
}
