// The lines of authors to their names.
import type { Line } from '../layout/line.js';
import { breaksInName, cellsOf, inOrdinaryCase, isName, partsOf } from '../names.js';
import { AFFILIATION, bare } from '../wording.js';

/** Words of addresses and mastheads that are surnames too. In a line of authors, they are surnames. */
const SURNAMES = / (?:box|board|press|street|road|commons|title)$/i;
const INITIALS = /^(?:\p{Lu}\.[ -]?){1,4}$/u;
const CAPITALISED = /^(?:\p{Ll}{1,3} ){0,2}\p{Lu}[\p{L}'’-]*\p{Ll}(?: \p{Lu}[\p{L}.-]*)?$/u;

export function isAuthor(part: string): boolean {
  return isName(part) || (SURNAMES.test(part) && isName(part.replace(SURNAMES, ' Doe')));
}

/** "Doe, Jane" and "Doe, J., Roe, K." in the usual order. */
function uninverted(parts: readonly string[]): string[] {
  const isPairs =
    parts.length % 2 === 0 &&
    parts.every((part, i) => CAPITALISED.test(part) || (i % 2 === 1 && INITIALS.test(part))) &&
    parts.every((part, i) => i % 2 === 1 || !isName(part) || INITIALS.test(parts[i + 1]));
  return isPairs ? parts.flatMap((part, i) => (i % 2 === 1 ? `${part} ${parts[i - 1]}` : [])) : [...parts];
}

/** The names in a cell, up to an affiliation that may follow them. */
function authorsIn(cell: string): string[] {
  // OCR reads a dagger after a name in capitals as a small letter. A sentence may go on from the last name.
  const parts = partsOf(cell).map((part) =>
    part.replace(/(?<=\p{Lu}{3})\p{Ll}$/u, '').replace(/(?: (?:for|on behalf) .*| \p{Ll}{5,}(?: .*)?)$/u, ''),
  );
  const affiliation = parts.findIndex((part) => AFFILIATION.test(part) && !isAuthor(part));
  return uninverted(affiliation < 0 ? parts : parts.slice(0, affiliation)).filter(isAuthor);
}

/** Where every name has a mark, a line that ends without one ends inside a name. */
function endsBeforeMark({ runs }: Line, cell: string): boolean {
  return runs.filter(({ raised }) => raised).length >= 2 && /[\p{L}.-]$/u.test(cell) && !/\band$/.test(cell);
}

export function authorNames(lines: readonly Line[]): string[] {
  const cells: string[] = [];
  for (const [at, line] of lines.entries()) {
    for (const [i, cell] of cellsOf(line).entries()) {
      const last = cells.at(-1);
      const continues =
        i === 0 &&
        last &&
        (breaksInName(last, cell) || (endsBeforeMark(lines[at - 1], last) && !isName(partsOf(cell)[0] ?? '')));
      if (continues)
        cells[cells.length - 1] = `${last} ${cell}`.replace(/- (?=\p{Lu})/u, '-').replace(/- (?=\p{Ll})/u, '');
      else cells.push(cell);
    }
  }
  const names = cells.flatMap(authorsIn);
  // "Doe JA, Roe K" has the initials last.
  const hasInitialsLast = names.every((name) => /\p{Ll} \p{Lu}{1,3}$/u.test(name));
  const ordered = hasInitialsLast ? names.map((name) => name.replace(/^(.*) (\S+)$/, '$2 $1')) : names;
  return [...new Map(ordered.map((name) => [bare(name), inOrdinaryCase(name)])).values()];
}
