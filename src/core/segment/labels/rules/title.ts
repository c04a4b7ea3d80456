// The title: the best of the blocks of like lines near the start, by layout and wording.
import { titleText } from '../../front/title.js';
import { type Block, fullSize, isBelow, isProse, uniformity } from '../../layout/blocks.js';
import type { Flow } from '../../layout/flow.js';
import { type Layout, type Line, letterCount, sameSize } from '../../layout/line.js';
import { cellsOf, isNames, isSurelyNames, namesIn } from '../../names.js';
import { splitNumber } from '../../numbering.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  ARTICLE_TYPE,
  bare,
  COPYRIGHT,
  EDITORIAL,
  isStandardHeading,
  KEYWORDS_LABEL,
  MASTHEAD,
  runsOn,
  TITLE_LABEL,
  wordCount,
} from '../../wording.js';

export interface Title {
  text: string;
  lines: Line[];
}

export interface TitleCheck {
  /** The probability that some words are a title, by the Naive Bayes check of Zhou 2016, section 4.2.1. Null for unknown words. */
  titleScorer(text: string): number | null;
}

const MOST_LINES = 8;
const MOST_WORDS = 45;
/** Plain text is seldom wrapped at fewer characters. */
const WRAPPED_LENGTH = 45;

const VENUE_AND_YEAR = /^(?:\S+ ){1,3}(?:19|20)\d\d$/;

function isNeverTitle({ text }: Line): boolean {
  return ARTICLE_TYPE.test(text) || EDITORIAL.test(text) || ABSTRACT_LABEL.exec(text)?.[0] === text;
}

function continuesTitle(above: Line, line: Line): boolean {
  const size = fullSize(above);
  if (!isBelow(line, above) || line.baseline - above.baseline > 2.5 * size || isNeverTitle(line) || isNeverTitle(above))
    return false;
  if (!sameSize(size, fullSize(line))) return false;
  // Authors may be set like a modest title. In a large or unfinished one, capitals and a mark are its own last words.
  if (size < 13 && !runsOn(above.text) && isSurelyNames(line) && line.runs.some(({ raised }) => raised)) return false;
  return line.font === above.font || uniformity(line) < 0.9 || uniformity(above) < 0.9 || /^\p{Ll}/u.test(line.text);
}

/** Two capitalised words under a title that is set like the text: a name, unless the title is unfinished or they are title words. */
function isAuthorLine(line: Line, above: Line, { titleScorer }: TitleCheck): boolean {
  return isNames(line) && (isSurelyNames(line) || (!runsOn(above.text) && (titleScorer(line.text) ?? 0) < 0.6));
}

/** Runs of lines that are set alike. Where the title is set like the text, white space, prose and names part them too. */
function groupAlike(lines: readonly Line[], { body, blocks }: Flow, parts: TitleCheck): Line[][] {
  const isParagraph = (block: Block): boolean =>
    isProse(block, 16) || block.spaceAbove > 1.3 || ABSTRACT_LABEL.test(block.text);
  const paragraphStarts = new Set(
    blocks
      .slice(0, lines.length)
      .filter(isParagraph)
      .map((block) => block.lines[0]),
  );
  const groups: Line[][] = [];
  for (const [i, line] of lines.entries()) {
    const above = lines[i - 1];
    const plain = sameSize(fullSize(line), body.size) && !line.bold;
    const below = lines[i + 1];
    // A list of authors has a paragraph of its own, so this is the end of a wrapped title.
    const isOverflow = (): boolean =>
      !body.typeset &&
      above.text.length >= WRAPPED_LENGTH &&
      !isSurelyNames(line) &&
      paragraphStarts.has(below) &&
      cellsOf(below).flatMap(namesIn).length > 1 &&
      isNames(below);
    const isParted = (): boolean =>
      paragraphStarts.has(line) ||
      MASTHEAD.test(above.text) ||
      (isAuthorLine(line, above, parts) && !isOverflow()) ||
      (groups[groups.length - 1].length === 1 && i > 1 && isSurelyNames(above));
    // What is longer than any title stays so, whatever else it takes in.
    const isLong =
      groups.length > 0 &&
      groups[groups.length - 1].length > MOST_LINES &&
      !paragraphStarts.has(line) &&
      line.size === above.size &&
      line.font === above.font;
    if (isLong || (above && continuesTitle(above, line) && !(plain && isParted())))
      groups[groups.length - 1].push(line);
    else groups.push([line]);
  }
  return groups;
}

interface Context {
  largest: number;
  firstPage: number;
  metadata: string;
  /** What the title check makes of its words. */
  likeness: number | null;
  echoes: boolean;
  /** The lines that follow the candidate. */
  after: readonly Line[];
  /** How many candidates come before it. */
  place: number;
}

/** Whether some lines may be the translation of the title above them. */
function isEcho([first]: readonly Line[], above: Title): boolean {
  return (
    fullSize(above.lines[0]) >= fullSize(first) &&
    wordCount(above.text) >= 5 &&
    !MASTHEAD.test(above.text) &&
    !COPYRIGHT.test(above.text) &&
    isBelow(first, above.lines[0])
  );
}

/** Above zero for a likely title. */
function score(lines: readonly Line[], text: string, { body }: Flow, layout: Layout, context: Context): number {
  const [first] = lines;
  const size = fullSize(first);
  const words = wordCount(text);
  const key = bare(text);
  const { numbering, words: unnumbered } = splitNumber(text);
  const signals: [weight: number, present: number | boolean][] = [
    [3, body.typeset ? (size / context.largest) ** 2 : context.place === 0 || size === context.largest ? 1 : 0.5],
    [1.5, size > 1.1 * body.size],
    [0.5, first.bold],
    [-2, body.typeset && size < 0.97 * body.size],
    [
      -2.5,
      body.typeset
        ? Math.max(0, first.baseline / layout.page(first.page).height - 0.35)
        : Math.min(1, context.place / 8),
    ],
    [-1.5, first.page - context.firstPage],
    [-2, words === 1],
    [-0.7, words <= 3],
    [3, key.length > 10 && key === context.metadata],
    [-1.5, context.echoes],
    [-2.5, VENUE_AND_YEAR.test(text) && size <= 1.1 * body.size],
    [4, TITLE_LABEL.test(first.text)],
    [1.5, (context.likeness ?? 0.5) - 0.5],
    [1.5, context.after.slice(0, 3).some(isNames)],
    [-1.5, lines.every(isNames) && size < context.largest],
    [-1.5, lines.every(isSurelyNames)],
    [-3, MASTHEAD.test(text) || COPYRIGHT.test(text)],
    [-1, AFFILIATION.test(text) && size <= 1.1 * body.size],
    [
      -5,
      (isStandardHeading(unnumbered) && (numbering !== null || wordCount(unnumbered) <= 2)) ||
        KEYWORDS_LABEL.test(text),
    ],
    [-3, /\p{Ll}{2}\.$|\p{Ll}{3}\. \p{Lu}/u.test(text) && size <= 1.1 * body.size && !first.bold],
    [-2, /^\p{Ll}+ /u.test(text)],
    // Text that is one short block and nothing else has no title to set apart.
    [-3, !body.typeset && context.after.length === 0 && !first.bold],
  ];
  return signals.reduce((sum, [weight, present]) => sum + weight * Number(present), -1.2);
}

/** Display type between the title and the authors. A line as long as the title is more likely its translation. */
function isSubtitle(title: readonly Line[], next: readonly Line[], after: Line | undefined, { body }: Flow): boolean {
  const [size, text] = [fullSize(next[0]), next.map((line) => line.text).join(' ')];
  const ratio = text.length / title.map((line) => line.text).join(' ').length;
  const isTranslation = wordCount(text) > 6 && ratio > 0.7 && ratio < 1.4;
  const isDisplay = size > 1.1 * body.size && size < fullSize(title[0]) && !isTranslation;
  const isOther =
    isNames(next[0]) || isNeverTitle(next[0]) || MASTHEAD.test(text) || AFFILIATION.test(text) || /\d{4}/.test(text);
  if (!isDisplay || isOther) return false;
  return /^\p{Ll}/u.test(text) || (after !== undefined && isNames(after) && size > 1.05 * fullSize(after));
}

/** The title with the lines under it, if they are its subtitle or its own punctuation or the file's metadata claims them. */
function withSubtitle(title: Line[], [next, after]: readonly Line[][], flow: Flow, metadata: string): Title {
  const alone = { text: titleText(title, flow), lines: title };
  const last = title[title.length - 1];
  if (!next || next.length > 3 || !isBelow(next[0], last) || next[0].baseline - last.baseline > 2.6 * last.size)
    return alone;
  if (isSurelyNames(next[0]) || /^by\b/i.test(next[0].text)) return alone;
  const subtitle = titleText(next, flow);
  const claimed = /[:—–]$/.test(alone.text) || bare(alone.text + subtitle) === metadata;
  if (!claimed && (bare(alone.text) === metadata || !isSubtitle(title, next, after?.[0], flow))) return alone;
  return { text: titleText([...title, ...next], flow), lines: [...title, ...next] };
}

/** Each run of like lines that could be a title at all, with its place among all the runs. */
export function titleCandidates(
  opening: readonly Line[],
  flow: Flow,
  parts: TitleCheck,
): (Title & { place: number; following: Line[][] })[] {
  const groups = groupAlike(opening, flow, parts);
  const isSmallPrint = (line: Line): boolean =>
    fullSize(line) < (line.page > opening[0].page ? 0.97 : 0.7) * flow.body.size;
  return groups.flatMap((lines, place) => {
    if (
      lines.length > MOST_LINES ||
      isSmallPrint(lines[0]) ||
      isNeverTitle(lines[0]) ||
      lines.some(({ text }) => text.length > 400)
    )
      return [];
    const text = titleText(lines, flow);
    const isWords = wordCount(text) <= MOST_WORDS && letterCount(text) >= Math.max(4, 0.5 * text.length);
    return isWords ? { lines, text, place, following: groups.slice(place + 1, place + 4) } : [];
  });
}

export interface TitleSearch {
  title: Title | null;
  /** Every run of lines that could be one. A score above zero is likely. */
  candidates: (Title & { score: number; likeness: number | null })[];
}

export function findTitle(opening: readonly Line[], flow: Flow, layout: Layout, parts: TitleCheck): TitleSearch {
  // Without sizes to go by, only what stands before the abstract can be told for a title.
  const abstractAt = flow.body.typeset ? -1 : opening.findIndex(({ text }) => ABSTRACT_LABEL.test(text));
  const searched = abstractAt > 0 ? opening.slice(0, abstractAt + 1) : opening;
  const candidates = titleCandidates(searched, flow, parts);
  const largest = candidates.reduce(
    (size, { lines, text }) => Math.max(size, wordCount(text) > 1 ? fullSize(lines[0]) : 0),
    flow.body.size,
  );
  const metadata = bare(layout.metadata.title ?? '');
  const likenesses = candidates.map(({ text }) => parts.titleScorer(text));
  const scores = candidates.map(({ lines, text, place, following }, i) =>
    score(lines, text, flow, layout, {
      largest: Math.max(largest, fullSize(lines[0])),
      firstPage: opening[0].page,
      metadata,
      likeness: likenesses[i],
      echoes: candidates[i - 1]?.place === place - 1 && isEcho(lines, candidates[i - 1]),
      after: following.flat(),
      place,
    }),
  );
  const best = candidates[scores.indexOf(Math.max(Number.MIN_VALUE, ...scores))];
  return {
    title: best ? withSubtitle(best.lines, best.following, flow, metadata) : null,
    candidates: candidates.map(({ text, lines }, i) => ({ text, lines, score: scores[i], likeness: likenesses[i] })),
  };
}
