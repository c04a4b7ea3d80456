import { fullSize } from './blocks.js';
import { type Line, sameSize } from './line.js';
import { cellsOf, inOrdinaryCase, isName, namesIn, partsOf } from './names.js';
import { AFFILIATION, bare } from './wording.js';

export interface Authors {
  names: string[];
  lines: Line[];
}

/** The style of a line's first name-like run: an address on the same line may outweigh it. */
function nameStyle(line: Line): { font: string; size: number } {
  const run = line.runs.find(({ text, raised }) => !raised && /\p{Lu}/u.test(text)) ?? line;
  return { font: run.font, size: Math.max(run.size, run.font === line.font ? fullSize(line) : 0) };
}

/** Whether a list of names breaks inside a name. */
function breaksInName(cell: string, next: string): boolean {
  if (!/,| and /.test(cell) || /(?:[,;&]|\band)$/.test(cell) || /^(?:,|and )/.test(next)) return false;
  const [last = '', first = ''] = [partsOf(cell).at(-1), partsOf(next)[0]];
  const continues = !isName(last) || !isName(first) || /\p{Lu}\.$/u.test(last);
  return continues && namesIn(cell).length + Number(!isName(last)) > 1 && isName(`${last} ${first}`.replace('- ', '-'));
}

/** The names in the lines between a title and the text. All authors are set alike, which tells them from places. */
export function findAuthors(front: readonly Line[]): Authors {
  const first = front.find((line) =>
    cellsOf(line).some((cell) => namesIn(cell).length > 0 || partsOf(cell).filter(isName).length > 1),
  );
  if (!first) return { names: [], lines: [] };
  const style = nameStyle(first);
  const alike = front.slice(front.indexOf(first)).filter((line) => {
    const { font, size } = nameStyle(line);
    return font === style.font && sameSize(size, style.size);
  });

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
