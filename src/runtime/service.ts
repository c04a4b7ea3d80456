// Wires the runtime together. The HTTP routes, the commands and the library all work through a `Service`.

import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { type Logger, pino } from 'pino';
import type { BlockDetail, CategoryModel, ExplainMode, RouteQuestion } from '../core/analyze/question.js';
import { PapersiftError } from '../core/paper/errors.js';
import { pickOcrOptions } from '../core/paper/ocr-options.js';
import type { Warning } from '../core/paper/paper.js';
import type { Fields } from '../core/records/fields.js';
import { type DecisionInput, type DecisionsRequest, decide } from './corpora/decide.js';
import { type ExportOptions, exportChunks } from './corpora/export.js';
import { type ImportOptions, importRows } from './corpora/import.js';
import type { ImportReport } from './corpora/import-report.js';
import type { ImportReader, ImportRow } from './corpora/import-rows.js';
import { LabelLists } from './corpora/labels.js';
import { Dispatcher } from './dispatch/dispatcher.js';
import { type Job, Jobs } from './jobs/jobs.js';
import { planRetrain, type RetrainRequest } from './jobs/retrain-request.js';
import { runHere } from './operations.js';
import { packagePath } from './package-files.js';
import { MOST_MODELS_PER_REQUEST, Registry } from './registry/registry.js';
import { type CorrectionAnswer, correctModel } from './review/correct.js';
import { Reviewer } from './review/reviewer.js';
import { teachModel } from './review/teach.js';
import type { Settings } from './settings.js';
import { CorpusStore } from './store/corpora.js';
import { Database, databasePath, IN_MEMORY } from './store/database.js';
import type { StoredDecision } from './store/decisions.js';
import { ModelStore } from './store/models.js';
import { modelFilesIn } from './store/shipped.js';

export interface Service {
  settings: Settings;
  log: Logger;
  models: ModelStore;
  corpora: CorpusStore;
  registry: Registry;
  dispatcher: Dispatcher;
  /** Reads the papers of an import. */
  reader: ImportReader;
  jobs: Jobs;
  reviewer: Reviewer;
  labels: LabelLists;
  /** Builds the question for `/classify`, with the versions that are active now. */
  classifyQuestion(options: {
    models?: readonly string[];
    full?: boolean;
    blocks?: BlockDetail;
    explain?: ExplainMode;
  }): RouteQuestion<'classify'>;
  importRows(corpus: string, rows: AsyncIterable<ImportRow[]>, options: ImportOptions): Promise<ImportReport>;
  exportCorpus(corpus: string, options: ExportOptions): Promise<AsyncIterable<string>>;
  decide(corpus: string, request: DecisionsRequest, idempotencyKey?: string): Promise<StoredDecision[]>;
  correct(model: string, paper: Fields, verdict: DecisionInput): Promise<CorrectionAnswer>;
  /** Stores many corrections, and leaves out the labels that the model does not know. */
  teach(model: string, papers: readonly { fields: Fields; labels: string[] }[]): Promise<Warning[]>;
  retrain(request: RetrainRequest): Promise<Job>;
  close(): Promise<void>;
}

export interface ServiceOptions {
  log?: Logger;
  /** False to use the data folder only if it exists, and otherwise the shipped models alone. */
  createDataDir?: boolean;
  /** True to use the data folder's models without changing the folder. Anything that is stored then stays in memory. */
  readOnly?: boolean;
  /** The folder of the shipped models, or null to do without them. */
  shipped?: string | null;
  /** How long a write waits for another process. */
  patienceMs?: number;
}

/** Parses the `categories` setting, such as "fields,arxiv,nlp:cs.CL". */
export function parseCategories(setting: string): CategoryModel<string>[] {
  return (setting ? setting.split(',') : []).map((entry) => {
    const [model, when] = entry.split(/:(.+)/);
    return { model, when };
  });
}

function chosenCategories(references: readonly string[]): CategoryModel<string>[] {
  const distinct = [...new Set(references)];
  if (distinct.length <= MOST_MODELS_PER_REQUEST) return distinct.map((model) => ({ model }));
  throw new PapersiftError(
    'invalid_request',
    `${distinct.length} models are named. Ask at most ${MOST_MODELS_PER_REQUEST} at once.`,
  );
}

export async function openService(settings: Settings, options: ServiceOptions = {}): Promise<Service> {
  const { log = pino({ level: 'silent' }), readOnly = false, shipped = packagePath('models'), patienceMs } = options;
  const path = databasePath(settings.dataDir);
  const creates = !readOnly && options.createDataDir !== false;
  if (creates) mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  const database = Database.open(creates || (!readOnly && existsSync(path)) ? path : IN_MEMORY, patienceMs);
  const models = new ModelStore(database);
  const folder = readOnly && shipped && existsSync(path) ? Database.read(path) : undefined;
  const folderModels = folder?.format ? new ModelStore(folder) : undefined;

  const shippedFiles = shipped ? modelFilesIn(shipped) : new Map<string, string>();
  for (const name of folderModels?.names() ?? []) shippedFiles.delete(name);
  await models.installShipped(shippedFiles);

  const corpora = new CorpusStore(database);
  const registry = folderModels ? new Registry(folderModels, models) : new Registry(models);
  const dispatcher = new Dispatcher(settings, runHere);
  const jobs = new Jobs(database, { settings, log, models, corpora, registry, dispatcher });
  const reviewer = new Reviewer(database.path, { corpora, models });
  const defaultCategories = parseCategories(settings.categories);
  const activeLabels = (model: string): string[] | undefined => {
    const active = models.active(model);
    return active && models.wholeCard(active).labels.map(({ label }) => label);
  };
  return {
    settings,
    log,
    models,
    corpora,
    registry,
    dispatcher,
    reader: {
      limits: settings,
      scratchFolder: corpora.scratchFolder ?? tmpdir(),
      concurrency: settings.workers + 1,
      read: (upload, options) => dispatcher.read(upload, pickOcrOptions(options)),
    },
    jobs,
    reviewer,
    labels: new LabelLists(corpora, models),
    classifyQuestion: ({ models: chosen, full = false, blocks = false, explain }) =>
      registry.snapshot({
        route: 'classify',
        model: 'is-cs',
        paperModel: 'research-paper',
        categories: chosen ? chosenCategories(chosen) : defaultCategories,
        full: full || blocks !== false,
        blocks,
        explain,
      }),
    importRows: (corpus, rows, { dryRun, idempotencyKey, revision, vocabulary }) =>
      importRows(corpora, corpus, rows, {
        dryRun,
        idempotencyKey,
        revision,
        vocabulary,
        knownLabels: activeLabels(corpus),
      }),
    async exportCorpus(corpus, { format, rank }): Promise<AsyncIterable<string>> {
      corpora.createdAt(corpus);
      return exportChunks(
        corpora,
        corpus,
        format,
        rank ? await reviewer.ask('rank', corpus, { label: rank }) : undefined,
      );
    },
    decide: (corpus, request, idempotencyKey) =>
      decide(corpora, corpus, request, { knownLabels: activeLabels(corpus), idempotencyKey }),
    correct: (model, paper, verdict) =>
      correctModel({ corpora, models }, reviewer, model, [{ fields: paper, verdict }]),
    teach: (model, papers) => teachModel({ corpora, models }, reviewer, model, papers),
    retrain: (request) => jobs.store.add('retrain', planRetrain(request, models, corpora)),
    async close(): Promise<void> {
      await jobs.stop();
      await Promise.all([dispatcher.close(), reviewer.close()]);
      folder?.close();
      database.close();
    },
  };
}
