// The features by which a labeller tells whether a fragment starts a cell, or goes on with the fragment above it.
import { FeatureTable, featuresOfPart, type NamedFeatures } from '../learn/learners/feature-table.js';
import type { LabellerScheme, Sequence } from '../learn/learners/sequence-labeller.js';
import { groupedBy, shareOf, total } from '../metrics/sums.js';
import { type Area, centreOf, overlapAcross } from './area.js';
import type { ColumnedTable, Fragment } from './fragments.js';
import { between, isNumeric, median } from './pieces.js';

export interface Stack {
  above: Fragment;
  below: Fragment;
}

/** What is true of the fragments of a printed line or of a column. Each but `count` is a share. */
interface Summary {
  count: number;
  numeric: number;
  lowerCase: number;
  bracketed: number;
  bold: number;
}

interface Facts {
  table: ColumnedTable;
  ofLines: Summary[];
  ofColumns: Summary[];
  /** Of the distances between stacked fragments: the short ones, and the usual one between two numbers. */
  tightPitch: number;
  rowPitch: number;
  usualCount: number;
  /** The shares of the printed lines that have a rule, and the edge of a shade, above them. */
  ruledShare: number;
  shadedShare: number;
  /** For each printed line, the number of rules above it that cross the table. */
  rulesAbove: number[];
  fragmentAbove: Map<Fragment, Fragment>;
  fragmentBelow: Map<Fragment, Fragment>;
}

type Place = Stack & Facts;

/** In ems. No cell has its lines further apart. */
const WIDEST_LEADING = 2.8;
const NONE = -1;

function pitchOf({ above, below }: Stack): number {
  return below.baseline - above.baseline;
}

/** Each fragment that has another close above it, with that one. They come line by line. */
export function stacksOf({ fragments, columns, em }: ColumnedTable): Stack[] {
  const lowest: (Fragment | undefined)[] = columns.map(() => undefined);
  return fragments.flatMap((row) => {
    const stacks = row.flatMap((below) => {
      const over = lowest.slice(below.column, below.lastColumn + 1).filter((it) => it !== undefined);
      const above = over.reduce<Fragment | undefined>((a, b) => (a && a.line >= b.line ? a : b), undefined);
      return above && pitchOf({ above, below }) < WIDEST_LEADING * em ? { above, below } : [];
    });
    for (const fragment of row) lowest.fill(fragment, fragment.column, fragment.lastColumn + 1);
    return stacks;
  });
}

function startsInLowerCase({ text }: Fragment): boolean {
  return /^\p{Ll}/u.test(text);
}

function summaryOf(fragments: readonly Fragment[]): Summary {
  return {
    count: fragments.length,
    numeric: shareOf(fragments, isNumeric),
    lowerCase: shareOf(fragments, startsInLowerCase),
    bracketed: shareOf(fragments, ({ text }) => /^[([]/.test(text)),
    bold: shareOf(fragments, ({ bold }) => bold),
  };
}

export function crossesTable(rule: Area, table: Area): boolean {
  return overlapAcross(rule, table) > 0.9 * (table.right - table.left);
}

function factsOf(table: ColumnedTable, stacks: readonly Stack[]): Facts {
  const { fragments, columns, lines, levelRules, shadeEdges } = table;
  const pitches = stacks.map(pitchOf).sort((a, b) => a - b);
  const byColumn = new Map(groupedBy(fragments.flat(), ({ column }) => column).map((some) => [some[0].column, some]));
  const edgesAbove = (edges: readonly Area[]): Area[][] =>
    lines.map(([{ baseline }], at) => (at > 0 ? between(edges, lines[at - 1][0].baseline, baseline) : []));
  const rules = edgesAbove(levelRules);
  let crossing = 0;
  return {
    table,
    ofLines: fragments.map(summaryOf),
    ofColumns: columns.map((_, at) => summaryOf(byColumn.get(at) ?? [])),
    tightPitch: pitches[Math.floor(0.03 * pitches.length)],
    rowPitch: median(stacks.filter(({ above, below }) => isNumeric(above) && isNumeric(below)).map(pitchOf)),
    usualCount: fragments.map(({ length }) => length).sort((a, b) => a - b)[Math.floor(0.8 * fragments.length)],
    ruledShare: shareOf(rules, ({ length }) => length > 0),
    shadedShare: shareOf(edgesAbove(shadeEdges), ({ length }) => length > 0),
    rulesAbove: rules.map((some) => {
      crossing += Number(some.some((rule) => crossesTable(rule, table)));
      return crossing;
    }),
    fragmentAbove: new Map(stacks.map(({ above, below }) => [below, above])),
    fragmentBelow: new Map(stacks.map(({ above, below }) => [above, below])),
  };
}

const SUMMARY_FEATURES: NamedFeatures<Summary> = {
  numeric: ({ numeric }) => numeric,
  lowerCase: ({ lowerCase }) => lowerCase,
  bracketed: ({ bracketed }) => bracketed,
  bold: ({ bold }) => bold,
};
/** Each is ordered from what goes on with a cell to what does not. */
const FIRST_CHARACTERS: readonly RegExp[] = [
  /^\p{Ll}/u,
  /^[([]/,
  /^[±=/&%+]/,
  /^\p{Lu}/u,
  /^[•▪◦●■–-]\s/,
  /^[\d<>≤≥−-]/,
];
const LAST_CHARACTERS: readonly RegExp[] = [
  /\p{L}[-‐]$/u,
  /.[,;/±=&+–]$/,
  /\b(?:an?|the|of|for|and|or|in|on|to|with|from|by|at|per|vs\.?)$/i,
  /\p{L}$/u,
  /:$/,
  /\d$/,
  /[)\]%]$/,
  /[.?]$/,
];

function rankOf(text: string, patterns: readonly RegExp[]): number {
  const at = patterns.findIndex((pattern) => pattern.test(text));
  return at < 0 ? patterns.length : at;
}

const FRAGMENT_FEATURES: NamedFeatures<Fragment> = {
  firstCharacter: ({ text }) => rankOf(text.slice(0, 3), FIRST_CHARACTERS),
  lastCharacter: ({ text }) => rankOf(text.slice(-8), LAST_CHARACTERS),
  openBrackets: ({ text }) => text.split(/[([]/).length - text.split(/[)\]]/).length,
  numeric: isNumeric,
  length: ({ text }) => text.length,
  columns: ({ column, lastColumn }) => lastColumn - column,
};

function isParted(edges: readonly Area[], { above, below }: Stack): boolean {
  return between(edges, above.baseline, below.baseline).some(
    (edge) => overlapAcross(edge, below) > 0 && overlapAcross(edge, above) > 0,
  );
}

function widthOfColumn({ above, table }: Place): number {
  return Math.max(1, table.columns[above.lastColumn].right - table.columns[above.column].left);
}

/** The features of how a printed line goes on from the lines above it, as far as its first column shows. */
function stubOf({ below, table }: Place): Fragment | undefined {
  const [first] = table.fragments[below.line];
  return first.column === 0 ? first : undefined;
}

const WRAP_FEATURES = new FeatureTable<Place>({
  pitch: (place) => pitchOf(place) / place.below.size,
  pitchOverTight: (place) => pitchOf(place) / place.tightPitch,
  pitchOverRow: (place) => (place.rowPitch ? pitchOf(place) / place.rowPitch : NONE),
  pitchOverPrevious(place) {
    const higher = place.fragmentAbove.get(place.above);
    return higher ? pitchOf(place) / pitchOf({ above: higher, below: place.above }) : NONE;
  },
  pitchOverNext(place) {
    const lower = place.fragmentBelow.get(place.below);
    return lower ? pitchOf(place) / pitchOf({ above: place.below, below: lower }) : NONE;
  },
  linesBetween: ({ above, below }) => below.line - above.line - 1,
  mostFragmentsBetween: ({ above, below, ofLines, usualCount }) =>
    Math.max(0, ...ofLines.slice(above.line + 1, Math.min(below.line, above.line + 9)).map(({ count }) => count)) /
    usualCount,
  ruled: (place) => isParted(place.table.levelRules, place),
  ruledElsewhere: ({ above, below, table }) => between(table.levelRules, above.baseline, below.baseline).length,
  shaded: (place) => isParted(place.table.shadeEdges, place),
  ruledShare: ({ ruledShare }) => ruledShare,
  shadedShare: ({ shadedShare }) => shadedShare,
  crossingRules: ({ rulesAbove }) => rulesAbove[rulesAbove.length - 1],
  rulesAbove: ({ rulesAbove, below }) => rulesAbove[below.line],
  line: ({ below }) => below.line,
  linesBelow: ({ below, table }) => table.lines.length - below.line,
  column: ({ below }) => below.column,
  columnCount: ({ table }) => table.columns.length,
  columnWidth: (place) => widthOfColumn(place) / place.table.em,
  columnFill: ({ below, ofColumns, table }) => ofColumns[below.column].count / table.lines.length,
  widthAbove: (place) => (place.above.right - place.above.left) / widthOfColumn(place),
  // Over 1 where the first word below would not have fitted on the line above.
  widthWithNextWord(place) {
    const { above, below } = place;
    const word = ((below.right - below.left) * (`${below.text} `.search(/[ /-]/) + 1)) / below.text.length;
    return (above.right - above.left + word) / widthOfColumn(place);
  },
  indent: ({ above, below, table }) => (below.left - above.left) / table.em,
  indentInColumn: ({ below, table }) => (below.left - table.columns[below.column].left) / table.em,
  offCentre: ({ above, below, table }) => Math.abs(centreOf(above) - centreOf(below)) / table.em,
  boldChange: ({ above, below }) => Number(below.bold) - Number(above.bold),
  sizeChange: ({ above, below }) => below.size / above.size,
  fillAbove: ({ above, ofLines, usualCount }) => ofLines[above.line].count / usualCount,
  fillBelow: ({ below, ofLines, usualCount }) => ofLines[below.line].count / usualCount,
  fillChange: ({ above, below, ofLines }) => ofLines[below.line].count / ofLines[above.line].count,
  fillAfter: ({ below, ofLines, usualCount }) => (ofLines[below.line + 1]?.count ?? NONE) / usualCount,
  aloneAbove: ({ above, ofLines }) => ofLines[above.line].count === 1,
  aloneBelow: ({ below, ofLines }) => ofLines[below.line].count === 1,
  firstColumnAbove: ({ above, table }) => table.fragments[above.line][0].column,
  firstColumnBelow: ({ below, table }) => table.fragments[below.line][0].column,
  // A fragment with none close above it starts a cell, and so most likely a row.
  startsOnLine: ({ below, table, fragmentAbove }) => total(table.fragments[below.line], (it) => !fragmentAbove.has(it)),
  stubFirstCharacter: (place) => rankOf(stubOf(place)?.text ?? '', FIRST_CHARACTERS),
  ...featuresOfPart('above', ({ above }: Place) => above, FRAGMENT_FEATURES),
  ...featuresOfPart('below', ({ below }: Place) => below, FRAGMENT_FEATURES),
  ...featuresOfPart('lineAbove', ({ above, ofLines }: Place) => ofLines[above.line], SUMMARY_FEATURES),
  ...featuresOfPart('lineBelow', ({ below, ofLines }: Place) => ofLines[below.line], SUMMARY_FEATURES),
  ...featuresOfPart('column', ({ below, ofColumns }: Place) => ofColumns[below.column], SUMMARY_FEATURES),
});

export const WRAPPING = {
  labels: ['start', 'continuation'],
  features: WRAP_FEATURES.names,
} as const satisfies LabellerScheme;

/** A row for each stack. Those of one printed line are of one kind, since they mostly get the same label. */
export function wrappingSequence(table: ColumnedTable, stacks: readonly Stack[]): Sequence {
  // One object serves for every stack, since copying the facts would take as long as all the features.
  const place = factsOf(table, stacks);
  const boundaries = Uint8Array.from(stacks, ({ below }, i) => Number(below.line !== stacks[i - 1]?.below.line));
  let kind = -1;
  return {
    rows: stacks.map((stack) => WRAP_FEATURES.rowOf(Object.assign(place, stack))),
    boundaries,
    kinds: Array.from(boundaries, (isNew) => {
      kind += isNew;
      return kind;
    }),
  };
}
