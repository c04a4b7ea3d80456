// Maps a font's character codes to Unicode where the PDF's own mapping is missing or wrong.

/** Assigns the characters to consecutive codes, starting at `first`. */
function consecutiveCodes(first: number, characters: string): [number, string][] {
  return Array.from(characters, (character, i) => [first + i, character]);
}

/**
 * The text for control codes and private-use codes in any font. The first entries are from TeX's two font encodings.
 */
export const UNMAPPED: ReadonlyMap<number, string> = new Map([
  ...['ff', 'fi', 'fl', 'ffi', 'ffl'].flatMap((ligature, i): [number, string][] => [
    [0x0b + i, ligature],
    [0x1b + i, ligature],
  ]),
  [0x15, '–'],
  [0x16, '—'],
  // The bullet of the font of text symbols, which LaTeX uses for lists.
  [0x88, '•'],
  // Adobe's fonts put small capitals and alternative digits at private-use codes.
  ...consecutiveCodes(0xf761, 'abcdefghijklmnopqrstuvwxyz'),
  ...consecutiveCodes(0xf7e0, 'àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ'),
  ...consecutiveCodes(0xf730, '0123456789'),
  ...consecutiveCodes(0xf643, '0123456789'),
  ...consecutiveCodes(0xf639, '023456789'),
  ...consecutiveCodes(0xf6d9, '©®™1'),
  // PDFium's own marks for a hyphen at the end of a line.
  [0x02, '-'],
  [0xfffe, '-'],
]);

function codeTable(codes: string, signs: string): ReadonlyMap<number, string> {
  return new Map(Array.from(signs, (sign, i) => [codes.charCodeAt(i), sign]));
}

/** Fonts of TeX's large brackets and operators. Their glyphs hang below their origin, whereas letters stand on it. */
export const HANGING_FONT = /^(?:CMEX|[tp]xexs?\b|LMMathExtension|MTEX)/i;

/** The codes of Greek letters in Adobe's Symbol font, which many other fonts copy. */
const SYMBOL_GREEK = codeTable('abgdezhqiklmnxprstufcywGDQLXPSFYW', 'αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ');

/** Word processors write each code of the Symbol font as a private-use code, 0xf000 higher. */
const PRIVATE_SYMBOLS: ReadonlyMap<number, string> = new Map(
  [...SYMBOL_GREEK, ...codeTable('()*+,-./<=>[]{|}~£¥°±¢³´·¹»®×åÎÖ', '()∗+,−./<=>[]{|}∼≤∞°±′≥×•≠≈→⋅∑∈√')].map(
    ([code, sign]) => [0xf000 + code, sign],
  ),
);

/** Code tables by font name. Symbol fonts have no letters or digits, so any that they seem to contain are raw codes. */
const SIGNS: readonly [fonts: RegExp, ReadonlyMap<number, string>][] = [
  [HANGING_FONT, codeTable('!"#()hinoPXQYRZS[T\\pqrs', ')[]{}[]{}∑∑∏∏∫∫⋃⋃⋂⋂√√√√')],
  [/^(?:CMB?SY|[tp]xsy\b)/i, codeTable('012368kjhibcdefgp', '′∞∈∋\u0338∀‖|⟨⟩⌊⌋⌈⌉{}√')],
  [/^MTSY/, new Map()],
  [/^CMMIB?\d/i, codeTable('ǫ\x0f', 'ϵϵ')],
  // Some typesetting systems keep the commonest signs at the codes of Icelandic letters.
  [/^AdvP4C4E74/, codeTable('¼þðÞ½0jfgy', '=+()[′|{}†')],
  [/^Adv(?:MacMthSy|MathSymb)|Maths_Symbols/, codeTable('¼þðÞ½', '=+()[')],
  [/^Adv(?:PS?3F4C13|PS?4721B4|GreekM|P3EAA99|P697C)$/, SYMBOL_GREEK],
  [/^AdvPSMP1[03]$/, codeTable('abcdeghjklrsD', 'αβγδεηθκλμστΔ')],
  [
    /^(?:MathematicalPi-One|Universal-GreekwithMathPi|AdvPS?7DA6)/,
    codeTable('1235689,.#$mabgxtpD', '+−×=±°′<>≤≥μαβγχτπΔ'),
  ],
  [/^AdvPSMP1$/, codeTable('Æ', '·')],
  [/^AdvPSMP4$/, codeTable('[\\', '><')],
  [/^AdvPS44A44B$/, codeTable('ed', '–—')],
  [/^AdvPi1$/, codeTable('684m', '×°>μ')],
  [/^AdvTir_symb$/, codeTable('9?CB', '×+≥≤')],
  [/^AdvP4C4E51$/, codeTable(';:=', ',./')],
  [/^AdvP44E6F4$/, codeTable('u', '°')],
  [/^Symbol(?:MT)?\b/, PRIVATE_SYMBOLS],
  [/^TeX-matha/, codeTable('´', '−')],
];

/** Finds the code table for a symbol font by the font's name. Undefined for any other font. */
export function findSymbolTable(font: string): ReadonlyMap<number, string> | undefined {
  return SIGNS.find(([fonts]) => fonts.test(font))?.[1];
}
