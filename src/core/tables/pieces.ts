// The input of table recognition: a table's pieces of text, and the rules and shades that are drawn around them.
import { countLeading } from '../body/stretches.js';
import {
  type Area,
  centreX,
  centreY,
  type Drawing,
  isLevelRule,
  levelRules,
  overlapAcross,
  overlapDown,
} from './area.js';

/** Words on one baseline with no wide gap between them. A cell is one piece or several. */
export interface TablePiece {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  bold: boolean;
}

/** A table as it is printed on one page. */
export interface PrintedTable extends Area {
  /** Its pieces by printed line, from the top down and from left to right. */
  lines: TablePiece[][];
  /** The median font size. */
  em: number;
  /** The horizontal rules, from the top down. */
  levelRules: Area[];
  /** The upper and lower edges of its shaded cells, from the top down. */
  shadeEdges: Area[];
  uprightRules: Area[];
  /** The x positions at which a stroke of a horizontal rule, or a shade, starts or ends. */
  joints: number[];
}

export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}

export function isNumeric({ text }: Pick<TablePiece, 'text'>): boolean {
  return /\d/.test(text) && !/\p{L}{3}/u.test(text);
}

/** The edges that lie between two vertical positions. `edges` must be sorted from the top down. */
export function edgesBetween(edges: readonly Area[], top: number, bottom: number): Area[] {
  const firstBelow = (y: number): number => countLeading(edges, (edge) => edge.top <= y);
  return edges.slice(firstBelow(top), firstBelow(bottom));
}

/** In ems. The baselines of one printed line differ by less than this. */
const SAME_LINE = 0.3;
/** In ems. A table's outer rules lie within this distance of its text. */
const MARGIN = 2;

/**
 * Groups pieces into lines, and collects the drawings near them. `pieces` must not be empty. `drawings` may be those of
 * the whole page.
 */
export function printedTable(pieces: readonly TablePiece[], drawings: readonly Drawing[]): PrintedTable {
  const em = median(pieces.map(({ size }) => size)) || 1;
  const lines: TablePiece[][] = [];
  for (const piece of pieces.toSorted((a, b) => a.baseline - b.baseline)) {
    const line = lines.at(-1);
    if (line && piece.baseline - line[0].baseline < SAME_LINE * em) line.push(piece);
    else lines.push([piece]);
  }
  const area = {
    left: pieces.reduce((edge, { left }) => Math.min(edge, left), pieces[0].left),
    right: pieces.reduce((edge, { right }) => Math.max(edge, right), pieces[0].right),
    top: lines[0][0].baseline - em,
    bottom: lines[lines.length - 1][0].baseline,
  };
  for (const line of lines) line.sort((a, b) => a.left - b.left);
  const near = drawings.filter(
    (it) => it.kind !== 'picture' && overlapAcross(it, area) >= 0 && overlapDown(it, area) > -MARGIN * em,
  );
  const shades = near.filter(({ kind }) => kind === 'shade');
  const edges = shades.flatMap((shade) =>
    [shade.top, shade.bottom].map((y): Drawing => ({ ...shade, kind: 'rule', top: y, bottom: y })),
  );
  return {
    ...area,
    lines,
    em,
    levelRules: levelRules(near),
    shadeEdges: levelRules(edges),
    uprightRules: near.filter(
      (it) => it.kind === 'rule' && !isLevelRule(it) && centreY(it) > area.top - em && centreX(it) < area.right,
    ),
    joints: [...near.filter(isLevelRule), ...shades].flatMap(({ left, right }) => [left, right]),
  };
}
