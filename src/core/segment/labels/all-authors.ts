// A paper has authors, and all of them are set alike. The labeller may miss some, or all.
import { authorNames } from '../front/authors.js';
import type { Line } from '../layout/line.js';
import { bare, OTHER_ROLE } from '../wording.js';
import { type Labels, labelAll, linesLabelled } from './labels.js';

function isAllNames(line: Line): boolean {
  return bare(authorNames([line]).join('')).length > 0.7 * bare(line.text).length;
}

/** Adds the lines that the rules take for authors, where they are set like those that are labelled so or none is. */
export function settleAuthors(labels: Labels, lines: readonly Line[], byRules: Labels): void {
  const authors = linesLabelled(lines, labels, 'author');
  const hasOtherRole = (line: Line): boolean =>
    lines
      .slice(Math.max(0, lines.indexOf(line) - 3), lines.indexOf(line) + 1)
      .some((near) => !labels.has(near) && OTHER_ROLE.test(near.text));
  const ruled = linesLabelled(lines, byRules, 'author').filter(
    (line) => labels.get(line) !== 'title' && !hasOtherRole(line),
  );
  if (authors.length > 0) {
    for (const line of authors.slice(1).filter(hasOtherRole)) labels.delete(line);
    const isSetAlike = (line: Line): boolean =>
      authors.some(({ font, size, page }) => font === line.font && size === line.size && page === line.page);
    labelAll(
      labels,
      ruled.filter((line) => !labels.has(line) && isSetAlike(line)),
      'author',
    );
    return;
  }
  const title = lines.findLastIndex((line) => labels.get(line) === 'title');
  const underTitle =
    title < 0
      ? []
      : lines
          .slice(title + 1, title + 2)
          .filter((line) => labels.get(line) !== 'abstract' && line.page === lines[title].page && isAllNames(line));
  labelAll(labels, ruled.length > 0 ? ruled : underTitle, 'author');
}
