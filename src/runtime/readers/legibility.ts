// Whether a PDF's text layer is worth reading.
import { openingPageCount } from '../../core/segment/front/front.js';
import { type Layout, letterCount } from '../../core/segment/layout/line.js';

/** Shorter text says too little of its letters' frequencies. */
const FEWEST_JUDGED_CHARACTERS = 150;
/** The nine of "aeinorstl" make up more than half the letters of every language in Latin script, and a third of random ones. */
const ALL_BUT_RARE_LETTERS = /[^bcdfghjkmpquvwxyz]+/gi;
const LEAST_COMMON_SHARE = 0.45;
const LEAST_WORD_SHARE = 0.35;

/** A font with no true map to Unicode gives symbols, accented letters or the wrong plain ones. */
export function isGibberish(text: string): boolean {
  const characters = text.replace(/(?<!\S)[-–(+$€]?\d[\d.,:/–-]*[%)]{0,2}(?!\S)|[._…·•-]{2,}|\s/g, '');
  if (characters.length < FEWEST_JUDGED_CHARACTERS) return false;
  const count = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
  const latin = count(/\p{sc=Latin}+/gu);
  if (
    latin > characters.length / 2 &&
    text.normalize('NFD').replace(ALL_BUT_RARE_LETTERS, '').length > (1 - LEAST_COMMON_SHARE) * latin
  )
    return true;
  return (
    count(/[\p{L}\p{M}]{3,}|\p{Lo}+/gu) < LEAST_WORD_SHARE * characters.length ||
    count(/[À-ÿ]+/g) > characters.length / 2
  );
}

/** What the opening pages hold. A scan may carry a stamp, the same on every page, and that is no text. */
export function textLayerOf(layout: Layout): 'text' | 'none' | 'gibberish' {
  const pages = Array.from({ length: openingPageCount(layout) }, (_, i) =>
    layout
      .page(i + 1)
      .lines.map(({ text }) => text)
      .join(' '),
  );
  const isStamp =
    pages.length > 1 && pages[0].length < 300 && new Set(pages.map((text) => text.replace(/\P{L}+/gu, ''))).size === 1;
  const text = pages.join(' ').slice(0, 20_000);
  if (isGibberish(text)) return 'gibberish';
  return isStamp || letterCount(text) < 2 ? 'none' : 'text';
}
