// What is in a paper's file but is no part of the paper: a title sheet, and the papers that share its first and last page.

import { type Block, fullSize, isProse } from '../layout/blocks.js';
import { isCoverSheet } from '../layout/cover.js';
import type { Flow } from '../layout/flow.js';
import { type Layout, type Line, sameSize } from '../layout/line.js';
import { isNames } from '../names.js';
import { bare, EDITORIAL, isStandardHeading } from '../wording.js';
import { type Labels, labelAll, linesLabelled } from './labels.js';

/** Fewer lines of paragraphs before a title are a standfirst or a notice. */
const FEWEST_LINES = 8;
/** A page of a paper holds more. */
const MOST_COVER_CHARACTERS = 2500;

function isInColumnBefore(line: Line, title: Line): boolean {
  return line.baseline < title.baseline || line.right < title.left;
}

/** Labels what comes before the title, where that is a sheet of its own or the end of another paper. */
export function markBeforeTitle(labels: Labels, { lines, body }: Flow): void {
  const [title] = linesLabelled(lines, labels, 'title');
  if (!title || !body.typeset) return;
  const before = lines.slice(0, lines.indexOf(title));
  const sheets = before.filter(({ page }) => page < title.page);
  if (sheets.reduce((sum, { text }) => sum + text.length, 0) < MOST_COVER_CHARACTERS * (title.page - lines[0].page))
    labelAll(labels, sheets, 'cover');

  const onPage = new Set(before.filter((line) => line.page === title.page && isInColumnBefore(line, title)));
  const wide = [...onPage].filter((line) => !labels.has(line) && line.right - line.left > 0.8 * body.measure);
  const isAbove = wide.some(({ baseline }) => baseline < title.baseline - 4 * title.size);
  // A paper ends in its references, or in the dates on which it was received.
  const texts = [...onPage].map(({ text }) => text);
  const hasEnding =
    texts.some((text) => EDITORIAL.test(text)) ||
    texts.filter((text) => /\b(?:19|20)\d\d\b/.test(text)).length >= FEWEST_LINES;
  const isOtherPaper = wide.length >= (hasEnding ? 1 : 2) * FEWEST_LINES && (hasEnding || isAbove);
  const hasAuthors = lines.slice(before.length, before.length + 12).some((line) => labels.get(line) === 'author');
  if (isOtherPaper && hasAuthors && fullSize(title) > 1.1 * body.size) labelAll(labels, onPage, 'neighbour');
}

/** Labels the next paper of a journal. Its title is on one of the last pages, set like this one's, with names under it. */
function markNextPaper(labels: Labels, { lines, blocks, body }: Flow, title: readonly Line[]): void {
  if (fullSize(title[0]) < 1.2 * body.size) return;
  const own = bare(title.map(({ text }) => text).join(''));
  const alike = blocks.filter(
    (block) => block.page > title[0].page && block.font === title[0].font && sameSize(block.size, title[0].size),
  );
  const isOtherTitle = ({ text }: Block): boolean =>
    !isStandardHeading(text) &&
    !/^suppl|^supporting/i.test(text) &&
    !own.includes(bare(text)) &&
    !bare(text).includes(own);
  const [next] = alike;
  if (!next || alike.length > 2 || next.page < lines[lines.length - 1].page - 2 || !isOtherTitle(next)) return;
  const at = blocks.indexOf(next);
  const after = blocks.slice(at + 1);
  if (after.slice(0, 3).some((block) => isNames(block.lines[0])) && after.some((block) => isProse(block, 20)))
    labelAll(
      labels,
      blocks.slice(at).flatMap((block) => block.lines),
      'neighbour',
    );
}

/** Labels what follows the paper: the next one, or a publisher's sheet that repeats its title. */
export function markAfterPaper(labels: Labels, flow: Flow, layout: Layout): void {
  const title = linesLabelled(flow.lines, labels, 'title');
  if (title.length === 0 || !layout.typeset) return;
  markNextPaper(labels, flow, title);
  const last = layout.page(layout.pageCount);
  const repeatsTitle = (): boolean =>
    bare(
      last.lines
        .slice(0, 12)
        .map(({ text }) => text)
        .join(''),
    ).includes(bare(title[0].text));
  if (last.number > title[0].page && isCoverSheet(last) && repeatsTitle())
    labelAll(
      labels,
      flow.lines.filter(({ page }) => page === last.number),
      'cover',
    );
}
