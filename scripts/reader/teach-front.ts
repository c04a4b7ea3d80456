// Derives the training labels of the opening's lines from a document's gold.
import type { LINE_PASSES } from '#src/core/segment/labels/label-lines.js';
import { fullSize, isProse, type LineBlock, type RunningTextStyle } from '#src/core/segment/layout/blocks.js';
import { type Line, sameSize } from '#src/core/segment/layout/line.js';
import { splitIntoWords } from '#src/core/segment/layout/words.js';
import { splitNumber } from '#src/core/segment/numbering.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  comparisonKey,
  EDITORIAL,
  isStandardHeading,
  KEYWORDS_LABEL,
  PART_LABEL,
  SUMMARY_LABEL,
} from '#src/core/segment/wording.js';
import { hasForeignParticles } from '#src/core/text/language.js';
import { findName, findText, goldPeople } from './align-names.js';
import { alignParts, findStretches, lettersOnly } from './alignment.js';
import type { Gold, GoldPart } from './gold.js';

type FrontLabel = (typeof LINE_PASSES.front.labels)[number];
/**
 * The labels that each line may have. Several mean that the right label is not known, and the first is the likeliest.
 */
export type AllowedFrontLabels = Map<Line, FrontLabel[]>;

/**
 * The lines that name the authors. For each author, prefers a place near the title, in a large font, and in the same
 * style as the other authors.
 */
function authorLines(lines: readonly Line[], title: readonly Line[], gold: Gold): Set<Line> {
  const titleAt = lines.indexOf(title[0]);
  const near = lines.filter((line, at) => line.page === title[0].page && !title.includes(line) && at < titleAt + 200);
  const words = splitIntoWords(near);
  const keys = words.map(({ text }) => (text.includes('@') ? '' : comparisonKey(text)));
  const places = [
    ...goldPeople(gold).map((person) =>
      findName(words, keys, person).map(({ family, given = family }) => [
        ...new Set([words[given[0]], words[family[0]], words[family[1] - 1]]),
      ]),
    ),
    ...(gold.groups ?? []).map((group) => findText(words, keys, group).map(({ span }) => words.slice(...span))),
  ];
  const nameStyle = ([{ run, line }]: typeof words): string => `${run.font} ${Math.round(fullSize(line))}`;
  const cost = (name: typeof words): number => {
    const { line } = name[0];
    const alike =
      places.filter((others) => others.some((other) => nameStyle(other) === nameStyle(name))).length / places.length;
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
  // Drop matches that are far from the others: a group that the text only mentions, or an author named only in a note.
  const least = Math.min(...found.map((it) => it.cost));
  return new Set(found.filter((it) => it.cost < least + 45).flatMap(({ name }) => name.map(({ line }) => line)));
}

/** The gold's labelled parts. If it has none, they are made from its abstract, affiliations, keywords and captions. */
export function goldParts({ parts, abstract, affiliations = [], keywords, captions = [] }: Gold): GoldPart[] {
  const known = (label: GoldPart['label'], texts: readonly (string | undefined)[]): GoldPart[] =>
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

/**
 * Unaligns the lines that only repeat sentences of the abstract, as an introduction often does. The abstract itself is
 * the first blocks that mostly match it.
 */
function dropAbstractRepeats(aligned: Map<Line, GoldPart>, blocks: readonly LineBlock[]): void {
  const missing = new Map<GoldPart, number>();
  for (const { lines } of blocks) {
    const found = lines.filter((line) => aligned.get(line)?.label === 'abstract');
    const isMostly = found.length >= lines.length / 2;
    for (const line of found) {
      const part = aligned.get(line) as GoldPart;
      const left = missing.get(part) ?? 1.05 * lettersOnly(part.text).length;
      if (isMostly && left > 0) missing.set(part, left - lettersOnly(line.text).length);
      else aligned.delete(line);
    }
  }
}

const DATE = /^\(?(?:dated: )?(?:\d+ )?\p{L}+ (?:\d+, )?(?:19|20)\d\d\)?$/iu;

function isAbstractLabel({ text }: { text: string }): boolean {
  return [ABSTRACT_LABEL, SUMMARY_LABEL, PART_LABEL].some((label) => label.exec(text)?.[0] === text);
}

/** Fewer lines of text than this before a title are a standfirst or a notice, not another paper. */
const FEWEST_NEIGHBOUR_LINES = 10;

/** The last lines of the previous paper, if it ends on the title's page. */
function previousPaper(
  lines: readonly Line[],
  title: Line,
  body: RunningTextStyle,
  aligned: ReadonlyMap<Line, GoldPart>,
): Line[] {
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

/**
 * Labels an abstract that the gold lacks. The paragraph under the abstract's label is certain. The next few, up to a
 * heading, are allowed to be abstract too.
 */
function guessAbstract(taught: AllowedFrontLabels, blocks: readonly LineBlock[], body: RunningTextStyle): void {
  const hasIntroduction = blocks.some(({ text }) => text.length < 40 && /\bintroduction/i.test(text));
  // Without an "Introduction" heading, an unlabelled paragraph in the style of the running text is running text.
  const isText = ({ font, size, left, right }: LineBlock): boolean =>
    !hasIntroduction &&
    font === body.font &&
    sameSize(size, body.size) &&
    Math.abs(right - left - body.measure) < 0.08 * body.measure;
  const isFree = ({ lines }: LineBlock): boolean => lines.every((line) => taught.get(line)?.[0] === 'other');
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

/** Whether a line is in an address for correspondence, which may repeat an affiliation but has no superscript mark. */
function isInAddress(line: Line, { lines }: LineBlock): boolean {
  const start = lines
    .slice(0, lines.indexOf(line) + 1)
    .findLast(({ text, runs }) => EDITORIAL.test(text) || runs[0].raised);
  return start !== undefined && EDITORIAL.test(start.text);
}

/** The labels that each line of the opening may have. Undefined if the title is not found. */
export function teachFront(
  blocks: readonly LineBlock[],
  body: RunningTextStyle,
  gold: Gold,
): AllowedFrontLabels | undefined {
  const lines = blocks.flatMap((block) => block.lines);
  const titles = [...(gold.titleAlso ?? []), gold.title].flatMap((text) => findStretches(lines, text));
  const weight = (stretch: Line[]): number =>
    fullSize(stretch[0]) - 3 * stretch[0].page - lines.indexOf(stretch[0]) / 1000;
  const [title = []] = titles.toSorted((a, b) => weight(b) - weight(a));
  if (title.length === 0 && gold.title) return undefined;
  const aligned = alignParts(blocks, goldParts(gold));
  dropAbstractRepeats(aligned, blocks);
  const authors = title.length > 0 ? authorLines(lines, title, gold) : new Set<Line>();
  const otherTitles = titles.filter(
    ([line]) => line.page !== title[0].page && fullSize(line) >= 0.8 * fullSize(title[0]),
  );
  const otherAuthors = new Set(otherTitles.flatMap((other) => [...authorLines(lines, other, gold)]));
  const neighbour = new Set(title.length > 0 ? previousPaper(lines, title[0], body, aligned) : []);
  const isFound = (label: string): boolean => lines.some((line) => aligned.get(line)?.label === label);
  const [hasAffiliations, hasKeywords] = [isFound('affiliation'), isFound('keywords')];
  const isForeign = hasForeignParticles(gold.title);
  const taught: AllowedFrontLabels = new Map();

  const allowed = (line: Line, i: number, block: LineBlock): FrontLabel[] => {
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
    // An unmatched line may continue the line above: a subtitle that the gold lacks, a degree, or the end of an
    // address.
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

  // Lines with formulas fail to match the abstract, so fill the gaps between the lines that matched.
  for (const { lines: blockLines } of blocks) {
    const isAbstract = (line: Line): boolean => taught.get(line)?.[0] === 'abstract';
    const first = blockLines.findIndex(isAbstract);
    for (const line of first < 0 ? [] : blockLines.slice(first, blockLines.findLastIndex(isAbstract) + 1))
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
