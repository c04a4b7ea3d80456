// Which paper of a corpus a row of an import is about. docs/corpora.md gives these rules to users.

import type { Comparison } from '../match/comparison.js';
import { isGeneric, isShort } from '../match/names.js';
import { isSameRecord } from '../match/same-paper.js';
import { compareRecords } from './description.js';
import { type Fields, readerStampOf, textIn } from './fields.js';
import {
  fileNameAlias,
  hashIdOf,
  idAlias,
  identifierAliases,
  idOf,
  isDerivedId,
  rowAlias,
  statedIdOf,
  textAlias,
  titleAlias,
} from './ids.js';

export interface Incoming {
  fields: Fields;
  /** `key` is an id that one export made up, such as a BibTeX key, and `accession` one that a database gave. */
  idSource?: 'key' | 'accession';
  /** False for a row that could not be a new paper, for want of text or labels. */
  standsAlone: boolean;
  /** A hash of the row as its file has it, which is the same whichever columns are taken. */
  rowHash?: string;
}

export interface MatchablePaper {
  id: string;
  fields: Fields;
  /** Whether an earlier row of the same import was about this paper. */
  isInImport: boolean;
}

export interface PaperIndex<Paper extends MatchablePaper> {
  withId(id: string): Paper | undefined;
  withAlias(alias: string): Paper[];
  /** Empty unless exactly one paper has an alias that begins so. */
  onlyWithPrefix(prefix: string): Paper[];
}

/** Longer numbers are those of a catalogue. pandas writes "7.0" in a column that has gaps. */
const ROW_NUMBER = /^\d{1,7}(?:\.0)?$/;

/** Whether the row's id means something only inside its own file. */
function hasLocalId({ fields, idSource }: Incoming): boolean {
  return idSource === 'key' || (idSource === undefined && ROW_NUMBER.test(statedIdOf(fields) ?? ''));
}

function haveOtherIdentifiers(papers: Comparison): boolean {
  return papers.isContradicted || papers.dois === 'versions';
}

/** Whether a row whose id is local edits the paper that has that id, though the two disagree in something. */
function editsDespiteLocalId(row: Incoming, papers: Comparison): boolean {
  if (papers.haveOtherTitles) return papers.texts === 'equal' && !haveOtherIdentifiers(papers);
  if (papers.titles === 'unknown') return !row.standsAlone;
  return !isGeneric(textIn(row.fields, 'title')) && !(haveOtherIdentifiers(papers) && papers.texts === 'unlike');
}

/** Whether a row edits a paper of an earlier import that goes by the row's id, though the two disagree in something. */
function edits(row: Incoming, paper: MatchablePaper, papers: Comparison): boolean {
  if (hasLocalId(row)) return editsDespiteLocalId(row, papers);
  const stated = statedIdOf(row.fields);
  if (stated !== undefined) return stated === paper.id;
  if (haveOtherIdentifiers(papers)) return false;
  // A reader may find the wrong DOI, and a whole volume of abstracts may have one DOI.
  if (readerStampOf(row.fields)) return papers.haveLikeTexts;
  return !papers.haveOtherTitles || papers.texts !== 'unlike';
}

function firstAgreeing<Paper extends MatchablePaper>(papers: readonly Paper[], fields: Fields): Paper | undefined {
  const agreeing = papers
    .map((paper) => ({ paper, comparison: compareRecords(paper.fields, fields) }))
    .filter(({ comparison }) => isSameRecord(comparison));
  const isExact = ({ paper, comparison }: (typeof agreeing)[number]): boolean =>
    comparison.texts === 'equal' || (comparison.titles === 'same' && paper.fields.title === fields.title);
  return (agreeing.find(isExact) ?? agreeing[0])?.paper;
}

/** The papers that have an id, or came with it and had to take another. */
export function papersNamed<Paper extends MatchablePaper>(index: PaperIndex<Paper>, id: string): Paper[] {
  const owner = index.withId(id);
  return [...(owner ? [owner] : []), ...index.withAlias(idAlias(id)).filter((paper) => paper.id !== id)];
}

/** A paper that another reader made of the same file has other text, so it is found by its title or its file's name. */
function readBefore<Paper extends MatchablePaper>(index: PaperIndex<Paper>, fields: Fields): Paper | undefined {
  return [...index.withAlias(fileNameAlias(textIn(fields, 'file'))), ...index.onlyWithPrefix(titleAlias(fields))].find(
    (paper) =>
      paper.fields.opening !== undefined &&
      !readerStampOf(paper.fields) &&
      compareRecords(paper.fields, fields).haveLikeTexts,
  );
}

/** The paper that a row's other identifiers or its text point to, where its id points to none. */
function findByContent<Paper extends MatchablePaper>(
  index: PaperIndex<Paper>,
  row: Incoming,
  isIdTaken: boolean,
): Paper | undefined {
  const { fields, idSource } = row;
  const stated = statedIdOf(fields);
  const hasOwnId = stated !== undefined && !isDerivedId(stated, fields) && !isIdTaken;
  // Two rows of one import that state different ids are two papers, and `corpus dedupe` is there for them.
  const isOpen = (paper: Paper): boolean => stated === undefined || !paper.isInImport;
  const byIdentifier = identifierAliases(fields)
    .flatMap((alias) => papersNamed(index, alias.slice('id:'.length)))
    .filter((paper) => idSource !== undefined || (isOpen(paper) && (!hasOwnId || isDerivedId(paper.id, paper.fields))));
  const byText = index
    .withAlias(textAlias(fields))
    .filter((paper) => isOpen(paper) && (!hasOwnId || isDerivedId(paper.id, paper.fields)));
  const found = firstAgreeing([...byIdentifier, ...byText], fields);
  if (found || hasOwnId) return found;
  if (readerStampOf(fields)) return readBefore(index, fields);
  const isTitleAlone = ['abstract', 'introduction', 'conclusion', 'text'].every((name) => !textIn(fields, name));
  if (!isTitleAlone || isShort(textIn(fields, 'title'))) return undefined;
  return firstAgreeing(
    index.onlyWithPrefix(titleAlias(fields)).filter((paper) => !paper.isInImport),
    fields,
  );
}

/** Undefined for a new paper. */
export function findPaper<Paper extends MatchablePaper>(index: PaperIndex<Paper>, row: Incoming): Paper | undefined {
  const { fields, rowHash } = row;
  const [sameRow] = rowHash ? index.withAlias(rowAlias(rowHash)) : [];
  if (sameRow) return sameRow;
  if (statedIdOf(fields) === undefined && readerStampOf(fields)) {
    const [sameFile] = papersNamed(index, hashIdOf(fields));
    if (sameFile) return sameFile;
  }
  const named = papersNamed(index, idOf(fields));
  return (
    firstAgreeing(named, fields) ??
    named.find((paper) => !paper.isInImport && edits(row, paper, compareRecords(paper.fields, fields))) ??
    findByContent(index, row, named.length > 0)
  );
}
