import { type Static, Type } from '@sinclair/typebox';

const CODE = '(script/)?[A-Za-z][A-Za-z0-9_-]{0,39}';

/** The OCR options. Each is a query parameter, a command-line flag and an option of the library. */
export const OcrOptions = Type.Object({
  ocr: Type.Optional(Type.Boolean({ default: false, description: 'read scans with Tesseract' })),
  ocrLanguage: Type.Optional(
    Type.String({
      // A plus sign that is not escaped in a URL arrives as a space.
      pattern: `^${CODE}([+ ]${CODE}){0,7}$`,
      title: "up to eight of Tesseract's language codes with + between, as in deu or chi_sim+eng",
      description: "read scans in this language: Tesseract's code, as in deu or chi_sim+eng",
    }),
  ),
});
export type OcrOptions = Static<typeof OcrOptions>;

/** Whether OCR is requested. Setting `ocrLanguage` implies `ocr`. */
export function asksForOcr({ ocr, ocrLanguage }: OcrOptions): boolean {
  return ocr === true || ocrLanguage !== undefined;
}

/** Copies only the OCR options out of a larger object of options. */
export function pickOcrOptions({ ocr, ocrLanguage }: OcrOptions): OcrOptions {
  return { ocr, ocrLanguage };
}
