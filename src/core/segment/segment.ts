// Reads a document in three steps: layout puts its lines in order, every line gets a label, and assembly makes a paper.

import type { Paper, Section, Warning } from '../paper/paper.js';
import { withBoundedAffiliations } from '../paper/repeats.js';
import { outlineOf } from './body/outline.js';
import { toSections } from './body/sections.js';
import { doubtsAbout } from './doubts.js';
import { authorDetailsOf } from './front/author-details.js';
import { frontMatterOf, openingPaper } from './front/front.js';
import { findIdentifiers } from './front/identifiers.js';
import { noticesOf } from './front/notices.js';
import { publicationIn } from './front/publication.js';
import { structureOf } from './front/structure.js';
import { fullRecordOf } from './full-record.js';
import { type LabelledDocument, labelDocument, labelOpening } from './labels/label-lines.js';
import { type LineLabel, passagesOf } from './labels/labels.js';
import { createFlows, openingPageCount } from './layout/flow.js';
import type { Layout, Line, Page } from './layout/line.js';
import type { LearnedParts } from './parts.js';
import { referencesOf } from './references/lists.js';
import { isReferencesHeading } from './wording.js';

/** How much of a document to read: its opening pages, which are enough for a verdict, the whole, or that with its `FullRecord`. */
export type Depth = 'opening' | 'whole' | 'full';

function neighbourWarnings({ labels }: LabelledDocument): Warning[] {
  const pages = new Set([...labels].filter(([, label]) => label === 'neighbour').map(([{ page }]) => page));
  if (pages.size === 0) return [];
  const message = `Text of another paper was left out of ${pages.size > 1 ? 'pages' : 'page'} ${[...pages].join(', ')}.`;
  return [{ code: 'other_paper', message }];
}

export interface LabelledPage extends Page {
  lines: (Line & { label: LineLabel })[];
}

/** A document's pages, each line with its label. */
export function labelPages(layout: Layout, parts: LearnedParts): LabelledPage[] {
  const flowTo = createFlows(layout, parts.isWord);
  const opening = labelOpening(flowTo(openingPageCount(layout)), layout, parts);
  const pages = Array.from(
    { length: layout.pageCount },
    (_, i): LabelledPage => ({ ...layout.page(i + 1), lines: [] }),
  );
  for (const [line, label] of labelDocument(flowTo(layout.pageCount), opening.labels, layout, parts).labels)
    pages[line.page - 1].lines.push({ ...line, label });
  return pages;
}

/** Positioned lines to a paper. */
export function segment(layout: Layout, depth: Depth, parts: LearnedParts): Paper {
  const flowTo = createFlows(layout, parts.isWord);
  const opening = labelOpening(flowTo(openingPageCount(layout)), layout, parts);
  const paper = openingPaper(opening);
  const paged = layout.typeset || layout.pageCount > 1;
  if (paged && opening.flow.lines.length > 0) paper.pages = layout.pageCount;
  const byRules = layout.typeset ? frontMatterOf(opening.flow, opening.byRules) : paper;
  if (layout.typeset && opening.flow.lines.length > 0)
    paper.structure = structureOf(layout, opening.flow, paper, byRules);
  if (depth === 'opening') return paper;

  const document = labelDocument(flowTo(layout.pageCount), opening.labels, layout, parts);
  const { flow, labels, levels } = document;
  const passages = passagesOf(flow.blocks, labels);
  const headings = outlineOf(passages, levels, flow);
  const entries = referencesOf(passages, flow);
  const { identifiers, rivalDois } = findIdentifiers(flow, (line) => labels.get(line) ?? 'body');
  const sectionsWith = (textOf?: (line: Line) => string): Section[] =>
    toSections(passages, headings, flow, paged, textOf);
  const whole = withBoundedAffiliations({
    ...paper,
    identifiers,
    publication: publicationIn(noticesOf(passages, document), paper.title ?? '', paper.authors),
    authorDetails: authorDetailsOf(paper.authors, flow, labels),
    sections: sectionsWith(),
    references: entries.map(({ text }) => text),
  });
  const hasListHeading = headings.some(({ words }) => isReferencesHeading(words));
  const doubts = layout.typeset
    ? doubtsAbout(whole, { entries, hasListHeading, rivalDois, authorsByRules: byRules.authors })
    : [];
  whole.warnings = [...whole.warnings, ...neighbourWarnings(document), ...doubts];
  if (depth === 'full')
    whole.full = fullRecordOf({ passages, entries, flow, paged, sectionsWith }, whole.sections, parts);
  return whole;
}
