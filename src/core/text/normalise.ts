const PRINTABLE_ASCII = /^[ -~\n]*$/;
const UNUSUAL = /[^ -~]/;
/** Soft hyphens, zero-width marks and control characters other than white space. */
const INVISIBLE = /(?![\s\u0085\u200c\u200d])[\p{Cc}\p{Cf}]|\ufeff/gu;
/** Normalising a pile of combining marks takes quadratic time, and Unicode's stream-safe format allows 30. */
const SURPLUS_MARKS = /(?<=\p{M}{30})\p{M}/gu;

/** One spelling for text that differs only in Unicode form. White space is left as it is. */
export function normaliseCharacters(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return text;
  const visible = text.replace(INVISIBLE, '').replaceAll('\u0085', '\n');
  return (/\p{M}{31}/u.test(visible) ? visible.replace(SURPLUS_MARKS, '') : visible).normalize('NFKC');
}

/** One spelling, on one line, for text that differs only in Unicode form or white space. */
export function normalise(text: string): string {
  if (!UNUSUAL.test(text) && !text.includes('  ')) return text.trim();
  return normaliseCharacters(text)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** The first `count` words of normalised text. Scripts without spaces are cut by length. */
export function firstWords(text: string, count: number): string {
  const longestWord = 20;
  return text
    .slice(0, count * longestWord)
    .split(/\s+/, count)
    .join(' ');
}
