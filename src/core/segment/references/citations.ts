// Finds the places in a text that cite entries of the reference list: by number, by key, or by author and year.
import type { Citation, Reference } from '../../paper/record.js';
import { comparisonKey } from '../wording.js';

/**
 * How a paper marks citations by number or key. A paper uses one style throughout, so in a paper that cites with
 * brackets, "(3)" is a formula's number.
 */
export type CitationMarkStyle = 'brackets' | 'parentheses' | 'superscripts';

/** Maps a number or key, as the text prints it, to the indexes of the references. */
export type CitationTargets = ReadonlyMap<string, readonly number[]>;

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒';
const PLAIN = '0123456789-,';
const PATTERNS: Record<CitationMarkStyle, RegExp> = {
  brackets: /\[[^[\]]{1,120}\](?:\s?[–-]\s?\[\d{1,3}\])?/g,
  parentheses:
    /(?<=(?:[\p{L}.,)%”]|\d{4}) ?)(?<!\b(?:[Ee]qs?\.|[Ee]quations?|[Ff]ormula) ?)\((?:refs?\. ?)?\d{1,3}(?:\s?[,;–-]\s?\d{1,3}){0,30}\)/gu,
  superscripts: /[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:[⁻˒][⁰¹²³⁴⁵⁶⁷⁸⁹]+)*/g,
};
/** Matches at a false citation: an interval such as "the range [0, 1]", or the number of an item in a sentence. */
const LOOKALIKE =
  /(?<=(?:\bthe (?:interval|range)(?: of)?|[∈=]) ?)\[\d+, ?\d+\]|(?<=(?:[,;:]|\b(?:and|or|to|are|were)) )\(\d\d?\) \p{L}/uy;
/** The letters of the works in one entry, as in "3a" or "3a–c,e". */
const PART_LETTERS = /(?<=(?:^|[,;] ?)\d{1,3})[a-m](?:[,–-][a-m])*(?=[,;]|$)/g;
const LONGEST_RANGE = 60;
/** Bounds the work, since each citation is compared with all the references of its year. No real list has more. */
const MOST_IN_A_YEAR = 300;

/** Writes a list of numbers such as "1,3–5" in superscript characters. Returns an empty string for any other mark. */
export function inSuperscript(mark: string): string {
  const plain = mark
    .replace(/(?<=\d)\s+(?=\d)/g, ',')
    .replace(/\s|^\(|\),?$/g, '')
    .replace(/[–−]/g, '-')
    .replace(/^,|,$/g, '');
  return /^\d+(?:[,-]\d+)*$/.test(plain)
    ? plain.replace(/./g, (character) => SUPERSCRIPTS[PLAIN.indexOf(character)])
    : '';
}

/**
 * The indexes of the references that a mark cites. Empty unless the mark starts with a known number or key. Later text
 * that is not a key is ignored, such as the page in "[3, p. 7]".
 */
function resolveMark(mark: string, targets: CitationTargets): number[] {
  const plain = mark
    .replace(/[^ -~]/g, (character) => PLAIN[SUPERSCRIPTS.indexOf(character)] ?? character)
    .replace(/[[\]()•]|refs?\./g, '');
  const found: number[] = [];
  for (const piece of (targets.has(plain) ? plain : plain.replace(PART_LETTERS, '')).split(/[,;]/)) {
    const [, low, high] = /^\s*(\d+)\s?[–—−-]\s?(\d+)\s*$/.exec(piece)?.map(Number) ?? [];
    const keys =
      high > low && high - low < LONGEST_RANGE
        ? Array.from({ length: high - low + 1 }, (_, i) => `${low + i}`)
        : [piece.replace(/\s/g, '')];
    if (!keys.every((key) => targets.has(key))) return /^\s*[\d.]+\s*$/.test(piece) ? [] : found;
    found.push(...keys.flatMap((key) => targets.get(key) ?? []));
  }
  return found;
}

export function citationsByMark(text: string, marks: CitationMarkStyle, targets: CitationTargets): Citation[] {
  return [...text.matchAll(PATTERNS[marks])].flatMap(({ 0: mark, index }) => {
    const references = [...new Set(resolveMark(mark, targets))];
    LOOKALIKE.lastIndex = index;
    return references.length > 0 && !LOOKALIKE.test(text) ? { start: index, end: index + mark.length, references } : [];
  });
}

const NAME = String.raw`(?:(?:van|von|de[rln]?|d[aio]|l[ae]) ){0,2}\p{Lu}[\p{L}'’-]{1,30}`;
const YEAR = String.raw`(?:1[6-9]|20)\d\d[a-z]?`;
const OTHERS = String.raw`,? et\.? al\.?| (?:and|&) (?:colleagues|others|collaborators|co-?workers)`;
const AUTHOR_YEAR = new RegExp(
  String.raw`(?<![\p{L}-])(${NAME}(?:(?:,? (?:and|&|und|et|e|y) |[,;] | )${NAME}){0,5})(?: \p{Lu}\.)?(${OTHERS})?(?:['’]s| [([]\p{Lu}{2,8}[)\]])?,? ?([([]?)(${YEAR}(?:[,;] ?(?:${YEAR}|[a-z](?=[,;)])))*)(?![\p{L}\d])`,
  'gu',
);

/**
 * Returns a function that finds a text's author–year citations, such as "Doe and Roe (2001)" or "Doe et al., 2001a,
 * 2003".
 */
export function createAuthorYearFinder(references: readonly Reference[]): (text: string) => Citation[] {
  const families = references.map(({ authors, editors }) =>
    (authors.length > 0 ? authors : editors).map(({ family }) => comparisonKey(family)),
  );
  // An organisation may be cited by its acronym, as in "WHO, 2018".
  const acronyms = references.map(({ authors: [first] }) =>
    first?.given === null ? /.{3,}/.exec(comparisonKey(first.family.replace(/\P{Lu}/gu, '')))?.[0] : undefined,
  );
  const byYear = new Map<number | null, number[]>();
  for (const [index, { year }] of references.entries()) {
    const indexes = byYear.get(year) ?? [];
    if (indexes.length < MOST_IN_A_YEAR) byYear.set(year, [...indexes, index]);
  }
  const isNamed = (family: string | undefined, name: string): boolean =>
    family !== undefined &&
    name.length > 1 &&
    (family === name || family.endsWith(name) || (name.length > 4 && family.startsWith(name)));
  const find = (names: readonly string[], dated: string, hasOthers: boolean): number | undefined => {
    const fits = (byYear.get(Number.parseInt(dated, 10)) ?? []).filter(
      (index) => isNamed(families[index][0], names[0]) || acronyms[index] === names[0],
    );
    const fit = (index: number): number =>
      4 * Number(references[index].text.includes(dated)) +
      2 * Number(names.length > 1 && isNamed(families[index][1], names[1])) +
      Number(hasOthers ? families[index].length > 2 : families[index].length === names.length);
    const scores = fits.slice(0, 26).map(fit);
    return fits[scores.indexOf(Math.max(...scores))];
  };
  return (text) =>
    [...text.matchAll(AUTHOR_YEAR)].flatMap(({ 0: whole, 1: list, 2: others, 3: bracket, 4: dates, index }) => {
      const years = dates
        .split(/[,;] ?/)
        .map((year, _, [first]) => (year.length === 1 ? first.slice(0, 4) + year : year));
      const end = index + whole.length + Number(bracket !== '' && /[)\]]/.test(text[index + whole.length] ?? ''));
      // The words before the first author may have capitals too, as in "However, Doe (2001)".
      const names = [...list.matchAll(new RegExp(NAME, 'gu'))];
      for (const [i, name] of names.entries()) {
        const keys = names.slice(i).map(([word]) => comparisonKey(word.replace(/['’]s$/, '')));
        const found = years.flatMap((year) => find(keys, year, others !== undefined) ?? []);
        if (found.length > 0) return { start: index + name.index, end, references: [...new Set(found)] };
      }
      return [];
    });
}
