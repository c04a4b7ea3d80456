import type { Command } from 'commander';
import { PapersiftError } from '../core/paper/errors.js';
import type { ImportReport } from '../runtime/corpora/import-report.js';
import { readVocabulary } from '../runtime/corpora/vocabularies/vocabulary.js';
import { addReadFlags, createFileSource, type ReadFlags, readRowsFromFiles } from './files.js';
import { addSettings, READER_SETTINGS, withService } from './options.js';
import { listCounts, listProblems, listWarnings, printReport } from './terminal.js';

type ImportFlags = ReadFlags & { dryRun?: boolean; json?: boolean; vocabulary?: string };

function describe(corpus: string, report: ImportReport): string[] {
  const { added, updated, relabelled, skipped, importId } = report;
  const columns = Object.entries(report.columns).map(([part, column]) => `${part}=${column}`);
  return [
    `${corpus}: ${added} added, ${updated} updated (${relabelled} relabelled), ${skipped} skipped${importId === null ? '. A dry run: nothing was stored' : ''}`,
    ...(columns.length > 0 ? [`columns: ${columns.join(', ')}`] : []),
    `labels: ${listCounts(report.labelCounts, report.labelCount)}`,
    ...listProblems(report.problems, report.problemCount),
    ...listWarnings(report.warnings),
  ];
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('add papers to a corpus')
    .argument('<corpus>')
    .argument(
      '[paths...]',
      'tables, JSON and the exports of databases and reference managers; PDF, JATS and text files, in a folder for each label; or folders and zip, tar or WARC archives of these',
    );
  addReadFlags(command, ['labelField', 'labelSeparator', 'map', 'label', 'unlabelled', 'ocr', 'ocrLanguage'])
    .option('--vocabulary <file>', "SKOS, or Annif's TSV or CSV: the only labels that the corpus allows")
    .option('--dry-run', 'report what would be imported, and store nothing')
    .option('--json', 'print the report as JSON');
  addSettings(command, READER_SETTINGS).action((corpus: string, paths: string[], flags: ImportFlags) =>
    withService(flags, { createDataDir: !flags.dryRun }, async (service) => {
      const vocabulary =
        flags.vocabulary === undefined
          ? undefined
          : await readVocabulary(createFileSource(flags.vocabulary, flags.encoding));
      if (paths.length === 0 && !vocabulary) throw new PapersiftError('invalid_request', 'Name the files to import.');
      const report = await service.importRows(corpus, readRowsFromFiles(service, paths, flags), {
        dryRun: flags.dryRun,
        vocabulary,
      });
      await printReport(report, flags, describe(corpus, report));
    }),
  );
}
