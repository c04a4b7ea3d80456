import { isBelow } from '../../layout/blocks.js';
import { type Line, type Style, sameSize } from '../../layout/line.js';
import { cellsOf, inOrdinaryCase, isName, namesIn, partsOf } from '../../names.js';
import { AFFILIATION, bare, EDITORIAL } from '../../wording.js';

export interface Authors {
  names: string[];
  lines: Line[];
}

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

/** Whether a list of names breaks inside a name. */
function breaksInName(cell: string, next: string): boolean {
  if (!/,| and /.test(cell) || AFFILIATION.test(cell) || /(?:[,;&]|\band)$/.test(cell) || /^(?:,|and )/.test(next))
    return false;
  const [last = '', first = ''] = [partsOf(cell).at(-1), partsOf(next)[0]];
  const continues = !isName(last) || !isName(first) || /\p{Lu}\.$/u.test(last);
  return continues && namesIn(cell).length + Number(!isName(last)) > 1 && isName(`${last} ${first}`.replace('- ', '-'));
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
 * The names in the lines between a title and the text. Failing those, the names before the title: just above it, or in
 * a side column, each over its address.
 */
export function findAuthors(after: readonly Line[], before: readonly Line[], typeset: boolean): Authors {
  const below = after.findIndex((line, i) => hasNames(line) && !(typeset && endsPhrase(line, after[i - 1])));
  if (below >= 0) return namesFrom(after.slice(below));
  const hasAddress = (i: number): boolean => before.slice(i + 1, i + 3).some(({ text }) => AFFILIATION.test(text));
  const above = before.findIndex(
    (line, i) =>
      hasNames(line) && !EDITORIAL.test(before[i - 1]?.text ?? '') && (i >= before.length - 2 || hasAddress(i)),
  );
  return above >= 0 ? namesFrom(before.slice(above)) : { names: [], lines: [] };
}

/** Takes lines from the first author's. All authors are set alike, which tells them from places. */
function namesFrom(lines: readonly Line[]): Authors {
  const alike = lines.filter((line) => isSetAlike(line, lines[0]));
  const cells: { text: string; line: Line }[] = [];
  for (const line of alike) {
    // Superscripts lead an affiliation and follow a name.
    if (line.runs[0].raised && AFFILIATION.test(line.text)) continue;
    for (const [i, text] of cellsOf(line).entries()) {
      const last = cells.at(-1);
      if (i > 0 || !last || !breaksInName(last.text, text)) cells.push({ text, line });
      else last.text = `${last.text} ${text}`.replace(/- (?=\p{Lu})/u, '-').replace(/- (?=\p{Ll})/u, '');
    }
  }
  const named = cells.map(({ text, line }) => ({ names: namesIn(text), line })).filter(({ names }) => names.length > 0);
  const names = new Map(named.flatMap(({ names }) => names).map((name) => [bare(name), inOrdinaryCase(name)]));
  return { names: [...names.values()], lines: named.map(({ line }) => line) };
}
