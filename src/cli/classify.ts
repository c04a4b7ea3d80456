import { type Command, Option } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { pMapIterable } from 'p-map';
import { CSV_OPTIONS, type FileResult, labelsOf, rowOfResult } from '../core/analyze/answer-row.js';
import type { ClassifyAnswer } from '../core/analyze/answers.js';
import type { QuestionOf } from '../core/analyze/question.js';
import type { PaperResult } from '../core/analyze/results.js';
import { entryOf, WRITTEN_FORMATS, type WrittenFormat, writeEntries, writePaper } from '../core/analyze/written.js';
import type { BatchLine } from '../core/input/ndjson.js';
import { PapersiftError, toFailure } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { linkRefusal, type Piece, piecesOf } from '../runtime/corpora/pieces.js';
import { linesOfRows } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { addReadFlags, type ReadFlags, sourcesOf } from './files.js';
import { classifyInto } from './into.js';
import { addSettings, READER_SETTINGS, withService } from './options.js';
import { print, printable, shortTitle, showProgress, table, withFlag, write } from './terminal.js';

const FORMATS = ['table', 'ndjson', 'csv', ...WRITTEN_FORMATS] as const;

interface ClassifyFlags extends ReadFlags {
  models?: string;
  full?: boolean;
  into?: string;
  format?: (typeof FORMATS)[number];
  json?: boolean;
}

const TITLE_WIDTH = 60;

function questionOf({ models, full, format }: ClassifyFlags, service: Service): QuestionOf<'classify'> {
  return service.classifyQuestion({ models: models?.split(',').filter(Boolean), full: full || format === 'tei' });
}

async function resultsOf(
  piece: Piece,
  service: Service,
  question: QuestionOf<'classify'>,
  answerLines: (lines: BatchLine[]) => Promise<PaperResult<ClassifyAnswer>[]>,
  ocr?: boolean,
): Promise<FileResult[]> {
  const file = piece.file as string;
  try {
    if ('error' in piece) throw piece.error;
    if ('target' in piece) throw linkRefusal(piece.target);
    if ('upload' in piece)
      return [{ file, ...(await service.dispatcher.classifyFile(piece.upload, question, { ocr })) }];
    return 'rows' in piece ? (await answerLines(linesOfRows(piece.rows))).map((result) => ({ file, ...result })) : [];
  } catch (error) {
    if (!(error instanceof PapersiftError)) throw error;
    return [{ file, error: toFailure(error) }];
  }
}

/** Results come in the order of the files, with as many papers under way as there are readers. */
async function classifyAll(
  paths: string[],
  flags: ClassifyFlags,
  service: Service,
  emit: (result: FileResult) => Promise<void>,
): Promise<void> {
  const question = questionOf(flags, service);
  const { limits, scratchFolder, concurrency } = service.reader;
  const answerLines = service.dispatcher.batchAnswerer<'classify'>(question);
  const pieces = piecesOf(sourcesOf(paths, flags.encoding), { limits, scratchFolder, options: flags, orPaper: true });
  const answered = pMapIterable(pieces, (piece) => resultsOf(piece, service, question, answerLines, flags.ocr), {
    concurrency,
  });
  for await (const results of answered) for (const result of results) await emit(result);
}

function tableRow(result: FileResult): string[] {
  const file = result.line ? `${result.file}:${result.line}` : result.file;
  if ('error' in result)
    return [file, '', '', `${result.error.code}: ${withFlag(result.error.detail, result.error.option)}`];
  const verdict =
    result.csProbability === null ? '?' : `${result.isCs ? 'yes' : 'no'} ${result.csProbability.toFixed(2)}`;
  return [file, verdict, labelsOf(result).join(' '), shortTitle(result.title ?? '', TITLE_WIDTH)];
}

/** A format of citations has no place for an error, so those go to the terminal. */
async function writeRecords(
  paths: string[],
  flags: ClassifyFlags,
  format: WrittenFormat,
  service: Service,
): Promise<void> {
  const answers: ClassifyAnswer[] = [];
  await classifyAll(paths, flags, service, async (result) => {
    if ('error' in result) {
      console.error(`papersift: ${printable(tableRow(result).filter(Boolean).join(': '))}`);
      process.exitCode = 1;
    } else if (answers.push(result) > 1 && format === 'tei')
      throw new PapersiftError('invalid_request', 'A TEI document holds one paper. Name one file at a time.');
  });
  if (answers.length === 0) throw new PapersiftError('empty_document', `No paper was read from ${paths.join(', ')}.`);
  await write(format === 'tei' ? writePaper(answers[0], format) : writeEntries(answers.map(entryOf), format));
}

async function classify(paths: string[], flags: ClassifyFlags, service: Service): Promise<void> {
  const format = flags.json ? 'ndjson' : (flags.format ?? (process.stdout.isTTY ? 'table' : 'ndjson'));
  if (flags.into !== undefined) {
    if (paths.length > 1) throw new PapersiftError('invalid_request', '--into writes one table back. Name one file.');
    return classifyInto(paths[0], flags.into, flags, service, questionOf(flags, service));
  }
  if (format !== 'table' && format !== 'ndjson' && format !== 'csv') return writeRecords(paths, flags, format, service);
  const rows = [['FILE', 'CS', 'CATEGORIES', 'TITLE']];
  let count = 0;
  await classifyAll(paths, flags, service, async (result) => {
    if ('error' in result) process.exitCode = 1;
    count++;
    if (format === 'table' || !process.stdout.isTTY) showProgress(`${count} papers`);
    if (format === 'table') rows.push(tableRow(result));
    else if (format === 'csv') await write(stringify([rowOfResult(result)], { ...CSV_OPTIONS, header: count === 1 }));
    else await print(toJson(result));
  });
  showProgress('');
  if (count === 0) throw new PapersiftError('empty_document', `There are no papers in ${paths.join(', ')}.`);
  if (format === 'table') await print(table(rows));
}

export function addClassify(program: Command): void {
  const command = program
    .command('classify')
    .description('classify papers, with no server')
    .argument('<paths...>', 'PDFs, text, HTML, JATS, any file that import takes, or folders and archives of them')
    .option('--models <a,b>', 'the category models')
    .option('--full', "add the sections' text and citations, the references, the captions and the footnotes")
    .addOption(
      new Option('--format <format>', 'by default a table on a terminal and NDJSON into a pipe').choices(FORMATS),
    )
    .addOption(
      new Option('--into <column>', 'write a CSV or TSV file back, with the labels added to this column').conflicts([
        'format',
        'json',
        'full',
      ]),
    )
    .option('--json', 'the same as --format ndjson');
  addSettings(addReadFlags(command, ['map', 'ocr']), READER_SETTINGS).action((paths: string[], flags: ClassifyFlags) =>
    withService(flags, { readOnly: true }, (service) => classify(paths, flags, service)),
  );
}
