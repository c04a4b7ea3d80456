// Splits a line at its wide gaps, into the pieces that a table's cells are made of.
import type { TablePiece } from '../../tables/pieces.js';
import { CELL_GAP } from './glyphs.js';
import { type Line, mainStyle, type TextRun } from './line.js';
import { scriptedText } from './scripted-text.js';

export function splitIntoTablePieces({ runs }: Line): TablePiece[] {
  const groups: TextRun[][] = [];
  for (const [at, run] of runs.entries()) {
    const last = runs[at - 1];
    const em = Math.max(run.size, last?.size ?? 0);
    const isApart =
      !last ||
      run.left - last.right > CELL_GAP * em ||
      Math.abs(run.baseline - last.baseline) > 0.8 * em ||
      last.text.endsWith('\t');
    if (isApart) groups.push([]);
    groups[groups.length - 1].push(run);
  }
  return groups.flatMap((group) => {
    const { size, baseline } = group.reduce((a, b) => (b.size > 1.05 * a.size && /[\p{L}\d]/u.test(b.text) ? b : a));
    const [text, { left }] = [scriptedText(group).trim(), group[0]];
    const right = group.reduce((edge, run) => Math.max(edge, run.right), left);
    return text ? { text, left, right, baseline, size, bold: mainStyle(group).bold } : [];
  });
}
