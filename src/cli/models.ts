import type { Command } from 'commander';
import { listModels, summarizeModel } from '../registry/describe.js';
import { addSettings, withService } from './options.js';
import { print, table } from './terminal.js';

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
          metrics.microF1.toFixed(3),
        ]),
      );
      return print(
        flags.json ? JSON.stringify(list) : table([['VERSION', 'ACTIVE', 'ORIGIN', 'PAPERS', 'MICRO-F1'], ...rows]),
      );
    }),
  );
  models
    .command('activate')
    .description('switch or roll back')
    .argument('<model>')
    .argument('<version>')
    .configureHelp({ showGlobalOptions: true })
    .action((name: string, version: string) =>
      withService(models.opts(), {}, (service) => {
        service.models.activate(name, Number(version) || 0);
        const summary = summarizeModel(service.models, name);
        return print(models.opts().json ? JSON.stringify(summary) : `${summary.model} is active.`);
      }),
    );
}
