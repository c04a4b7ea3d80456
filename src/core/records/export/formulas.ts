// A spreadsheet runs a cell that begins like a formula. Our exports keep it text with an apostrophe, and an import takes
// that off again.

/** A cell that has apostrophes there already gets one more, so that taking one off always gives it back. */
const LIKE_FORMULA = /^'*\s*[=+\-@＝＋－＠]/;

export function escapeFormula(cell: string): string {
  return LIKE_FORMULA.test(cell) ? `'${cell}` : cell;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && LIKE_FORMULA.test(cell) ? cell.slice(1) : cell;
}
