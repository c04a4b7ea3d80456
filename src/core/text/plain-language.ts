// Identifies a language in one fast pass, when the script or the commonest words leave no doubt. The detector in
// `language.ts` takes longer than classifying the paper does, and is unreliable on technical Chinese.

/** Words that are common in English and rare in every other language. */
export const ENGLISH_MARKERS: ReadonlySet<string> = new Set(
  'the and that this with which are from these their were been have has our its between using'.split(' '),
);
/** English prose has about twice this share of marker words; a foreign text that quotes some English has far less. */
export const ENGLISH_SHARE = 0.07;
/** One or two words could belong to many languages. */
export const FEWEST_WORDS = 3;

/** Marker words of the languages that a crawl meets most. At most 31 each, so that one bit mask can record them. */
const MARKERS: readonly [language: string, words: string][] = [
  ['en', [...ENGLISH_MARKERS].join(' ')],
  [
    'de',
    'und von für ist wird nicht auch eine einer sich zur zum über durch sind sowie auf mit bei aus im zu dem wie ein oder',
  ],
  ['es', 'los las y el del sus más pero fueron también'],
  ['fr', 'les une dans pour sur nous cette sont aux avec du ces leur'],
  ['it', 'della delle degli che il gli sono questo nella nel di è dei'],
  ['nl', 'het een van zijn wordt niet voor wij deze naar ook op'],
  ['pt', 'não são uma em foi foram ao dos com pela pelo os'],
];
/** A language needs this many distinct markers, because a related language may share one or two. */
const FEWEST_MARKERS = 4;

/**
 * Scripts that identify a language: the first and last code point, and how many Latin letters a character counts as.
 */
const SCRIPTS: readonly [language: string, first: number, last: number, letters: number][] = [
  ['zh', 0x4e00, 0x9fff, 3],
  ['ja', 0x3041, 0x30fa, 2],
  ['ko', 0xac00, 0xd7a3, 2],
  ['th', 0xe01, 0xe4e, 1],
];
/** Japanese uses Chinese characters too, but has at least this many kana for each of them. */
const KANA_SHARE = 0.1;

/** Adds a character to a word's hash. `| 0x20` lower-cases ASCII and Latin-1, which covers all the marker words. */
function addToHash(hash: number, code: number): number {
  return (Math.imul(hash, 31) + (code | 0x20)) & 0x3fffffff;
}

/** Maps a marker's hash to 32 × (its language's index in `MARKERS`) + (its index among that language's markers). */
const markerNumbers = new Map(
  MARKERS.flatMap(([, words], language) =>
    words
      .split(' ')
      .map((word, at) => [[...word].reduce((hash, it) => addToHash(hash, it.charCodeAt(0)), 0), 32 * language + at]),
  ) as [number, number][],
);
const LONGEST_MARKER = 7;

function isLetterOrDigit(code: number): boolean {
  return (
    ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) ||
    (code >= 0x30 && code <= 0x39) ||
    (code >= 0xc0 && code < 0x2000)
  );
}

function bitCount(bits: number): number {
  return bits === 0 ? 0 : 1 + bitCount(bits & (bits - 1));
}

/** The language of the dominant script in `SCRIPTS`, if that script outweighs all the other letters. */
function detectByScript(counts: readonly number[], otherLetters: number): string | undefined {
  const [han, kana] = counts;
  const joined = kana > KANA_SHARE * han ? [0, han + kana, ...counts.slice(2)] : counts;
  const most = Math.max(...joined);
  return most > otherLetters ? SCRIPTS[joined.indexOf(most)][0] : undefined;
}

/** The text's language, or undefined if its script and marker words do not make it obvious. */
export function detectObviousLanguage(text: string): string | undefined {
  const [markerMasks, scripts] = [MARKERS.map(() => 0), SCRIPTS.map(() => 0)];
  let [words, english, letters, hash, length] = [0, 0, 0, 0, 0];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const script = code < 0xe01 ? -1 : SCRIPTS.findIndex(([, first, last]) => code >= first && code <= last);
    if (script >= 0) {
      scripts[script] += SCRIPTS[script][3];
      words += 0.5;
    } else if (isLetterOrDigit(code)) {
      hash = addToHash(hash, code);
      length++;
      continue;
    }
    if (length === 0) continue;
    const marker = length <= LONGEST_MARKER ? markerNumbers.get(hash) : undefined;
    if (marker !== undefined) markerMasks[marker >> 5] |= 1 << (marker & 31);
    if (marker !== undefined && marker < 32) english++;
    words++;
    letters += length;
    hash = 0;
    length = 0;
  }
  if (words < FEWEST_WORDS) return undefined;
  if (english >= words * ENGLISH_SHARE) return 'en';
  const distinct = markerMasks.map(bitCount);
  const [most, second] = distinct.toSorted((a, b) => b - a);
  const isMarked = most >= FEWEST_MARKERS && most > 2 * second && distinct[0] < most;
  return detectByScript(scripts, letters) ?? (isMarked ? MARKERS[distinct.indexOf(most)][0] : undefined);
}
