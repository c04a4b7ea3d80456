// Describes a file or an upload to be read, and reads the rows of one that is in a corpus format.

import { TEXT_FIELDS } from '../../core/input/fields.js';
import type { BatchLine } from '../../core/input/ndjson.js';
import { PDF_TYPE } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import { type Fields, findReaderStamp, findRecordDoi } from '../../core/records/fields.js';
import { deriveRecordId, readStatedId } from '../../core/records/ids.js';
import { createMapper, type MappedRow } from '../../core/records/mapping.js';
import { publicationFromFields } from '../../core/records/publication.js';
import type { Format, Input } from './formats/format.js';
import { splitByFormat } from './formats/joined.js';

export interface Source {
  /** The file's name. Absent for a request's body. */
  file?: string;
  /** The name of the containing folder, which is the default label for a file that holds a single paper. */
  folder?: string;
  chunks: AsyncIterable<Uint8Array>;
  charset?: string;
  /** The content type that its sender gave it. */
  type?: string;
  /** The file's path, if it is a plain file on disk. */
  path?: string;
  /** The file's size in bytes, if its archive states it. */
  size?: number;
  /** True in a folder, an archive or a form with several files, where one bad file must not fail the others. */
  isOneOfMany?: boolean;
}

/** `read` returns the row's entry, or throws an error that says why the row cannot be used. */
export interface SourceRow {
  file?: string;
  line: number;
  read(): MappedRow;
}

export async function* readSourceRows(
  file: string | undefined,
  input: Input,
  format: Format,
): AsyncGenerator<SourceRow[]> {
  for await (const section of splitByFormat(input, format)) {
    const toEntry = createMapper(section.format, input.options);
    for await (const group of section.format.rows(section.input))
      yield group.map(({ line, read }) => ({ file, line, read: () => toEntry(read()) }));
  }
}

/**
 * The content type to check a file against. Clients send all kinds of file as text or octets, so only PDF, CSS and
 * JavaScript types are taken at their word.
 */
export function trustedContentType({ file, type = '' }: Pick<Source, 'file' | 'type'>): string | undefined {
  if (/^text\/css$|javascript$/.test(type)) return type;
  return type === PDF_TYPE || /\.pdf$/i.test(file ?? '') ? PDF_TYPE : undefined;
}

/** Prefixes an error's message with the file's name. */
export function inFile(file: string | undefined, error: PapersiftError): PapersiftError {
  return file ? new PapersiftError(error.code, `${file}: ${error.message}`, { option: error.option }) : error;
}

/** Keeps the fields of a record that an answer needs, and adds the id that an import would give it. */
function fieldsForAnswer(fields: Fields): Fields {
  const id = readStatedId(fields) === undefined ? deriveRecordId(fields) : fields.id;
  if (findReaderStamp(fields)) return { ...fields, id };
  const names = [...TEXT_FIELDS, 'authors', 'arxiv'];
  return {
    id,
    doi: findRecordDoi(fields),
    ...publicationFromFields(fields),
    ...Object.fromEntries(names.map((name) => [name, fields[name]])),
  };
}

/** Converts rows to the lines of a batch. A bad row becomes a line with a failure, in the same position. */
export function rowsToBatchLines(rows: readonly SourceRow[]): BatchLine[] {
  return rows.map(({ line, read }) => {
    try {
      const { fields, guesses } = read();
      return { line, record: fieldsForAnswer(fields), warnings: guesses };
    } catch (error) {
      if (!(error instanceof PapersiftError)) throw error;
      return { line, failure: toFailure(error) };
    }
  });
}
