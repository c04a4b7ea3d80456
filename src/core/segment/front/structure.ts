// Facts about how a document's opening pages are laid out, which tell papers from slides, forms and manuals in any language.

import type { Paper, Structure } from '../../paper/paper.js';
import { isProse } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { type Layout, sameSize } from '../layout/line.js';
import { splitNumber } from '../numbering.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  CITATION,
  COPYRIGHT,
  EDITORIAL,
  headingRole,
  isStandardHeading,
  REPORTS_WORK,
  wordCount,
} from '../wording.js';

/** Signs of a citation in a footnote, as is usual in law and the humanities. */
const NOTE_CITATION =
  /\b(?:[Ii]bid\b|[Ii]d\. at|supra\b|op\. cit|[Ss]ee,? (?:also|e\.g\.|\p{Lu})|[Cc]f\.)|\bpp?\. ?\d|[,(] ?(?:1[89]|20)\d\d\)/gu;

function percent(part: number, whole: number): number {
  return Math.round((100 * part) / Math.max(1, whole));
}

function layoutFacts(layout: Layout, { lines, blocks, body }: Flow, paper: Paper): Structure {
  const { width, height } = layout.page(lines[0].page);
  const text = lines.map((line) => line.text).join('\n');
  const prose = blocks.filter((block) => block.lines.length >= 3 && isProse(block, 20));
  const matches = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const countLines = (pattern: RegExp): number => lines.filter((line) => pattern.test(line.text)).length;
  const lineShare = (pattern: RegExp): number => percent(countLines(pattern), lines.length);
  const front = lines.slice(0, 60);
  const headings = lines.filter((line) => isStandardHeading(splitNumber(line.text.slice(0, 80)).words));
  const abstractLabel = lines.some((line) => /^\P{Ll}/u.test(line.text) && ABSTRACT_LABEL.test(line.text));
  const introduction = headings.some((line) => headingRole(splitNumber(line.text).words) === 'introduction');
  const frontParts = [paper.title, paper.authors.length, paper.abstract, abstractLabel, introduction].filter(
    Boolean,
  ).length;
  return {
    // Each part is common in other documents too, but not all together. The power of two makes each further part count
    // for more.
    frontParts: 2 ** frontParts,
    fullFront: frontParts >= 4 ? 2 ** frontParts : 0,
    introduction: Number(introduction),
    pages: layout.pageCount,
    landscape: Number(width > height),
    oddSize: Number(Math.max(width, height) > 900 || Math.max(width, height) < 560),
    largeType: Number(body.size > 12.6),
    smallType: Number(body.size < 8.4),
    linesPerPage: Math.round(lines.length / lines[lines.length - 1].page),
    proseShare: percent(
      prose.reduce((sum, block) => sum + block.text.length, 0),
      text.length,
    ),
    nonProseShare:
      100 -
      percent(
        prose.reduce((sum, block) => sum + block.lines.length, 0),
        lines.length,
      ),
    longParagraphs: prose.filter((block) => wordCount(block.text) >= 70).length,
    otherSizeShare: percent(lines.filter(({ size }) => !sameSize(size, body.size)).length, lines.length),
    tableShare: lineShare(/\t/),
    bulletShare: lineShare(/^(?:[•▪◦●■►➢*–-]|\p{Co}|\(?[a-z]\))\s?/u),
    fieldShare: lineShare(/:$|_{4}|^[^:]{2,25}:\t/),
    codeShare: percent(lines.filter(({ font }) => /mono|courier|TT\d|consol|code/i.test(font)).length, lines.length),
    contentsEntries: countLines(/(?:\. ?){5}|\p{L}\t\d{1,3}$/u),
    titleWords: paper.title ? wordCount(paper.title) : 0,
    authors: paper.authors.length,
    affiliations: front.filter((line) => line.text.length < 160 && AFFILIATION.test(line.text)).length,
    abstractWords: paper.abstract ? wordCount(paper.abstract) : 0,
    abstractLabel: Number(abstractLabel),
    keywords: Number(paper.keywords.length > 0),
    publisherNotes: Number(countLines(EDITORIAL) > 0) + Number(countLines(COPYRIGHT) > 0),
    standardHeadings: headings.length,
    citations: matches(CITATION),
    footnoteMarks: lines.filter(({ runs }) => runs.some((run) => run.raised && /^[\d,–\s]+$/.test(run.text))).length,
    // These two patterns match English only, so they are zero in other languages.
    addressesReader: matches(/\b(?:your?|please)\b/gi),
    reportsWork: matches(new RegExp(REPORTS_WORK, 'gi')),
  };
}

/** Facts that show a letter, an essay or a chapter to be scholarly even if it has no abstract or standard heading. */
function essayFacts({ lines, blocks, furniture, cover, body }: Flow, { title, authors, abstract }: Paper): Structure {
  const notes = blocks.filter(
    (block) =>
      block.size < 0.95 * body.size &&
      isProse(block, 8) &&
      (block.lines[0].runs[0].raised || /^[\d*†]/.test(block.text)),
  );
  const sentences = lines.filter(({ text }) => /\p{Ll}{2} \p{Ll}+ \p{Ll}+ \p{Ll}+ \p{Ll}/u.test(text.slice(0, 80)));
  const isSigned = title !== null && authors.length > 0;
  const isText = sentences.length > 40 && sentences.length > lines.length / 2;
  return {
    signed: Number(isSigned),
    signedProse: 8 * Number(isSigned && isText),
    summarised: Number(abstract !== null),
    footnotes: notes.length,
    noteCitations: lines.reduce((count, { text }) => count + (text.match(NOTE_CITATION)?.length ?? 0), 0),
    masthead: [...furniture, ...lines.slice(0, 5)].filter(({ text }) =>
      /\b(?:[Vv]ol(?:ume|\.)|VOL(?:UME|\.)?|ISSN|doi|DOI|Journal|JOURNAL|Review|REVIEW)\b/.test(text),
    ).length,
    coverSheet: Number(cover.length > 0),
  };
}

/** The facts that the `research-paper` model reads. Shares are in percent, so that every fact is a whole number. */
export function measureStructure(layout: Layout, flow: Flow, paper: Paper, hasIdentifier: boolean): Structure {
  return { ...layoutFacts(layout, flow, paper), identifier: Number(hasIdentifier), ...essayFacts(flow, paper) };
}
