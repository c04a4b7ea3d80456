import { Type } from '@sinclair/typebox';
import { type Command, Option } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { pMapIterable } from 'p-map';
import { CSV_OPTIONS, type FileResult, listAssignedLabels, resultToCsvRow } from '../core/analyze/answer-row.js';
import type { RouteQuestion } from '../core/analyze/question.js';
import { parseResults } from '../core/analyze/results.js';
import {
  answerToEntry,
  type BodyFormat,
  chunksAnswer,
  isBodyFormat,
  type ListFormat,
  WRITTEN_FORMATS,
  writeEntries,
} from '../core/analyze/written.js';
import type { CitationEntry } from '../core/formats/entry.js';
import { ChunkChars } from '../core/formats/markdown/chunks.js';
import { PapersiftError, toFailure } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { checker } from '../core/paper/schema.js';
import { linkRefusal, readPieces, type SourcePiece } from '../runtime/corpora/pieces.js';
import { rowsToBatchLines } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { addReadFlags, type ReadFlags, walkFileSources } from './files.js';
import { classifyInto } from './into.js';
import { addSettings, READER_SETTINGS, withService } from './options.js';
import { openOutFolder } from './out-folder.js';
import { print, printable, shortTitle, showProgress, table, withFlag, write } from './terminal.js';

const FORMATS = ['table', 'ndjson', 'csv', ...WRITTEN_FORMATS] as const;

interface ClassifyFlags extends ReadFlags {
  models?: string;
  full?: boolean;
  blocks?: boolean;
  chunkChars?: string;
  out?: string;
  into?: string;
  format?: (typeof FORMATS)[number];
  json?: boolean;
}

type AnsweredFile = Exclude<FileResult, { error: unknown }>;

const TITLE_WIDTH = 60;
const FILE_EXTENSIONS: Record<BodyFormat, string> = { tei: '.tei.xml', markdown: '.md', chunks: '.chunks.json' };

const checkChunkChars = checker(Type.Object({ chunkChars: ChunkChars }), { subject: 'the command', coerce: true });

function buildClassifyQuestion(
  { models, full, blocks, format, json }: ClassifyFlags,
  service: Service,
): RouteQuestion<'classify'> {
  return service.classifyQuestion({
    models: models?.split(',').filter(Boolean),
    full,
    blocks: isBodyFormat(format) && !json ? 'linked' : blocks,
  });
}

async function classifyPiece(
  piece: SourcePiece,
  service: Service,
  question: RouteQuestion<'classify'>,
  { ocr, ocrLanguage }: ReadFlags,
): Promise<FileResult[]> {
  const file = piece.file as string;
  try {
    if ('error' in piece) throw piece.error;
    if ('target' in piece) throw linkRefusal(piece.target);
    if ('upload' in piece)
      return [{ file, ...(await service.dispatcher.classifyFile(piece.upload, question, { ocr, ocrLanguage })) }];
    if (!('rows' in piece)) return [];
    const written = await service.dispatcher.answerLines(rowsToBatchLines(piece.rows), question);
    return parseResults<'classify'>(written).map((result) => ({ file, ...result }));
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return [{ file, error: toFailure(error) }];
  }
}

/** Classifies as many papers at once as there are readers, and emits the results in the order of the files. */
async function classifyAll(
  paths: string[],
  flags: ClassifyFlags,
  service: Service,
  emit: (result: FileResult) => Promise<void>,
): Promise<void> {
  const question = buildClassifyQuestion(flags, service);
  const { limits, scratchFolder, concurrency } = service.reader;
  const pieces = readPieces(walkFileSources(paths, flags.encoding, flags.out), {
    limits,
    scratchFolder,
    options: flags,
    orPaper: true,
  });
  const answered = pMapIterable(pieces, (piece) => classifyPiece(piece, service, question, flags), {
    concurrency,
  });
  for await (const results of answered) for (const result of results) await emit(result);
}

function sourceName({ file, line }: FileResult): string {
  return line ? `${file}:${line}` : file;
}

function tableRow(result: FileResult): string[] {
  const file = sourceName(result);
  if ('error' in result)
    return [file, '', '', `${result.error.code}: ${withFlag(result.error.detail, result.error.option)}`];
  const verdict =
    result.csProbability === null ? '?' : `${result.isCs ? 'yes' : 'no'} ${result.csProbability.toFixed(2)}`;
  return [file, verdict, listAssignedLabels(result).join(' '), shortTitle(result.title ?? '', TITLE_WIDTH)];
}

function reportFailure(result: FileResult): void {
  console.error(`papersift: ${printable(tableRow(result).filter(Boolean).join(': '))}`);
  process.exitCode = 1;
}

/** For formats that cannot hold an error. Errors are printed to standard error, and the other papers continue. */
async function forEachAnswer(
  paths: string[],
  flags: ClassifyFlags,
  service: Service,
  use: (answer: AnsweredFile) => Promise<unknown> | number,
): Promise<void> {
  let count = 0;
  await classifyAll(paths, flags, service, async (result) => {
    if ('error' in result) return reportFailure(result);
    count++;
    await use(result);
  });
  if (count === 0) throw new PapersiftError('empty_document', `No paper was read from ${paths.join(', ')}.`);
}

async function writeList(paths: string[], flags: ClassifyFlags, format: ListFormat, service: Service): Promise<void> {
  const entries: CitationEntry[] = [];
  await forEachAnswer(paths, flags, service, (answer) => entries.push(answerToEntry(answer)));
  await write(writeEntries(entries, format));
}

/**
 * Writes each paper to its own file in `--out`. Without `--out`, chunks are printed as NDJSON, and TEI and Markdown
 * accept only one paper.
 */
async function writeBodies(paths: string[], flags: ClassifyFlags, format: BodyFormat, service: Service): Promise<void> {
  const { chunkChars } = checkChunkChars({ chunkChars: flags.chunkChars });
  const serialise = (answer: AnsweredFile): Promise<Buffer> =>
    service.dispatcher.writeAnswer(answer, { format, chunkChars });
  if (flags.out !== undefined) {
    const { realPath, save } = await openOutFolder(flags.out, paths, FILE_EXTENSIONS[format]);
    return forEachAnswer(paths, { ...flags, out: realPath }, service, (answer) =>
      serialise(answer)
        .then((bytes) => save(answer, bytes))
        .then(
          (path) => print(printable(`${sourceName(answer)} -> ${path}`)),
          (error) => reportFailure({ file: answer.file, line: answer.line, error: toFailure(error) }),
        ),
    );
  }
  if (format === 'chunks')
    return forEachAnswer(paths, flags, service, (answer) =>
      print(toJson({ file: answer.file, line: answer.line, ...chunksAnswer(answer, chunkChars) })),
    );
  const answers: AnsweredFile[] = [];
  await forEachAnswer(paths, flags, service, (answer) => {
    if (answers.length === 0) return answers.push(answer);
    const detail = `A ${format === 'tei' ? 'TEI' : 'Markdown'} document holds one paper. Name one file, or a folder to write to.`;
    throw new PapersiftError('invalid_request', detail, { option: 'out' });
  });
  await write(String(await serialise(answers[0])));
}

async function classify(paths: string[], flags: ClassifyFlags, service: Service): Promise<void> {
  const format = flags.json ? 'ndjson' : (flags.format ?? (process.stdout.isTTY ? 'table' : 'ndjson'));
  if (flags.into !== undefined) {
    if (paths.length > 1) throw new PapersiftError('invalid_request', '--into writes one table back. Name one file.');
    return classifyInto(paths[0], flags.into, flags, service, buildClassifyQuestion(flags, service));
  }
  if (isBodyFormat(format)) return writeBodies(paths, flags, format, service);
  if (flags.out !== undefined)
    throw new PapersiftError('invalid_request', 'A folder is written only as markdown, chunks or tei.', {
      option: 'format',
    });
  if (format !== 'table' && format !== 'ndjson' && format !== 'csv') return writeList(paths, flags, format, service);
  const rows = [['FILE', 'CS', 'CATEGORIES', 'TITLE']];
  let count = 0;
  await classifyAll(paths, flags, service, async (result) => {
    if ('error' in result) process.exitCode = 1;
    count++;
    if (format === 'table' || !process.stdout.isTTY) showProgress(`${count} papers`);
    if (format === 'table') rows.push(tableRow(result));
    else if (format === 'csv')
      await write(stringify([resultToCsvRow(result)], { ...CSV_OPTIONS, header: count === 1 }));
    else await print(toJson(result));
  });
  showProgress('');
  if (count === 0) throw new PapersiftError('empty_document', `There are no papers in ${paths.join(', ')}.`);
  if (format === 'table') await print(table(rows));
}

export function addClassify(program: Command): void {
  const command = program
    .command('classify')
    .description('classify papers without a server')
    .argument('<paths...>', 'PDFs, text, HTML, JATS, any file that import takes, or folders and archives of them')
    .option('--models <a,b>', 'the category models')
    .option(
      '--full',
      "add the sections' text and citations, the references, the captions, the footnotes and the tables",
    )
    .option('--blocks', "add all that --full does, and the body's blocks with the sizes of the pages")
    .addOption(
      new Option('--format <format>', 'by default a table on a terminal and NDJSON into a pipe').choices(FORMATS),
    )
    .option('--out <folder>', 'write each paper to a file there, as markdown, chunks or tei')
    .option('--chunk-chars <number>', `the most characters in a chunk (default: ${ChunkChars.default})`)
    .addOption(
      new Option('--into <column>', 'write a CSV or TSV file back, with the labels added to this column').conflicts([
        'format',
        'json',
        'full',
        'blocks',
        'out',
      ]),
    )
    .option('--json', 'the same as --format ndjson');
  addSettings(addReadFlags(command, ['map', 'ocr', 'ocrLanguage']), READER_SETTINGS).action(
    (paths: string[], flags: ClassifyFlags) =>
      withService(flags, { readOnly: true }, (service) => classify(paths, flags, service)),
  );
}
