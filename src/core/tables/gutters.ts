// Finds the gutters between a table's columns. Any gap between two pieces of a line may be part of a gutter. The x
// position that runs through the most gaps and the fewest pieces goes to a classifier first, which decides those gaps.
// This repeats until no gap is undecided.
import { FeatureTable } from '../learn/learners/feature-table.js';
import { groupedBy, highest, sharePassing, total } from '../metrics/sums.js';
import { centreX } from './area.js';
import { isNumeric, median, type PrintedTable, type TablePiece } from './pieces.js';

export interface Gap {
  before: TablePiece;
  after: TablePiece;
  /** The index of its printed line. */
  line: number;
}

export interface GutterCandidate {
  table: PrintedTable;
  x: number;
  /** The left and right ends of the white space around `x`. */
  from: number;
  to: number;
  /** All the gaps that `x` runs through. `gaps` are those that no earlier candidate has decided. */
  allGaps: Gap[];
  gaps: Gap[];
  /** The indexes of the lines in which `x` runs through a piece. */
  crossed: number[];
  /** The gutters that have been found so far. */
  found: readonly number[];
  /** The median width of the table's gaps. */
  usualGap: number;
}

const MOST_CANDIDATES = 150;
const MOST_PLACES = 2000;
/**
 * In ems. Lines closer than this are also searched for gaps together, because a one-line cell that is centred beside a
 * two-line cell has a separate baseline.
 */
const HALF_LINE = 0.8;
/** Each piece that a gutter would cut costs as much as this many gaps gain. */
const CROSSING_COST = 0.7;

function gapWidth({ before, after }: Gap): number {
  return after.left - before.right;
}

function gapsIn({ lines, em }: PrintedTable): Gap[] {
  const neighbours = (pieces: readonly TablePiece[], line: number): Gap[] =>
    pieces.slice(1).map((after, i) => ({ before: pieces[i], after, line }));
  return lines
    .flatMap((pieces, line) => {
      const next = lines[line + 1];
      if (!next || next[0].baseline - pieces[0].baseline > HALF_LINE * em) return neighbours(pieces, line);
      const upper = new Set(pieces);
      const across = neighbours(
        [...pieces, ...next].sort((a, b) => a.left - b.left),
        line,
      );
      return [
        ...neighbours(pieces, line),
        ...across.filter(({ before, after }) => upper.has(before) !== upper.has(after)),
      ];
    })
    .filter((gap) => gapWidth(gap) > 0.2 * em);
}

/** The share of the x positions that fall in the fullest bin, where a bin is 1.5 points wide. */
function alignment(places: readonly number[]): number {
  return (
    highest(
      groupedBy(places, (x) => Math.round(x / 1.5)),
      ({ length }) => length,
    ) / places.length
  );
}

export const GUTTER_FEATURES = new FeatureTable<GutterCandidate>({
  lines: ({ table }) => table.lines.length,
  gaps: ({ gaps }) => gaps.length,
  gapShare: ({ gaps, table }) => gaps.length / table.lines.length,
  allGapShare: ({ allGaps, table }) => allGaps.length / table.lines.length,
  undecidedShare: ({ gaps, allGaps }) => gaps.length / allGaps.length,
  crossings: ({ crossed }) => crossed.length,
  crossingsPerGap: ({ crossed, gaps }) => crossed.length / gaps.length,
  crossingsAmongGaps: ({ crossed, gaps }) =>
    total(crossed, (line) => line > gaps[0].line && line < gaps[gaps.length - 1].line) / gaps.length,
  lastCrossing: ({ crossed }) => crossed.at(-1) ?? -1,
  firstGap: ({ gaps }) => gaps[0].line,
  firstOfAllGaps: ({ allGaps }) => allGaps[0].line,
  clearWidth: ({ from, to, table }) => (to - from) / table.em,
  medianGap: ({ gaps, table }) => median(gaps.map(gapWidth)) / table.em,
  widestGap: ({ gaps, table }) => highest(gaps, gapWidth) / table.em,
  gapOverUsual: ({ gaps, usualGap }) => median(gaps.map(gapWidth)) / usualGap,
  ruled: ({ table, from, to }) =>
    total(table.uprightRules, (rule) => (rule.right >= from && rule.left <= to ? rule.bottom - rule.top : 0)) /
    (table.bottom - table.top),
  uprightRules: ({ table }) => total(table.uprightRules, ({ left }) => left > table.left),
  joints: ({ table, from, to }) => total(table.joints, (x) => x >= from - 1 && x <= to + 1),
  tableJoints: ({ table }) => total(table.joints, (x) => x > table.left + table.em && x < table.right - table.em),
  leftAligned: ({ gaps }) => alignment(gaps.map(({ after }) => after.left)),
  centred: ({ gaps }) => alignment(gaps.map(({ after }) => centreX(after))),
  rightAligned: ({ gaps }) => alignment(gaps.map(({ after }) => after.right)),
  beforeNumeric: ({ gaps }) => sharePassing(gaps, ({ before }) => isNumeric(before)),
  beforeMarker: ({ gaps }) => sharePassing(gaps, ({ before }) => /^(?:[^\p{L}\d]|\(?\w{1,2}[.)])$/u.test(before.text)),
  beforeUnfinished: ({ gaps }) => sharePassing(gaps, ({ before }) => /[,;:±=<>×]$/.test(before.text)),
  afterNumeric: ({ gaps }) => sharePassing(gaps, ({ after }) => isNumeric(after)),
  afterBracket: ({ gaps }) => sharePassing(gaps, ({ after }) => /^[([]/.test(after.text)),
  afterSign: ({ gaps }) => sharePassing(gaps, ({ after }) => /^[±=×*]/.test(after.text)),
  afterLowerCase: ({ gaps }) => sharePassing(gaps, ({ after }) => /^\p{Ll}{2}/u.test(after.text)),
  afterWords: ({ gaps }) => median(gaps.map(({ after }) => after.text.split(' ').length)),
  found: ({ found }) => found.length,
  toNearestFound: ({ found, x, table }) => Math.min(99, ...found.map((other) => Math.abs(other - x) / table.em)),
  fromLeft: ({ x, table }) => (x - table.left) / table.em,
});

/** The x positions of the gutters, from left to right. */
export function findGutters(table: PrintedTable, isGutter: (candidate: GutterCandidate) => boolean): number[] {
  const step = Math.max(0.5, (table.right - table.left) / MOST_PLACES);
  const placeAt = (x: number): number => Math.ceil((x - table.left) / step);
  const coverage = (spans: readonly (readonly [number, number])[]): Int32Array => {
    const counts = new Int32Array(placeAt(table.right) + 2);
    for (const [from, to] of spans) {
      counts[placeAt(from)]++;
      counts[placeAt(to)]--;
    }
    for (let at = 1; at < counts.length; at++) counts[at] += counts[at - 1];
    return counts;
  };
  const crossings = coverage(table.lines.flat().map(({ left, right }) => [left, right]));
  const allGaps = gapsIn(table);
  const usualGap = median(allGaps.map(gapWidth));
  const found: number[] = [];
  let open = allGaps;
  for (let tried = 0; tried < MOST_CANDIDATES; tried++) {
    const support = coverage(open.map(({ before, after }) => [before.right, after.left]));
    let best = { start: -1, end: -1, score: Number.NEGATIVE_INFINITY };
    for (let start = 0, end = 1; start < support.length; start = end++) {
      while (support[end] === support[start] && crossings[end] === crossings[start]) end++;
      const score = support[start] - CROSSING_COST * crossings[start] + (end - start) / support.length / 2;
      if (support[start] > 0 && score > best.score) best = { start, end, score };
    }
    if (best.start < 0) break;
    const place = (best.start + best.end - 1) >> 1;
    const holds = ({ before, after }: Gap): boolean => placeAt(before.right) <= place && place < placeAt(after.left);
    const [x, from, to] = [place, best.start - 1, best.end].map((at) => table.left + step * at);
    const crossed = table.lines.flatMap((pieces, line) =>
      pieces.some(({ left, right }) => left < x && right > x) ? line : [],
    );
    if (
      isGutter({
        table,
        x,
        from,
        to,
        allGaps: allGaps.filter(holds),
        gaps: open.filter(holds),
        crossed,
        found,
        usualGap,
      })
    )
      found.push(x);
    open = open.filter((gap) => !holds(gap));
  }
  return found.sort((a, b) => a - b);
}
