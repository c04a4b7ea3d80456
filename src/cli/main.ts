#!/usr/bin/env node
import { Command } from 'commander';
import { toPapersiftError } from '../core/paper/errors.js';
import { packageVersion } from '../runtime/package-files.js';
import { addBackup, addRestore } from './backup.js';
import { addClassify } from './classify.js';
import { addCorpus } from './corpus.js';
import { addEvaluate } from './evaluate.js';
import { addImport } from './import.js';
import { addModels } from './models.js';
import { addServe } from './serve.js';
import { printable } from './terminal.js';
import { addTrain } from './train.js';
import { addWorker } from './worker.js';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

const program = new Command('papersift').description('Reads scholarly papers.').version(packageVersion());
for (const add of [
  addServe,
  addClassify,
  addImport,
  addTrain,
  addEvaluate,
  addModels,
  addCorpus,
  addBackup,
  addRestore,
  addWorker,
])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  const { code, message } = toPapersiftError(error);
  // The system's own words name the file or the address that it refused.
  const isSystem = error instanceof Error && ('syscall' in error || error.name === 'SqliteError');
  if (code !== 'internal') console.error(`papersift: ${printable(message)} (${code})`);
  else console.error(isSystem ? `papersift: ${error.message}` : error);
  process.exitCode = 1;
}
