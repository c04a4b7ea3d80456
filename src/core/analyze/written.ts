// Writes answers in the formats of reference managers, and as TEI, Markdown and chunks.
import { toBibtexEntry } from '../formats/bibtex.js';
import { toCslItem } from '../formats/csl.js';
import { type CitationEntry, createKeyMaker } from '../formats/entry.js';
import { chunkPaper } from '../formats/markdown/chunks.js';
import { writeMarkdown } from '../formats/markdown/document.js';
import { toRisRecord } from '../formats/ris.js';
import { biblStruct } from '../formats/tei/bibliography.js';
import { fullTextTei, headerTei, referencesTei } from '../formats/tei/document.js';
import { type TeiOptions, xmlns } from '../formats/tei/options.js';
import { affiliation, personName } from '../formats/tei/people.js';
import { toJson } from '../paper/json.js';
import type { FullRecord } from '../paper/paper.js';
import { type Affiliation, parseAffiliation, parseAffiliations, parseNames } from '../segment/front/parse-byline.js';
import type { LearnedParts } from '../segment/parts.js';
import { listAssignedLabels } from './answer-row.js';
import type { ChunksAnswer, ClassifyAnswer, ReferencesAnswer, SegmentAnswer } from './answers.js';

export const MEDIA_TYPES = {
  bibtex: 'application/x-bibtex',
  ris: 'application/x-research-info-systems',
  'csl-json': 'application/vnd.citationstyles.csl+json',
  tei: 'application/xml',
  markdown: 'text/markdown',
  chunks: 'application/json',
};
export type WrittenFormat = keyof typeof MEDIA_TYPES;
export const WRITTEN_FORMATS = Object.keys(MEDIA_TYPES) as WrittenFormat[];

/** The formats that a list of works can be written in. */
export const LIST_FORMATS = ['bibtex', 'ris', 'csl-json', 'tei'] as const;
export type ListFormat = (typeof LIST_FORMATS)[number];

/** The formats that hold the body of one paper. They are written from an answer whose blocks are `linked`. */
const BODY_FORMATS = ['tei', 'markdown', 'chunks'] as const;
export type BodyFormat = (typeof BODY_FORMATS)[number];

export function isBodyFormat(format: string | undefined): format is BodyFormat {
  return BODY_FORMATS.includes(format as BodyFormat);
}

export type RecordAnswer = SegmentAnswer | ClassifyAnswer;
type LinkedAnswer = RecordAnswer & FullRecord;

/** How the answer for a paper is to be written. */
export interface PaperView {
  format: WrittenFormat | 'json';
  chunkChars?: number;
  tei?: TeiOptions;
  /** True for TEI that has no body. */
  isHeaderOnly?: boolean;
}

/** What TEI needs besides the answer: the models that parse an affiliation, the release's version and the time. */
export interface WritingContext {
  parts: LearnedParts;
  version: string;
  when: string;
}

function distinctLabels(answer: RecordAnswer): string[] {
  return 'categories' in answer ? [...new Set(listAssignedLabels(answer))] : [];
}

/**
 * The bibliographic entry for the paper itself. Its keywords are the models' labels if the answer has categories, and
 * otherwise the authors' keywords.
 */
export function answerToEntry(answer: RecordAnswer): CitationEntry {
  const { title, authorDetails: authors, abstract, publication, identifiers } = answer;
  const keywords = 'categories' in answer ? distinctLabels(answer) : answer.keywords;
  return {
    title,
    authors,
    editors: [],
    abstract,
    keywords,
    ...publication,
    ...identifiers,
    publisher: null,
    place: null,
    url: null,
  };
}

function writeTei(
  answer: LinkedAnswer,
  { tei = { rawCitations: true }, isHeaderOnly }: PaperView,
  { parts, ...application }: WritingContext,
): string {
  const header = {
    ...answer,
    entry: answerToEntry(answer),
    labels: distinctLabels(answer),
    parseAffiliation: (text: string): Affiliation => parseAffiliation(text, parts),
    application,
  };
  return isHeaderOnly ? headerTei(header, tei) : fullTextTei(header, answer, tei);
}

export function writeEntries(
  entries: readonly CitationEntry[],
  format: ListFormat,
  options: TeiOptions = { rawCitations: true },
): string {
  const makeKey = createKeyMaker();
  if (format === 'tei') return referencesTei(entries, options);
  if (format === 'csl-json') return `${toJson(entries.map((entry) => toCslItem(entry, makeKey(entry))))}\n`;
  return entries
    .map((entry) => (format === 'ris' ? `${toRisRecord(entry)}\r\n` : `${toBibtexEntry(entry, makeKey(entry))}\n`))
    .join('');
}

/** The fields of the Markdown front matter, under the same names as in JSON. */
function shortRecord(answer: RecordAnswer): object {
  const { id, title, authors, authorDetails, abstract, keywords, translations, identifiers, publication } = answer;
  const { pages, warnings } = answer;
  const keyphrases = 'keyphrases' in answer ? answer.keyphrases.map(({ phrase }) => phrase) : [];
  const record = { id, title, authors, identifiers, publication, pages, keywords, labels: distinctLabels(answer) };
  return { ...record, keyphrases, abstract, authorDetails, translations, warnings };
}

export function chunksAnswer(answer: RecordAnswer, chunkChars: number | undefined): ChunksAnswer {
  return { id: answer.id, chunks: chunkPaper(answer as LinkedAnswer, chunkChars), warnings: answer.warnings };
}

export function writePaper(answer: RecordAnswer, view: PaperView, writer: WritingContext): string {
  const { format, chunkChars } = view;
  if (format === 'json') return toJson(answer);
  if (format === 'chunks') return toJson(chunksAnswer(answer, chunkChars));
  if (format === 'markdown') return writeMarkdown(answer as LinkedAnswer, shortRecord(answer));
  return format === 'tei'
    ? writeTei(answer as LinkedAnswer, view, writer)
    : writeEntries([answerToEntry(answer)], format);
}

/** How the answer for some references is to be written. */
export interface ReferencesView {
  format: ListFormat | 'json';
  tei?: TeiOptions;
  /** True for GROBID's answer for one reference: an element with no document around it, or "" if nothing was parsed. */
  isSingle?: boolean;
}

export function writeReferences(answer: ReferencesAnswer, { format, tei, isSingle }: ReferencesView): string {
  if (format === 'json') return toJson(answer);
  if (!isSingle) return writeEntries(answer.references, format, tei);
  const [reference] = answer.references;
  if (!(reference.title || reference.venue || reference.doi || reference.authors.length > 0)) return '';
  return format === 'tei' ? `${biblStruct(reference, tei ?? {})}\n` : writeEntries([reference], format);
}

/** Plain text from a paper's byline, and whether it lists names or affiliations. */
export interface BylineText {
  kind: 'names' | 'affiliations';
  text: string;
}

/** Parses a byline and answers as GROBID does: one TEI element a line, with no document around them. */
export function writeByline({ kind, text }: BylineText, parts: LearnedParts): string {
  const elements =
    kind === 'names'
      ? parseNames(text, parts).map((person) => personName(person, xmlns))
      : parseAffiliations(text, parts).map((it) => affiliation(it));
  return elements.map((element) => `${element}\n`).join('');
}
