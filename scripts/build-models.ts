// Makes the shipped models from labelled data, through the product's own import and training:
//   npm run models -- DATA_FOLDER [MODEL...]

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { rowsOfFiles } from '#src/cli/files.js';
import { withService } from '#src/cli/options.js';
import { finishJob } from '#src/cli/train.js';
import { parseRecipe } from '#src/core/learn/scoring/recipe.js';
import type { Scheme } from '#src/core/records/scheme.js';
import type { SourceRow } from '#src/runtime/corpora/sources.js';
import { packagePath } from '#src/runtime/package-files.js';
import type { Service } from '#src/runtime/service.js';
import { type PdfSource, pdfRecords, type TitleSource, titleRecords } from './sources.js';

/** An entry of models/shipped.json. Its paths are inside the data folder. */
interface ShippedModel {
  files?: string[];
  pdfs?: PdfSource;
  titles?: TitleSource;
  /** True for a learned part of the code, which is no model of its own. */
  part?: boolean;
  labelField?: string;
  /** A TSV file with a header: each label, and its display name. */
  labelNames?: string;
  recipe: unknown;
  credit: string;
  limits?: string;
  guardPapers?: number;
}

function readScheme(path: string): Scheme {
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1);
  return { labels: rows.map((row) => row.split('\t')).map(([label, name]) => ({ label, name })) };
}

async function* rowsOf(
  service: Service,
  { files = [], pdfs, titles, labelField }: ShippedModel,
  folder: string,
): AsyncGenerator<SourceRow[]> {
  yield* rowsOfFiles(
    service,
    files.map((file) => join(folder, file)),
    { labelField },
  );
  for (const records of [pdfs ? pdfRecords(service, folder, pdfs) : [], titles ? titleRecords(folder, titles) : []]) {
    for await (const { labels, ...fields } of records)
      yield [{ line: 1, read: () => ({ fields, columns: {}, labels: () => labels }) }];
  }
}

async function build(service: Service, name: string, source: ShippedModel, folder: string): Promise<void> {
  if (source.labelNames) await service.corpora.setScheme(name, readScheme(join(folder, source.labelNames)));
  const { added, skipped } = await service.importRows(name, rowsOf(service, source, folder), {});
  const training = {
    model: name,
    corpus: name,
    recipe: parseRecipe(source.recipe),
    shipped: { credit: source.credit, limits: source.limits, guardPapers: source.guardPapers },
  };
  const job = await finishJob(
    service,
    await service.jobs.store.add('retrain', { trainings: [training], activate: 'always' }),
  );
  const { digest } = service.models.find(name);
  writeFileSync(packagePath(`models/${source.part ? 'parts/' : ''}${name}.sqlite`), service.models.file(digest));
  console.log(JSON.stringify({ name, added, skipped, digest, metrics: job.result?.models[0].metrics }));
}

const [folder, ...names] = process.argv.slice(2);
const sources: Record<string, ShippedModel> = JSON.parse(readFileSync(packagePath('models/shipped.json'), 'utf8'));
if (!folder || names.some((name) => !Object.hasOwn(sources, name))) {
  console.error(`usage: npm run models -- DATA_FOLDER [${Object.keys(sources).join('] [')}]`);
  process.exit(2);
}
const dataDir = mkdtempSync(join(tmpdir(), 'papersift-models-'));
try {
  await withService({ dataDir }, { shipped: null }, async (service) => {
    for (const name of names.length > 0 ? names : Object.keys(sources))
      await build(service, name, sources[name], resolve(folder));
  });
} finally {
  rmSync(dataDir, { recursive: true });
}
