import type { Command } from 'commander';
import type { ImportOptions, ImportReport } from '../corpus/import.js';
import { ndjsonRows, type Row } from '../corpus/ndjson-rows.js';
import type { Service } from '../service.js';
import { fileChunks, walk } from './files.js';
import { addSettings, withService } from './options.js';
import { print, printable, showProgress } from './terminal.js';

interface Flags extends ImportOptions {
  encoding?: string;
  json?: boolean;
}

const LISTED_LABELS = 20;

/** Imports all the files as one import. */
export async function importFiles(
  service: Service,
  corpus: string,
  paths: readonly string[],
  flags: Flags,
): Promise<ImportReport> {
  async function* rows(): AsyncGenerator<Row[]> {
    let count = 0;
    for await (const file of walk(paths)) {
      for await (const some of ndjsonRows(fileChunks(file), {
        file,
        maxLineBytes: service.settings.maxTextBytes,
        charset: flags.encoding,
      })) {
        count += some.length;
        showProgress(`${count} rows`);
        yield some;
      }
    }
  }
  return service.importRows(corpus, rows(), flags).finally(() => showProgress(''));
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
    .argument('<paths...>', 'NDJSON files, gzipped or not, or folders of them')
    .option('--label-field <name>', 'the field that holds the labels', 'labels')
    .option('--encoding <name>', 'for a file that is not UTF-8')
    .option('--dry-run', 'only report')
    .option('--json', 'print the report as JSON');
  addSettings(command, ['dataDir', 'maxTextBytes']).action((corpus: string, paths: string[], flags: Flags) =>
    withService(flags, { createDataDir: !flags.dryRun }, async (service) => {
      const report = await importFiles(service, corpus, paths, flags);
      await print(flags.json ? JSON.stringify(report) : describe(corpus, report).join('\n'));
    }),
  );
}
