import { existsSync, readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { decodeText } from '../core/input/decode.js';
import { parseJson } from '../core/input/fields.js';
import { RECIPE_NAMES } from '../core/learn/scoring/recipe.js';
import { errorMessage, PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';
import { nameLabels } from '../runtime/corpora/name-labels.js';
import type { RetrainResult } from '../runtime/jobs/retrain.js';
import { RetrainRequest } from '../runtime/jobs/retrain-request.js';
import type { Service } from '../runtime/service.js';
import type { StoredJob } from '../runtime/store/jobs.js';
import { addSettings, withService } from './options.js';
import { listWarnings, print, printable, showProgress } from './terminal.js';

interface TrainFlags {
  corpus?: string;
  labels?: string;
  recipe?: string;
  from?: string;
  activate?: string;
  json?: boolean;
}

const checkRequest = checker(RetrainRequest, { subject: 'the command' });

/** Reads a --recipe value. The path of a file gives its parsed content, and anything else is returned unchanged. */
export function readRecipe(nameOrPath: string | undefined): unknown {
  if (nameOrPath === undefined || RECIPE_NAMES.includes(nameOrPath) || !existsSync(nameOrPath)) return nameOrPath;
  return parseJson(decodeText(readFileSync(nameOrPath)));
}

/** Runs a queued job in this process, or waits for the server that has taken it. Ctrl-C cancels the job. */
export async function finishJob({ jobs }: Service, { id }: { id: string }): Promise<StoredJob<RetrainResult>> {
  const cancel = (): void => void jobs.store.cancel(id).catch((error) => console.error(errorMessage(error)));
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  const job = await jobs.finishTraining(id, (done) => showProgress(`training ${Math.round(100 * done)}%`));
  process.off('SIGINT', cancel).off('SIGTERM', cancel);
  showProgress('');
  if (job.state === 'succeeded') return job;
  throw new PapersiftError(
    job.error?.code ?? 'conflict',
    job.error?.detail ?? 'The training was cancelled. The active version stays.',
  );
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('train a new version of a model from a corpus')
    .argument('<model>')
    .option('--corpus <name>', "the corpus to train on, by default the one with the model's name")
    .option('--labels <list>', 'set the scheme first, as in "Databases; Computer vision: images and video"')
    .option('--recipe <name|file>', `${RECIPE_NAMES.join(', ')} or a JSON file; by default the active version's`)
    .option('--from <start>', 'base, to correct the active version, or scratch, to learn from the corpus alone')
    .option('--activate <when>', 'if-better, always or never', 'if-better')
    .option('--json', 'print the job as JSON');
  addSettings(command, ['dataDir', 'workers']).action((model: string, flags: TrainFlags) =>
    withService(flags, {}, async (service) => {
      const { corpus, from, activate } = flags;
      const request = checkRequest({ model, corpus, from, activate, recipe: readRecipe(flags.recipe) });
      if (flags.labels !== undefined) await nameLabels(service.corpora, corpus ?? model, flags.labels);
      const job = await finishJob(service, await service.retrain(request));
      if (flags.json) return print(JSON.stringify(job));
      for (const { version, activated, reason, metrics, taughtBy, weakestLabel, unlabelled, warnings = [] } of job
        .result?.models ?? []) {
        await print(printable(`${model}@${version} is ${activated ? 'active' : 'stored, and not active'}. ${reason}`));
        for (const line of listWarnings(warnings)) await print(printable(line));
        if (unlabelled > 0) await print(`${unlabelled} unlabelled papers were skipped.`);
        if (taughtBy?.unlabelled)
          await print(`Papers that it learned from: ${taughtBy.labelled} labelled, ${taughtBy.unlabelled} unlabelled.`);
        if (!metrics)
          await print('Too few papers are labelled to check it. `papersift corpus next` lists the best ones to label.');
        else
          await print(
            `On ${metrics.papers} held-out papers: top-1 ${metrics.top1.toFixed(3)}, micro-F1 ${metrics.microF1.toFixed(3)}, macro-F1 ${metrics.macroF1.toFixed(3)}${metrics.ndcgAt5 === undefined ? '' : `, nDCG at 5 ${metrics.ndcgAt5.toFixed(3)}`}`,
          );
        if (!weakestLabel) continue;
        const { label, recall, precision, support } = weakestLabel;
        await print(
          printable(
            `The weakest label is "${label}": it finds ${Math.round(recall * support)} of ${support} papers, with precision ${precision.toFixed(3)}.`,
          ),
        );
      }
    }),
  );
}
