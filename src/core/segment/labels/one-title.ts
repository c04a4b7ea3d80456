// A paper has one title. The labeller may mark several, or take in a translation or a name that is set just under it.

import { hasForeignParticles } from '../../text/language.js';
import { authorNames } from '../front/authors.js';
import { fullSize } from '../layout/blocks.js';
import type { WordList } from '../layout/joiner.js';
import { type Line, sameSize } from '../layout/line.js';
import { ARTICLE_TYPE, MASTHEAD, runsOn } from '../wording.js';
import { type Labels, labelAll, linesLabelled } from './labels.js';

/** A line in larger type, just above a title, is its first part if it has even this chance. */
const LEAST_CHANCE = 0.08;

function isCloseUnder(line: Line, above: Line | undefined, ems: number): above is Line {
  const gap = above?.page === line.page ? line.baseline - above.baseline : -1;
  return gap > 0 && gap < ems * Math.max(line.size, above?.size ?? 0);
}

function groupsOf(lines: readonly Line[], isTogether: (line: Line, above: Line) => boolean): Line[][] {
  const groups: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    if (i > 0 && isTogether(line, lines[i - 1])) groups[groups.length - 1].push(line);
    else groups.push([line]);
  }
  return groups;
}

/** The share of the longer words that are English. */
function englishShare(lines: readonly Line[], isWord: WordList): number {
  const words = lines.flatMap(({ text }) => text.toLowerCase().match(/\p{L}{4,}/gu) ?? []);
  return words.length < 3 ? Number.NaN : words.filter(isWord).length / words.length;
}

/** Relabels the end of a title where it is a translation, or the only author's name. */
function trimEnd(labels: Labels, title: readonly Line[], hasAuthors: boolean, isWord: WordList): void {
  const parts = groupsOf(
    title,
    (line, above) =>
      line.font === above.font && sameSize(fullSize(line), fullSize(above)) && isCloseUnder(line, above, 1.7),
  );
  for (const [i, part] of parts.entries()) {
    if (i === 0 || runsOn(parts[i - 1][parts[i - 1].length - 1].text)) continue;
    const [own, first] = [englishShare(part, isWord), englishShare(parts[0], isWord)];
    const [isForeign, isFirstForeign] = [part, parts[0]].map((lines) =>
      hasForeignParticles(lines.map(({ text }) => text).join(' ')),
    );
    if (Math.max(own, first) > 0.75 && Math.abs(own - first) >= (isForeign === isFirstForeign ? 0.45 : 0.15))
      labelAll(labels, parts.slice(i).flat(), 'translation');
    else if (!hasAuthors && i === parts.length - 1 && authorNames(part).length > 0 && !(own > 0.6))
      labelAll(labels, part, 'author');
  }
}

/** `chances` has each line's chance of being in the title. Where several stretches are labelled so, the surest stays. */
export function settleTitle(
  labels: Labels,
  lines: readonly Line[],
  chances: ReadonlyMap<Line, number>,
  isWord: WordList,
): void {
  const stacks = groupsOf(linesLabelled(lines, labels, 'title'), (line, above) => isCloseUnder(line, above, 4));
  const chanceOf = (stack: Line[]): number => Math.max(...stack.map((line) => chances.get(line) ?? 0));
  const [title, ...others] = stacks.sort((a, b) => chanceOf(b) - chanceOf(a));
  if (!title) return;
  for (const line of others.flat()) labels.delete(line);
  const above = lines[lines.indexOf(title[0]) - 1];
  if (
    isCloseUnder(title[0], above, 2) &&
    !labels.has(above) &&
    !ARTICLE_TYPE.test(above.text) &&
    !MASTHEAD.test(above.text)
  ) {
    const isLarger = fullSize(above) > fullSize(title[0]) && chanceOf([above]) > LEAST_CHANCE;
    if (isLarger || (runsOn(above.text) && above.size > 0.7 * title[0].size)) labels.set(above, 'title');
  }
  trimEnd(labels, title, linesLabelled(lines, labels, 'author').length > 0, isWord);
}
