// Measures how much a line looks like a list of people's names.
import type { WordList } from '../../layout/joiner.js';
import type { Line } from '../../layout/line.js';
import { AFFILIATION, DEGREE, PARTICLE } from '../../wording.js';

const NAME_WORD = /^(?:(?:d|l|al|el|de)['’-])?\p{Lu}[\p{L}\p{M}'’ʼ.‐-]*$/u;
/** Stop words that are never names. Most others can be: An, Do, He, Just, May, Will. */
const LINKING_WORD =
  /^(?:the|of|for|with|without|from|on|by|via|into|is|are|not|its|this|that|we|our|what|why|how|using|towards?)$/i;
/** Punctuation, marks and conjunctions. */
const SEPARATOR = /[^\p{L}\p{M} .'’ʼ‐-]+|(?:^| )(?:and|AND|und|et|[Bb]y|[^ -~])(?: |$)/u;

function isName(part: string, isCommonWord: WordList): boolean {
  if (/^\p{sc=Han}{2,4}$/u.test(part.replaceAll(' ', ''))) return !AFFILIATION.test(part);
  const words = part.split(' ').filter((word) => word && !PARTICLE.test(word));
  return (
    words.length >= 2 &&
    words.length <= 6 &&
    words.every((word) => NAME_WORD.test(word) && !LINKING_WORD.test(word)) &&
    /\p{L}{2}/u.test(part) &&
    !AFFILIATION.test(part) &&
    words.filter((word) => isCommonWord(word.toLowerCase())).length < Math.min(3, words.length)
  );
}

/**
 * Splits a line at its commas and marks. Returns how many parts are shaped like names, their share of all the parts,
 * and whether the first part is a name.
 */
export function namesIn({ runs }: Line, isCommonWord: WordList): { count: number; share: number; isFirst: boolean } {
  const parts = runs
    .map(({ text, raised }) => (raised ? ',' : text))
    .join('')
    .slice(0, 400)
    .split(SEPARATOR)
    .map((part) => part.trim())
    .filter((part) => part.length > 1 && !DEGREE.test(part));
  const names = parts.filter((part) => isName(part, isCommonWord));
  return { count: names.length, share: names.length / Math.max(1, parts.length), isFirst: names.includes(parts[0]) };
}
