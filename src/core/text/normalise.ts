const PRINTABLE_ASCII = /^[ -~\n]*$/;
const NOT_PRINTABLE_ASCII = /[^ -~]/;
/** Soft hyphens, zero-width marks and control characters other than white space. */
const INVISIBLE = /(?![\s\u0085\u200c\u200d])[\p{Cc}\p{Cf}]|\ufeff/gu;
/** Normalising a long run of combining marks takes quadratic time. Unicode's stream-safe format allows 30. */
const SURPLUS_MARKS = /(?<=\p{M}{30})\p{M}/gu;

/** Purely typographic variants of other characters: ligatures, and spaces of other widths. */
const TYPOGRAPHIC = /[\ufb00-\ufb06\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;

/** Anything but the commonest letters, punctuation and symbols. If this finds nothing, no replacement is needed. */
const MAY_NEED_CLEANING = /[^ -~\n\u00a1-\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2190-\u22ff]/;

/** Converts text to NFC, removes invisible characters and expands ligatures. White space is not collapsed. */
export function printedCharacters(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return text;
  if (!MAY_NEED_CLEANING.test(text)) return text.normalize('NFC');
  const visible = text
    .replace(INVISIBLE, '')
    .replaceAll('\u0085', '\n')
    .replace(TYPOGRAPHIC, (character) => character.normalize('NFKC'));
  return (/\p{M}{31}/u.test(visible) ? visible.replace(SURPLUS_MARKS, '') : visible).normalize('NFC');
}

function collapseWhitespace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** Cleans text for output: `printedCharacters`, on one line. Unlike `normalise`, it keeps "10⁶" as it is. */
export function asPrinted(text: string): string {
  return !NOT_PRINTABLE_ASCII.test(text) && !text.includes('  ')
    ? text.trim()
    : collapseWhitespace(printedCharacters(text));
}

/** Converts text to NFKC on one line, so that texts that differ only in Unicode form or white space are equal. */
export function normalise(text: string): string {
  return !NOT_PRINTABLE_ASCII.test(text) && !text.includes('  ')
    ? text.trim()
    : collapseWhitespace(printedCharacters(text).normalize('NFKC'));
}

/** The first `count` words of normalised text. Scripts without spaces are cut by length. */
export function firstWords(text: string, count: number): string {
  const longestWord = 20;
  return text
    .slice(0, count * longestWord)
    .split(/\s+/, count)
    .join(' ');
}
