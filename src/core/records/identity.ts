// Decides which stored paper, if any, an imported row refers to. docs/corpora.md explains these rules to users.

import type { PaperComparison } from '../match/comparison.js';
import { isGenericTitle, isWeakTitle } from '../match/names.js';
import { isSameRecord } from '../match/same-paper.js';
import { compareRecords } from './description.js';
import { type Fields, fieldText, findReaderStamp } from './fields.js';
import {
  contentHashId,
  deriveRecordId,
  fileNameAlias,
  idAlias,
  identifierAliases,
  isDerivedId,
  readStatedId,
  rowAlias,
  textAlias,
  titleAlias,
} from './ids.js';

export interface IncomingRow {
  fields: Fields;
  /** `key` is an id that one export made up, such as a BibTeX key. `accession` is an id that a database assigned. */
  idSource?: 'key' | 'accession';
  /** False for a row that lacks the text or labels to be a new paper. */
  standsAlone: boolean;
  /** A hash of the row's raw values, which does not depend on which columns were chosen. */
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
  /** The paper that has an alias with this prefix. Empty unless there is exactly one such paper. */
  onlyWithPrefix(prefix: string): Paper[];
}

/** An id that is only a row number. Longer numbers are catalogue ids. pandas writes "7.0" in a column that has gaps. */
const ROW_NUMBER = /^\d{1,7}(?:\.0)?$/;

/** Whether the row's id means something only inside its own file. */
function hasLocalId({ fields, idSource }: IncomingRow): boolean {
  return idSource === 'key' || (idSource === undefined && ROW_NUMBER.test(readStatedId(fields) ?? ''));
}

function haveOtherIdentifiers(papers: PaperComparison): boolean {
  return papers.isContradicted || papers.dois === 'versions';
}

/** Whether a row with a local id is an edit of the paper with that id, even though their contents disagree. */
function editsDespiteLocalId(row: IncomingRow, papers: PaperComparison): boolean {
  if (papers.haveOtherTitles) return papers.texts === 'equal' && !haveOtherIdentifiers(papers);
  if (papers.titles === 'unknown') return !row.standsAlone;
  return (
    !isGenericTitle(fieldText(row.fields, 'title')) && !(haveOtherIdentifiers(papers) && papers.texts === 'unlike')
  );
}

/** Whether a row is an edit of an earlier import's paper with the same id, even though their contents disagree. */
function editsDespiteDifferences(row: IncomingRow, paper: MatchablePaper, papers: PaperComparison): boolean {
  if (hasLocalId(row)) return editsDespiteLocalId(row, papers);
  const stated = readStatedId(row.fields);
  if (stated !== undefined) return stated === paper.id;
  if (haveOtherIdentifiers(papers)) return false;
  // The DOI that was read from a file may be wrong, and a whole volume of abstracts may share one DOI.
  if (findReaderStamp(row.fields)) return papers.haveLikeTexts;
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

/** The paper with this id, and the papers that were imported with it but had to be given another id. */
export function papersNamed<Paper extends MatchablePaper>(index: PaperIndex<Paper>, id: string): Paper[] {
  const owner = index.withId(id);
  return [...(owner ? [owner] : []), ...index.withAlias(idAlias(id)).filter((paper) => paper.id !== id)];
}

/**
 * Finds a paper that was read from the same file but has no reader's stamp. Its text may differ, so it is looked up by
 * its file name or its title.
 */
function findUnstampedPaper<Paper extends MatchablePaper>(index: PaperIndex<Paper>, fields: Fields): Paper | undefined {
  return [
    ...index.withAlias(fileNameAlias(fieldText(fields, 'file'))),
    ...index.onlyWithPrefix(titleAlias(fields)),
  ].find(
    (paper) =>
      paper.fields.opening !== undefined &&
      !findReaderStamp(paper.fields) &&
      compareRecords(paper.fields, fields).haveLikeTexts,
  );
}

/** Finds the paper by the row's other identifiers or its text, when the row's id matched no paper. */
function findByContent<Paper extends MatchablePaper>(
  index: PaperIndex<Paper>,
  row: IncomingRow,
  isIdTaken: boolean,
): Paper | undefined {
  const { fields, idSource } = row;
  const stated = readStatedId(fields);
  const hasIndependentId = stated !== undefined && !isDerivedId(stated, fields) && !isIdTaken;
  // Two rows of one import that state different ids stay two papers. `corpus dedupe` can merge them later.
  const mayMatch = (paper: Paper): boolean => stated === undefined || !paper.isInImport;
  const byIdentifier = identifierAliases(fields)
    .flatMap((alias) => papersNamed(index, alias.slice('id:'.length)))
    .filter(
      (paper) =>
        idSource !== undefined || (mayMatch(paper) && (!hasIndependentId || isDerivedId(paper.id, paper.fields))),
    );
  const byText = index
    .withAlias(textAlias(fields))
    .filter((paper) => mayMatch(paper) && (!hasIndependentId || isDerivedId(paper.id, paper.fields)));
  const found = firstAgreeing([...byIdentifier, ...byText], fields);
  if (found || hasIndependentId) return found;
  if (findReaderStamp(fields)) return findUnstampedPaper(index, fields);
  const isTitleAlone = ['abstract', 'introduction', 'conclusion', 'text'].every((name) => !fieldText(fields, name));
  if (!isTitleAlone || isWeakTitle(fieldText(fields, 'title'))) return undefined;
  return firstAgreeing(
    index.onlyWithPrefix(titleAlias(fields)).filter((paper) => !paper.isInImport),
    fields,
  );
}

/** Finds the stored paper that a row refers to. Undefined if the row is a new paper. */
export function findPaper<Paper extends MatchablePaper>(index: PaperIndex<Paper>, row: IncomingRow): Paper | undefined {
  const { fields, rowHash } = row;
  const [sameRow] = rowHash ? index.withAlias(rowAlias(rowHash)) : [];
  if (sameRow) return sameRow;
  if (readStatedId(fields) === undefined && findReaderStamp(fields)) {
    const [sameFile] = papersNamed(index, contentHashId(fields));
    if (sameFile) return sameFile;
  }
  const named = papersNamed(index, deriveRecordId(fields));
  return (
    firstAgreeing(named, fields) ??
    named.find(
      (paper) => !paper.isInImport && editsDespiteDifferences(row, paper, compareRecords(paper.fields, fields)),
    ) ??
    findByContent(index, row, named.length > 0)
  );
}
