// A spreadsheet evaluates a cell that begins like a formula. An export prefixes such a cell with an apostrophe so that
// it stays text, and an import removes the apostrophe.

/** Leading apostrophes match too. Such a cell gets one more, so that removing one always restores the original. */
const LIKE_FORMULA = /^'*\s*[=+\-@＝＋－＠]/;

export function escapeFormula(cell: string): string {
  return LIKE_FORMULA.test(cell) ? `'${cell}` : cell;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && LIKE_FORMULA.test(cell) ? cell.slice(1) : cell;
}
