// Turns a document and its gold into lessons: the training examples for each of the reader's labellers.
import type { PartlyLabelledExample } from '#src/core/learn/learners/crf.js';
import type { TrainingSequence } from '#src/core/learn/learners/sequence-labeller.js';
import { groupedBy } from '#src/core/metrics/sums.js';
import { entrySequence } from '#src/core/segment/labels/features/entry-features.js';
import { frontSequence } from '#src/core/segment/labels/features/front-features.js';
import { paragraphSequence } from '#src/core/segment/labels/features/paragraph-features.js';
import { textSequence } from '#src/core/segment/labels/features/text-features.js';
import {
  findReferenceLists,
  LINE_PASSES,
  openingBlocks,
  unlabelledText,
} from '#src/core/segment/labels/label-lines.js';
import {
  BYLINE_LABELS,
  bylineFeatures,
  bylineWords,
  NOTICE_LABELS,
  noticeFeatures,
  wordHints,
} from '#src/core/segment/labels/label-words.js';
import { findTitlePage, type Labels, splitIntoPassages } from '#src/core/segment/labels/labels.js';
import { findNotices } from '#src/core/segment/labels/notices.js';
import { createFlows, openingPageCount } from '#src/core/segment/layout/flow.js';
import { coordinatePage, type Line } from '#src/core/segment/layout/line.js';
import type { Lexicon } from '#src/core/segment/lexicon.js';
import { fnv1aHash } from '#src/core/text/hash.js';
import { signedLines } from './align-names.js';
import { alignReferences, type FoundEntry, referenceTexts } from './align-references.js';
import { alignTables } from './align-tables.js';
import { alignParts } from './alignment.js';
import { type GoldDocument, unpackLayout } from './documents.js';
import { goldParts, teachFront } from './teach-front.js';
import { teachParagraphs } from './teach-paragraphs.js';
import { type TableLessons, teachTable } from './teach-tables.js';
import { teachText } from './teach-text.js';
import { teachByline, teachNotice } from './teach-words.js';

export interface Lessons {
  group: string;
  lines: Record<keyof typeof LINE_PASSES, Omit<TrainingSequence, 'weight' | 'half'>[]>;
  tables: TableLessons;
  words: Record<'byline' | 'notices', PartlyLabelledExample[]>;
}

/**
 * A longer document whose gold has no parts or headings is not used for the text pass: its later pages add nothing new.
 */
const MOST_PAGES_WITHOUT_GOLD = 30;
/**
 * In one document of this many, the second pass is trained to find the authors, as if the first pass had missed them.
 */
const AUTHORS_MISSED_EVERY = 6;

/** Encodes each item's allowed labels as a bit mask, in which bit n stands for `labels[n]`. */
export function toLabelMasks(allowed: readonly (readonly string[])[], labels: readonly string[]): Uint32Array {
  return Uint32Array.from(allowed, (names) => names.reduce((bits, label) => bits | (1 << labels.indexOf(label)), 0));
}

/** The labels that each line of a list may have. A line's label is certain only if the entries around it were found. */
function teachEntries(list: readonly Line[], lines: readonly Line[], entries: readonly FoundEntry[]): string[][] {
  const known = new Map<Line, string[]>();
  for (const [i, { number, first, last }] of entries.entries()) {
    const next = entries[i + 1];
    for (const line of lines.slice(
      first + 1,
      next?.number === number + 1 && next.first < last + 5 ? next.first : last + 1,
    ))
      known.set(line, ['continuation']);
    known.set(lines[first], ['start']);
  }
  return list.map((line) => known.get(line) ?? ['start', 'continuation']);
}

/** Makes the training examples of a document. Undefined if the gold's title is not found in the opening pages. */
export function makeLessons(document: GoldDocument, lexicon: Lexicon): Lessons | undefined {
  const { gold, group } = document;
  const layout = unpackLayout(document);
  const flowTo = createFlows(layout, lexicon.isWord);
  const opening = flowTo(openingPageCount(layout));
  const blocks = opening.lines.length > 0 ? openingBlocks(opening) : [];
  const taught = blocks.length > 0 ? teachFront(blocks, opening.body, gold) : undefined;
  if (!taught) return undefined;
  const front = {
    ...frontSequence(blocks, opening, layout, lexicon),
    allowed: toLabelMasks([...taught.values()], LINE_PASSES.front.labels),
  };
  const labels: Labels = new Map();
  const missed = fnv1aHash(gold.title) % AUTHORS_MISSED_EVERY === 0 && 'author';
  for (const [line, [label]] of taught) if (label !== 'other' && label !== missed) labels.set(line, label);

  const flow = flowTo(layout.pageCount);
  const text = unlabelledText(flow, labels, layout);
  const lines = text.blocks.flatMap((block) => block.lines);
  const entries = alignReferences(lines, referenceTexts(gold));
  const found = alignTables(text.blocks, layout.typeset ? (gold.tables ?? []) : []);
  const tables: TableLessons = { gutters: [], wrapping: [], lifts: [] };
  for (const table of found) teachTable(table, coordinatePage(table.lines[0], layout).drawings ?? [], tables);
  const aligned = alignParts(
    text.blocks,
    goldParts(gold).filter(({ label }) => label !== 'reference'),
  );
  const inTables = gold.tables && layout.typeset ? new Set(found.flatMap((table) => table.lines)) : undefined;
  const byline = lines.filter((line) => taught.get(line)?.[0] === 'author');
  const authors = new Set(byline.length > 0 || text.hasAuthors ? byline : signedLines(lines, gold));
  const allowed = teachText(text, flow.body, gold, { aligned, entries, inTables, authors });
  const isTaught = lines.length > 0 && (gold.parts || gold.headings || layout.pageCount <= MOST_PAGES_WITHOUT_GOLD);
  for (const [at, line] of lines.entries())
    labels.set(
      line,
      allowed[at].length > 1 && allowed[at].includes('note') && allowed[at][0] !== 'reference'
        ? allowed[at].length > 4 && line.text.length > 60
          ? 'body'
          : 'note'
        : allowed[at][0],
    );
  const passages = splitIntoPassages(text.blocks, labels);

  const [hints, noticeHints] = [[], gold.authors ?? []].map((authors, i) =>
    wordHints([opening, flow][i].furniture, { title: gold.title, authors }, layout, lexicon.isCommonWord),
  );
  const notices = findNotices(passages, findTitlePage(opening.lines, labels), flow, layout);
  // A running head repeats on each page, and only one copy is kept.
  const distinct = groupedBy(
    notices,
    ({ words, page }) => `${page > 0} ${words.map(({ text }) => text.replace(/\d+/, '')).join('')}`,
  );
  const bylines = [[...taught.keys()], lines.filter((line) => !taught.has(line))]
    .map((bylineLines) => bylineWords(bylineLines, labels))
    .filter(({ length }) => length > 0);
  return {
    group,
    tables,
    lines: {
      front: [front],
      text: isTaught
        ? [{ ...textSequence(text, flow, layout, lexicon), allowed: toLabelMasks(allowed, LINE_PASSES.text.labels) }]
        : [],
      paragraphs:
        gold.parts && passages.some(({ label }) => label === 'body')
          ? [
              {
                ...paragraphSequence(passages, flow.body),
                allowed: toLabelMasks(teachParagraphs(passages, aligned), LINE_PASSES.paragraphs.labels),
              },
            ]
          : [],
      entries: (entries.length > 0 ? findReferenceLists(passages) : []).map((list) => ({
        ...entrySequence(list),
        allowed: toLabelMasks(teachEntries(list, lines, entries), LINE_PASSES.entries.labels),
      })),
    },
    words: {
      byline: bylines.map((words) => ({
        ...bylineFeatures(words, labels, hints),
        allowed: toLabelMasks(teachByline(words, labels, gold), BYLINE_LABELS),
      })),
      notices: distinct.map(([notice]) => ({
        ...noticeFeatures(notice, noticeHints),
        allowed: toLabelMasks(teachNotice(notice.words, gold), NOTICE_LABELS),
      })),
    },
  };
}
