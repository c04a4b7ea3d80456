import { type Command, Option } from 'commander';
import { stringify } from 'csv-stringify/sync';
import { CSV_OPTIONS, labelsOf, type Result, rowOfResult } from '../core/analyze/answer-row.js';
import type { ClassifyQuestion } from '../core/analyze/question.js';
import type { NumberedLine } from '../core/input/ndjson.js';
import { PapersiftError, toFailure } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { linesOfRows, openSource, type Row, type Source } from '../runtime/corpora/sources.js';
import { inOrder } from '../runtime/processes/in-order.js';
import type { Service } from '../runtime/service.js';
import { addReadFlags, type ReadFlags, sourcesOf } from './files.js';
import { addSettings, READER_SETTINGS, withService } from './options.js';
import { print, showProgress, table, write } from './terminal.js';

const FORMATS = ['table', 'ndjson', 'csv'] as const;

interface Flags extends ReadFlags {
  models?: string;
  full?: boolean;
  format?: (typeof FORMATS)[number];
  json?: boolean;
}

const TITLE_WIDTH = 60;

function failed(file: string, error: unknown): Result {
  if (!(error instanceof PapersiftError)) throw error;
  return { file, error: toFailure(error) };
}

/** The result of a file that is one paper, or the rows of one that holds many. */
async function open(
  source: Source & { file: string },
  { settings, answerer }: Service,
  question: ClassifyQuestion,
  flags: Flags,
): Promise<Result | { file: string; rows: AsyncIterable<Row[]> }> {
  const { file } = source;
  try {
    const opened = await openSource(source, settings, { ...flags, orPaper: true });
    if ('rows' in opened) return { file, rows: opened.rows };
    return { file, ...(await answerer.answerFile(await opened.upload(), question, { ocr: flags.ocr })) };
  } catch (error) {
    return failed(file, error);
  }
}

async function* linesOf(groups: AsyncIterable<Row[]>): AsyncGenerator<NumberedLine[]> {
  for await (const rows of groups) if (rows.length > 0) yield linesOfRows(rows);
}

/** Results come in the order of the files, with as many papers under way as there are readers. */
async function classifyAll(
  paths: string[],
  flags: Flags,
  service: Service,
  emit: (result: Result) => Promise<void>,
): Promise<void> {
  const question = service.classifyQuestion({ models: flags.models?.split(',').filter(Boolean), full: flags.full });
  const sources = sourcesOf(paths, flags.encoding);
  for await (const opened of inOrder(sources, service.settings.workers + 1, (source) =>
    open(source, service, question, flags),
  )) {
    const { file } = opened;
    const take = async (answers: string): Promise<void> => {
      for (const line of answers.trimEnd().split('\n')) await emit({ file, ...JSON.parse(line) });
    };
    if (!('rows' in opened)) await emit(opened);
    else
      await service.answerer
        .answerBatch(linesOf(opened.rows), question, { write: take })
        .catch((error) => emit(failed(file, error)));
  }
}

function tableRow(result: Result): string[] {
  const file = result.line ? `${result.file}:${result.line}` : result.file;
  if ('error' in result) return [file, '', '', `${result.error.code}: ${result.error.detail}`];
  const verdict =
    result.csProbability === null ? '?' : `${result.isCs ? 'yes' : 'no'} ${result.csProbability.toFixed(2)}`;
  const title = result.title ?? '';
  return [
    file,
    verdict,
    labelsOf(result).join(' '),
    title.length > TITLE_WIDTH ? `${title.slice(0, TITLE_WIDTH - 1)}…` : title,
  ];
}

async function classify(paths: string[], flags: Flags, service: Service): Promise<void> {
  const format = flags.json ? 'ndjson' : (flags.format ?? (process.stdout.isTTY ? 'table' : 'ndjson'));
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
    .argument('<paths...>', 'PDFs, text, HTML, any file that import takes, or folders of them')
    .option('--models <a,b>', 'the category models')
    .option('--full', "add the sections' text and the references")
    .addOption(
      new Option('--format <format>', 'by default a table on a terminal and NDJSON into a pipe').choices(FORMATS),
    )
    .option('--json', 'the same as --format ndjson');
  addSettings(addReadFlags(command, ['map', 'ocr']), READER_SETTINGS).action((paths: string[], flags: Flags) =>
    withService(flags, { readOnly: true }, (service) => classify(paths, flags, service)),
  );
}
