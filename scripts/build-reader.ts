// Trains the reader and builds its word lists. With --folds it then measures readers on publishers and shelves that
// they were not trained on:
//   npm run reader -- DATA_FOLDER ARTICLES_FOLDER SHELVES_FOLDER [--folds]
// Each step's result is kept in build/reader/steps, so a stopped run resumes. Delete that folder after any change.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import pMap from 'p-map';
import { table } from '#src/cli/terminal.js';
import { packagePath } from '#src/runtime/package-files.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { tabulateFigures } from './reader/figures.js';
import { FOLDS } from './reader/folds.js';
import {
  type CrossValidatedPaper,
  isDone,
  loadResult,
  runStep,
  STAGES_OF_TRAINING,
  STAGES_OF_VALIDATION,
} from './reader/steps.js';
import { wordLists } from './reader/words.js';

const STEP_MEGABYTES = 8000;

const { values, positionals } = parseArgs({
  options: { folds: { type: 'boolean' }, step: { type: 'string' } },
  allowPositionals: true,
});
const [data, articles, shelves] = positionals;
if (positionals.length !== 3) {
  console.error('usage: npm run reader -- DATA_FOLDER ARTICLES_FOLDER SHELVES_FOLDER [--folds]');
  process.exit(2);
}

function save(part: string, learned: object): void {
  const { digest, bytes } = encodeLearned(learned);
  writeFileSync(packagePath(`models/parts/${part}.sqlite`), bytes);
  console.log(JSON.stringify({ part, digest, bytes: bytes.length }));
}

async function runStages(stages: readonly string[][]): Promise<void> {
  const concurrency = Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / 2 ** 20 / STEP_MEGABYTES)));
  const runInChild = async (step: string): Promise<void> => {
    const child = fork(fileURLToPath(import.meta.url), [...positionals, '--step', step], {
      execArgv: [`--max-old-space-size=${STEP_MEGABYTES}`],
    });
    const [code] = await once(child, 'exit');
    if (code !== 0) throw new Error(`The step "${step}" failed.`);
    console.error(`${step}: done`);
  };
  for (const steps of stages)
    await pMap(
      steps.filter((step) => !isDone(step)),
      runInChild,
      { concurrency },
    );
}

if (values.step) await runStep(values.step, { data, articles, shelves });
else {
  if (!isDone('lessons words')) save('words', wordLists(data, articles));
  await runStages(STAGES_OF_TRAINING);
  save('reader', loadResult('reader'));
  if (values.folds) {
    await runStages(STAGES_OF_VALIDATION);
    console.log(table(tabulateFigures(FOLDS.map((fold) => loadResult<CrossValidatedPaper[]>(`answers ${fold}`)))));
  }
}
