// Splits files into pieces of work, such as a group of corpus rows or one paper, and opens any archives. Imports,
// `classify` and bulk jobs all read through this. Pieces are streamed, so only the current piece is in memory.

import { detectArchiveKind, zippedDocumentKind } from '../../core/input/archive-kind.js';
import { readAllBytes } from '../../core/input/chunks.js';
import { decodeText } from '../../core/input/decode.js';
import { identifyUpload, type SizeLimits, tooLarge, type Upload } from '../../core/input/upload.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { parseMap } from '../../core/records/columns.js';
import type { ReadOptions } from '../../core/records/read-options.js';
import { isSubjectLine, parseSubjectLines, type Subject } from '../../core/records/subjects.js';
import { articleMembers, isArticleSet } from './archives/article-set.js';
import { gunzipped } from './archives/gzip.js';
import type { Member } from './archives/member.js';
import { warcMembers } from './archives/warc.js';
import { zipMembers } from './archives/zip.js';
import { detectFormat } from './formats/detect.js';
import { createInput, maxFileBytes } from './formats/input.js';
import { xlsx } from './formats/xlsx.js';
import { readSourceRows, type Source, type SourceRow, trustedContentType } from './sources.js';
import { detectRdfSyntax } from './vocabularies/vocabulary.js';

export type SourcePiece = Pick<Source, 'file' | 'folder' | 'isOneOfMany'> &
  (
    | { rows: SourceRow[] }
    | { upload: Upload }
    | { subjects: Subject[] }
    /** A link in an archive, to the file of this name. */
    | { target: string }
    /** For a corpus file, `rowsBefore` is how many rows were yielded before the error. */
    | { error: PapersiftError; rowsBefore?: number; line?: number }
  );

export interface Unpacking {
  limits: SizeLimits;
  /** The folder for the temporary copy of an uploaded zip file. */
  scratchFolder: string;
  options: ReadOptions;
  /**
   * Whether any text that is in no corpus format may be a paper. If false, the file's name or type must say that it is.
   */
  orPaper: boolean;
}

const CORPUS_NAME = /\.(?:csv|tsv|tab|ndjson|jsonl|ris|bib|nbib|enw|ciw)(?:\.gz)?$/i;
const PAPER_NAME = /\.(?:txt|md|html?|pdf|n?xml)(?:\.gz)?$/i;
/** How deeply archives may be nested. An example is a WARC file inside a zip. */
const MOST_NESTING = 3;

async function openArchive(
  source: Source,
  start: Buffer,
  bytes: AsyncIterable<Uint8Array>,
  { limits, scratchFolder }: Unpacking,
): Promise<AsyncIterable<Member> | undefined> {
  switch (detectArchiveKind(start)) {
    case 'zip':
      return zipMembers(bytes, { path: source.path, scratchFolder, maxFileBytes: maxFileBytes(limits) });
    case 'tar':
      return (await import('./archives/tar.js')).tarMembers(bytes);
    case 'WARC':
      return warcMembers(bytes, maxFileBytes(limits));
    default:
      return isArticleSet(start) ? articleMembers(bytes, limits.maxTextBytes) : undefined;
  }
}

async function* readMemberPieces(
  member: Member,
  archive: Source,
  unpacking: Unpacking,
  depth: number,
): AsyncGenerator<SourcePiece> {
  const plain = (path: string): string => path.replace(/^(?:\.\/)+/, '');
  const qualifyName = (path: string): string =>
    archive.file === undefined ? plain(path) : `${archive.file}/${plain(path)}`;
  const [name, file] = member.isUrl ? [member.name, member.name] : [plain(member.name), qualifyName(member.name)];
  const steps = member.isUrl ? [] : name.split(/[\\/]/);
  if (steps.includes('..') || steps[0] === '' || /^[A-Z]:$/i.test(steps[0] ?? '')) {
    const detail = 'Its name points outside the archive. Pack it again under a plain name.';
    return yield { file, isOneOfMany: true, error: new PapersiftError('invalid_request', detail) };
  }
  // Hidden files are skipped, as they are in a folder.
  if (steps.some((step) => step.startsWith('.') || step === '__MACOSX')) return;
  if ('error' in member) return yield { file, isOneOfMany: true, error: member.error };
  if ('target' in member)
    return yield { file, folder: steps.at(-2), isOneOfMany: true, target: qualifyName(member.target) };
  const { chunks, size, type, charset = archive.charset } = member;
  const source = { file, folder: steps.at(-2), isOneOfMany: true, chunks, size, type, charset };
  yield* readSourcePieces(source, { ...unpacking, orPaper: unpacking.orPaper || member.isUrl === true }, depth + 1);
}

const SKOS_NAMESPACE = 'www.w3.org/2004/02/skos/core';

function isSubjectList({ file = '' }: Source, head: string): boolean {
  const lines = head.split('\n', 10).filter((line) => line.trim());
  if (/\.key$/i.test(file)) return !head.includes('\0');
  return lines.length > 0
    ? lines.every(
        (line) => isSubjectLine(line.trim()) && /^<|\t/.test(line) && (line.includes('\t') || /\.tsv$/i.test(file)),
      )
    : false;
}

async function* readSourcePieces(source: Source, unpacking: Unpacking, depth: number): AsyncGenerator<SourcePiece> {
  const { limits, options } = unpacking;
  const { file, folder, isOneOfMany } = source;
  const [origin, most] = [{ file, folder, isOneOfMany }, maxFileBytes(limits)];
  const chunks = source.chunks[Symbol.asyncIterator]();
  let corpus: { rowsBefore: number; line: number } | undefined = { rowsBefore: 0, line: 1 };
  try {
    // Check for zip bombs only inside an archive. The top-level file may be of any length, and a bomb inside a gzipped
    // tar must fail only its own member.
    const { start, bytes, isPacked } = await gunzipped(
      { [Symbol.asyncIterator]: () => chunks },
      depth > 0 ? most : undefined,
    );
    const members = await openArchive(isPacked ? { ...source, path: undefined } : source, start, bytes, unpacking);
    if (members) {
      corpus = undefined;
      if (depth >= MOST_NESTING)
        throw new PapersiftError('too_large', `Archives are nested more than ${MOST_NESTING} deep. Unpack them.`);
      for await (const member of members) yield* readMemberPieces(member, source, unpacking, depth);
      return;
    }
    const [zipped, isPdf] = [zippedDocumentKind(start), start.toString('latin1', 0, 5) === '%PDF-'];
    const input = createInput({ start, bytes }, zipped || isPdf ? undefined : source.charset, limits, options);
    const whole = (): Promise<Buffer> => readAllBytes(bytes, { bytes: most, refusal: () => tooLarge('pdf', limits) });
    if (detectRdfSyntax(input.head) && input.head.includes(SKOS_NAMESPACE))
      throw new PapersiftError(
        'invalid_corpus',
        'It is a SKOS vocabulary, and has no papers. Name it as the vocabulary, or PUT it to /corpora/NAME/labels.',
        { option: 'vocabulary' },
      );
    if (isSubjectList(source, input.head))
      return yield { ...origin, subjects: parseSubjectLines(decodeText(await whole(), input.charset)) };
    const type = trustedContentType(source);
    const mayBePaper =
      (unpacking.orPaper || type === 'application/pdf' || PAPER_NAME.test(file ?? '')) && !CORPUS_NAME.test(file ?? '');
    const format = zipped ? zipped === 'workbook' && xlsx : detectFormat(input.head, mayBePaper, options);
    if (!format) {
      corpus = undefined;
      if ((source.size ?? 0) > most) throw tooLarge('pdf', limits);
      return yield { ...origin, upload: await identifyUpload(await whole(), { type, charset: input.charset }, limits) };
    }
    for await (const rows of readSourceRows(file, input, format)) {
      if (rows.length === 0) continue;
      corpus = { rowsBefore: corpus.rowsBefore + rows.length, line: rows[rows.length - 1].line };
      yield { ...origin, rows };
    }
  } catch (error) {
    if (!(error instanceof PapersiftError) || error.retryable) throw error;
    yield { ...origin, ...corpus, error };
  } finally {
    // Closing a request's body may wait on its client, so only files are awaited.
    const ended = chunks.return?.().catch(() => {});
    if (file !== undefined) await ended;
  }
}

/**
 * Yields the pieces of all sources. A bad file yields a piece with an error. Throws only if a request's body fails to
 * arrive, or on a system error.
 */
export async function* readPieces(
  sources: Iterable<Source> | AsyncIterable<Source>,
  unpacking: Unpacking,
): AsyncGenerator<SourcePiece> {
  parseMap(unpacking.options.map);
  for await (const source of sources) {
    let failure: unknown;
    async function* watched(): AsyncGenerator<Uint8Array> {
      try {
        yield* source.chunks;
      } catch (error) {
        failure = error;
        throw error;
      }
    }
    for await (const piece of readSourcePieces({ ...source, chunks: watched() }, unpacking, 0)) {
      if (failure && source.file === undefined) throw failure;
      yield piece;
    }
  }
}

/** The error for a link in an archive when each file gets its own answer, as in `classify` and bulk jobs. */
export function linkRefusal(target: string): PapersiftError {
  return new PapersiftError('invalid_request', `It is a link to ${target}, and has no content of its own.`);
}
