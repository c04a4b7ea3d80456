// The `papersift` command line: its subcommands, and how their errors are shown.

import { Command } from 'commander';
import { toPapersiftError } from '../core/paper/errors.js';
import { packageVersion } from '../runtime/package-files.js';
import { addBackup, addRestore } from './backup.js';
import { addClassify } from './classify.js';
import { addCorpus } from './corpus.js';
import { addEvaluate } from './evaluate.js';
import { addImport } from './import.js';
import { addLayout } from './layout.js';
import { addMcp } from './mcp.js';
import { addModels } from './models.js';
import { addServe } from './serve.js';
import { printable, withFlag } from './terminal.js';
import { addTrain } from './train.js';
import { addWorker } from './worker.js';

const COMMANDS = [
  addServe,
  addMcp,
  addClassify,
  addLayout,
  addImport,
  addTrain,
  addEvaluate,
  addModels,
  addCorpus,
  addBackup,
  addRestore,
  addWorker,
];

export function createProgram(): Command {
  const program = new Command('papersift').description('Reads scholarly papers.').version(packageVersion());
  for (const add of COMMANDS) add(program);
  return program;
}

/** Runs one command. If it fails, this prints why and sets the exit code. */
export async function runCommand(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    const { code, message, option } = toPapersiftError(error);
    // A system error's own message names the file or the address that it refused.
    const isSystem = error instanceof Error && ('syscall' in error || error.name === 'SqliteError');
    if (code !== 'internal') console.error(`papersift: ${printable(withFlag(message, option))} (${code})`);
    else console.error(isSystem ? `papersift: ${error.message}` : error);
    process.exitCode = 1;
  }
}
