const ASCII = /^[ -~\n]*$/;
const ASCII_WORD = /[a-z0-9]{1,40}/g;
/** In scripts without spaces each character is one word, so that character bigrams can stand in for real words. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}]){1,40}/gu;
/** If this finds nothing, the text is ASCII plus dashes and quotation marks, and the faster `ASCII_WORD` suffices. */
const MAY_HAVE_OTHER_LETTERS = /[^ -@[-~\n\u2010-\u2027]/;
const ACCENTS = /[\u0300-\u036f]/g;

/** Lower case without accents, so that "Schrödinger" and "Schrodinger" are one word. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.normalize('NFKD').replace(ACCENTS, '').toLowerCase().normalize('NFC');
}

/**
 * Splits normalised text into folded runs of letters and digits (Zhou 2016, section 5.3.1, extended to all scripts).
 */
export function splitWords(text: string): string[] {
  const folded = fold(text);
  return folded.match(MAY_HAVE_OTHER_LETTERS.test(folded) ? WORD : ASCII_WORD) ?? [];
}

const WORD_OR_LANGUAGE_NAME = new RegExp(`(?:${WORD.source})(?:\\+\\+|#)?`, 'gu');
const LATIN_WORD = /[a-z0-9\u00df-\u00f6\u00f8-\u024f]{1,40}(?:\+\+|#)?/g;
const NOT_LATIN = /[^\0-\u00a9\u00ab\u00ae\u00b0\u00b7\u00bb\u00bf-\u024f\u2010-\u2027]/;

/**
 * Splits text into lower-case words and keeps their accents, which the stemmers of other languages need. "C++" and "C#"
 * stay distinct from "C".
 */
export function splitAccentedWords(text: string): string[] {
  const lower = text.toLowerCase();
  return lower.match(NOT_LATIN.test(lower) ? WORD_OR_LANGUAGE_NAME : LATIN_WORD) ?? [];
}
