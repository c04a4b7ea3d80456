/** The number in front of a heading. */
export interface Numbering {
  /** As written, without its full stop. */
  label: string;
  /**
   * The label's value in each numbering scheme that can read it. "2.1" is [2, 1] in `arabic`, and "B.3" is [2, 3] in
   * `letter`. "I" has a value in both `roman` and `letter`.
   */
  arabic?: number[];
  roman?: number[];
  letter?: number[];
}

const NUMBER =
  /^(?:(?:chapter|section|§)\s?)?((?:\d{1,2}|[IVX]{1,6}|[A-Z])(?:[.-](?:\d{1,2}|[A-Z](?=\.?\s))){0,4})(\s?[.):|]\s?|\s[—–-]\s|\s)\s*(?=[\p{L}“"'‘([]|\d[^\s\d.,]|\d{1,3}[\s-]\p{L})/iu;
/** The initial of a genus, as in "E. coli". */
const SPECIES = /^[A-Z]\. \p{Ll}{3}/u;
const APPENDIX = /^appendix\s([A-Z]|\d{1,2}|[IVX]{1,4})(?:\s?[.:—–-]\s?|\s)(?=\S)/i;

const ROMAN_UNITS: readonly string[] = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'];

function romanValue(text: string): number | undefined {
  const units = text.replace(/^X{0,3}/, '');
  return ROMAN_UNITS.includes(units) ? 10 * (text.length - units.length) + ROMAN_UNITS.indexOf(units) : undefined;
}

function letterValue(text: string): number | undefined {
  return /^[A-Z]$/.test(text) ? text.charCodeAt(0) - 64 : undefined;
}

function parseNumbering(label: string): Numbering {
  const [first, ...others] = label.split(/[.-]/);
  const rest = others.map((part) => letterValue(part) ?? Number(part));
  const path = (value: number | undefined): number[] | undefined =>
    value === undefined ? undefined : [value, ...rest];
  return {
    label,
    arabic: path(/^\d/.test(first) ? Number(first) : undefined),
    roman: path(romanValue(first)),
    letter: path(letterValue(first)),
  };
}

export interface NumberedText {
  numbering: Numbering | null;
  words: string;
  /** Whether the text has the form "Appendix B: Proofs". */
  appendix: boolean;
}

/**
 * Splits a heading into its number and its words. The "A" of "A Simple Model" is split off too, since only the other
 * headings can show whether it is a number.
 */
export function splitNumber(text: string): NumberedText {
  const appendix = APPENDIX.exec(text);
  const match = appendix ?? NUMBER.exec(text);
  if (!match || /[a-z]/.test(match[1]) || SPECIES.test(text)) return { numbering: null, words: text, appendix: false };
  return { numbering: parseNumbering(match[1]), words: text.slice(match[0].length), appendix: appendix !== null };
}
