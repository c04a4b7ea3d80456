// What the codes of a font stand for where the file does not say, or says it wrongly.

/** What TeX's two font encodings keep at control codes, for fonts that come with no map to Unicode. */
export const UNMAPPED: ReadonlyMap<number, string> = new Map([
  ...['ff', 'fi', 'fl', 'ffi', 'ffl'].flatMap((ligature, i): [number, string][] => [
    [0x0b + i, ligature],
    [0x1b + i, ligature],
  ]),
  [0x15, '–'],
  [0x16, '—'],
  // PDFium's own marks for a hyphen at the end of a line.
  [0x02, '-'],
  [0xfffe, '-'],
]);

function tableOf(codes: string, signs: string): ReadonlyMap<number, string> {
  return new Map(Array.from(signs, (sign, i) => [codes.charCodeAt(i), sign]));
}

/** TeX's large brackets and operators, in their several sizes. They hang from their place, where letters stand on theirs. */
export const HANGING_FONT = /^(?:CMEX|[tp]xexs?\b|LMMathExtension|MTEX)/i;

/** Fonts of signs have no letters or digits, so those that they seem to give are their codes. */
const SIGNS: readonly [fonts: RegExp, ReadonlyMap<number, string>][] = [
  [
    HANGING_FONT,
    tableOf(
      '\x00\x02\x01\x03\x08\x09\x10\x11\x12\x13\x14\x15\x1a\x1b!"#()hinoPXQYRZS[T\\pqrs',
      '([)]{}()()[]{})[]{}[]{}∑∑∏∏∫∫⋃⋃⋂⋂√√√√',
    ),
  ],
  [
    /^(?:CMB?SY|[tp]xsy\b)/i,
    tableOf('\x00012368kjhibcdefgp\x01\x02\x03\x14\x15\x18\x19', '−′∞∈∋\u0338∀‖|⟨⟩⌊⌋⌈⌉{}√·×∗≤≥∼≈'),
  ],
  [/^CMMIB?\d/i, tableOf('ǫ', 'ϵ')],
  // Some typesetting systems keep the commonest signs at the codes of Icelandic letters.
  [/^Adv(?:P4C4E74|MacMthSy|MathSymb)|Maths_Symbols/, tableOf('¼þðÞ½', '=+()[')],
  [/^AdvPSMP1$/, tableOf('Æ', '·')],
];

export function signsOf(font: string): ReadonlyMap<number, string> | undefined {
  return SIGNS.find(([fonts]) => fonts.test(font))?.[1];
}
