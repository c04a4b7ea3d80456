// Personal names in a line of front matter.
import type { Line } from './layout/line.js';
import { AFFILIATION, EDITORIAL, isCapitals, isStandardHeading } from './wording.js';

const PARTICLE =
  /^(?:ul|ud|ur|binti|op|het|dal|dei|degli|van|von|der|den|de|del|della|di|da|das|do|dos|du|des|la|le|el|al|ben|bin|ibn|ter|ten|zu|y|e|i|af|st\.?)$/;
const NAME_WORD = /^(?:(?:d|l|al|el|de)['’-])?\p{Lu}[\p{L}\p{M}'’ʼ.‐-]*$/u;
/** Most stop words are somebody's name: An, Do, He, Just, May, Will. These are not. */
const LINKING_WORD =
  /^(?:the|of|for|with|without|from|on|by|via|into|is|are|not|its|this|that|we|our|what|why|how|using|towards?)$/i;
const SUFFIX = /^(?:Jr|Sr|II|III|IV)\.?$/i;
const DEGREE =
  /(?<![\p{L}.])(?:(?:(?:Student|Senior|Life|Graduate|Associate)\s){0,2}(?:Member|Fellow)(?:,?\s(?:IEEE|ACM))?|IEEE|Ph\.?\s?D\.?|MD|M\.D\.(?=,|$)|[MB]\.?Sc\.?|MPH|MBBS|MBChB|MBA|MSN?|MHSc?|MPhil|DPhil|ScD|PsyD|EdD|Esq\.?|PharmD|DrPH|DDS|DVM|RN|FRC[A-Z]{1,3}|Dr\.?|Prof\.?|Professor)(?!\p{L})/gu;
const ADDRESS =
  /(?:\{[^{}]{0,200}\}|[^\s,;]{1,80})\s?@\s?[^\s,;]+|https?:\S+|(?:orcid\S*\s?)?\d{4}-\d{4}-\d{4}-\d{3}[\dX]/gi;
/** "iD" is ORCID's logo. */
const MARKS = /['’"]{2}|iD(?!\p{L})|\p{Cf}|[\p{N}?*∗⋆★†‡§¶#♯♠♣♢♦♥♡◦•·|{}✉€\p{Co}\p{So}\p{Sm}]+/gu;
const SEPARATOR = /[,;&，；、]|(?<=^|\s)(?:and|AND|und|et)(?=\s|$)|(?<=^|\s)and(?=\p{Lu}\p{Ll})/u;
/** Capitalised words that stand near the authors and name nobody. */
const NOT_A_NAME =
  /(?<!\p{L})(?:title|support|box|board|template|journal|review|letters|commons|proceedings|conference|volume|article|report|paper|draft|preprint|version|abstract|editor|authors?|anonymous|project|thesis|team|collaboration|association|society|press|computer|systems?|mathematics|physics|learning|analysis|networks?|data|theory|models?|new (?:york|zealand|jersey|haven|delhi)|hong kong|san (?:diego|francisco|jose)|los angeles|south (?:africa|korea)|saudi arabia|czech republic)(?!\p{L})/iu;

export function isName(text: string): boolean {
  if (/^\p{sc=Han}{2,4}$/u.test(text.replaceAll(' ', ''))) return !AFFILIATION.test(text);
  const words = text.split(' ');
  const proper = words.filter((word) => !PARTICLE.test(word));
  return (
    proper.length >= 2 &&
    proper.length <= 6 &&
    proper.every((word) => NAME_WORD.test(word)) &&
    proper.some((word) => /\p{L}{2}/u.test(word)) &&
    !proper.some((word) => LINKING_WORD.test(word)) &&
    !AFFILIATION.test(text) &&
    !NOT_A_NAME.test(text) &&
    !isStandardHeading(text)
  );
}

/** A line's cells, side by side, with a comma in place of each mark, degree and address. */
export function cellsOf(line: Line): string[] {
  const marked = line.runs.map(({ text, raised }) => (raised ? text.replace(/[^\t]+/g, ', ') : text)).join('');
  return marked
    .slice(0, 2000)
    .replace(/^(?:by|authors?(?:\(s\))?)[*:\s]+/i, '')
    .split('\t')
    .filter((cell) => !EDITORIAL.test(cell))
    .map((cell) =>
      cell
        .replace(ADDRESS, ',')
        .replace(/\([^()]*\)/g, ' ')
        .replace(DEGREE, ',')
        .replace(MARKS, ', ')
        .trim(),
    );
}

/** The comma-separated parts of a cell, names or not. */
export function partsOf(cell: string): string[] {
  const parts: string[] = [];
  for (const piece of cell.split(SEPARATOR)) {
    const part = piece
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/(?<=\p{Ll}{2})\.$/u, '');
    if (SUFFIX.test(part) && parts.length > 0) parts[parts.length - 1] += ` ${piece.trim()}`;
    // A lone letter is an affiliation mark that was not raised.
    else if (/\p{L}.*\p{L}|^\p{Lu}\.$/u.test(part)) parts.push(part.replace(/(?<=\p{L}{2}) \p{Ll}$/u, ''));
  }
  return parts;
}

/** The names at the start of a cell. An affiliation may follow them, but a cell that opens with one holds none. */
export function namesIn(cell: string): string[] {
  const parts = partsOf(cell);
  const affiliation = parts.findIndex((part) => AFFILIATION.test(part));
  const before = affiliation < 0 ? parts : parts.slice(0, affiliation);
  const names = before.filter(isName);
  return names.length > before.length / 2 ? names : [];
}

/** "ADA LOVELACE" is how the page is set, not how the name is spelt. */
export function inOrdinaryCase(name: string): string {
  return name
    .split(' ')
    .map((word, i) => {
      const areInitials = word.length <= 2 && !isCapitals(name);
      if (areInitials || !/^[\p{Lu}'’-]{2,}$/u.test(word) || /^(?:II|III|IV)$/.test(word)) return word;
      const lower = word.toLowerCase();
      return i > 0 && PARTICLE.test(lower) && !name.endsWith(word)
        ? lower
        : lower.replace(/(?<=^|^mc|['’-])\p{L}/gu, (letter) => letter.toUpperCase());
    })
    .join(' ');
}

/** Few lines of running text have this, and it is far quicker to look for than names are. */
const MAY_BE_NAMES = /\p{Lu}[^ ]* (?:(?:\([^()]*\)|\p{Ll}[^ ]{0,4}) +){0,3}(?:\p{Ll}{1,2}['’-])?\p{Lu}|\p{sc=Han}/u;

/** The title's rules ask about one line many times. */
const judged = new WeakMap<Line, boolean>();

export function isNames(line: Line): boolean {
  if (!MAY_BE_NAMES.test(line.text.slice(0, 400))) return false;
  if (!judged.has(line)) {
    const cells = cellsOf(line);
    const names = cells.flatMap(namesIn).length;
    judged.set(line, names > 0 && names >= 0.6 * cells.flatMap(partsOf).length);
  }
  return judged.get(line) as boolean;
}

/** A line that can only be names. Two capitalised words alone may be the end of a title. */
export function isSurelyNames(line: Line): boolean {
  return /\p{Lu}\.|,|\t|[*∗†]|\p{L}\d/u.test(line.text) && isNames(line);
}

/** Whether a list of names breaks inside a name. */
export function breaksInName(cell: string, next: string): boolean {
  if (!/,| and /.test(cell) || AFFILIATION.test(cell) || /(?:[,;&]|\band)$/.test(cell) || /^(?:,|and )/.test(next))
    return false;
  const [last = '', first = ''] = [partsOf(cell).at(-1), partsOf(next)[0]];
  const continues = !isName(last) || !isName(first) || /\p{Lu}\.$/u.test(last);
  return continues && namesIn(cell).length + Number(!isName(last)) > 1 && isName(`${last} ${first}`.replace('- ', '-'));
}
