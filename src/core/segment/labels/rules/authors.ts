import { isBelow } from '../../layout/blocks.js';
import { type Line, type Style, sameSize } from '../../layout/line.js';
import { breaksInName, cellsOf, isName, namesIn, partsOf } from '../../names.js';
import { AFFILIATION, EDITORIAL } from '../../wording.js';

/** The styles of a line's first two words: an address further on may outweigh the name, and a surname may differ. */
function nameStyles(line: Line): Style[] {
  const [first = line, second] = line.runs.filter(({ text, raised }) => !raised && /[\p{Lu}\p{Lo}]/u.test(text));
  return second && !/\S\s+\S/.test(first.text) ? [first, second] : [first];
}

function isSetAlike(line: Line, model: Line): boolean {
  const [{ font, size }] = nameStyles(line);
  return nameStyles(model).some((style) => style.font === font && sameSize(style.size, size));
}

function hasNames(line: Line): boolean {
  return cellsOf(line).some((cell) => namesIn(cell).length > 0 || partsOf(cell).filter(isName).length > 1);
}

/** The last line of a translated title may be two capitalised words, but it runs on from a line that is no names. */
function endsPhrase(line: Line, above: Line | undefined): boolean {
  return (
    above !== undefined &&
    isSetAlike(line, above) &&
    isBelow(line, above) &&
    line.baseline - above.baseline < 1.4 * line.size &&
    above.text.length > 30 &&
    !hasNames(above) &&
    (!AFFILIATION.test(above.text) || / \p{Ll}+ \p{Ll}+ \p{Ll}+ /u.test(above.text))
  );
}

/**
 * The lines of names between a title and the text. Failing those, the names before the title: just above it, or in
 * a side column, each over its address.
 */
export function findAuthors(after: readonly Line[], before: readonly Line[], typeset: boolean): Line[] {
  const below = after.findIndex((line, i) => hasNames(line) && !(typeset && endsPhrase(line, after[i - 1])));
  if (below >= 0) return linesFrom(after.slice(below));
  const hasAddress = (i: number): boolean => before.slice(i + 1, i + 3).some(({ text }) => AFFILIATION.test(text));
  const above = before.findIndex(
    (line, i) =>
      hasNames(line) && !EDITORIAL.test(before[i - 1]?.text ?? '') && (i >= before.length - 2 || hasAddress(i)),
  );
  return above >= 0 ? linesFrom(before.slice(above)) : [];
}

/** Takes lines from the first author's. All authors are set alike, which tells them from places. */
function linesFrom(lines: readonly Line[]): Line[] {
  // Superscripts lead an affiliation and follow a name.
  const alike = lines.filter(
    (line) => isSetAlike(line, lines[0]) && !(line.runs[0].raised && AFFILIATION.test(line.text)),
  );
  const endsName = (line: Line, i: number): boolean =>
    i > 0 && breaksInName(cellsOf(alike[i - 1]).at(-1) ?? '', cellsOf(line)[0] ?? '');
  return alike.filter((line, i) => cellsOf(line).some((cell) => namesIn(cell).length > 0) || endsName(line, i));
}
