import { basename, dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import type { ImportOptions, ImportReport } from '../corpus/import.js';
import { ndjsonRows, type Row } from '../corpus/ndjson-rows.js';
import { paperRow } from '../corpus/paper-rows.js';
import type { Paper } from '../paper/paper.js';
import type { Service } from '../service.js';
import { fileChunks, readUploadFile, walk } from './files.js';
import { addSettings, withService } from './options.js';
import { print, printable, showProgress } from './terminal.js';

interface Flags extends ImportOptions {
  label?: string;
  ocr?: boolean;
  encoding?: string;
  json?: boolean;
}

const LISTED_LABELS = 20;

/** A PDF or a text file is one paper. It takes the label that is given, or else the name of its folder. */
export async function* rowsOfFiles(
  { settings, answerer }: Service,
  paths: readonly string[],
  flags: Flags,
): AsyncGenerator<Row[]> {
  let count = 0;
  for await (const file of walk(paths)) {
    const read = async (): Promise<Paper> => answerer.read(await readUploadFile(file, settings, flags.encoding), flags);
    const groups = /\.(?:pdf|txt|md|html?)$/i.test(file)
      ? [[await paperRow(read(), flags.label ?? basename(dirname(resolve(file))), file)]]
      : ndjsonRows(fileChunks(file), { file, maxLineBytes: settings.maxTextBytes, charset: flags.encoding });
    for await (const rows of groups) {
      count += rows.length;
      showProgress(`${count} rows`);
      yield rows;
    }
  }
  showProgress('');
}

function describe(corpus: string, report: ImportReport): string[] {
  const labels = Object.entries(report.labelCounts).sort((a, b) => b[1] - a[1]);
  const listed = labels.slice(0, LISTED_LABELS).map(([label, count]) => `${label} ${count}`);
  const unlisted = report.problemCount - report.problems.length;
  return [
    `${corpus}: ${report.added} added, ${report.updated} updated (${report.relabelled} relabelled), ${report.skipped} skipped${report.importId === null ? '. A dry run: nothing was stored' : ''}`,
    `labels: ${listed.join(', ')}${labels.length > LISTED_LABELS ? ` and ${labels.length - LISTED_LABELS} more` : ''}`,
    ...report.problems.map(({ file, line, reason }) => `${file}:${line}: ${reason}`),
    ...(unlisted > 0 ? [`and ${unlisted} more problems`] : []),
  ].map(printable);
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('add labelled papers to a corpus')
    .argument('<corpus>')
    .argument(
      '<paths...>',
      'NDJSON files, gzipped or not; PDFs and text files, in a folder for each label; or folders of these',
    )
    .option('--label <label>', "the label of PDFs and text files, in place of their folder's name")
    .option('--ocr', 'read the opening pages of scans with Tesseract')
    .option('--label-field <name>', 'the field that holds the labels', 'labels')
    .option('--encoding <name>', 'for a file that is not UTF-8')
    .option('--dry-run', 'only report')
    .option('--json', 'print the report as JSON');
  addSettings(command, ['dataDir', 'maxTextBytes']).action((corpus: string, paths: string[], flags: Flags) =>
    withService(flags, { createDataDir: !flags.dryRun }, async (service) => {
      const report = await service.importRows(corpus, rowsOfFiles(service, paths, flags), flags);
      await print(flags.json ? JSON.stringify(report) : describe(corpus, report).join('\n'));
    }),
  );
}
