const PRINTABLE_ASCII = /^[ -~\n]*$/;
const UNUSUAL = /[^ -~]/;
/** Soft hyphens, zero-width marks and control characters other than white space. */
const INVISIBLE = /(?![\s\u0085\u200c\u200d])[\p{Cc}\p{Cf}]|\ufeff/gu;
/** Normalising a pile of combining marks takes quadratic time, and Unicode's stream-safe format allows 30. */
const SURPLUS_MARKS = /(?<=\p{M}{30})\p{M}/gu;

/** Characters that are only a way of setting others: ligatures, and spaces of other widths. */
const TYPOGRAPHIC = /[\ufb00-\ufb06\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;

/** All but the commonest letters, punctuation and symbols. One look for these saves a pass for each kind above. */
const MAY_NEED_MENDING = /[^ -~\n\u00a1-\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2190-\u22ff]/;

/** Text as it is printed, in NFC, without what cannot be seen. White space is left as it is. */
export function printedCharacters(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return text;
  if (!MAY_NEED_MENDING.test(text)) return text.normalize('NFC');
  const visible = text
    .replace(INVISIBLE, '')
    .replaceAll('\u0085', '\n')
    .replace(TYPOGRAPHIC, (character) => character.normalize('NFKC'));
  return (/\p{M}{31}/u.test(visible) ? visible.replace(SURPLUS_MARKS, '') : visible).normalize('NFC');
}

function onOneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** Text as it is answered: as printed, on one line. "10⁶" stays so. */
export function asPrinted(text: string): string {
  return !UNUSUAL.test(text) && !text.includes('  ') ? text.trim() : onOneLine(printedCharacters(text));
}

/** One spelling, in NFKC and on one line, for matching text that differs only in Unicode form or white space. */
export function normalise(text: string): string {
  return !UNUSUAL.test(text) && !text.includes('  ')
    ? text.trim()
    : onOneLine(printedCharacters(text).normalize('NFKC'));
}

/** The first `count` words of normalised text. Scripts without spaces are cut by length. */
export function firstWords(text: string, count: number): string {
  const longestWord = 20;
  return text
    .slice(0, count * longestWord)
    .split(/\s+/, count)
    .join(' ');
}
