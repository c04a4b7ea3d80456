// Features for the labeller that decides whether a fragment starts a cell or continues the fragment above it. A stack
// is such a pair of fragments.
import { FeatureTable, featuresOfPart, type NamedFeatures } from '../learn/learners/feature-table.js';
import type { LabellerScheme, Sequence } from '../learn/learners/sequence-labeller.js';
import { groupedBy, sharePassing, total } from '../metrics/sums.js';
import { type Area, centreX, overlapAcross } from './area.js';
import type { ColumnedTable, Fragment } from './fragments.js';
import { edgesBetween, isNumeric, median } from './pieces.js';

export interface Stack {
  above: Fragment;
  below: Fragment;
}

/** Statistics of the fragments of a printed line or a column. Every field but `count` is a share. */
interface Summary {
  count: number;
  numeric: number;
  lowerCase: number;
  bracketed: number;
  bold: number;
}

interface TableFacts {
  table: ColumnedTable;
  lineSummaries: Summary[];
  columnSummaries: Summary[];
  /**
   * The pitch is the distance between two stacked baselines. `tightPitch` is near the smallest in the table, and
   * `rowPitch` is the median between two numbers.
   */
  tightPitch: number;
  rowPitch: number;
  /** The number of fragments in a full line. */
  usualCount: number;
  /** The share of the printed lines that have a rule above them. `shadedShare` is the same for the edge of a shade. */
  ruledShare: number;
  shadedShare: number;
  /** For each printed line, the number of rules above it that cross the table. */
  rulesAbove: number[];
  fragmentAbove: Map<Fragment, Fragment>;
  fragmentBelow: Map<Fragment, Fragment>;
}

type StackContext = Stack & TableFacts;

/** In ems. The lines of one cell are never further apart than this. */
const WIDEST_LEADING = 2.8;
const NONE = -1;

function measurePitch({ above, below }: Stack): number {
  return below.baseline - above.baseline;
}

/**
 * Pairs each fragment with the fragment close above it, if there is one. The stacks are in the order of their lines.
 */
export function findStacks({ fragments, columns, em }: ColumnedTable): Stack[] {
  const lowest: (Fragment | undefined)[] = columns.map(() => undefined);
  return fragments.flatMap((row) => {
    const stacks = row.flatMap((below) => {
      const over = lowest.slice(below.column, below.lastColumn + 1).filter((it) => it !== undefined);
      const above = over.reduce<Fragment | undefined>((a, b) => (a && a.line >= b.line ? a : b), undefined);
      return above && measurePitch({ above, below }) < WIDEST_LEADING * em ? { above, below } : [];
    });
    for (const fragment of row) lowest.fill(fragment, fragment.column, fragment.lastColumn + 1);
    return stacks;
  });
}

function startsInLowerCase({ text }: Fragment): boolean {
  return /^\p{Ll}/u.test(text);
}

function summarise(fragments: readonly Fragment[]): Summary {
  return {
    count: fragments.length,
    numeric: sharePassing(fragments, isNumeric),
    lowerCase: sharePassing(fragments, startsInLowerCase),
    bracketed: sharePassing(fragments, ({ text }) => /^[([]/.test(text)),
    bold: sharePassing(fragments, ({ bold }) => bold),
  };
}

export function crossesTable(rule: Area, table: Area): boolean {
  return overlapAcross(rule, table) > 0.9 * (table.right - table.left);
}

function computeTableFacts(table: ColumnedTable, stacks: readonly Stack[]): TableFacts {
  const { fragments, columns, lines, levelRules, shadeEdges } = table;
  const pitches = stacks.map(measurePitch).sort((a, b) => a - b);
  const byColumn = new Map(
    groupedBy(fragments.flat(), ({ column }) => column).map((group) => [group[0].column, group]),
  );
  const edgesAbove = (edges: readonly Area[]): Area[][] =>
    lines.map(([{ baseline }], at) => (at > 0 ? edgesBetween(edges, lines[at - 1][0].baseline, baseline) : []));
  const rules = edgesAbove(levelRules);
  let crossing = 0;
  return {
    table,
    lineSummaries: fragments.map(summarise),
    columnSummaries: columns.map((_, at) => summarise(byColumn.get(at) ?? [])),
    tightPitch: pitches[Math.floor(0.03 * pitches.length)],
    rowPitch: median(stacks.filter(({ above, below }) => isNumeric(above) && isNumeric(below)).map(measurePitch)),
    usualCount: fragments.map(({ length }) => length).sort((a, b) => a - b)[Math.floor(0.8 * fragments.length)],
    ruledShare: sharePassing(rules, ({ length }) => length > 0),
    shadedShare: sharePassing(edgesAbove(shadeEdges), ({ length }) => length > 0),
    rulesAbove: rules.map((lineRules) => {
      crossing += Number(lineRules.some((rule) => crossesTable(rule, table)));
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
/** Both lists of patterns run from the most to the least typical of a cell that continues across the line break. */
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

function firstMatchIndex(text: string, patterns: readonly RegExp[]): number {
  const at = patterns.findIndex((pattern) => pattern.test(text));
  return at < 0 ? patterns.length : at;
}

const FRAGMENT_FEATURES: NamedFeatures<Fragment> = {
  firstCharacter: ({ text }) => firstMatchIndex(text.slice(0, 3), FIRST_CHARACTERS),
  lastCharacter: ({ text }) => firstMatchIndex(text.slice(-8), LAST_CHARACTERS),
  openBrackets: ({ text }) => text.split(/[([]/).length - text.split(/[)\]]/).length,
  numeric: isNumeric,
  length: ({ text }) => text.length,
  columns: ({ column, lastColumn }) => lastColumn - column,
};

function hasEdgeBetween(edges: readonly Area[], { above, below }: Stack): boolean {
  return edgesBetween(edges, above.baseline, below.baseline).some(
    (edge) => overlapAcross(edge, below) > 0 && overlapAcross(edge, above) > 0,
  );
}

function columnWidthAbove({ above, table }: StackContext): number {
  return Math.max(1, table.columns[above.lastColumn].right - table.columns[above.column].left);
}

/** The stub of the lower fragment's line: that line's fragment in the first column, if it has one. */
function findStub({ below, table }: StackContext): Fragment | undefined {
  const [first] = table.fragments[below.line];
  return first.column === 0 ? first : undefined;
}

const WRAP_FEATURES = new FeatureTable<StackContext>({
  pitch: (place) => measurePitch(place) / place.below.size,
  pitchOverTight: (place) => measurePitch(place) / place.tightPitch,
  pitchOverRow: (place) => (place.rowPitch ? measurePitch(place) / place.rowPitch : NONE),
  pitchOverPrevious(place) {
    const higher = place.fragmentAbove.get(place.above);
    return higher ? measurePitch(place) / measurePitch({ above: higher, below: place.above }) : NONE;
  },
  pitchOverNext(place) {
    const lower = place.fragmentBelow.get(place.below);
    return lower ? measurePitch(place) / measurePitch({ above: place.below, below: lower }) : NONE;
  },
  linesBetween: ({ above, below }) => below.line - above.line - 1,
  mostFragmentsBetween: ({ above, below, lineSummaries, usualCount }) =>
    Math.max(
      0,
      ...lineSummaries.slice(above.line + 1, Math.min(below.line, above.line + 9)).map(({ count }) => count),
    ) / usualCount,
  ruled: (place) => hasEdgeBetween(place.table.levelRules, place),
  ruledElsewhere: ({ above, below, table }) => edgesBetween(table.levelRules, above.baseline, below.baseline).length,
  shaded: (place) => hasEdgeBetween(place.table.shadeEdges, place),
  ruledShare: ({ ruledShare }) => ruledShare,
  shadedShare: ({ shadedShare }) => shadedShare,
  crossingRules: ({ rulesAbove }) => rulesAbove[rulesAbove.length - 1],
  rulesAbove: ({ rulesAbove, below }) => rulesAbove[below.line],
  line: ({ below }) => below.line,
  linesBelow: ({ below, table }) => table.lines.length - below.line,
  column: ({ below }) => below.column,
  columnCount: ({ table }) => table.columns.length,
  columnWidth: (place) => columnWidthAbove(place) / place.table.em,
  columnFill: ({ below, columnSummaries, table }) => columnSummaries[below.column].count / table.lines.length,
  widthAbove: (place) => (place.above.right - place.above.left) / columnWidthAbove(place),
  // Over 1 where the first word below would not have fitted on the line above.
  widthWithNextWord(place) {
    const { above, below } = place;
    const word = ((below.right - below.left) * (`${below.text} `.search(/[ /-]/) + 1)) / below.text.length;
    return (above.right - above.left + word) / columnWidthAbove(place);
  },
  indent: ({ above, below, table }) => (below.left - above.left) / table.em,
  indentInColumn: ({ below, table }) => (below.left - table.columns[below.column].left) / table.em,
  offCentre: ({ above, below, table }) => Math.abs(centreX(above) - centreX(below)) / table.em,
  boldChange: ({ above, below }) => Number(below.bold) - Number(above.bold),
  sizeChange: ({ above, below }) => below.size / above.size,
  fillAbove: ({ above, lineSummaries, usualCount }) => lineSummaries[above.line].count / usualCount,
  fillBelow: ({ below, lineSummaries, usualCount }) => lineSummaries[below.line].count / usualCount,
  fillChange: ({ above, below, lineSummaries }) => lineSummaries[below.line].count / lineSummaries[above.line].count,
  fillAfter: ({ below, lineSummaries, usualCount }) => (lineSummaries[below.line + 1]?.count ?? NONE) / usualCount,
  aloneAbove: ({ above, lineSummaries }) => lineSummaries[above.line].count === 1,
  aloneBelow: ({ below, lineSummaries }) => lineSummaries[below.line].count === 1,
  firstColumnAbove: ({ above, table }) => table.fragments[above.line][0].column,
  firstColumnBelow: ({ below, table }) => table.fragments[below.line][0].column,
  // How many fragments of this line have nothing close above them. These start cells, so the line probably starts a
  // row.
  startsOnLine: ({ below, table, fragmentAbove }) => total(table.fragments[below.line], (it) => !fragmentAbove.has(it)),
  stubFirstCharacter: (place) => firstMatchIndex(findStub(place)?.text ?? '', FIRST_CHARACTERS),
  ...featuresOfPart('above', ({ above }: StackContext) => above, FRAGMENT_FEATURES),
  ...featuresOfPart('below', ({ below }: StackContext) => below, FRAGMENT_FEATURES),
  ...featuresOfPart(
    'lineAbove',
    ({ above, lineSummaries }: StackContext) => lineSummaries[above.line],
    SUMMARY_FEATURES,
  ),
  ...featuresOfPart(
    'lineBelow',
    ({ below, lineSummaries }: StackContext) => lineSummaries[below.line],
    SUMMARY_FEATURES,
  ),
  ...featuresOfPart(
    'column',
    ({ below, columnSummaries }: StackContext) => columnSummaries[below.column],
    SUMMARY_FEATURES,
  ),
});

export const WRAPPING = {
  labels: ['start', 'continuation'],
  features: WRAP_FEATURES.names,
} as const satisfies LabellerScheme;

/**
 * A row of features for each stack. The stacks of one printed line share a `kind`, since they mostly get the same
 * label.
 */
export function wrappingSequence(table: ColumnedTable, stacks: readonly Stack[]): Sequence {
  // One object is reused for every stack, since copying the facts would take as long as computing all the features.
  const place = computeTableFacts(table, stacks);
  const boundaries = Uint8Array.from(stacks, ({ below }, i) => Number(below.line !== stacks[i - 1]?.below.line));
  let kind = -1;
  return {
    rows: stacks.map((stack) => WRAP_FEATURES.toRow(Object.assign(place, stack))),
    boundaries,
    kinds: Array.from(boundaries, (isNew) => {
      kind += isNew;
      return kind;
    }),
  };
}
