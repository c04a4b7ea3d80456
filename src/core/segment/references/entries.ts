// The reference list, one string for each entry.
import { type Block, isBelow } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { commonest, type Line, sameSize } from '../layout/line.js';
import { endsSentence, isCaption } from '../wording.js';

const NUMBER = /^(?:\[(\d{1,4})\]|\((\d{1,4})\)|(\d{1,4})(?:\.(?!\d)|\)|(?=\s?\p{Lu}|\t)))\s*/u;
/** "[Knu84]" */
const KEY = /^\[[^\][]{1,30}\]\s*/;
const FEWEST_UNHEADED = 3;

function numberOf({ text }: Line): number {
  const match = NUMBER.exec(text);
  return match ? Number(match[1] ?? match[2] ?? match[3]) : Number.NaN;
}

/** The lines that carry the numbers 1, 2, 3 and on. A year or a page number at the start of a line does not fit in. */
function numberedStarts(lines: readonly Line[]): Set<Line> {
  const starts = new Set<Line>();
  let last = 0;
  let shape: string | undefined;
  for (const line of lines) {
    const step = numberOf(line) - last;
    const own = line.text
      .slice(0, 6)
      .replace(/\d+/, '')
      .charAt(0)
      .replace(/[\p{L}\s]/u, ' ');
    if ((step !== 1 && !(step === 2 && last > 0)) || own !== (shape ?? own)) continue;
    starts.add(line);
    last += step;
    shape = own;
  }
  return starts;
}

/** Some journals print no heading over the list. It is then the last run of entries from "[1]". Returns a block's index. */
export function findUnheadedList(blocks: readonly Block[]): number {
  const at = blocks.findLastIndex(
    ({ lines }) =>
      numberOf(lines[0]) === 1 &&
      (lines[0].text[0] === '[' || lines[0].runs[0].raised || /\p{Lu}\./u.test(lines[0].text.slice(2, 40))),
  );
  if (at < 0) return -1;
  const lines = blocks.slice(at).flatMap((block) => block.lines);
  const entries = numberedStarts(lines).size;
  const years = lines.filter(({ text }) => /\b(?:19|20)\d\d\b/.test(text)).length;
  return entries >= FEWEST_UNHEADED && years >= 0.6 * entries ? at : -1;
}

/** Lines at the margin of a column in which others are indented, or null where the list has no hanging indent. */
function hangingStarts(lines: readonly Line[]): Set<Line> | null {
  const columns: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i > 0 && isBelow(line, lines[i - 1])) columns[columns.length - 1].push(line);
    else columns.push([line]);
  }
  const starts = new Set<Line>();
  let indented = 0;
  for (const column of columns) {
    const margin = column.reduce((edge, { left }) => Math.min(edge, left), Number.POSITIVE_INFINITY);
    const outer = column.filter(({ left, size }) => left < margin + 0.4 * size);
    indented += column.length - outer.length;
    // A column of a line or two may be all the tail of an entry.
    if (outer.length < column.length || opensEntry(column[0].text)) for (const line of outer) starts.add(line);
  }
  return indented >= 0.2 * lines.length && starts.has(lines[0]) ? starts : null;
}

/** "Surname, A.", "Surname AB", "A. Surname" or "Given Surname," */
function opensEntry(text: string): boolean {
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

/** Takes the blocks from the list's start to the next heading. Entries come without their numbers. */
export function splitReferences(blocks: readonly Block[], { join }: Flow): string[] {
  const all = blocks.filter(({ text }) => !isCaption(text)).flatMap((block) => block.lines);
  const size =
    commonest(
      all.slice(0, 4),
      (line) => line.size,
      ({ text }) => text.length,
    ) ?? 0;
  const lines = all.filter(
    (line) => sameSize(line.size, size) || line.runs.some((run) => run.size === size && run.text.length > 3),
  );
  if (lines.length === 0) return [];
  const numbered = numberedStarts(lines);
  const keyed = new Set(lines.filter(({ text }) => KEY.test(text)));
  const marker = lines.slice(0, 3).some((line) => numbered.has(line)) ? NUMBER : keyed.has(lines[0]) ? KEY : null;
  const starts = marker === NUMBER ? numbered : marker === KEY ? keyed : (hangingStarts(lines) ?? plainStarts(lines));

  const entries: string[][] = [];
  let open = false;
  for (const [i, line] of lines.entries()) {
    const above = lines[i - 1];
    // Biographies and notices follow the last entry after a gap.
    const apart = above && isBelow(line, above) && line.baseline - above.baseline > 2.6 * size;
    if (starts.has(line)) entries.push([line.text.replace(marker ?? /^[-*•] /, '')]);
    else if (open && !apart) entries[entries.length - 1].push(line.text);
    open = starts.has(line) || (open && !apart);
  }
  // An address that a line break cut in two has no space in it.
  return entries
    .map((entry) => join(entry).replace(/(https?:\S{0,200}[./:_]|https?:) (?=[a-z\d/]\S*[./\d])/g, '$1'))
    .filter((entry) => entry.length > 10);
}
