// The reference list, one string for each entry.
import { isBelow } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { difference, type Line } from '../layout/line.js';
import { endsSentence } from '../wording.js';

const NUMBER = /^(?:\[(\d{1,4})\]|\((\d{1,4})\)|(\d{1,4})(?:\.(?!\d)|\)|(?=\s?\p{Lu}|\t)))\s*/u;
/** "[Knu84]" */
const KEY = /^\[[^\][]{1,30}\]\s*/;

export function numberOf({ text }: Line): number {
  const match = NUMBER.exec(text);
  return match ? Number(match[1] ?? match[2] ?? match[3]) : Number.NaN;
}

/** The lines that carry the numbers 1, 2, 3 and on. A year or a page number at the start of a line does not fit in. */
export function numberedStarts(lines: readonly Line[]): Set<Line> {
  const starts = new Set<Line>();
  let last = 0;
  let shape: string | undefined;
  const numbered = lines.filter((line) => numberOf(line) > 0);
  for (const [i, line] of numbered.entries()) {
    const step = numberOf(line) - last;
    // After entries whose numbers were lost, the count goes on where three numbers follow each other.
    const resumes =
      (last > 0 || step === 2) &&
      step > 0 &&
      [1, 2].every((ahead) => numbered[i + ahead] && numberOf(numbered[i + ahead]) === last + step + ahead);
    const own = line.text
      .slice(0, 6)
      .replace(/\d+/, '')
      .charAt(0)
      .replace(/[\p{L}\s]/u, ' ');
    if ((step !== 1 && !(step === 2 && last > 0) && !resumes) || own !== (shape ?? own)) continue;
    starts.add(line);
    last += step;
    shape = own;
  }
  return starts;
}

/** The lines that are set like the first, where some are at the margin and others indented. Null where all are alike. */
function indentedStarts(lines: readonly Line[]): Set<Line> | null {
  const columns: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i > 0 && isBelow(line, lines[i - 1])) columns[columns.length - 1].push(line);
    else columns.push([line]);
  }
  const outerOf = (column: readonly Line[]): Line[] => {
    const margin = column.reduce((edge, { left }) => Math.min(edge, left), Number.POSITIVE_INFINITY);
    return column.filter(({ left, size }) => left < margin + 0.4 * size);
  };
  const outer = columns.map(outerOf);
  const inner = columns.map((column, i) => difference(column, outer[i]));
  const nameCount = (sides: Line[][]): number => sides.flat().filter(({ text }) => opensEntry(text)).length;
  // A list hangs, unless it is the indented lines that start with names.
  const hangs = outer[0][0] === lines[0] && nameCount(outer) >= nameCount(inner) / 2;
  if (inner.flat().length < (hangs ? 0.15 : 0.2) * lines.length || (!hangs && nameCount(inner) <= nameCount(outer)))
    return null;
  // A column of a line or two may be all one entry, or the tail of one.
  const startsOf = (column: Line[], i: number): Line[] =>
    inner[i].length > 0
      ? (hangs ? outer : inner)[i]
      : opensEntry(column[0].text)
        ? column.slice(0, hangs ? undefined : 1)
        : [];
  return new Set(columns.flatMap(startsOf));
}

/** "Surname, A.", "Surname AB", "A. Surname" or "Given Surname," */
export function opensEntry(text: string): boolean {
  return /^(?:(?:\p{Ll}{1,3} ){0,2}\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}-]+)?(?:, \p{Lu}| \p{Lu}{1,3}[,. ])|(?:\p{Lu}\.[ -]?){1,3}\p{Lu}\p{L}|\p{Lu}\p{Ll}+ (?:\p{Lu}\.? )?\p{Lu}[\p{L}-]+(?:,| and |\. \(?\d{4})|[—–_-]{2})/u.test(
    text,
  );
}

/** With no number and no indent to go by, an entry starts after white space, or with a name after a finished entry. */
function plainStarts(lines: readonly Line[]): Set<Line> {
  const steps = lines
    .slice(1)
    .map((line, i) => (isBelow(line, lines[i]) ? line.baseline - lines[i].baseline : Number.NaN));
  const tightest = steps.filter(Number.isFinite).reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const spaced = steps.filter((step) => step > 1.2 * tightest).length > lines.length / 6;
  const starts = new Set([lines[0]]);
  let dated = false;
  for (const [i, line] of lines.slice(1).entries()) {
    const above = lines[i].text;
    dated ||= /\b(?:1[6-9]|20)\d\d[a-z]?\b/.test(above);
    const finished =
      (endsSentence(above) && !/\s\p{Lu}\.$/u.test(above.slice(-3))) || /\d$|https?:\S+$/.test(above.slice(-200));
    const byName = dated && finished && opensEntry(line.text);
    if (spaced && !Number.isNaN(steps[i]) ? steps[i] > 1.2 * tightest : byName || /^[-*•] /.test(line.text)) {
      starts.add(line);
      dated = false;
    }
  }
  return starts;
}

export interface ListEntry {
  /** The number or key by which the text cites it, which is not in its text. */
  mark: string | undefined;
  text: string;
}

/** Takes the lines of one list. */
export function splitReferences(lines: readonly Line[], { join }: Flow): ListEntry[] {
  if (lines.length === 0) return [];
  const numbered = numberedStarts(lines);
  const keyed = new Set(lines.filter(({ text }) => KEY.test(text)));
  const isNumbered =
    lines.slice(0, 3).some((line) => numbered.has(line)) || (numbered.size > 4 && numbered.size > lines.length / 6);
  const marker = isNumbered ? NUMBER : keyed.has(lines[0]) ? KEY : null;
  const starts = marker === NUMBER ? numbered : marker === KEY ? keyed : (indentedStarts(lines) ?? plainStarts(lines));

  const entries: { mark: string | undefined; texts: string[] }[] = [];
  for (const line of lines) {
    const mark = starts.has(line) ? marker?.exec(line.text)?.[0] : undefined;
    if (starts.has(line) || entries.length === 0)
      entries.push({
        mark: mark?.replace(/[[\]()\s]|\.\s*$/g, ''),
        texts: [mark ? line.text.slice(mark.length) : line.text.replace(/^[-*•] /, '')],
      });
    else entries[entries.length - 1].texts.push(line.text);
  }
  // An address that a line break cut in two has no space in it.
  return entries
    .map(({ mark, texts }) => ({
      mark,
      text: join(texts).replace(/(https?:\S{0,200}[./:_]|https?:) (?=[a-z\d/]\S*[./\d])/g, '$1'),
    }))
    .filter(({ text }) => text);
}
