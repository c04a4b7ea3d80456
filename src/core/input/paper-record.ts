// Converts a paper that was read from a file to a corpus record, and back.

import { type Static, Type } from '@sinclair/typebox';
import type { ComparablePaper } from '../match/comparison.js';
import type { Copy } from '../match/duplicates.js';
import {
  emptyPaper,
  type Identifiers,
  type Paper,
  printedPartText,
  Section,
  Structure,
  unheadedSection,
} from '../paper/paper.js';
import { AuthorDetails, emptyPublication, Publication } from '../paper/record.js';
import { guard } from '../paper/schema.js';
import { describeRecord } from '../records/description.js';
import {
  type Fields,
  fieldText,
  findReaderStamp,
  findRecordDoi,
  type ReaderStamp,
  toStringList,
} from '../records/fields.js';
import { deriveRecordId, sha256 } from '../records/ids.js';
import { publicationFromFields } from '../records/publication.js';
import type { LearnedParts } from '../segment/parts.js';
import type { Depth } from '../segment/segment.js';
import { fnv1aHash } from '../text/hash.js';
import { asPrinted, normalise } from '../text/normalise.js';
import { decodeText } from './decode.js';
import { PaperFields, paperFromFields, withSection } from './fields.js';
import type { Upload } from './upload.js';

/** Raise this number whenever a change makes the reader give a different paper for the same file. */
const READER_VERSION = 3;

export const PaperRecordFields = Type.Object(
  {
    ...PaperFields.properties,
    opening: Type.Optional(
      Type.String({ description: 'The first words after the title, which stand in for a missing abstract.' }),
    ),
    structure: Type.Optional(Structure),
    authors: Type.Optional(Type.Unknown({ description: 'A list of names.' })),
    references: Type.Optional(Type.Unknown({ description: 'A list of the entries of its reference list.' })),
  },
  { description: 'Other fields are kept and not used.' },
);
export type PaperRecordFields = Static<typeof PaperRecordFields>;

const areAuthorDetails = guard(Type.Array(AuthorDetails));
const isPublication = guard(Publication);
const areSections = guard(Type.Array(Section));

function decodedText({ bytes, charset }: Upload): string {
  return decodeText(bytes, charset).replace(/\r\n?/g, '\n');
}

/**
 * Records the reader's version and hashes of the file and its text. A text file is normalised before hashing, so that
 * its encoding and white space do not change its id.
 */
function createReaderStamp(upload: Upload, text: string): ReaderStamp {
  const file = sha256(upload.kind === 'pdf' ? upload.bytes : normalise(decodedText(upload)));
  return { version: READER_VERSION, file, text: fnv1aHash(text) };
}

/** The id that a paper gets in a corpus when it is imported from this file. */
export function deriveFileId(upload: Upload, identifiers: Identifiers): string {
  return deriveRecordId({ ...identifiers, reader: createReaderStamp(upload, '') });
}

function flattenToText({ title, opening, sections }: Paper): string {
  const texts = sections.map(({ number, heading, text }) => `${number ?? ''} ${heading}\n\n${text}`.trim());
  return [title, texts.length > 0 ? '' : opening, ...texts].filter(Boolean).join('\n\n');
}

/**
 * Stores everything that was read, so that training sees the paper as serving did. Fields that are null are left out.
 */
export function paperToRecord(paper: Paper, upload: Upload): PaperRecordFields & Fields {
  const { title, authors, abstract, opening, keywords, identifiers, pages, sections, references } = paper;
  const text = upload.kind === 'text' ? decodedText(upload) : flattenToText(paper).toWellFormed();
  const fields = {
    title,
    authors,
    abstract,
    opening,
    keywords,
    ...identifiers,
    pages,
    introduction: printedPartText(paper, 'introduction') || null,
    conclusion: printedPartText(paper, 'conclusion') || null,
    text: text || null,
    abstractIsTranslated: paper.abstractIsTranslated ?? null,
    sections,
    references,
    publication: paper.publication ?? null,
    authorDetails: paper.authorDetails ?? null,
    structure: paper.structure,
    reader: createReaderStamp(upload, text),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

/**
 * Rebuilds the paper from the sections that were stored when its file was read. Undefined if the record has no such
 * sections, or if its text has been edited since.
 */
function restoreStoredPaper(fields: PaperRecordFields & Fields): Paper | undefined {
  const { sections, pages } = fields;
  if (findReaderStamp(fields)?.text !== fnv1aHash(fields.text ?? '') || !areSections(sections)) return undefined;
  const paper: Paper = {
    ...emptyPaper(),
    title: asPrinted(fields.title ?? '') || null,
    abstract: asPrinted(fields.abstract ?? '') || null,
    opening: fields.opening ?? '',
    keywords: toStringList(fields.keywords),
    ...(fields.abstractIsTranslated === true && { abstractIsTranslated: true }),
    // Version 1 of the reader stored the text before the first heading in a separate field.
    sections: fields.preamble ? [unheadedSection(fieldText(fields, 'preamble')), ...sections] : sections,
    pages: typeof pages === 'number' ? pages : null,
  };
  for (const role of ['introduction', 'conclusion'] as const)
    if (fields[role] !== printedPartText(paper, role)) paper.sections = withSection(paper.sections, role, fields[role]);
  return paper;
}

function paperFromText(fields: PaperRecordFields, depth: Depth, parts: LearnedParts): Paper {
  const paper = paperFromFields(fields, depth, parts);
  return fields.opening === undefined || fields.abstract
    ? paper
    : { ...paper, abstract: null, opening: asPrinted(fields.opening) };
}

export function paperFromRecord(fields: PaperRecordFields & Fields, depth: Depth, parts: LearnedParts): Paper {
  const paper = restoreStoredPaper(fields) ?? paperFromText(fields, depth, parts);
  paper.structure = fields.structure ?? null;
  paper.identifiers = {
    doi: findRecordDoi(fields) ?? paper.identifiers.doi,
    arxiv: fieldText(fields, 'arxiv') || paper.identifiers.arxiv,
  };
  if (fields.authors) paper.authors = toStringList(fields.authors);
  if (areAuthorDetails(fields.authorDetails)) paper.authorDetails = fields.authorDetails;
  if (paper.authorDetails?.map(({ name }) => name).join() !== paper.authors.join()) paper.authorDetails = undefined;
  if (isPublication(fields.publication)) paper.publication = fields.publication;
  if (fields.references) Object.assign(paper, { references: toStringList(fields.references), full: undefined });
  // The record's publication fields take precedence over the values that were read from its text.
  const stated =
    depth === 'opening'
      ? []
      : Object.entries(publicationFromFields({ ...fields, publication: undefined })).filter(([, value]) => value);
  if (stated.length > 0)
    paper.publication = { ...(paper.publication ?? emptyPublication()), ...Object.fromEntries(stated) };
  return paper;
}

/** The fields that are needed to compare records. A record that has only a text must be segmented to find them. */
export type IdentifyingFields = Pick<ComparablePaper, 'title' | 'authors' | 'doi'>;

export function pickIdentifyingFields({ title, authors, identifiers }: Paper): IdentifyingFields {
  return { title, authors, doi: identifiers.doi };
}

/** Describes a record for comparison, with the title, authors and DOI filled in from its text where necessary. */
export function describeAsRead(
  fields: PaperRecordFields & Fields,
  parts: LearnedParts,
  identity = pickIdentifyingFields(paperFromRecord(fields, 'opening', parts)),
): ComparablePaper {
  return Object.assign(describeRecord(fields), identity);
}

/** A record as duplicate detection sees it. The paper must have been read from these fields, to any depth. */
export function recordToCopy(fields: PaperRecordFields, { title, authors }: Paper): Copy {
  const { abstract, introduction, conclusion, text } = fields;
  return { title, authors, text: text || `${title ?? ''} ${abstract ?? ''} ${introduction ?? ''} ${conclusion ?? ''}` };
}

/** The text that `recordToCopy` would give. A record that has a full text is not segmented. */
export function textForCopyDetection(fields: PaperRecordFields & Fields, parts: LearnedParts): string {
  return fields.text || recordToCopy(fields, paperFromRecord(fields, 'opening', parts)).text;
}
