// Names, titles and journals in Chinese, Korean and Russian, of which the marked collections have almost none. The
// letters are random, so the parser learns the lengths of the words and the marks around them.
import type { Random } from '#src/core/metrics/random.js';

/** The code point of each script's first letter, and its number of letters. */
const LETTERS = { chinese: [0x4e00, 20_000], korean: [0xac00, 11_000], russian: [0x430, 32] };

export function wordsInScript(script: keyof typeof LETTERS, random: Random): Record<string, string> {
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const pick = (...items: string[]): string => items[between(0, items.length - 1)];
  const several = (least: number, most: number, make: () => string): string[] =>
    Array.from({ length: between(least, most) }, make);
  const [firstLetter, letters] = LETTERS[script];
  const word = (least: number, most: number): string =>
    several(least, most, () => String.fromCharCode(firstLetter + between(0, letters - 1))).join('');
  const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
  const phrase = (least: number, most: number, longest: number): string =>
    capitalised(several(least, most, () => word(2, longest)).join(' '));

  if (script === 'russian') {
    const gap = pick('', ' ');
    const name = (): string => `${phrase(1, 1, 10)} ${several(1, 2, () => `${word(1, 1).toUpperCase()}.`).join(gap)}`;
    return {
      author: several(1, 4, name).join(', '),
      title: phrase(3, 10, 12),
      venue: phrase(1, 4, 12),
      place: pick('М.', 'СПб.', phrase(1, 1, 10)),
      publisher: phrase(1, 2, 10),
    };
  }
  const isChinese = script === 'chinese';
  const names = several(1, 4, () => word(isChinese ? 2 : 3, 3));
  const comma = isChinese ? pick(', ', ',', '，', '、') : pick(', ', ', ', '·');
  return {
    author: names.join(comma) + (names.length === 3 ? pick('', isChinese ? `${comma}等` : ' 외') : ''),
    title: isChinese
      ? word(4, 14) + pick('', word(1, 9), `${pick('DNA', '3D', ':', '——', '、')}${word(3, 9)}`)
      : phrase(3, 9, 5),
    venue: isChinese ? word(4, 9) + pick('', '', '', `(${word(3, 5)})`) : phrase(1, 2, 9),
    place: word(2, 2),
    publisher: word(3, 8),
  };
}
