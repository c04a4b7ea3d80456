// Gives every line of a document one label, in four passes: the front matter, the other lines, the starts of references
// and the starts of paragraphs. Each pass is one learned labeller and one decoder. Rules only supply features, and
// nothing changes a label afterwards.
import {
  bestLabels,
  type Constraints,
  type LabellerScheme,
  type Sequence,
  type SequenceLabeller,
  sequenceProbabilities,
} from '../../learn/learners/sequence-labeller.js';
import { type LineBlock, toBlock } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Layout, Line } from '../layout/line.js';
import { splitRunIn } from '../layout/run-in-headings.js';
import type { LearnedParts } from '../parts.js';
import { ABSTRACT_LABEL, isReferencesHeading } from '../wording.js';
import { ENTRY_FEATURES, entrySequence } from './features/entry-features.js';
import { FRONT_FEATURES, frontSequence } from './features/front-features.js';
import { PARAGRAPH_FEATURES, paragraphSequence } from './features/paragraph-features.js';
import { TEXT_FEATURES, textSequence, type UnlabelledText } from './features/text-features.js';
import { type Labels, labelAll, linesLabelled, type Passage, splitIntoPassages } from './labels.js';
import { headingsByRules } from './rules/headings.js';

/** The labels and features of each pass. Lines that `front` labels `other` are left to `text`. */
export const LINE_PASSES = {
  front: {
    labels: ['other', 'title', 'translation', 'author', 'affiliation', 'abstract', 'keywords', 'neighbour'],
    features: FRONT_FEATURES.names,
  },
  text: {
    labels: [
      'body',
      'heading',
      'subheading',
      'reference',
      'caption',
      'table',
      'tableNote',
      'figure',
      'formula',
      'code',
      'footnote',
      'note',
      'affiliation',
      'neighbour',
      'author',
    ],
    features: TEXT_FEATURES.names,
  },
  paragraphs: { labels: ['continuation', 'start'], features: PARAGRAPH_FEATURES.names },
  entries: { labels: ['continuation', 'start'], features: ENTRY_FEATURES.names },
} as const satisfies Record<string, LabellerScheme>;

/** The result of one pass: its lines, and the label that each was given. */
export interface Pass<Label extends string = string> {
  lines: readonly Line[];
  predicted: Label[];
  /** Each line's probability of having the label. */
  labelChances(label: Label): number[];
}

function runPass<Label extends string>(
  labeller: SequenceLabeller,
  labels: readonly Label[],
  lines: readonly Line[],
  describe: () => Sequence,
  constraints?: Constraints,
): Pass<Label> {
  if (lines.length === 0) return { lines, predicted: [], labelChances: () => [] };
  const sequence = describe();
  const chances = sequenceProbabilities(labeller, sequence);
  return {
    lines,
    predicted: Array.from(bestLabels(labeller, chances, sequence.boundaries, constraints), (label) => labels[label]),
    labelChances: (label) => lines.map((_, at) => chances[at * labels.length + labels.indexOf(label)]),
  };
}

/** Front matter is looked for in at most this many lines, even if a page has more or a text has no page breaks. */
const MOST_OPENING_LINES = 400;
/**
 * The search for front matter ends `LINES_BEYOND` lines after a page: the page on which the text reaches this many
 * characters, or the page with the abstract's label if that is later.
 */
const FRONT_CHARACTERS = 1500;
const LINES_BEYOND = 35;

/** The blocks in which front matter is looked for. */
export function openingBlocks({ lines: all, blocks }: Flow): LineBlock[] {
  const lines = all.slice(0, MOST_OPENING_LINES);
  let characters = 0;
  const filled = lines.findIndex(({ text }) => {
    characters += text.length;
    return characters >= FRONT_CHARACTERS;
  });
  const last = Math.max(
    filled < 0 ? lines.length - 1 : filled,
    lines.findIndex(({ text }) => ABSTRACT_LABEL.test(text)),
  );
  const pageEnd = lines.findLastIndex(({ page }, at) => page === lines[last].page && at < last + 5 * LINES_BEYOND) + 1;
  let linesLeft = Math.min(lines.length, pageEnd + LINES_BEYOND);
  const opening: LineBlock[] = [];
  for (let i = 0; linesLeft > 0; linesLeft -= blocks[i++].lines.length)
    opening.push(
      blocks[i].lines.length <= linesLeft
        ? blocks[i]
        : toBlock(blocks[i].lines.slice(0, linesLeft), blocks[i].spaceAbove),
    );
  return opening;
}

export interface LabelledOpening {
  flow: Flow;
  /** The labels of the front matter, and of the end of another paper before it. */
  labels: Labels;
  pass: Pass;
}

export function labelOpening(flow: Flow, layout: Layout, parts: LearnedParts): LabelledOpening {
  const blocks = openingBlocks(flow);
  const lines = blocks.flatMap((block) => block.lines);
  const describe = (): Sequence => frontSequence(blocks, flow, layout, parts);
  const names = LINE_PASSES.front.labels;
  // A paper has exactly one title, and another paper on the first page must end before that title. Plain text may be a
  // fragment with no title.
  const constraints = {
    once: names.indexOf('title'),
    before: [names.indexOf('neighbour')],
    isRequired: layout.typeset,
  };
  const pass = runPass(parts.reader.lines.front, names, lines, describe, constraints);
  const labels: Labels = new Map();
  for (const [at, label] of pass.predicted.entries()) if (label !== 'other') labels.set(lines[at], label);
  return { flow, labels, pass };
}

/** The blocks whose lines have no label yet. A heading that runs into its paragraph is split off as a separate line. */
export function unlabelledText(flow: Flow, labels: Labels, layout: Layout): UnlabelledText {
  const passages = splitIntoPassages(flow.blocks, labels);
  const end =
    passages.findLastIndex(({ label }) => label === 'title' || label === 'author' || label === 'abstract') + 1;
  const unlabelled = (candidates: readonly LineBlock[]): LineBlock[] =>
    candidates.filter(({ lines }) => !labels.has(lines[0]));
  const before = unlabelled(passages.slice(0, end));
  const blocks = [...before, ...unlabelled(passages.slice(end)).flatMap(splitRunIn)];
  const title = linesLabelled(flow.lines, labels, 'title');
  const hasAuthors = passages.some(({ label }) => label === 'author');
  return { blocks, start: before.length, title, hasAuthors, ...headingsByRules(blocks, before.length, flow, layout) };
}

/** The lines of each reference list. A chapter or a supplement may have a separate list. */
export function findReferenceLists(passages: readonly Passage[]): Line[][] {
  const lists: Line[][] = [[]];
  for (const { label, text, lines } of passages) {
    if (label === 'reference') for (const line of lines) lists[lists.length - 1].push(line);
    else if (text.length < 40 && isReferencesHeading(text)) lists.push([]);
  }
  return lists.filter(({ length }) => length > 0);
}

export interface LabelledDocument {
  /** `flow.lines` has the front matter first and then the other lines. `flow.blocks` has no front matter. */
  flow: Flow;
  labels: Labels;
  passages: Passage[];
  pass: Pass;
  lists: Pass<'start' | 'continuation'>[];
  /** Maps a heading's first line to the level that its number, a bookmark or its style gives it. */
  levels: ReadonlyMap<Line, number>;
}

/** Labels every line of a document. `opening` has the labels from the first pass. */
export function labelDocument(flow: Flow, opening: Labels, layout: Layout, parts: LearnedParts): LabelledDocument {
  const { reader } = parts;
  const text = unlabelledText(flow, opening, layout);
  const lines = text.blocks.flatMap((block) => block.lines);
  const pass = runPass(reader.lines.text, LINE_PASSES.text.labels, lines, () =>
    textSequence(text, flow, layout, parts),
  );
  const labels: Labels = new Map();
  labelAll(labels, flow.cover, 'cover');
  labelAll(labels, flow.furniture, 'furniture');
  for (const [line, label] of opening) labels.set(line, label);
  for (const [at, line] of lines.entries()) labels.set(line, pass.predicted[at]);
  const passages = splitIntoPassages(text.blocks, labels);
  return {
    flow: { ...flow, lines: [...flow.lines.filter((line) => opening.has(line)), ...lines], blocks: text.blocks },
    labels,
    passages,
    pass,
    lists: findReferenceLists(passages).map((list) =>
      runPass(reader.lines.entries, LINE_PASSES.entries.labels, list, () => entrySequence(list)),
    ),
    levels: new Map(text.headings.map(({ block, level }) => [block.lines[0], level])),
  };
}

/** The lines of the running text that start a paragraph or an item of a list. */
export function paragraphStarts({ passages, flow }: LabelledDocument, { reader }: LearnedParts): Set<Line> {
  const lines = passages.flatMap((passage) => (passage.label === 'body' ? passage.lines : []));
  const describe = (): Sequence => paragraphSequence(passages, flow.body);
  const { predicted } = runPass(reader.lines.paragraphs, LINE_PASSES.paragraphs.labels, lines, describe);
  return new Set(lines.filter((_, at) => predicted[at] === 'start'));
}
