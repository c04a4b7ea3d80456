import { type Command, Option } from 'commander';
import type { ClassifyAnswer } from '../analyze/answers.js';
import type { Question } from '../analyze/question.js';
import { type Failure, PapersiftError, toFailure } from '../paper/errors.js';
import { splitLines } from '../read/ndjson.js';
import type { Service } from '../service.js';
import { fileChunks, holdsRecords, readUploadFile, walk } from './files.js';
import { addSettings, withService } from './options.js';
import { print, showProgress, table } from './terminal.js';

interface Flags {
  models?: string;
  full?: boolean;
  ocr?: boolean;
  format?: 'table' | 'ndjson';
  json?: boolean;
  encoding?: string;
}

type Result = { file: string; line?: number } & (ClassifyAnswer | { error: Failure });

interface Run {
  service: Service;
  question: Question & { route: 'classify' };
  charset: string | undefined;
  ocr: boolean | undefined;
  emit(result: Result): Promise<void>;
}

const TITLE_WIDTH = 60;

function failed(file: string, error: unknown): Result {
  if (!(error instanceof PapersiftError)) throw error;
  return { file, error: toFailure(error) };
}

async function classifyPaper(
  file: string,
  { service: { settings, answerer }, question, charset, ocr }: Run,
): Promise<Result> {
  try {
    return { file, ...(await answerer.answer(await readUploadFile(file, settings, charset), question, { ocr })) };
  } catch (error) {
    return failed(file, error);
  }
}

async function classifyRecords(
  file: string,
  { service: { settings, answerer }, question, charset, emit }: Run,
): Promise<void> {
  const write = async (answers: string): Promise<void> => {
    for (const line of answers.trimEnd().split('\n')) await emit({ file, ...JSON.parse(line) });
  };
  const lines = splitLines(fileChunks(file), { maxLineBytes: settings.maxTextBytes, charset });
  await answerer.answerBatch(lines, question, { write }).catch((error) => emit(failed(file, error)));
}

/** Results come in the order of the files, with as many papers under way as there are readers. */
async function classifyAll(paths: string[], run: Run): Promise<void> {
  const underWay: Promise<Result>[] = [];
  const settleDownTo = async (count: number): Promise<void> => {
    while (underWay.length > count) await run.emit(await (underWay.shift() as Promise<Result>));
  };
  for await (const file of walk(paths)) {
    await settleDownTo(holdsRecords(file) ? 0 : run.service.settings.workers);
    if (holdsRecords(file)) await classifyRecords(file, run);
    else underWay.push(classifyPaper(file, run));
  }
  await settleDownTo(0);
}

function toRow(result: Result): string[] {
  const file = result.line ? `${result.file}:${result.line}` : result.file;
  if ('error' in result) return [file, '', '', `${result.error.code}: ${result.error.detail}`];
  const verdict =
    result.csProbability === null ? '?' : `${result.isCs ? 'yes' : 'no'} ${result.csProbability.toFixed(2)}`;
  const labels = Object.values(result.categories).flatMap((list) => list.map(({ label }) => label));
  const title = result.title ?? '';
  return [file, verdict, labels.join(' '), title.length > TITLE_WIDTH ? `${title.slice(0, TITLE_WIDTH - 1)}…` : title];
}

async function classify(paths: string[], flags: Flags, service: Service): Promise<void> {
  const asTable = !flags.json && (flags.format ?? (process.stdout.isTTY ? 'table' : 'ndjson')) === 'table';
  const rows = [['FILE', 'CS', 'CATEGORIES', 'TITLE']];
  let count = 0;
  const emit = async (result: Result): Promise<void> => {
    if ('error' in result) process.exitCode = 1;
    count++;
    if (asTable || !process.stdout.isTTY) showProgress(`${count} papers`);
    if (asTable) rows.push(toRow(result));
    else await print(JSON.stringify(result));
  };
  const question = service.classifyQuestion({ models: flags.models?.split(',').filter(Boolean), full: flags.full });
  await classifyAll(paths, { service, question, charset: flags.encoding, ocr: flags.ocr, emit });
  showProgress('');
  if (count === 0) throw new PapersiftError('empty_document', `There are no papers in ${paths.join(', ')}.`);
  if (asTable) await print(table(rows));
}

export function addClassify(program: Command): void {
  const command = program
    .command('classify')
    .description('classify papers, with no server')
    .argument('<paths...>', 'PDFs, text, HTML, JSON, NDJSON (.ndjson or .jsonl), or folders of them')
    .option('--models <a,b>', 'the category models')
    .option('--full', "add the sections' text and the references")
    .option('--ocr', 'read the opening pages of scans with Tesseract')
    .addOption(
      new Option('--format <format>', 'by default a table on a terminal and NDJSON into a pipe').choices([
        'table',
        'ndjson',
      ]),
    )
    .option('--json', 'the same as --format ndjson')
    .option('--encoding <name>', 'for text that is not UTF-8');
  addSettings(command, ['dataDir', 'workers', 'maxPdfBytes', 'maxTextBytes', 'pdfTimeout', 'pdfMemoryMb']).action(
    (paths: string[], flags: Flags) =>
      withService(flags, { createDataDir: false }, (service) => classify(paths, flags, service)),
  );
}
