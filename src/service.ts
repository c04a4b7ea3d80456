// The only wiring: the HTTP routes, the commands and the library all work through what this opens.
import { existsSync, mkdirSync } from 'node:fs';
import { type Logger, pino } from 'pino';
import type { CategoryModel, Question } from './analyze/question.js';
import { type ImportOptions, type ImportReport, importRows } from './corpus/import.js';
import type { Reader, Row } from './corpus/sources.js';
import { type Job, Jobs } from './jobs/jobs.js';
import { planRetrain, type RetrainRequest } from './jobs/retrain-request.js';
import { packagePath } from './package-files.js';
import { Registry } from './registry/registry.js';
import { Answerer } from './serve/answerer.js';
import type { Settings } from './settings.js';
import { CorpusStore } from './store/corpora.js';
import { databasePath, IN_MEMORY, openDatabase } from './store/database.js';
import { ModelStore } from './store/models.js';

export interface Service {
  settings: Settings;
  log: Logger;
  models: ModelStore;
  corpora: CorpusStore;
  registry: Registry;
  answerer: Answerer;
  /** Reads the papers of an import. */
  reader: Reader;
  jobs: Jobs;
  /** What `/classify` asks of a paper, of the versions that are active now. */
  classifyQuestion(options: {
    models?: readonly string[];
    full?: boolean;
    explain?: boolean;
  }): Question & { route: 'classify' };
  importRows(corpus: string, rows: AsyncIterable<Row[]>, options: ImportOptions): Promise<ImportReport>;
  retrain(request: RetrainRequest): Job;
  close(): Promise<void>;
}

export interface ServiceOptions {
  log?: Logger;
  /** False to use the data folder only if it exists, and otherwise the shipped models alone. */
  createDataDir?: boolean;
  /** The folder of the shipped models, or null to do without them. */
  shipped?: string | null;
}

function parseCategories(setting: string): CategoryModel<string>[] {
  return (setting ? setting.split(',') : []).map((entry) => {
    const [model, when] = entry.split(/:(.+)/);
    return { model, when };
  });
}

export function openService(settings: Settings, options: ServiceOptions = {}): Service {
  const { log = pino({ level: 'silent' }), createDataDir = true, shipped = packagePath('models') } = options;
  if (createDataDir) mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  const path = databasePath(settings.dataDir);
  const database = openDatabase(createDataDir || existsSync(path) ? path : IN_MEMORY);
  const models = new ModelStore(database);
  if (shipped) models.installShipped(shipped);

  const corpora = new CorpusStore(database);
  const registry = new Registry(models);
  const answerer = new Answerer(settings);
  const jobs = new Jobs(database, { settings, log, models, registry, answerer });
  const defaultCategories = parseCategories(settings.categories);
  return {
    settings,
    log,
    models,
    corpora,
    registry,
    answerer,
    reader: { limits: settings, read: (upload, { ocr }) => answerer.read(upload, { ocr }) },
    jobs,
    classifyQuestion: ({ models: chosen, full = false, explain }) =>
      registry.snapshot({
        route: 'classify',
        model: 'is-cs',
        paperModel: 'research-paper',
        categories: chosen?.map((model) => ({ model })) ?? defaultCategories,
        full,
        explain,
      }),
    importRows: (corpus, rows, { dryRun }) =>
      importRows(corpora, corpus, rows, {
        dryRun,
        knownLabels: models.active(corpus)?.card.labels.map(({ label }) => label),
      }),
    retrain: (request) => jobs.store.add('retrain', planRetrain(request, models, corpora)),
    async close(): Promise<void> {
      await jobs.stop();
      await answerer.close();
      database.close();
    },
  };
}
