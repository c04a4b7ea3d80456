import { writeFile } from 'node:fs/promises';
import { Type } from '@sinclair/typebox';
import type { Command } from 'commander';
import { checker } from '../core/paper/schema.js';
import { importModel } from '../runtime/jobs/import-model.js';
import { listModels, summarizeModel } from '../runtime/registry/describe.js';
import type { ModelStore } from '../runtime/store/models.js';
import { createFileSource } from './files.js';
import { addSettings, withService } from './options.js';
import { addCompare } from './review.js';
import { print, printReport, table } from './terminal.js';

const checkVersion = checker(Type.Object({ version: Type.Integer({ minimum: 1 }) }), {
  subject: 'the command',
  coerce: true,
});

function parseVersion(version: string): number {
  return checkVersion({ version }).version;
}

export function addModels(program: Command): void {
  const models = program
    .command('models')
    .description('list the models and their versions')
    .option('--json', 'print JSON');
  addSettings(models, ['dataDir']).action((flags: { json?: boolean }) =>
    withService(flags, { createDataDir: false }, (service) => {
      const list = listModels(service.models);
      const rows = list.models.flatMap(({ name, versions }) =>
        versions.map(({ version, active, origin, papers, metrics }) => [
          `${name}@${version}`,
          active ? 'yes' : '',
          origin,
          String(papers),
          metrics?.microF1.toFixed(3) ?? '',
          metrics?.macroF1.toFixed(3) ?? '',
        ]),
      );
      return print(
        flags.json
          ? JSON.stringify(list)
          : table([['VERSION', 'ACTIVE', 'ORIGIN', 'PAPERS', 'MICRO-F1', 'MACRO-F1'], ...rows]),
      );
    }),
  );
  /** Runs a subcommand's `work`, which returns its report both as an object and as a sentence. */
  const run = (createDataDir: boolean, work: (store: ModelStore) => Promise<[object, string]>): Promise<void> =>
    withService(models.opts(), { createDataDir }, async (service) => {
      const [report, line] = await work(service.models);
      await printReport(report, models.opts(), [line]);
    });
  models.configureHelp({ showGlobalOptions: true });
  addCompare(models);
  models
    .command('activate')
    .description('activate a version, to switch to it or to roll back')
    .argument('<model>')
    .argument('<version>', '', parseVersion)
    .action((name: string, version: number) =>
      run(true, async (store) => {
        await store.activate(name, version);
        return [summarizeModel(store, name), `${name}@${version} is active.`];
      }),
    );
  models
    .command('export')
    .description('write a version to a new file')
    .argument('<model>')
    .argument('<version>', '', parseVersion)
    .argument('<file>')
    .action((name: string, version: number, file: string) =>
      run(false, async (store) => {
        const { digest } = store.find(name, version);
        await writeFile(file, store.file(digest), { flag: 'wx' });
        return [{ model: name, version, digest, file }, `${name}@${version} is in ${file}.`];
      }),
    );
  models
    .command('import')
    .description("add a model file as a version, inactive unless it is the model's first")
    .argument('<model>')
    .argument('<file>')
    .action((name: string, file: string) =>
      run(true, async (store) => {
        const imported = await importModel(store, name, createFileSource(file, undefined).chunks);
        return [imported, `${name}@${imported.version} is ${imported.active ? 'active' : 'stored, and not active'}.`];
      }),
    );
  models
    .command('delete')
    .description("delete an inactive version, or a user's whole model if no version is given")
    .argument('<model>')
    .argument('[version]', '', parseVersion)
    .action((name: string, version: number | undefined) =>
      run(false, async (store) => {
        await store.remove(name, version);
        return [{ model: name, version }, `${version ? `${name}@${version}` : name} is deleted.`];
      }),
    );
}
