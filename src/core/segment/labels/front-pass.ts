// The labeller's first pass. It finds the front matter in the opening pages, which is all that a verdict needs.

import { bestLabels, chancesOf, type Sequence, type SequenceLabeller } from '../../learn/learners/sequence-labeller.js';
import { isAuthor } from '../front/authors.js';
import { fullSize } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import type { WordList } from '../layout/joiner.js';
import type { Layout, Line } from '../layout/line.js';
import { cellsOf, partsOf } from '../names.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  ARTICLE_TYPE,
  bare,
  KEYWORDS_LABEL,
  MASTHEAD,
  OTHER_ROLE,
  runsOn,
} from '../wording.js';
import { settleAuthors } from './all-authors.js';
import { type Labels, type LineLabel, labelAll, linesLabelled } from './labels.js';
import { settleAbstract } from './one-abstract.js';
import { settleTitle } from './one-title.js';
import { looksLikeHeading } from './rules/abstract.js';
import type { FrontByRules } from './rules/front.js';
import { blockStarts, type DescribedBlock, describeBlock, FAR, signalsOf } from './signals.js';

/** The first stands for everything else, which is left to the second pass. */
export const FRONT_LABELS = [null, 'title', 'author', 'affiliation', 'abstract', 'keywords'] as const;

/** As a multiple of the text's size. A larger line is a heading. */
const LARGEST_AFFILIATION = 1.4;
/** The typeset documents fool the rules more often than real ones do, so the rules' label counts this many times over. */
const TRUST_IN_RULES = 3;
const NEVER = 1e-6;

/** For each item, how many items back the last one that passes a test is. It is 0 for such an item itself. */
function distancesBack<Item>(items: readonly Item[], test: (item: Item, at: number) => boolean): number[] {
  let distance = FAR;
  return items.map((item, at) => {
    distance = test(item, at) ? 0 : Math.min(FAR, distance + 1);
    return distance;
  });
}

function distancesAhead<Item>(items: readonly Item[], test: (item: Item, at: number) => boolean): number[] {
  return distancesBack(items.toReversed(), (item, at) => test(item, items.length - 1 - at)).reverse();
}

/** Where each block stands among the landmarks of an opening, and whether it is set like the text after each. */
function landmarkSignals(blocks: readonly DescribedBlock[], flow: Flow): number[][] {
  const isHeading = blocks.map((block) => looksLikeHeading(block, flow));
  const landmarks: ((block: DescribedBlock, at: number) => boolean)[] = [
    ({ wording }) => wording.abstractLabel,
    ({ wording }) => wording.keywordsLabel,
    ({ wording }) => wording.partLabel,
    ({ wording }) => wording.frontLabel || wording.editorial || wording.copyright,
    ({ wording }, at) => isHeading[at] && wording.standardHeading && !wording.abstractLabel,
    (_, at) => isHeading[at],
    ({ isParagraph }) => isParagraph,
  ];
  const distances = landmarks.flatMap((test) => [distancesBack(blocks, test), distancesAhead(blocks, test)]);
  const labelled = blocks.findIndex(({ wording }) => wording.abstractLabel);
  const model = blocks.find((block, at) => at >= labelled && block.isParagraph);
  let [paragraphs, words] = [0, 0];
  return blocks.map((block, at) => {
    const row = [
      ...distances.map((all) => all[at]),
      Number(labelled >= 0),
      paragraphs,
      words,
      block.size / (model?.size ?? block.size),
      Number(block.font === model?.font),
      Math.abs(block.left - (model?.left ?? 0)) / block.size,
      Math.abs(block.right - (model?.right ?? 0)) / block.size,
    ];
    if (block.isParagraph && at >= labelled) [paragraphs, words] = [paragraphs + 1, words + block.tally.words];
    return row;
  });
}

/** How many names a line has, and their share of its parts. */
function nameSignals(line: Line): [number, number] {
  const parts = cellsOf(line).flatMap(partsOf);
  const names = parts.filter(isAuthor).length;
  return [names, names / Math.max(1, parts.length)];
}

export function frontSequence({ blocks: plain, labels, titles }: FrontByRules, flow: Flow, layout: Layout): Sequence {
  const blocks = plain.map(describeBlock);
  const lines = blocks.flatMap((block) => block.lines);
  const isSentence = blocks.flatMap(({ lineTallies }) =>
    lineTallies.map(({ words, lowerCaseWords }) => words > 5 && lowerCaseWords > 0.6 * words),
  );
  const names = lines.map((line, i) => (isSentence[i] ? [0, 0] : nameSignals(line)));
  const best = Math.max(...titles.map(({ score }) => score));
  const titleOf = new Map(titles.flatMap((title) => title.lines.map((line) => [line, title])));
  const [title, authors] = (['title', 'author'] as const).map((label) => linesLabelled(lines, labels, label));
  const ruled = lines.map((line) => FRONT_LABELS.indexOf((labels.get(line) ?? null) as null));
  const tests: ((line: Line, at: number) => boolean)[] = [
    (_, at) => names[at][1] > 0.5,
    (line) => labels.get(line) === 'title',
    (line) => labels.get(line) === 'abstract',
    (line, at) => !isSentence[at] && AFFILIATION.test(line.text),
  ];
  const distances = tests.flatMap((test) => {
    const passes = lines.map(test);
    return [distancesBack(passes, Boolean), distancesAhead(passes, Boolean)];
  });
  const sinceKeywords = distancesBack(lines, ({ text }) => KEYWORDS_LABEL.test(text));
  const metadata = bare(layout.metadata.title ?? '');
  // Running heads and cover sheets often repeat the title and the authors.
  const repeated = bare(
    [...flow.cover, ...flow.furniture]
      .slice(0, 80)
      .map(({ text }) => text)
      .join(''),
  );
  const landmarks = landmarkSignals(blocks, flow);
  const rows = signalsOf(blocks, layout, flow.body, {
    ofBlock: ({ page }, at) => [page - blocks[0].page, page - (title[0] ?? lines[0]).page, at, ...landmarks[at]],
    ofLine(line, at) {
      const candidate = titleOf.get(line);
      const key = candidate || !isSentence[at] ? bare(line.text) : '';
      const short = key ? line.text.slice(0, 150) : '';
      return [
        at,
        ...[1, 2, 3, 4, 5].map((label) => Number(ruled[at] === label)),
        ...distances.map((all) => all[at]),
        sinceKeywords[at],
        ...names[at],
        Math.min(...names.slice(at + 1, at + 3).map(([, share]) => -share), 0),
        candidate ? candidate.score : -FAR,
        candidate ? candidate.score - best : -FAR,
        candidate?.likeness ?? -1,
        candidate?.lines.length ?? 0,
        fullSize(line) / fullSize(title[0] ?? line),
        title.length > 0 ? (line.baseline - title[title.length - 1].baseline) / flow.body.size : FAR,
        authors.length > 0 ? Number(line.font === authors[0].font) + 2 * Number(line.size === authors[0].size) : -1,
        metadata.length < 15 ? -1 : Number(key.length > 3 && metadata.includes(key)),
        Number(key.length > 8 && repeated.includes(key)),
        Number(ARTICLE_TYPE.test(short)),
        Number(MASTHEAD.test(short)),
        Number(/@/.test(short)),
        Number(/^by\b/i.test(short) || /^(?:by|authors?):?$/i.test(lines[at - 1]?.text ?? '')),
        Number(OTHER_ROLE.test(short)),
        Number(OTHER_ROLE.test(lines[at - 1]?.text.slice(0, 80) ?? '')),
        Number(ABSTRACT_LABEL.test(short)),
        Number(runsOn(line.text)),
        Number(at > 0 && runsOn(lines[at - 1].text)),
      ];
    },
  });
  return { rows, boundaries: blockStarts(blocks) };
}

export function labelFront(
  labeller: SequenceLabeller,
  byRules: FrontByRules,
  flow: Flow,
  layout: Layout,
  isWord: WordList,
): Labels {
  const lines = byRules.blocks.flatMap((block) => block.lines);
  const { rows, boundaries } = frontSequence(byRules, flow, layout);
  const chances = chancesOf(labeller, rows);
  const placeOf = (at: number, label: LineLabel): number =>
    at * FRONT_LABELS.length + FRONT_LABELS.indexOf(label as 'title');
  const titleChances = new Map(lines.map((line, at) => [line, chances[placeOf(at, 'title')]]));
  const ruled = new Set(byRules.labels.values());
  const found = (['abstract', 'author'] as const).filter((label) => ruled.has(label));
  for (const [at, line] of lines.entries()) {
    const label = byRules.labels.get(line);
    if (label) chances[placeOf(at, label)] *= TRUST_IN_RULES;
    for (const other of found) if (other !== label) chances[placeOf(at, other)] /= TRUST_IN_RULES;
    if (label !== 'title' && ARTICLE_TYPE.test(line.text.slice(0, 80))) chances[placeOf(at, 'title')] = NEVER;
  }
  const best = bestLabels(labeller, chances, boundaries);
  const labels: Labels = new Map(
    lines.flatMap((line, i) => (best[i] > 0 ? [[line, FRONT_LABELS[best[i]] as LineLabel]] : [])),
  );
  settleTitle(labels, lines, titleChances, isWord);
  settleAbstract(labels, byRules, flow);
  for (const line of linesLabelled(lines, labels, 'affiliation'))
    if (line.size > LARGEST_AFFILIATION * flow.body.size) labels.delete(line);
  if (linesLabelled(lines, labels, 'title').length === 0)
    labelAll(labels, linesLabelled(lines, byRules.labels, 'title'), 'title');
  settleAuthors(labels, lines, byRules.labels);
  return labels;
}
