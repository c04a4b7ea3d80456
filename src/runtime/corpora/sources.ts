// A file or an upload, as the rows of a corpus or as one paper.

import { gather } from '../../core/input/chunks.js';
import { TEXT_FIELDS } from '../../core/input/fields.js';
import type { BatchLine } from '../../core/input/ndjson.js';
import { recordOfPaper } from '../../core/input/paper-record.js';
import { identify, PDF_TYPE, type SizeLimits, tooLarge, type Upload } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { Paper } from '../../core/paper/paper.js';
import { parseMap } from '../../core/records/columns.js';
import { doiOf, type Fields, readerStampOf } from '../../core/records/fields.js';
import { idOf, statedIdOf } from '../../core/records/ids.js';
import { labelsIn } from '../../core/records/labels.js';
import { createMapper, type Entry } from '../../core/records/mapping.js';
import type { ReadOptions } from '../../core/records/read-options.js';
import { detectFormat } from './formats/detect.js';
import type { Format, Input } from './formats/format.js';
import { openInput } from './formats/input.js';

export interface Source {
  /** Absent for a request's own body. */
  file?: string;
  /** The name of the folder that it is in, which labels a paper's own file. */
  folder?: string;
  chunks: AsyncIterable<Uint8Array>;
  charset?: string;
  /** The content type that its sender gave it. */
  type?: string;
}

/** `read` gives the row's entry, or throws the reason why it has none. */
export interface SourceRow {
  file?: string;
  line: number;
  read(): Entry;
}

export interface Reader {
  limits: SizeLimits;
  read(upload: Upload, options: { ocr?: boolean }): Promise<Paper>;
}

const CORPUS_NAME = /\.(?:csv|tsv|tab|ndjson|jsonl|ris|bib)(?:\.gz)?$/i;

function maxFileBytes({ maxPdfBytes, maxTextBytes }: SizeLimits): number {
  return Math.max(maxPdfBytes, maxTextBytes);
}

export function inputOf({ chunks, charset }: Source, limits: SizeLimits, options: ReadOptions): Promise<Input> {
  parseMap(options.map);
  return openInput(chunks, charset, { options, maxRowBytes: limits.maxTextBytes, maxFileBytes: maxFileBytes(limits) });
}

export async function* rowsOfInput(
  file: string | undefined,
  input: Input,
  format: Format,
): AsyncGenerator<SourceRow[]> {
  const toEntry = createMapper(format, input.options);
  for await (const group of format.rows(input))
    yield group.map(({ line, read }) => ({ file, line, read: () => toEntry(read()) }));
}

/** Only the claim to be a PDF is held against a file's bytes, since clients send any file as text or as octets. */
export function declaredTypeOf({ file, type }: Pick<Source, 'file' | 'type'>): string | undefined {
  return type === PDF_TYPE || /\.pdf$/i.test(file ?? '') ? PDF_TYPE : undefined;
}

/** `orPaper` says whether text in no corpus format may be a paper. A file that is named as a corpus never is. */
export async function openSource(
  source: Source,
  limits: SizeLimits,
  options: ReadOptions & { orPaper: boolean },
): Promise<{ rows: AsyncIterable<SourceRow[]> } | { upload(): Promise<Upload> }> {
  const input = await inputOf(source, limits, options);
  const type = declaredTypeOf(source);
  const format = detectFormat(
    input.head,
    (options.orPaper || type !== undefined) && !CORPUS_NAME.test(source.file ?? ''),
    options,
  );
  if (format) return { rows: rowsOfInput(source.file, input, format) };
  const limit = { bytes: maxFileBytes(limits), refusal: (): Error => tooLarge('pdf', limits) };
  return { upload: async () => identify(await gather(input.bytes, limit), { type, charset: input.charset }, limits) };
}

function paperEntry(paper: Paper, upload: Upload, { file, folder }: Source, options: ReadOptions): Entry {
  const { label, labelSeparator, unlabelled } = options;
  const labels = (): string[] => {
    if (label !== undefined) return labelsIn(label, 'label', labelSeparator);
    return folder && !unlabelled ? labelsIn([folder], 'label', undefined) : [];
  };
  return {
    fields: { ...recordOfPaper(paper, upload), file },
    columns: {},
    labels,
    unlabelled: unlabelled ? undefined : "A paper's own file needs its ?label=, or else ?unlabelled=true.",
    warnings: paper.warnings,
  };
}

/** An error in a file, which names the file. */
function inFile(file: string | undefined, error: unknown): unknown {
  return file && error instanceof PapersiftError ? new PapersiftError(error.code, `${file}: ${error.message}`) : error;
}

export async function* naming(file: string | undefined, rows: AsyncIterable<SourceRow[]>): AsyncGenerator<SourceRow[]> {
  try {
    yield* rows;
  } catch (error) {
    throw inFile(file, error);
  }
}

/** A paper's own file that cannot be read is one bad row. A corpus file that breaks off throws. */
export async function rowsOfSource(
  source: Source,
  reader: Reader,
  options: ReadOptions,
): Promise<AsyncIterable<SourceRow[]> | SourceRow[][]> {
  const { file } = source;
  const orPaper =
    options.label !== undefined || options.unlabelled === true || /\.(?:txt|md|html?|pdf)$/i.test(file ?? '');
  const opened = await openSource(source, reader.limits, { ...options, orPaper }).catch((error) => {
    throw inFile(file, error);
  });
  if ('rows' in opened) return naming(file, opened.rows);
  try {
    const upload = await opened.upload();
    const entry = paperEntry(await reader.read(upload, options), upload, source, options);
    return [[{ file, line: 1, read: () => entry }]];
  } catch (error) {
    if (!(error instanceof PapersiftError) || error.retryable) throw error;
    const read = (): never => {
      throw error;
    };
    return [[{ file, line: 1, read }]];
  }
}

/** What an answer needs of a record, with the id that an import would give it. */
function askedFields(fields: Fields): Fields {
  const id = statedIdOf(fields) === undefined ? idOf(fields) : fields.id;
  if (readerStampOf(fields)) return { ...fields, id };
  const names = [...TEXT_FIELDS, 'authors', 'arxiv'];
  return { id, doi: doiOf(fields), ...Object.fromEntries(names.map((name) => [name, fields[name]])) };
}

/** Rows as the lines of a batch, to be answered. A bad row keeps its place. */
export function linesOfRows(rows: readonly SourceRow[]): BatchLine[] {
  return rows.map(({ line, read }) => {
    try {
      return { line, record: askedFields(read().fields) };
    } catch (error) {
      if (!(error instanceof PapersiftError)) throw error;
      return { line, failure: toFailure(error) };
    }
  });
}
