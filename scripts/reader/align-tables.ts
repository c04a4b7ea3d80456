// Finds a gold table among a PDF's lines, and the gold cell that each piece of those lines belongs to.
import { groupedBy, total } from '#src/core/metrics/sums.js';
import type { LineBlock } from '#src/core/segment/layout/blocks.js';
import { type Line, textArea } from '#src/core/segment/layout/line.js';
import { splitIntoTablePieces } from '#src/core/segment/layout/table-pieces.js';
import { comparisonKey, isCaption } from '#src/core/segment/wording.js';
import { areaAround, centreX, liesIn, overlapAcross } from '#src/core/tables/area.js';
import { median, type TablePiece } from '#src/core/tables/pieces.js';

export interface GoldCell {
  row: number;
  column: number;
  key: string;
}

/** A table, or the part of a table that is on one page. */
export interface FoundTable {
  lines: Line[];
  pieces: TablePiece[];
  /** The gold cell of each piece, where that could be determined. */
  cells: Map<TablePiece, GoldCell>;
}

interface KeyedLine {
  line: Line;
  block: LineBlock;
  pieces: TablePiece[];
  keys: string[];
}

/** A key shorter than this matches only a whole cell, never a part of one. */
const SHORTEST_PART = 4;

function createFinder(cells: readonly GoldCell[]): (key: string) => GoldCell[] {
  const whole = cells.map(({ key }) => key).join(' ');
  const found = new Map(groupedBy(cells, ({ key }) => key).map((sameKey) => [sameKey[0].key, sameKey]));
  const known = new Map<string, GoldCell[]>();
  return (key) => {
    if (key.length < SHORTEST_PART || !whole.includes(key)) return found.get(key) ?? [];
    if (!known.has(key))
      known.set(
        key,
        cells.filter((cell) => cell.key.includes(key)),
      );
    return known.get(key) as GoldCell[];
  };
}

function wordsIn(text: string): string[] {
  return text
    .split(/[\s/–-]+/)
    .map(comparisonKey)
    .filter(Boolean);
}

/** The runs of lines on each page that match the table's cells, with hardly any other text between them. */
function findMatchingRuns(all: readonly KeyedLine[], rows: readonly string[][]): KeyedLine[][] {
  const cells = rows.flat().map(comparisonKey);
  const [whole, keys] = [cells.join(''), new Set(cells)];
  const keyLength = ({ keys: pieceKeys }: KeyedLine): number => total(pieceKeys, ({ length }) => length);
  const matchedShare = (it: KeyedLine, parts: readonly string[], isFound: (part: string) => boolean): number =>
    total(parts, (part) => (isFound(part) ? part.length : 0)) / keyLength(it);
  const isMatch = (it: KeyedLine): boolean =>
    matchedShare(it, it.keys, (key) => keys.has(key) || (key.length >= SHORTEST_PART && whole.includes(key))) >= 0.7;
  const matching = new Set(all.filter(isMatch));
  // The last line of a paragraph may match a cell by chance, so most of its block must match too.
  for (const blockLines of groupedBy(all, ({ block }) => block))
    if (total(blockLines, (it) => (matching.has(it) ? keyLength(it) : 0)) < 0.5 * total(blockLines, keyLength))
      for (const it of blockLines) if (!it.line.text.includes('\t')) matching.delete(it);
  const pages = groupedBy(all, ({ line }) => `${line.page} ${line.isSideways}`).filter((page) =>
    page.some((it) => matching.has(it)),
  );
  return pages.flatMap((page) => {
    const clusters: KeyedLine[][] = [];
    let [open, misses, bottom]: [KeyedLine[] | undefined, number, number] = [undefined, 0, 0];
    for (const it of page.toSorted((a, b) => a.line.baseline - b.line.baseline)) {
      const { baseline, size, text } = it.line;
      if (matching.has(it) && !isCaption(text)) {
        if (!open || baseline - bottom > 9 * size) clusters.push([]);
        open = clusters[clusters.length - 1];
        open.push(it);
        [misses, bottom] = [0, baseline];
      } else if (open?.slice(-8).some(({ line }) => overlapAcross(line, it.line) > 0)) {
        // Cells that nearly touch form one piece, which matches no cell, although its words are still in the table.
        if (isCaption(text)) open = undefined;
        else if (keyLength(it) <= 20 || matchedShare(it, wordsIn(text), (word) => whole.includes(word)) > 0.85)
          bottom = baseline;
        else if (++misses > 2) open = undefined;
      }
    }
    return clusters;
  });
}

/**
 * Assigns pieces to gold cells. A piece that matches only one cell shows where that cell's row and column are. Every
 * other piece goes to the nearest cell that it matches.
 */
function assignCells(
  pieces: readonly TablePiece[],
  find: (key: string) => GoldCell[],
  cells: readonly GoldCell[],
): Map<TablePiece, GoldCell> {
  const keys = new Map(pieces.map((piece) => [piece, comparisonKey(piece.text)]));
  const assigned = new Map<TablePiece, GoldCell>();
  for (const [piece, key] of keys) if (key.length > 1 && find(key).length === 1) assigned.set(piece, find(key)[0]);
  for (const tolerance of [0.4, 1.5, 3]) {
    const placesBy = (axis: 'row' | 'column'): Map<number, TablePiece[]> =>
      new Map(
        groupedBy([...assigned], ([, cell]) => cell[axis]).map((members) => [
          members[0][1][axis],
          members.map(([piece]) => piece),
        ]),
      );
    const rows = placesBy('row');
    const columns = new Map(
      [...placesBy('column')].map(([column, members]) => [
        column,
        [
          median(members.map(({ left }) => left)),
          median(members.map(centreX)),
          median(members.map(({ right }) => right)),
        ],
      ]),
    );
    for (const [piece, key] of keys) {
      if (assigned.has(piece) || !key) continue;
      const down = ({ row }: GoldCell): number =>
        Math.min(...(rows.get(row)?.map(({ baseline }) => Math.abs(baseline - piece.baseline) / piece.size) ?? [2.9]));
      const across = ({ column }: GoldCell): number =>
        Math.min(
          ...(columns
            .get(column)
            ?.map((x, i) => Math.abs(x - [piece.left, centreX(piece), piece.right][i]) / piece.size) ?? [3]),
        );
      const fits =
        key.length < SHORTEST_PART && tolerance > 1
          ? cells.filter(
              (cell) => cell.key === key || ((cell.key.endsWith(key) || cell.key.startsWith(key)) && down(cell) < 1.5),
            )
          : find(key);
      const [best, second] = fits
        .filter((cell) => down(cell) < tolerance)
        .map((cell) => ({ cell, cost: 2 * down(cell) + across(cell) + Number(cell.key !== key) }))
        .sort((a, b) => a.cost - b.cost);
      if (best && across(best.cell) < 6 && (!second || second.cost > best.cost + 0.4)) assigned.set(piece, best.cell);
    }
  }
  return assigned;
}

export function alignTables(blocks: readonly LineBlock[], tables: readonly string[][][]): FoundTable[] {
  let free = blocks.flatMap((block) =>
    block.lines.map((line): KeyedLine => {
      const pieces = tables.length > 0 ? splitIntoTablePieces(line) : [];
      return { line, block, pieces, keys: pieces.map(({ text }) => comparisonKey(text)) };
    }),
  );
  return tables.flatMap((rows) => {
    const cells = rows
      .flatMap((texts, row) => texts.map((text, column) => ({ row, column, key: comparisonKey(text) })))
      .filter(({ key }) => key);
    const find = createFinder(cells);
    const clusters = findMatchingRuns(free, rows)
      .map((members) => ({
        members,
        keys: new Set(members.flatMap(({ keys }) => keys.filter((key) => find(key).length > 0))),
      }))
      .sort((a, b) => b.keys.size - a.keys.size);
    const [seen, pages] = [new Set<string>(), new Set<number>()];
    return clusters.flatMap(({ members, keys }): FoundTable[] => {
      const fresh = [...keys].filter((key) => !seen.has(key));
      if (
        total(fresh, ({ length }) => length) < (seen.size > 0 ? 30 : 10) ||
        fresh.length < Math.max(3, 0.25 * keys.size)
      )
        return [];
      // A later part fills a page of its own or is next to an earlier one. The text may repeat a few cells anywhere.
      const isNext = [-1, 0, 1].some((step) => pages.has(members[0].line.page + step)) && members.length > 1;
      if (seen.size > 0 && !isNext && fresh.length < 25) return [];
      pages.add(members[0].line.page);
      for (const key of keys) seen.add(key);
      const [{ page, isSideways }, area] = [members[0].line, areaAround(members.map(({ line }) => textArea(line)))];
      const inside = new Set(
        free.filter(
          ({ line }) =>
            line.page === page &&
            line.isSideways === isSideways &&
            liesIn(textArea(line), area) &&
            !isCaption(line.text),
        ),
      );
      free = free.filter((it) => !inside.has(it));
      const pieces = [...inside].flatMap((it) => it.pieces);
      return [{ lines: [...inside].map(({ line }) => line), pieces, cells: assignCells(pieces, find, cells) }];
    });
  });
}
