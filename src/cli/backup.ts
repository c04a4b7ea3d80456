import type { Command } from 'commander';
import { backUp } from '../store/backup.js';
import { addSettings, settingsOf } from './options.js';
import { printReport } from './terminal.js';

export function addBackup(program: Command): void {
  const command = program
    .command('backup')
    .description('copy the corpora, the models and the jobs, even while the server runs')
    .argument('<out>', 'a new file, or a folder')
    .option('--json', 'print JSON');
  addSettings(command, ['dataDir']).action((out: string, flags: { json?: boolean }) => {
    const file = backUp(settingsOf(flags).dataDir, out);
    return printReport({ file }, flags, [
      `The backup is ${file}. To restore it, copy it into an empty data folder as papersift.sqlite.`,
    ]);
  });
}
