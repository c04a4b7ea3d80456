// A file or an upload, and the rows of one that is in a corpus format.

import { TEXT_FIELDS } from '../../core/input/fields.js';
import type { BatchLine } from '../../core/input/ndjson.js';
import { PDF_TYPE } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import { doiOf, type Fields, readerStampOf } from '../../core/records/fields.js';
import { idOf, statedIdOf } from '../../core/records/ids.js';
import { createMapper, type Entry } from '../../core/records/mapping.js';
import { publicationOf } from '../../core/records/publication.js';
import type { Format, Input } from './formats/format.js';
import { sectionsOf } from './formats/joined.js';

export interface Source {
  /** Absent for a request's own body. */
  file?: string;
  /** The name of the folder that it is in, which labels a paper's own file. */
  folder?: string;
  chunks: AsyncIterable<Uint8Array>;
  charset?: string;
  /** The content type that its sender gave it. */
  type?: string;
  /** Where it is on disk, if it is a plain file there. */
  path?: string;
  /** Its length, where an archive gives it. */
  size?: number;
  /** True in a folder, an archive or a form of several files, where a bad one must not cost the others. */
  isOneOfMany?: boolean;
}

/** `read` gives the row's entry, or throws the reason why it has none. */
export interface SourceRow {
  file?: string;
  line: number;
  read(): Entry;
}

export async function* rowsOfInput(
  file: string | undefined,
  input: Input,
  format: Format,
): AsyncGenerator<SourceRow[]> {
  for await (const section of sectionsOf(input, format)) {
    const toEntry = createMapper(section.format, input.options);
    for await (const group of section.format.rows(section.input))
      yield group.map(({ line, read }) => ({ file, line, read: () => toEntry(read()) }));
  }
}

/** Clients send any file as text or as octets, so only the claim to be a PDF, or part of a web site, is held against it. */
export function declaredTypeOf({ file, type = '' }: Pick<Source, 'file' | 'type'>): string | undefined {
  if (/^text\/css$|javascript$/.test(type)) return type;
  return type === PDF_TYPE || /\.pdf$/i.test(file ?? '') ? PDF_TYPE : undefined;
}

/** An error in a file, which names the file. */
export function inFile(file: string | undefined, error: PapersiftError): PapersiftError {
  return file ? new PapersiftError(error.code, `${file}: ${error.message}`, { option: error.option }) : error;
}

/** What an answer needs of a record, with the id that an import would give it. */
function askedFields(fields: Fields): Fields {
  const id = statedIdOf(fields) === undefined ? idOf(fields) : fields.id;
  if (readerStampOf(fields)) return { ...fields, id };
  const names = [...TEXT_FIELDS, 'authors', 'arxiv'];
  return {
    id,
    doi: doiOf(fields),
    ...publicationOf(fields),
    ...Object.fromEntries(names.map((name) => [name, fields[name]])),
  };
}

/** Rows as the lines of a batch, to be answered. A bad row keeps its place. */
export function linesOfRows(rows: readonly SourceRow[]): BatchLine[] {
  return rows.map(({ line, read }) => {
    try {
      const { fields, guesses } = read();
      return { line, record: askedFields(fields), warnings: guesses };
    } catch (error) {
      if (!(error instanceof PapersiftError)) throw error;
      return { line, failure: toFailure(error) };
    }
  });
}
