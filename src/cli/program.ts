// The `papersift` command line: its subcommands, and how their errors are shown.

import { Command } from 'commander';
import { toPapersiftError } from '../core/paper/errors.js';
import { packageVersion } from '../runtime/package-files.js';
import { printable, withFlag } from './terminal.js';

type AddCommand = (program: Command) => void;

/** A command's module is imported only when the command runs, or when the help lists it. */
const COMMANDS: Record<string, () => Promise<AddCommand>> = {
  serve: async () => (await import('./serve.js')).addServe,
  mcp: async () => (await import('./mcp.js')).addMcp,
  classify: async () => (await import('./classify.js')).addClassify,
  layout: async () => (await import('./layout.js')).addLayout,
  import: async () => (await import('./import.js')).addImport,
  train: async () => (await import('./train.js')).addTrain,
  evaluate: async () => (await import('./evaluate.js')).addEvaluate,
  models: async () => (await import('./models.js')).addModels,
  corpus: async () => (await import('./corpus.js')).addCorpus,
  backup: async () => (await import('./backup.js')).addBackup,
  restore: async () => (await import('./backup.js')).addRestore,
  worker: async () => (await import('./worker.js')).addWorker,
};

/** Builds the program. If `name`, the first word of the command line, is a command, only that command is loaded. */
export async function createProgram(name = ''): Promise<Command> {
  const program = new Command('papersift').description('Reads scholarly papers.').version(packageVersion());
  if (name === '--version') return program;
  for (const load of Object.hasOwn(COMMANDS, name) ? [COMMANDS[name]] : Object.values(COMMANDS))
    (await load())(program);
  return program;
}

/** Runs one command. If it fails, this prints why and sets the exit code. */
export async function runCommand(args: readonly string[]): Promise<void> {
  try {
    await (await createProgram(args[0])).parseAsync(args, { from: 'user' });
  } catch (error) {
    const { code, message, option } = toPapersiftError(error);
    // A system error's message is shown as it is, since it names the file or the address at fault.
    const isSystem = error instanceof Error && ('syscall' in error || error.name === 'SqliteError');
    if (code !== 'internal') console.error(`papersift: ${printable(withFlag(message, option))} (${code})`);
    else console.error(isSystem ? `papersift: ${error.message}` : error);
    process.exitCode = 1;
  }
}
