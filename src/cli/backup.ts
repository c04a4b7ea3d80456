import type { Command } from 'commander';
import { backUp, restore } from '../runtime/store/backup.js';
import { addSettings, settingsFromFlags } from './options.js';
import { printReport } from './terminal.js';

export function addBackup(program: Command): void {
  const command = program
    .command('backup')
    .description('copy the corpora, the models and the jobs, even while the server runs')
    .argument('<out>', 'a new file, or a folder')
    .option('--json', 'print JSON');
  addSettings(command, ['dataDir']).action((out: string, flags: { json?: boolean }) => {
    const file = backUp(settingsFromFlags(flags).dataDir, out);
    return printReport({ file }, flags, [`The backup is ${file}. "papersift restore" brings it back.`]);
  });
}

export function addRestore(program: Command): void {
  const command = program
    .command('restore')
    .description("replace the data folder's database with a backup; stop the server first")
    .argument('<backup>', 'a file that the backup command wrote')
    .option('--json', 'print JSON');
  addSettings(command, ['dataDir']).action((backup: string, flags: { json?: boolean }) => {
    const report = restore(settingsFromFlags(flags).dataDir, backup);
    const kept = report.replaced
      ? [`The database that was there is ${report.replaced}. Delete it when you are sure.`]
      : [];
    return printReport(report, flags, [`${report.file} is restored.`, ...kept]);
  });
}
