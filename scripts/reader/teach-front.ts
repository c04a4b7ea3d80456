// The labels that a document's gold gives the lines of its opening.
import type { LINE_PASSES } from '#src/core/segment/labels/label-lines.js';
import { type Block, type Body, fullSize, isProse } from '#src/core/segment/layout/blocks.js';
import { type Line, sameSize } from '#src/core/segment/layout/line.js';
import { wordsOfLines } from '#src/core/segment/layout/words.js';
import { splitNumber } from '#src/core/segment/numbering.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  bare,
  EDITORIAL,
  isStandardHeading,
  KEYWORDS_LABEL,
  PART_LABEL,
  SUMMARY_LABEL,
} from '#src/core/segment/wording.js';
import { hasForeignParticles } from '#src/core/text/language.js';
import { findName, findText, peopleOf } from './align-names.js';
import { alignParts, findStretches, lettersOf } from './alignment.js';
import type { Gold, Part } from './gold.js';

type FrontLabel = (typeof LINE_PASSES.front.labels)[number];
/** Several labels mean that it is not known which is right. The first is then the likeliest. */
export type Taught = Map<Line, FrontLabel[]>;

/** The lines that name each author: near the title, in large type, and set like those of the other authors. */
function authorLines(lines: readonly Line[], title: readonly Line[], gold: Gold): Set<Line> {
  const titleAt = lines.indexOf(title[0]);
  const near = lines.filter((line, at) => line.page === title[0].page && !title.includes(line) && at < titleAt + 200);
  const words = wordsOfLines(near);
  const keys = words.map(({ text }) => (text.includes('@') ? '' : bare(text)));
  const places = [
    ...peopleOf(gold).map((person) =>
      findName(words, keys, person).map(({ family, given = family }) => [
        ...new Set([words[given[0]], words[family[0]], words[family[1] - 1]]),
      ]),
    ),
    ...(gold.groups ?? []).map((group) => findText(words, keys, group).map(({ span }) => words.slice(...span))),
  ];
  const styleOf = ([{ run, line }]: typeof words): string => `${run.font} ${Math.round(fullSize(line))}`;
  const cost = (name: typeof words): number => {
    const { line } = name[0];
    const alike =
      places.filter((others) => others.some((other) => styleOf(other) === styleOf(name))).length / places.length;
    const steps = lines.indexOf(line) - titleAt;
    const isInNotice = [line, lines[lines.indexOf(line) - 1]].some(
      (it) => it && (EDITORIAL.test(it.text) || /^(?:©|copyright|citation)/i.test(it.text)),
    );
    return Math.abs(steps) * (steps < 0 ? 2 : 1) - 8 * fullSize(line) - 30 * alike + 25 * Number(isInNotice);
  };
  const found = places.flatMap((names) =>
    names
      .map((name) => ({ name, cost: cost(name) }))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, 1),
  );
  // A group that is only mentioned in the text, or an author who is only named in a note, is far from the others.
  const least = Math.min(...found.map((it) => it.cost));
  return new Set(found.filter((it) => it.cost < least + 45).flatMap(({ name }) => name.map(({ line }) => line)));
}

export function partsOf({ parts, abstract, affiliations = [], keywords, captions = [] }: Gold): Part[] {
  const known = (label: Part['label'], texts: readonly (string | undefined)[]): Part[] =>
    texts.flatMap((text) => (text ? { label, text } : []));
  return (
    parts ?? [
      ...known('abstract', [abstract]),
      ...known('affiliation', [...new Set(affiliations.flat())]),
      ...known('keywords', [keywords?.join(' ')]),
      ...known('caption', captions),
    ]
  );
}

/** An introduction often repeats sentences of the abstract. An abstract is the first blocks in which it is mostly found. */
function dropEchoes(aligned: Map<Line, Part>, blocks: readonly Block[]): void {
  const missing = new Map<Part, number>();
  for (const { lines } of blocks) {
    const found = lines.filter((line) => aligned.get(line)?.label === 'abstract');
    const isMostly = found.length >= lines.length / 2;
    for (const line of found) {
      const part = aligned.get(line) as Part;
      const left = missing.get(part) ?? 1.05 * lettersOf(part.text).length;
      if (isMostly && left > 0) missing.set(part, left - lettersOf(line.text).length);
      else aligned.delete(line);
    }
  }
}

const DATE = /^\(?(?:dated: )?(?:\d+ )?\p{L}+ (?:\d+, )?(?:19|20)\d\d\)?$/iu;

function isAbstractLabel({ text }: { text: string }): boolean {
  return [ABSTRACT_LABEL, SUMMARY_LABEL, PART_LABEL].some((label) => label.exec(text)?.[0] === text);
}

/** Fewer lines of paragraphs before a title are a standfirst or a notice. */
const FEWEST_NEIGHBOUR_LINES = 10;

/** The end of the paper that shares the title's page. */
function previousPaper(lines: readonly Line[], title: Line, body: Body, aligned: ReadonlyMap<Line, Part>): Line[] {
  const before = lines
    .slice(0, lines.indexOf(title))
    .filter((line) => line.page === title.page && (line.baseline < title.baseline || line.right < title.left));
  const wide = before.filter(
    (line) => !aligned.has(line) && line.right - line.left > 0.8 * body.measure && line.size > 0.75 * body.size,
  );
  const isAbove = wide.filter(({ baseline }) => baseline < title.baseline - title.size).length > 3;
  return body.typeset && isAbove && wide.length >= FEWEST_NEIGHBOUR_LINES && wide.length > before.length / 2
    ? before
    : [];
}

/** Where the gold has no abstract: the paragraph under its label is in it, and the next few, up to a heading, may be. */
function guessAbstract(taught: Taught, blocks: readonly Block[], body: Body): void {
  const hasIntroduction = blocks.some(({ text }) => text.length < 40 && /\bintroduction/i.test(text));
  // With no label and no heading after it, a paragraph that is set like the text is the text.
  const isText = ({ font, size, left, right }: Block): boolean =>
    !hasIntroduction &&
    font === body.font &&
    sameSize(size, body.size) &&
    Math.abs(right - left - body.measure) < 0.08 * body.measure;
  const isFree = ({ lines }: Block): boolean => lines.every((line) => taught.get(line)?.[0] === 'other');
  const labelled = blocks.findIndex(
    (block) => /^\P{Ll}/u.test(block.text) && ABSTRACT_LABEL.test(block.text) && isFree(block),
  );
  const start =
    labelled >= 0 ? labelled : blocks.findIndex(({ lines }) => lines.some((line) => taught.get(line)?.[0] === 'title'));
  let paragraphs = 0;
  for (const [i, block] of blocks.slice(Math.max(0, start)).entries()) {
    const { words } = splitNumber(block.text);
    if (
      paragraphs >= 4 ||
      (isStandardHeading(words) && /^intro/i.test(words)) ||
      (paragraphs > 0 && KEYWORDS_LABEL.test(block.text))
    )
      break;
    const isParagraph = isProse(block, 15);
    if (labelled < 0 && isParagraph && isText(block) && !isAbstractLabel(blocks[start + i - 1] ?? block)) break;
    const isSure = labelled >= 0 && paragraphs === 0 && (i === 0 || (i === 1 && isParagraph));
    if (isFree(block) && (isSure || isParagraph || paragraphs > 0 || isAbstractLabel(block)))
      for (const line of block.lines)
        taught.set(line, isSure ? ['abstract'] : [...(taught.get(line) ?? []), 'abstract']);
    paragraphs += Number(isParagraph && isFree(block)) + Number(isParagraph && isSure);
  }
}

/** An address for correspondence may repeat an affiliation, but not its mark. */
function isInAddress(line: Line, { lines }: Block): boolean {
  const start = lines
    .slice(0, lines.indexOf(line) + 1)
    .findLast(({ text, runs }) => EDITORIAL.test(text) || runs[0].raised);
  return start !== undefined && EDITORIAL.test(start.text);
}

/** Undefined where the title is not found. */
export function teachFront(blocks: readonly Block[], body: Body, gold: Gold): Taught | undefined {
  const lines = blocks.flatMap((block) => block.lines);
  const titles = [...(gold.titleAlso ?? []), gold.title].flatMap((text) => findStretches(lines, text));
  const weight = (stretch: Line[]): number =>
    fullSize(stretch[0]) - 3 * stretch[0].page - lines.indexOf(stretch[0]) / 1000;
  const [title = []] = titles.toSorted((a, b) => weight(b) - weight(a));
  if (title.length === 0 && gold.title) return undefined;
  const aligned = alignParts(blocks, partsOf(gold));
  dropEchoes(aligned, blocks);
  const authors = title.length > 0 ? authorLines(lines, title, gold) : new Set<Line>();
  const otherTitles = titles.filter(
    ([line]) => line.page !== title[0].page && fullSize(line) >= 0.8 * fullSize(title[0]),
  );
  const otherAuthors = new Set(otherTitles.flatMap((other) => [...authorLines(lines, other, gold)]));
  const neighbour = new Set(title.length > 0 ? previousPaper(lines, title[0], body, aligned) : []);
  const isFound = (label: string): boolean => lines.some((line) => aligned.get(line)?.label === label);
  const [hasAffiliations, hasKeywords] = [isFound('affiliation'), isFound('keywords')];
  const isForeign = hasForeignParticles(gold.title);
  const taught: Taught = new Map();

  const allowed = (line: Line, i: number, block: Block): FrontLabel[] => {
    const label = aligned.get(line)?.label;
    const [above] = taught.get(lines[i - 1]) ?? [];
    const isInBlock = line !== block.lines[0];
    const isNotice = EDITORIAL.test(line.text) || DATE.test(line.text);
    if (isNotice && !label && !title.includes(line) && !authors.has(line)) return ['other'];
    const isNear = (first: Line | undefined, most: number): boolean =>
      first?.page === line.page && i > lines.indexOf(first) && i < lines.indexOf(first) + most;
    if (title.includes(line)) return ['title'];
    if (authors.has(line)) return ['author'];
    if (otherTitles.flat().includes(line)) return ['other', 'title'];
    if (otherAuthors.has(line)) return ['other', 'author'];
    if (neighbour.has(line)) return ['neighbour'];
    if (label === 'affiliation' && isInAddress(line, block)) return ['other', label];
    if (label === 'abstract' || label === 'affiliation' || label === 'translation' || label === 'neighbour')
      return [label];
    const isAfterKeywordsLabel = lines.slice(Math.max(0, i - 10), i + 1).some(({ text }) => KEYWORDS_LABEL.test(text));
    if (label === 'keywords') return isAfterKeywordsLabel ? [label] : ['other', label];
    if (KEYWORDS_LABEL.test(line.text) && /^\P{Ll}/u.test(line.text)) return ['keywords'];
    if (above === 'keywords' && (isInBlock || !hasKeywords) && !label) return ['keywords', 'other'];
    if (isAbstractLabel(line) && lines.slice(i + 1, i + 3).some((next) => aligned.get(next)?.label === 'abstract'))
      return ['abstract'];
    if (ABSTRACT_LABEL.exec(line.text)?.[0] === line.text) return ['other', 'abstract'];
    // A subtitle that the gold lacks, a degree, or the end of an address.
    if (
      isInBlock &&
      !label &&
      (above === 'title' || above === 'author' || above === 'affiliation' || above === 'abstract')
    )
      return above === 'author' ? ['other', above, 'affiliation'] : ['other', above];
    if (
      above === 'affiliation' &&
      !label &&
      line.font === lines[i - 1].font &&
      line.size === lines[i - 1].size &&
      !line.text.includes('@')
    )
      return ['other', above];
    const open: FrontLabel[] = ['other'];
    if (label && (hasAffiliations || label !== 'note')) return open;
    if (isNear(title[0], 25) && authors.size === 0) open.push('author');
    if (above === 'title' && !gold.parts && !AFFILIATION.test(line.text) && line.size > 1.05 * body.size)
      open.push('title');
    if (block.lines.length < 5 && line.text.length > 20 && hasForeignParticles(block.text) !== isForeign && !gold.parts)
      open.push('translation');
    if (hasAffiliations || (sameSize(line.size, body.size) && isProse(block, 30))) return open;
    const isPlace = AFFILIATION.test(line.text) && !EDITORIAL.test(line.text);
    if (isPlace && (above === 'author' || above === 'affiliation') && !isProse(block, 20)) return ['affiliation'];
    return AFFILIATION.test(block.text) || above === 'author' || above === 'affiliation'
      ? [...open, 'affiliation']
      : open;
  };
  for (const block of blocks) for (const line of block.lines) taught.set(line, allowed(line, taught.size, block));

  // Formulas keep some lines of an abstract from being found.
  for (const { lines: some } of blocks) {
    const isAbstract = (line: Line): boolean => taught.get(line)?.[0] === 'abstract';
    const first = some.findIndex(isAbstract);
    for (const line of first < 0 ? [] : some.slice(first, some.findLastIndex(isAbstract) + 1))
      taught.set(line, ['abstract']);
  }
  // The gold may have no abstract, or only one of several.
  const secondLabel = blocks.findLastIndex(
    ({ text, lines: [line] }) => ABSTRACT_LABEL.test(text) && taught.get(line)?.[0] === 'other',
  );
  if (!isFound('abstract') && (!gold.parts || secondLabel >= 0)) guessAbstract(taught, blocks, body);
  else if (!gold.parts && secondLabel >= 0) guessAbstract(taught, blocks.slice(secondLabel), body);
  return taught;
}
