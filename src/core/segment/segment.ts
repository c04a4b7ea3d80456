// Reads a document in three steps: layout puts its lines in order, every line and every word of the front matter gets a
// label, and assembly makes a paper.

import { proseSections } from '../body/sections.js';
import { unplacedBlock } from '../paper/body.js';
import type { Paper, Warning } from '../paper/paper.js';
import { withBoundedAffiliations } from '../paper/repeats.js';
import { draftProse } from './body/assemble.js';
import { buildOutline } from './body/outline.js';
import { toSections } from './body/sections.js';
import { collectAuthorDetails } from './front/author-details.js';
import { extractAuthors, groupBylineItems } from './front/authors.js';
import { openingPaper } from './front/front.js';
import { collectTranslations, splitByLanguage } from './front/languages.js';
import { measureStructure } from './front/structure.js';
import { buildFullRecord } from './full-record.js';
import { type LabelledDocument, labelDocument, labelOpening } from './labels/label-lines.js';
import { labelByline, noticeChances, wordHints } from './labels/label-words.js';
import { findTitlePage, type LineLabel } from './labels/labels.js';
import { findNotices } from './labels/notices.js';
import { createFlows, openingPageCount } from './layout/flow.js';
import type { Layout, Line, Page } from './layout/line.js';
import { withoutMarks } from './layout/scripted-text.js';
import type { LearnedParts } from './parts.js';
import type { FieldCandidates } from './record/fields.js';
import { doiCandidates, findArxivId } from './record/identifiers.js';
import { publicationCandidates } from './record/publication.js';
import { choose, withRecord } from './record/record.js';
import { stretchCandidates } from './record/stretches.js';
import { splitIntoEntries } from './references/lists.js';

/**
 * How much of a document to read: `opening` is the first pages, which are enough for a verdict, `whole` is every page,
 * and `full` also builds the `FullRecord`.
 */
export type Depth = 'opening' | 'whole' | 'full';

function neighbourWarnings({ labels }: LabelledDocument): Warning[] {
  const pages = new Set<number>();
  for (const [{ page }, label] of labels) if (label === 'neighbour') pages.add(page);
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
    (_, i): LabelledPage => ({ ...layout.page(i + 1), drawings: [], sideways: undefined, lines: [] }),
  );
  for (const [line, label] of labelDocument(flowTo(layout.pageCount), opening.labels, layout, parts).labels)
    if (!line.isSideways) pages[line.page - 1].lines.push({ ...line, label });
  return pages;
}

/** A paper whose record is not filled in yet, with the candidate values for each field. */
export interface PaperDraft {
  paper: Paper;
  candidates: FieldCandidates;
}

/** Reads a paper up to the choice of its record's values. It does not use the choosers, which are trained on drafts. */
export function draftPaper(layout: Layout, depth: Depth, parts: LearnedParts): PaperDraft {
  const { reader, isWord, isCommonWord, isVenue } = parts;
  const flowTo = createFlows(layout, isWord);
  const opening = labelOpening(flowTo(openingPageCount(layout)), layout, parts);
  const versions = splitByLanguage(opening);
  const front = openingPaper(opening, versions);
  if (opening.flow.lines.length === 0) return { paper: front, candidates: {} };

  const titlePage = findTitlePage(opening.flow.lines, opening.labels);
  const hints = wordHints(opening.flow.furniture, front, layout, isCommonWord);
  const frontByline = labelByline(reader.words.byline, opening.pass.lines, opening.labels, hints);
  const frontItems = groupBylineItems(frontByline);
  const frontAuthors = extractAuthors(frontItems, opening.flow.join);
  const openingDois = doiCandidates(opening.flow, opening.labels, titlePage, layout);
  const paged = layout.typeset || layout.pageCount > 1;
  front.authors = frontAuthors.map(({ name }) => name);
  front.identifiers.arxiv = findArxivId(opening.flow, opening.labels, titlePage);
  if (paged) front.pages = layout.pageCount;
  const hasIdentifier = openingDois.length > 0 || front.identifiers.arxiv !== null;
  if (layout.typeset) front.structure = measureStructure(layout, opening.flow, front, hasIdentifier);
  if (depth === 'opening') return { paper: front, candidates: { doi: openingDois } };

  const document = labelDocument(flowTo(layout.pageCount), opening.labels, layout, parts);
  const { flow, labels, passages } = document;
  const headings = buildOutline(passages, document.levels, flow);
  const entries = splitIntoEntries(document.lists, flow);
  const laterByline = labelByline(reader.words.byline, document.pass.lines, labels, hints);
  const laterItems = groupBylineItems(laterByline);
  // A letter may be signed at its end.
  const [byline, authors] =
    frontAuthors.length > 0 ? [frontByline, frontAuthors] : [laterByline, extractAuthors(laterItems, flow.join)];
  const outline = toSections(passages, headings, paged);
  const prose = draftProse(passages, outline).map(({ lines, section = null }) =>
    unplacedBlock('paragraph', flow.join(lines.map(withoutMarks)), section),
  );
  const paper = withBoundedAffiliations({
    ...front,
    authors: authors.map(({ name }) => name),
    authorDetails: collectAuthorDetails(authors, [...frontItems, ...laterItems], document, layout),
    translations: collectTranslations(versions, opening),
    sections: proseSections(outline.heads, prose),
    references: entries.map(({ text }) => text),
    warnings: neighbourWarnings(document),
  });
  if (depth === 'full') paper.full = buildFullRecord({ document, headings, outline, entries, layout }, parts);

  const doi = doiCandidates(flow, labels, titlePage, layout);
  const noticeHints = wordHints(flow.furniture, paper, layout, isCommonWord);
  const notices = findNotices(passages, titlePage, flow, layout).map((notice) => ({
    ...notice,
    chances: noticeChances(reader.words.notices, notice, noticeHints),
  }));
  const evidence = { paper, opening: opening.pass, document, byline, authors, entries, layout, isCommonWord, isVenue };
  const published = publicationCandidates(notices, evidence, openingDois);
  return { paper, candidates: { doi, ...published, ...stretchCandidates(evidence) } };
}

/** Reads a paper from its positioned lines. */
export function segment(layout: Layout, depth: Depth, parts: LearnedParts): Paper {
  const { paper, candidates } = draftPaper(layout, depth, parts);
  const { choosers } = parts.reader;
  if (depth !== 'opening') return withRecord(paper, candidates, choosers, layout.typeset);
  paper.identifiers.doi = choose('doi', candidates, choosers)?.value ?? null;
  return paper;
}
