const ASCII = /^[ -~\n]*$/;
const ASCII_WORD = /[a-z0-9]{1,40}/g;
/** Scripts written without spaces give one word a character, so that their bigrams stand for words. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}]){1,40}/gu;
/** All but ASCII, dashes and quotation marks. Without these the far quicker pattern finds the same words. */
const MAY_HAVE_OTHER_LETTERS = /[^ -@[-~\n\u2010-\u2027]/;
const ACCENTS = /[\u0300-\u036f]/g;

/** Lower case without accents, so that "Schrödinger" and "Schrodinger" are one word. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.normalize('NFKD').replace(ACCENTS, '').toLowerCase().normalize('NFC');
}

/** The folded runs of letters and digits of normalised text (Zhou 2016, section 5.3.1, widened to all scripts). */
export function wordsOf(text: string): string[] {
  const folded = fold(text);
  return folded.match(MAY_HAVE_OTHER_LETTERS.test(folded) ? WORD : ASCII_WORD) ?? [];
}
