// What the codes of a font stand for where the file does not say, or says it wrongly.

/** Some characters at codes that count up from the first. */
function run(first: number, characters: string): [number, string][] {
  return Array.from(characters, (character, i) => [first + i, character]);
}

/** What control codes and private codes stand for in any font, beginning with those of TeX's two font encodings. */
export const UNMAPPED: ReadonlyMap<number, string> = new Map([
  ...['ff', 'fi', 'fl', 'ffi', 'ffl'].flatMap((ligature, i): [number, string][] => [
    [0x0b + i, ligature],
    [0x1b + i, ligature],
  ]),
  [0x15, '–'],
  [0x16, '—'],
  // The bullet of the font of text symbols, which LaTeX uses for lists.
  [0x88, '•'],
  // Adobe's fonts keep their small capitals, and their other styles of digit, at private codes.
  ...run(0xf761, 'abcdefghijklmnopqrstuvwxyz'),
  ...run(0xf7e0, 'àáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ'),
  ...run(0xf730, '0123456789'),
  ...run(0xf643, '0123456789'),
  ...run(0xf639, '023456789'),
  ...run(0xf6d9, '©®™1'),
  // PDFium's own marks for a hyphen at the end of a line.
  [0x02, '-'],
  [0xfffe, '-'],
]);

function tableOf(codes: string, signs: string): ReadonlyMap<number, string> {
  return new Map(Array.from(signs, (sign, i) => [codes.charCodeAt(i), sign]));
}

/** TeX's large brackets and operators, in their several sizes. They hang from their place, where letters stand on theirs. */
export const HANGING_FONT = /^(?:CMEX|[tp]xexs?\b|LMMathExtension|MTEX)/i;

/** The places of Greek letters in Adobe's Symbol font, which many others copy. */
const SYMBOL_GREEK = tableOf('abgdezhqiklmnxprstufcywGDQLXPSFYW', 'αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ');

/** Word processors give each code of that font as a private one, 0xf000 higher. */
const PRIVATE_SYMBOLS: ReadonlyMap<number, string> = new Map(
  [...SYMBOL_GREEK, ...tableOf('()*+,-./<=>[]{|}~£¥°±¢³´·¹»®×åÎÖ', '()∗+,−./<=>[]{|}∼≤∞°±′≥×•≠≈→⋅∑∈√')].map(
    ([code, sign]) => [0xf000 + code, sign],
  ),
);

/** Fonts of signs have no letters or digits, so those that they seem to give are their codes. */
const SIGNS: readonly [fonts: RegExp, ReadonlyMap<number, string>][] = [
  [HANGING_FONT, tableOf('!"#()hinoPXQYRZS[T\\pqrs', ')[]{}[]{}∑∑∏∏∫∫⋃⋃⋂⋂√√√√')],
  [/^(?:CMB?SY|[tp]xsy\b)/i, tableOf('012368kjhibcdefgp', '′∞∈∋\u0338∀‖|⟨⟩⌊⌋⌈⌉{}√')],
  [/^MTSY/, new Map()],
  [/^CMMIB?\d/i, tableOf('ǫ\x0f', 'ϵϵ')],
  // Some typesetting systems keep the commonest signs at the codes of Icelandic letters.
  [/^AdvP4C4E74/, tableOf('¼þðÞ½0jfgy', '=+()[′|{}†')],
  [/^Adv(?:MacMthSy|MathSymb)|Maths_Symbols/, tableOf('¼þðÞ½', '=+()[')],
  [/^Adv(?:PS?3F4C13|PS?4721B4|GreekM|P3EAA99|P697C)$/, SYMBOL_GREEK],
  [/^AdvPSMP1[03]$/, tableOf('abcdeghjklrsD', 'αβγδεηθκλμστΔ')],
  [
    /^(?:MathematicalPi-One|Universal-GreekwithMathPi|AdvPS?7DA6)/,
    tableOf('1235689,.#$mabgxtpD', '+−×=±°′<>≤≥μαβγχτπΔ'),
  ],
  [/^AdvPSMP1$/, tableOf('Æ', '·')],
  [/^AdvPSMP4$/, tableOf('[\\', '><')],
  [/^AdvPS44A44B$/, tableOf('ed', '–—')],
  [/^AdvPi1$/, tableOf('684m', '×°>μ')],
  [/^AdvTir_symb$/, tableOf('9?CB', '×+≥≤')],
  [/^AdvP4C4E51$/, tableOf(';:=', ',./')],
  [/^AdvP44E6F4$/, tableOf('u', '°')],
  [/^Symbol(?:MT)?\b/, PRIVATE_SYMBOLS],
  [/^TeX-matha/, tableOf('´', '−')],
];

export function signsOf(font: string): ReadonlyMap<number, string> | undefined {
  return SIGNS.find(([fonts]) => fonts.test(font))?.[1];
}
