// Features for the first pass, which finds the front matter in the opening pages.
import type { NamedFeatures } from '../../../learn/learners/feature-table.js';
import type { Sequence } from '../../../learn/learners/sequence-labeller.js';
import { sharePassing, total } from '../../../metrics/sums.js';
import { hasForeignParticles } from '../../../text/language.js';
import { fullSize, isBelow, type LineBlock } from '../../layout/blocks.js';
import { type Flow, repeatedText } from '../../layout/flow.js';
import { type Layout, type Line, sameSize } from '../../layout/line.js';
import type { Lexicon } from '../../lexicon.js';
import { splitNumber } from '../../numbering.js';
import * as patterns from '../../wording.js';
import { comparisonKey, endsMidPhrase, headingRole } from '../../wording.js';
import { namesIn } from '../rules/names.js';
import { type LineContext, LineFeatures } from './line-features.js';
import { type DescribedBlock, type Distances, describeBlock, distancesTo, FAR } from './surroundings.js';

/** Kinds of block that divide the opening into its parts. A line's distances to the nearest of each are features. */
const LANDMARKS = {
  abstractLabel: ({ wording }) => wording.abstractLabel,
  keywordsLabel: ({ wording }) => wording.keywordsLabel,
  partLabel: ({ wording }) => wording.partLabel,
  notice: ({ wording }) => wording.frontLabel || wording.editorial || wording.copyright,
  box: ({ wording }) => wording.boxHeading,
  section: ({ wording }) => wording.standardHeading && !wording.abstractLabel,
  introduction: ({ wording, text }) =>
    wording.standardHeading && headingRole(splitNumber(text).words) === 'introduction',
  heading: ({ lines, bold, tally, wording }) =>
    lines.length <= 2 && tally.words < 12 && !wording.finished && (bold || tally.upper > 4 * tally.lower),
  paragraph: ({ isParagraph }) => isParagraph,
} satisfies Record<string, (block: DescribedBlock) => boolean>;

/** The words of a line. To save time, a line of running text (`isSentence`) is not analysed, and has empty fields. */
interface LineWords {
  isSentence: boolean;
  /** The line's first 150 characters. `key` is their `comparisonKey`. */
  start: string;
  key: string;
  /** The words of three or more letters, in lower case. */
  words: string[];
  /** The share of `words` that are English, or -1 if there are none. */
  english: number;
  names: ReturnType<typeof namesIn>;
}

interface FrontFacts extends Pick<Lexicon, 'titleScorer'> {
  firstPage: number;
  landmarks: Record<string, Distances>;
  toNames: Distances;
  toAffiliation: Distances;
  lines: LineWords[];
  /**
   * The probable start of the abstract: the first paragraph after the abstract's label, or the first of all if there is
   * no label.
   */
  abstractStart: DescribedBlock | undefined;
  /** For each block, the number of words in the paragraphs before it, counted from the abstract's label. */
  wordsBefore: number[];
  /** For each block, how many signs of the abstract's end have been seen so far. */
  breaksBefore: number[];
  /** For each block, how many of the 20 blocks from it on start with a label such as "Methods:". */
  partsAfter: number[];
  resumes: boolean[];
  /** How many lines consist mostly of names. */
  linesOfNames: number;
  /** The index of the first line that has several words in the largest font size. */
  largestAt: number;
  /** The first paragraph under the introduction's heading. */
  introductionStart: DescribedBlock | undefined;
  /** The font sizes of the blocks that have several words, largest first. */
  sizes: number[];
  isForeign: boolean;
  /** `repeated`, `emails` and the values of `metadata` are comparison keys. `sentences` is only in lower case. */
  repeated: string;
  emails: string;
  sentences: string;
  metadata: { title: string; authors: string; venue: string };
}

const NO_NAMES = { count: 0, share: 0, isFirst: false };

/**
 * For each block, counts the signs so far that the abstract has ended, or gives -1 before its start. The signs are the
 * keywords, a paragraph in another font or of another width, and a heading that is not a label of a structured
 * abstract.
 */
function countAbstractEnds(abstractStart: DescribedBlock | undefined, blocks: readonly DescribedBlock[]): number[] {
  const hasParts = [abstractStart, abstractStart && blocks[blocks.indexOf(abstractStart) - 1]].some(
    (block) => block?.wording.partLabel,
  );
  let breaks = -1;
  return blocks.map((block, at) => {
    const { font, size, left, right, wording, isParagraph } = block;
    if (block === abstractStart) breaks = 0;
    if (!abstractStart || block === abstractStart || breaks < 0 || size < 0.85 * abstractStart.size) return breaks;
    const hasOtherStyle =
      font !== abstractStart.font ||
      !sameSize(size, abstractStart.size) ||
      Math.abs(right - left - abstractStart.right + abstractStart.left) > 4 * size;
    const isPart = hasParts && wording.partLabel && blocks[at + 1]?.font === abstractStart.font;
    const opensText = !isPart && (wording.standardHeading || LANDMARKS.heading(block));
    if (wording.keywordsLabel || opensText || (isParagraph && hasOtherStyle && blocks[at - 1].wording.finished))
      breaks++;
    return breaks;
  });
}

/**
 * For each block, whether it continues a sentence that the abstract left unfinished, as after a column or page break.
 */
function findResumptions(abstractStart: DescribedBlock | undefined, blocks: readonly DescribedBlock[]): boolean[] {
  let isOpen = false;
  return blocks.map((block) => {
    if (block.font !== abstractStart?.font || !sameSize(block.size, abstractStart.size)) return false;
    const resumes = isOpen && /^\p{Ll}/u.test(block.text);
    isOpen = (block === abstractStart || resumes) && !block.wording.finished;
    return resumes;
  });
}

function computeFrontFacts(
  blocks: readonly DescribedBlock[],
  flow: Flow,
  { metadata }: Layout,
  { isCommonWord, titleScorer }: Lexicon,
): FrontFacts {
  const texts = blocks.flatMap((block) => block.lines.map(({ text }) => text));
  const lines = blocks.flatMap((block) =>
    block.lines.map((line, i): LineWords => {
      const tally = block.lineTallies[i];
      const isSentence =
        tally.words > 5 &&
        tally.lowerCaseWords > 0.6 * tally.words &&
        block.size < 1.1 * flow.body.size &&
        (block.lines.length > 3 || tally.length > 250);
      if (isSentence) return { isSentence, start: '', key: '', words: [], english: -1, names: NO_NAMES };
      const start = line.text.slice(0, 150);
      const words: string[] = start.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
      return {
        isSentence,
        start,
        key: comparisonKey(start),
        words,
        english: sharePassing(words, (word) => word.length < 4 || isCommonWord(word)),
        names: namesIn(line, isCommonWord),
      };
    }),
  );
  const labelled = blocks.findIndex(({ wording }) => wording.abstractLabel);
  const isNotice = ({ wording }: DescribedBlock): boolean =>
    wording.copyright || wording.editorial || wording.frontLabel || wording.marked;
  const abstractStart = blocks.find(
    (block, at) =>
      at >= labelled &&
      block.isParagraph &&
      block.tally.words > 25 &&
      !isNotice(block) &&
      block.size > 0.8 * flow.body.size,
  );
  let words = 0;
  const sentences = texts
    .filter((_, i) => lines[i].isSentence)
    .join(' ')
    .slice(0, 2500);
  const sizes = [
    ...new Set(blocks.flatMap(({ lines, tally }) => (tally.words > 1 ? Math.round(fullSize(lines[0])) : []))),
  ].sort((a, b) => b - a);
  return {
    titleScorer,
    firstPage: blocks[0].page,
    landmarks: Object.fromEntries(
      Object.entries(LANDMARKS).map(([name, test]) => [name, distancesTo(blocks.map(test))]),
    ),
    toNames: distancesTo(lines.map(({ names }) => names.share > 0.5)),
    toAffiliation: distancesTo(lines.map(({ start }) => patterns.AFFILIATION.test(start))),
    lines,
    abstractStart,
    breaksBefore: countAbstractEnds(abstractStart, blocks),
    partsAfter: blocks.map((_, at) =>
      total(blocks.slice(at, at + 20), ({ wording }) => wording.partLabel && !wording.abstractLabel),
    ),
    introductionStart: blocks
      .slice(blocks.findLastIndex(LANDMARKS.introduction) + 1 || blocks.length)
      .find(LANDMARKS.paragraph),
    wordsBefore: blocks.map(({ isParagraph, tally }, at) => {
      const before = words;
      if (isParagraph && at >= labelled) words += tally.words;
      return before;
    }),
    sizes,
    resumes: findResumptions(abstractStart, blocks),
    linesOfNames: total(lines, ({ names }) => names.share > 0.5),
    largestAt: blocks
      .flatMap((block) => block.lines)
      .findIndex((line, at) => Math.round(fullSize(line)) === sizes[0] && lines[at].words.length > 1),
    isForeign: hasForeignParticles(sentences.slice(-400)),
    repeated: repeatedText(flow),
    emails: comparisonKey(
      texts.flatMap((text) => (text.includes('@') ? (text.slice(0, 300).match(/\S+(?=@)/g) ?? []) : [])).join(''),
    ),
    sentences: sentences.toLowerCase(),
    metadata: {
      title: comparisonKey(metadata.title ?? ''),
      authors: comparisonKey(metadata.authors ?? ''),
      venue: comparisonKey(`${metadata.venue ?? ''}${metadata.subject?.slice(0, 100) ?? ''}`),
    },
  };
}

type FrontLineContext = LineContext<FrontFacts>;

function hasRaisedNumber({ runs }: Line): boolean {
  return runs.some(({ raised, text }) => raised && /^[\d,–\s]+$/.test(text));
}

const BLOCK_FEATURES: NamedFeatures<FrontLineContext> = {
  page: ({ block, facts }) => block.page - facts.firstPage,
  blocksBefore: ({ blockAt }) => blockAt,
  ...Object.fromEntries(
    Object.keys(LANDMARKS).flatMap((name) => [
      [`since.${name}`, ({ facts, blockAt }: FrontLineContext) => facts.landmarks[name].back[blockAt]],
      [`until.${name}`, ({ facts, blockAt }: FrontLineContext) => facts.landmarks[name].ahead[blockAt]],
    ]),
  ),
  wordsOfParagraphsBefore: ({ facts, blockAt }) => facts.wordsBefore[blockAt],
  'firstParagraph.size': ({ block, facts: { abstractStart } }) => block.size / (abstractStart?.size ?? block.size),
  'firstParagraph.sameFont': ({ block, facts: { abstractStart } }) => block.font === abstractStart?.font,
  'firstParagraph.left': ({ block, facts: { abstractStart } }) =>
    Math.abs(block.left - (abstractStart?.left ?? 0)) / block.size,
  'firstParagraph.right': ({ block, facts: { abstractStart } }) =>
    Math.abs(block.right - (abstractStart?.right ?? 0)) / block.size,
  // The Naive Bayes title check of Zhou 2016, section 4.2.1.
  titleCheck: ({ block, blockAt, body, facts }) =>
    blockAt < 12 && block.tally.words < 45 && block.size > 0.97 * body.size
      ? (facts.titleScorer(block.text) ?? -0.5)
      : -1,
  otherLanguage: ({ block, facts }) =>
    block.lines.length < 5 &&
    block.tally.words > 3 &&
    hasForeignParticles(block.text.slice(0, 200)) !== facts.isForeign,
  citations: ({ block }) =>
    block.isParagraph
      ? (block.text.slice(0, 1500).match(patterns.CITATION)?.length ?? 0) + total(block.lines, hasRaisedNumber)
      : -1,
  reportsWork: ({ block }) => block.isParagraph && patterns.REPORTS_WORK.test(block.text.slice(0, 1500)),
  'style.afterIntroduction': ({ block, facts: { introductionStart: start } }) =>
    start ? Number(block.font === start.font) + 2 * Number(sameSize(block.size, start.size)) : -1,
  'abstract.breaksBefore': ({ facts, blockAt }) => facts.breaksBefore[blockAt],
  'abstract.resumes': ({ facts, blockAt }) => facts.resumes[blockAt],
  'abstract.partsAfter': ({ facts, blockAt }) => facts.partsAfter[blockAt],
  affiliationWords: ({ block }) =>
    total(block.text.slice(0, 400).split(','), (part) => part.length < 70 && patterns.AFFILIATION.test(part)),
};

function lineWordsAt({ facts, lineAt }: FrontLineContext): LineWords {
  return facts.lines[lineAt];
}

/** The share of a line's words that pass a test, or -1 if it has no words. */
function shareOfWords(place: FrontLineContext, test: (word: string) => boolean): number {
  return sharePassing(lineWordsAt(place).words, test);
}

/** 1 if `text` contains the line's comparison key, 0 if not, and -1 if either is too short to tell. */
function occursIn(place: FrontLineContext, text: string): number {
  const { key } = lineWordsAt(place);
  return text.length < 8 || key.length < 4 ? -1 : Number(text.includes(key));
}

/** The difference in the share of English words between this line and the next, and the three lines before them. */
function languageShift({ facts: { lines }, lineAt, line, previous }: FrontLineContext): number {
  if (!previous || fullSize(line) < 0.7 * fullSize(previous) || lines[lineAt].isSentence) return -1;
  const englishShare = (from: number, to: number): number => {
    const nearby = lines.slice(Math.max(0, from), to);
    return (
      total(nearby, ({ english, words }) => english * words.length) / (total(nearby, ({ words }) => words.length) || 1)
    );
  };
  return Math.abs(englishShare(lineAt - 3, lineAt) - englishShare(lineAt, lineAt + 2));
}

function opensWith(pattern: RegExp): (place: FrontLineContext) => boolean {
  return (place) => pattern.test(lineWordsAt(place).start);
}

const LINE_FEATURES: NamedFeatures<FrontLineContext> = {
  linesBefore: ({ lineAt }) => lineAt,
  sizeRank: ({ line, facts }) => facts.sizes.findIndex((size) => size <= Math.round(fullSize(line))),
  sizeOfLargest: ({ line, facts }) => fullSize(line) / (facts.sizes[0] || 1),
  // The distance to the next line, if that has the same font. A title's lines may be so far apart that each is a block.
  toNextAlike: ({ line, next }) =>
    next?.font === line.font && sameSize(next.size, line.size) && isBelow(next, line)
      ? (next.baseline - line.baseline) / line.size
      : FAR,
  'previous.size': ({ line, previous }) => (previous ? fullSize(previous) / fullSize(line) : -1),
  'next.size': ({ line, next }) => (next ? fullSize(next) / fullSize(line) : -1),
  names: (place) => lineWordsAt(place).names.count,
  nameShare: (place) => lineWordsAt(place).names.share,
  otherLinesOfNames: (place) => place.facts.linesOfNames - Number(lineWordsAt(place).names.share > 0.5),
  linesFromLargest: ({ facts, lineAt }) => Math.abs(lineAt - facts.largestAt),
  'since.names': ({ facts, lineAt }) => facts.toNames.back[lineAt - 1] ?? FAR,
  'until.names': ({ facts, lineAt }) => facts.toNames.ahead[lineAt + 1] ?? FAR,
  'since.affiliation': ({ facts, lineAt }) => facts.toAffiliation.back[lineAt],
  'until.affiliation': ({ facts, lineAt }) => facts.toAffiliation.ahead[lineAt],
  englishWords: (place) => lineWordsAt(place).english,
  'previous.englishWords': ({ facts, lineAt }) => facts.lines[lineAt - 1]?.english ?? -1,
  languageShift,
  wordsInSentences: (place) => shareOfWords(place, (word) => place.facts.sentences.includes(word.slice(0, 6))),
  wordsInEmails: (place) =>
    place.facts.emails ? shareOfWords(place, (word) => place.facts.emails.includes(word)) : -1,
  wordsInRunningHeads: (place) => shareOfWords(place, (word) => place.facts.repeated.includes(word)),
  inRunningHeads: (place) => occursIn(place, place.facts.repeated),
  'metadata.title': (place) => occursIn(place, place.facts.metadata.title),
  'metadata.venue': (place) => occursIn(place, place.facts.metadata.venue),
  'metadata.authors': (place) =>
    place.facts.metadata.authors ? shareOfWords(place, (word) => place.facts.metadata.authors.includes(word)) : -1,
  'line.articleType': opensWith(patterns.ARTICLE_TYPE),
  'line.editorial': opensWith(patterns.EDITORIAL),
  'line.masthead': opensWith(patterns.MASTHEAD),
  'line.group': opensWith(patterns.GROUP),
  'line.otherRole': opensWith(patterns.OTHER_ROLE),
  'line.foreign': (place) => hasForeignParticles(lineWordsAt(place).start) !== place.facts.isForeign,
  opensWithName: (place) => lineWordsAt(place).names.isFirst,
  afterBy: ({ line, previous }) => /^by\b/i.test(line.text) || /^(?:by|authors?):?$/i.test(previous?.text ?? ''),
  afterOtherRole: ({ facts: { lines }, lineAt }) =>
    [1, 2].some((back) => patterns.OTHER_ROLE.test(lines[lineAt - back]?.start ?? '')),
  // Whether the line ends mid-phrase, as with "of" or a comma.
  runsOn: ({ line }) => endsMidPhrase(line.text),
  'previous.runsOn': ({ previous }) => previous !== undefined && endsMidPhrase(previous.text),
};

export const FRONT_FEATURES = new LineFeatures(BLOCK_FEATURES, LINE_FEATURES);

export function frontSequence(
  plainBlocks: readonly LineBlock[],
  flow: Flow,
  layout: Layout,
  lexicon: Lexicon,
): Sequence {
  const blocks = plainBlocks.map(describeBlock);
  return FRONT_FEATURES.toSequence(blocks, computeFrontFacts(blocks, flow, layout, lexicon), layout, flow.body);
}
