import { type Static, Type } from '@sinclair/typebox';
import { OcrOptions } from '../paper/ocr-options.js';

/** How to read corpus files. Each is a query parameter of an import and a flag of the commands. */
export const ReadOptions = Type.Object({
  labelField: Type.Optional(Type.String({ minLength: 1, description: 'the field or column that holds the labels' })),
  labelSeparator: Type.Optional(
    Type.String({ minLength: 1, description: 'the separator between labels in a cell (default: ; and ||)' }),
  ),
  map: Type.Optional(
    Type.String({
      description: 'which columns to use, if their names are not recognised, as in title=COL,abstract=COL,id=COL',
    }),
  ),
  label: Type.Optional(
    Type.String({ minLength: 1, description: "the label of every paper, in place of a column or its folder's name" }),
  ),
  unlabelled: Type.Optional(Type.Boolean({ description: 'keep papers that have no labels' })),
  ...OcrOptions.properties,
});
export type ReadOptions = Static<typeof ReadOptions>;
