// Turns the pieces of some files into an import's input: rows and lists of subjects. Files that hold a single paper are
// parsed here.

import { pMapIterable } from 'p-map';
import { paperToRecord } from '../../core/input/paper-record.js';
import type { SizeLimits, Upload } from '../../core/input/upload.js';
import { PapersiftError } from '../../core/paper/errors.js';
import type { OcrOptions } from '../../core/paper/ocr-options.js';
import type { Paper } from '../../core/paper/paper.js';
import type { Fields } from '../../core/records/fields.js';
import { parseLabelField } from '../../core/records/labels.js';
import type { MappedRow } from '../../core/records/mapping.js';
import type { ReadOptions } from '../../core/records/read-options.js';
import type { Subject } from '../../core/records/subjects.js';
import { readPieces, type SourcePiece } from './pieces.js';
import { inFile, type Source, type SourceRow } from './sources.js';

/**
 * A row, or a list of subjects. If a file breaks off, its last row is an error whose `withdraws` is the number of
 * preceding rows to discard, so that nothing from that file is kept.
 */
export type ImportRow = (SourceRow & { withdraws?: number }) | { file?: string; subjects: Subject[] };

/** What an import needs to parse files that hold a single paper. */
export interface ImportReader {
  limits: SizeLimits;
  scratchFolder: string;
  /** How many papers may be read at once. */
  concurrency: number;
  read(upload: Upload, options: OcrOptions): Promise<Paper>;
}

const NOTES_ON_A_FOLDER = /(?:^|[\\/])(?:readme|licen[cs]e|copying)(?:\.(?:md|txt))?$/i;

/** Builds the entry for a file that holds a single paper, or for a link to such a file. */
function fileEntry(fields: Fields, { folder }: SourcePiece, options: ReadOptions): MappedRow {
  const { label, labelSeparator, unlabelled } = options;
  const labels = (): string[] => {
    if (label !== undefined) return parseLabelField(label, 'label', labelSeparator);
    return folder && !unlabelled ? parseLabelField([folder], 'label', undefined) : [];
  };
  const reason =
    "A paper's own file needs a folder that names its label. Or else give one label for all, or keep the unlabelled papers.";
  return {
    fields,
    columns: {},
    labels,
    unlabelled: unlabelled ? undefined : { reason, option: 'label' },
    takesSubjects: label === undefined || undefined,
  };
}

function failedRow(file: string | undefined, error: PapersiftError, line = 1): SourceRow {
  return {
    file,
    line,
    read(): never {
      throw error;
    },
  };
}

async function pieceToRows(piece: SourcePiece, reader: ImportReader, options: ReadOptions): Promise<ImportRow[]> {
  const { file, isOneOfMany } = piece;
  if ('rows' in piece) return piece.rows;
  if ('subjects' in piece) return [{ file, subjects: piece.subjects }];
  if ('target' in piece)
    return [{ file, line: 1, read: () => ({ ...fileEntry({}, piece, options), target: piece.target }) }];
  if ('error' in piece) {
    const { error, rowsBefore, line } = piece;
    if (rowsBefore !== undefined && !isOneOfMany) throw inFile(file, error);
    const cause = rowsBefore
      ? new PapersiftError(
          error.code,
          `The file breaks off after this line, so its ${rowsBefore} rows are left out. ${error.message}`,
          { option: error.option },
        )
      : error;
    return [{ ...failedRow(file, cause, line), withdraws: rowsBefore }];
  }
  try {
    if (isOneOfMany && NOTES_ON_A_FOLDER.test(file ?? ''))
      throw new PapersiftError(
        'invalid_request',
        'By its name it is about the other files. If it is a paper, import it alone.',
      );
    const paper = await reader.read(piece.upload, options);
    const entry = {
      ...fileEntry({ ...paperToRecord(paper, piece.upload), file }, piece, options),
      warnings: paper.warnings,
    };
    return [{ file, line: 1, read: () => entry }];
  } catch (error) {
    if (!(error instanceof PapersiftError) || error.retryable) throw error;
    return [failedRow(file, error)];
  }
}

/**
 * Yields the rows of all sources. A file that cannot be read becomes one bad row. Only a corpus file that is not one of
 * many (see `Source.isOneOfMany`) throws instead.
 */
export function readImportRows(
  sources: Iterable<Source> | AsyncIterable<Source>,
  reader: ImportReader,
  options: ReadOptions,
): AsyncIterable<ImportRow[]> {
  const { limits, scratchFolder, concurrency } = reader;
  const orPaper = options.label !== undefined || options.unlabelled === true;
  const pieces = readPieces(sources, { limits, scratchFolder, options, orPaper });
  return pMapIterable(pieces, (piece) => pieceToRows(piece, reader, options), { concurrency });
}
