import { type Static, Type } from '@sinclair/typebox';
import { OcrOptions } from './ocr-options.js';

export const DEFAULT_DPI = 110;

/** Which part of a PDF to render as a picture. `/render` takes the same options, with the box as a string. */
export const PictureOptions = Type.Object({
  page: Type.Optional(Type.Integer({ minimum: 1, default: 1, description: 'The page, counted from 1.' })),
  box: Type.Optional(
    Type.Object({
      x: Type.Number(),
      y: Type.Number(),
      width: Type.Number({ exclusiveMinimum: 0 }),
      height: Type.Number({ exclusiveMinimum: 0 }),
    }),
  ),
  dpi: Type.Optional(
    Type.Number({ minimum: 1, maximum: 2400, default: DEFAULT_DPI, description: 'Pixels to an inch.' }),
  ),
  ...OcrOptions.properties,
});
export type PictureOptions = Static<typeof PictureOptions>;
