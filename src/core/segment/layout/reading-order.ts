// Puts the lines of a page in reading order: column by column, around whatever spans the columns.
import { sideCaptions, withCaptionHalvesTogether } from './caption-order.js';
import { difference, type Line, mainFontSize, mainStyle } from './line.js';

/** Text this long is part of a column. Shorter pieces are numbers, table cells and bits of formulas. */
const PROSE_CHARACTERS = 18;
const FEWEST_COLUMN_LINES = 2;
/** In ems. Narrow justified columns, and OCR's boxes for words, leave spaces this wide in a sentence. */
const LOOSEST_SPACE = 1.9;
/** Bounds on the search, which a page of scattered words would otherwise make cubic. */
const MOST_GUTTERS = 12;
const DEEPEST_SPLIT = 5;

interface Band {
  lines: Line[];
  /** How many lines of prose support reading the band as two columns. Zero if the band is not in columns. */
  evidence: number;
}

function isProse({ text }: Line): boolean {
  return text.length >= PROSE_CHARACTERS;
}

function isLeftOf(gutter: number, { left, right }: Line): boolean {
  return (left + right) / 2 < gutter;
}

function onSameRow(a: Line, b: Line): boolean {
  return Math.abs(a.baseline - b.baseline) < 0.5 * Math.min(Math.max(a.size, b.size), 1.5 * Math.min(a.size, b.size));
}

/** Groups lines that stand side by side into rows. The lines must be sorted by baseline. */
function groupIntoRows(lines: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    if (row?.slice(-8).some((other) => onSameRow(other, line) && other.size >= 0.9 * row[0].size)) row.push(line);
    else rows.push([line]);
  }
  return rows;
}

function joinRow(row: readonly Line[]): Line {
  if (row.length === 1) return row[0];
  const pieces = row.toSorted((a, b) => a.left - b.left);
  const isSentence = pieces.some(({ text }) => /\p{Ll}{2} \p{Ll}{2,} \p{Ll}{2}/u.test(text));
  const runs = pieces.flatMap((piece, i) => {
    const gap = i + 1 < pieces.length ? (pieces[i + 1].left - piece.right) / piece.size : 0;
    const space = gap > (isSentence ? LOOSEST_SPACE : 1) ? '\t' : gap > 0.15 ? ' ' : '';
    return piece.runs.with(-1, { ...piece.runs[piece.runs.length - 1], text: `${piece.runs.at(-1)?.text}${space}` });
  });
  const longest = row.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const text = runs
    .map((run) => run.text)
    .join('')
    .trim();
  const right = row.reduce((edge, piece) => Math.max(edge, piece.right), 0);
  return { ...longest, ...mainStyle(runs), text, runs, left: pieces[0].left, right };
}

/** Joins a row into one line. Small print that happens to stand beside large type becomes a second line. */
function rowToLines(row: readonly Line[]): Line[] {
  const largest = row.reduce((a, b) => (b.size > a.size && b.text.length > 8 ? b : a), { ...row[0], size: 0 });
  const isAside = ({ size, left, right, text }: Line): boolean =>
    size < 0.7 * largest.size && text.length > 4 && Math.max(left - largest.right, largest.left - right) > 1.5 * size;
  return row.length > 1 && row.some(isAside)
    ? [joinRow(row.filter((line) => !isAside(line))), joinRow(row.filter(isAside))]
    : [joinRow(row)];
}

/** The x positions to try as gutters: just left of the places where the most lines of prose start. */
function candidateGutters(lines: readonly Line[]): number[] {
  const starts = new Map<number, number>();
  for (const line of lines) {
    const x = 2 * Math.floor(line.left / 2) - 2;
    if (isProse(line)) starts.set(x, (starts.get(x) ?? 0) + 1);
  }
  return [...starts]
    .filter(([x]) => lines.some((line) => line.right <= x && line.text.length > 5))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_GUTTERS)
    .map(([x]) => x);
}

/** Whether the file draws one side whole and then goes back up for the other, as beside a figure or on a last page. */
function isDrawnInColumns(lines: readonly Line[], gutter: number): boolean {
  const drawn = lines.toSorted((a, b) => a.index - b.index);
  const turns = drawn.filter((line, i) => i > 0 && isLeftOf(gutter, line) !== isLeftOf(gutter, drawn[i - 1]));
  if (turns.length !== 1) return false;
  const before = drawn[drawn.indexOf(turns[0]) - 1];
  return turns[0].baseline < before.baseline - before.size;
}

function overallWidth(lines: readonly Line[]): number {
  const [left, right] = lines.reduce(
    ([a, b], line) => [Math.min(a, line.left), Math.max(b, line.right)],
    [Number.POSITIVE_INFINITY, 0],
  );
  return Math.max(0, right - left);
}

/** Whether one side is a column of sentences, and the other is about as wide and has only short pieces. */
function isTextBesideTable(lines: readonly Line[], gutter: number): boolean {
  const sides = [true, false].map((isLeft) => lines.filter((line) => isLeftOf(gutter, line) === isLeft));
  const [narrow, wide] = sides.map(overallWidth).sort((a, b) => a - b);
  return narrow > 0.6 * wide && sides.some((side) => side.filter(({ text }) => text.length > 40).length >= 5);
}

/** The number of lines of prose if the lines form two columns around the gutter, and otherwise 0. */
function columnEvidence(lines: readonly Line[], gutter: number): number {
  const prose = lines.filter(isProse);
  const left = prose.filter((line) => line.right <= gutter);
  const right = prose.filter((line) => line.left >= gutter);
  const drawnApart = left.length + right.length > 0 && isDrawnInColumns(lines, gutter) ? prose.length : 0;
  const weakerEvidence = (): number =>
    Math.max(left.length, right.length) >= 5 && isTextBesideTable(lines, gutter) ? prose.length : drawnApart;
  if (left.length < FEWEST_COLUMN_LINES || right.length < FEWEST_COLUMN_LINES) return weakerEvidence();
  // Columns stand side by side. A short line on the left above a formula on the right does not.
  const top = Math.max(left[0].baseline, right[0].baseline);
  const bottom = Math.min(left[left.length - 1].baseline, right[right.length - 1].baseline);
  const tall = Math.min(left.length, right.length) >= 6;
  return bottom > top || tall ? prose.length : weakerEvidence();
}

/**
 * Whether the file draws sentences straight across the gutter, as OCR and some other programs do. The drawing order is
 * then no guide to the reading order.
 */
function isDrawnRowByRow(lines: readonly Line[], gutter: number): boolean {
  const drawn = lines.filter(({ text }) => / \p{Ll}+ \p{Ll}+ \p{Ll}/u.test(text)).sort((a, b) => a.index - b.index);
  return (
    drawn.filter((line, i) => i > 0 && isLeftOf(gutter, line) !== isLeftOf(gutter, drawn[i - 1])).length >
    Math.max(3, drawn.length / 3)
  );
}

function medianIndex(lines: readonly Line[]): number {
  return lines.map(({ index }) => index).sort((a, b) => a - b)[lines.length >> 1];
}

/**
 * Splits two-column lines where white space across both columns separates two regions, such as the authors from the
 * text, or the text from the references. Such a gap may also be chance. The drawing order decides: at a real break, the
 * right side above is drawn before the left side below.
 */
function splitAtBreaks(lines: readonly Line[], gutter: number, spannedBelow: boolean): Line[][] {
  const rowByRow = isDrawnRowByRow(lines, gutter);
  // A narrow column of notes runs beside the text, whatever gaps the two happen to share.
  const [left, right] = [true, false].map((isLeft) =>
    overallWidth(lines.filter((line) => isLeftOf(gutter, line) === isLeft)),
  );
  const hasSideNotes = left < 0.45 * right;
  const parts: Line[][] = [];
  let start = 0;
  for (let i = 1; i < lines.length; i++) {
    if (lines[i].baseline - lines[i - 1].baseline < 1.45 * lines[i].size) continue;
    const rightAbove = lines.slice(start, i).filter((line) => !isLeftOf(gutter, line));
    const isLabelBelow = spannedBelow && i === lines.length - 1 && isLeftOf(gutter, lines[i]) && !isProse(lines[i]);
    const leftBelow = lines
      .slice(i, i + 60)
      .filter((line) => isLeftOf(gutter, line))
      .slice(0, 12);
    if (rightAbove.length === 0 || leftBelow.length === 0) continue;
    // A last word or two on the left is the heading of the full-width text below, so it is always split off.
    if (!isLabelBelow && (rowByRow || hasSideNotes || medianIndex(rightAbove) > medianIndex(leftBelow))) continue;
    parts.push(lines.slice(start, i));
    start = i;
  }
  return [...parts, lines.slice(start)];
}

/**
 * Splits lines, top to bottom, into bands at the rows that cross a gutter. Adjacent bands without columns are merged.
 */
function splitIntoBands(lines: readonly Line[], gutter: number): Band[] {
  const bands: Band[] = [];
  const add = (bandLines: Line[], evidence: number): void => {
    const last = bands.at(-1);
    if (evidence === 0 && last?.evidence === 0) for (const line of bandLines) last.lines.push(line);
    else if (bandLines.length > 0) bands.push({ lines: bandLines, evidence });
  };
  let uncrossed: Line[] = [];
  const flush = (spannedBelow: boolean): void => {
    const parts = columnEvidence(uncrossed, gutter) > 0 ? splitAtBreaks(uncrossed, gutter, spannedBelow) : [uncrossed];
    for (const part of parts) add(part, columnEvidence(part, gutter));
    uncrossed = [];
  };
  for (const row of groupIntoRows(lines)) {
    if (row.some((line) => crosses(line, gutter))) {
      flush(true);
      add(row, 0);
    } else for (const line of row) uncrossed.push(line);
  }
  flush(false);
  return bands;
}

/** Whether a line spans the gutter. A slightly overlong line, or a number that hangs out of its column, does not. */
function crosses({ left, right, size }: Line, gutter: number): boolean {
  return left < gutter - 2 * Math.min(size, 10) && right > gutter + size;
}

/** Splits lines at the best-supported gutter, and orders each part recursively. */
function orderByColumns(lines: readonly Line[], depth: number): Line[] {
  let best: { gutter: number; bands: Band[]; evidence: number } | undefined;
  for (const gutter of depth < DEEPEST_SPLIT ? candidateGutters(lines) : []) {
    const bands = splitIntoBands(lines, gutter);
    const evidence = bands.reduce((sum, band) => sum + band.evidence, 0);
    if (evidence > (best?.evidence ?? 0) || (evidence === best?.evidence && gutter < best.gutter)) {
      best = { gutter, bands, evidence };
    }
  }
  if (!best) return groupIntoRows(lines).flatMap(rowToLines);
  const { gutter, bands } = best;
  const isLeft = (line: Line): boolean => isLeftOf(gutter, line);
  return bands
    .flatMap((band) =>
      band.evidence ? [band.lines.filter(isLeft), band.lines.filter((line) => !isLeft(line))] : [band.lines],
    )
    .flatMap((part) => orderByColumns(part, depth + 1));
}

/**
 * Joins the number of a reference or a heading, which may hang in the gutter, to the line that is drawn right after it.
 */
function withHangingNumbers(drawn: readonly Line[]): Line[] {
  const lines: Line[] = [];
  for (const line of drawn) {
    const number = lines.at(-1);
    const gap = number && number.text.length < 6 && onSameRow(number, line) ? line.left - number.right : -1;
    if (number && gap > 0 && gap < 2.2 * line.size && line.text.length > 30 && /^\[?\d{1,3}[.\])]?$/.test(number.text))
      lines[lines.length - 1] = joinRow([number, line]);
    else lines.push(line);
  }
  return lines;
}

/**
 * Moves each line in large type to just after the matching line above it. The short last line of a title may otherwise
 * be sorted into one column, or come after a side note.
 */
function withDisplayLinesTogether(lines: Line[], textSize: number): Line[] {
  for (let at = 0; at < lines.length; at++) {
    const above = lines[at];
    if (above.size < 1.15 * textSize) continue;
    const next = lines.findIndex(
      ({ font, size, baseline, left, right }, i) =>
        i > at &&
        size === above.size &&
        font === above.font &&
        baseline > above.baseline &&
        baseline < above.baseline + 1.5 * size &&
        left < above.right &&
        right > above.left,
    );
    if (next > at + 1) lines.splice(at + 1, 0, ...lines.splice(next, 1));
  }
  return lines;
}

/** Sorts a page's lines into reading order. Lines that share a row of one column are joined into one line. */
export function inReadingOrder(lines: readonly Line[]): Line[] {
  const captions = sideCaptions(lines);
  const downwards = withHangingNumbers(difference(lines, captions.flat())).sort((a, b) => a.baseline - b.baseline);
  const ordered = withDisplayLinesTogether(orderByColumns(downwards, 0), mainFontSize({ lines }));
  for (const caption of captions) {
    const [{ baseline, right, size }] = caption;
    const table = ordered.findIndex((line) => line.baseline > baseline - size && line.right > right);
    ordered.splice(table < 0 ? ordered.length : table, 0, ...groupIntoRows(caption).map(joinRow));
  }
  return withCaptionHalvesTogether(ordered);
}
