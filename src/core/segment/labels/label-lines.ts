// Gives every line of a document one label. Plain text has no fonts or positions to learn from, so the rules label it.
import { looksEnglish } from '../../text/language.js';
import { type Block, isProse } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { Layout, Line } from '../layout/line.js';
import { splitRunIn } from '../layout/run-in-headings.js';
import type { LearnedParts } from '../parts.js';
import { labelFront } from './front-pass.js';
import { type Labels, labelAll, linesLabelled, passagesOf } from './labels.js';
import { markAfterPaper, markBeforeTitle } from './neighbours.js';
import { frontByRules } from './rules/front.js';
import { labelsByRules, type Text, textByRules } from './rules/text.js';
import { labelText } from './text-pass.js';
import { markTranslations } from './translations.js';

export interface LabelledOpening {
  flow: Flow;
  /** Of the front matter, and of what precedes it and is no part of the paper. */
  labels: Labels;
  /** The front matter as the rules alone find it. */
  byRules: Labels;
  /** Undefined where the opening has too little text after its front matter to tell. */
  isTextEnglish: boolean | undefined;
}

export interface LabelledDocument {
  /** Its blocks hold all but the front matter. A heading that runs into its paragraph is a line of its own. */
  flow: Flow;
  labels: Labels;
  /** By a heading's first line, the level that its number, a bookmark or its look gives it. */
  levels: ReadonlyMap<Line, number>;
}

/** The text's language is judged by the start of its last few paragraphs in the opening. */
const JUDGED_BLOCKS = 200;
const JUDGED_CHARACTERS = 500;
const FEWEST_TEXT_WORDS = 25;

export function labelOpening(flow: Flow, layout: Layout, parts: LearnedParts): LabelledOpening {
  const rules = frontByRules(flow, layout, parts);
  const labeller = layout.typeset && flow.lines.length > 0 ? parts.labellers?.front : undefined;
  const labels = labeller ? labelFront(labeller, rules, flow, layout, parts.isWord) : new Map(rules.labels);
  markBeforeTitle(labels, flow);
  const text = flow.blocks
    .slice(0, JUDGED_BLOCKS)
    .filter(({ lines, text }) => !labels.has(lines[0]) && text.length > JUDGED_CHARACTERS / 3)
    .slice(-4)
    .filter((block) => isProse(block, FEWEST_TEXT_WORDS));
  const isTextEnglish =
    text.length > 0 ? looksEnglish(text.map((block) => block.text.slice(0, JUDGED_CHARACTERS)).join(' ')) : undefined;
  markTranslations(labels, { ...flow, blocks: rules.blocks }, isTextEnglish ?? true);
  return { flow, labels, byRules: rules.labels, isTextEnglish };
}

/** The blocks whose lines have no label yet, and what the rules make of them. */
export function unlabelledText(flow: Flow, labels: Labels, layout: Layout): Text {
  const passages = passagesOf(flow.blocks, labels);
  const isFront = ({ label }: (typeof passages)[number]): boolean =>
    label === 'title' || label === 'author' || label === 'abstract';
  const end = passages.findLastIndex(isFront) + 1;
  const unlabelled = (some: readonly Block[]): Block[] => some.filter(({ lines }) => !labels.has(lines[0]));
  const before = unlabelled(passages.slice(0, end));
  const blocks = [...before, ...unlabelled(passages.slice(end)).flatMap(splitRunIn)];
  return { blocks, start: before.length, ...textByRules(blocks, before.length, flow, layout) };
}

/** `opening` has the labels of the first pass. */
export function labelDocument(
  flow: Flow,
  opening: Labels,
  layout: Layout,
  { labellers }: LearnedParts,
): LabelledDocument {
  const labels = new Map(opening);
  markAfterPaper(labels, flow, layout);
  const text = unlabelledText(flow, labels, layout);
  const lines = text.blocks.flatMap((block) => block.lines);
  const title = linesLabelled(flow.lines, labels, 'title')
    .map((line) => line.text)
    .join(' ');
  const given =
    labellers && layout.typeset && lines.length > 0
      ? labelText(labellers.text, text, title, flow, layout)
      : labelsByRules(text.blocks, text.start, text, flow).flatMap((label, at) =>
          text.blocks[at].lines.map(() => label),
        );
  const front = flow.lines.filter((line) => labels.has(line));
  for (const [i, line] of lines.entries()) labels.set(line, given[i]);
  labelAll(
    labels,
    flow.furniture.filter((line) => !labels.has(line)),
    'furniture',
  );
  labelAll(labels, flow.cover, 'cover');
  return {
    flow: { ...flow, lines: [...front, ...lines], blocks: text.blocks },
    labels,
    levels: new Map(text.headings.map(({ block, level }) => [block.lines[0], level])),
  };
}
