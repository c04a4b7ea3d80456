// Makes the shipped models from labelled data:
//   npm run models -- DATA_FOLDER [MODEL...]
// The long steps are kept in build/models, so a run that was stopped resumes. Delete that folder after any change.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { withService } from '#src/cli/options.js';
import { finishJob } from '#src/cli/train.js';
import { paperOfRecord } from '#src/core/input/paper-record.js';
import { parseRecipe } from '#src/core/learn/scoring/recipe.js';
import type { SourceRow } from '#src/runtime/corpora/sources.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import type { Service } from '#src/runtime/service.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { type PdfSource, pdfRecords, type TitleSource, titleRecords } from './sources.js';
import { buildSubjectModel, type SubjectEntry } from './subjects/build.js';
import { SubjectCorpus } from './subjects/corpus.js';
import { SUBJECT_MODELS, type SubjectName } from './subjects/fits.js';
import { everydayTexts } from './subjects/non-papers.js';
import { readSubjectPapers, type SubjectPaper, unlabelled } from './subjects/papers.js';
import { backgroundOf } from './subjects/scopes.js';

/** An entry of models/shipped.json for a model that learns from PDFs. Its paths are inside the data folder. */
interface PdfEntry {
  pdfs?: PdfSource;
  titles?: TitleSource;
  /** True for a learned part of the code, which is no model of its own. */
  part?: boolean;
  recipe: unknown;
  credit: string;
  limits?: string;
}

const BACKGROUND = 'background';
/** So that is-cs knows the running text of real papers, and not only abstracts. */
const CS_PDFS: PdfSource = {
  manifests: ['pdfs/train.jsonl', 'wild/train.jsonl'],
  field: 'isCs',
  labels: { true: 'cs', false: 'non-cs' },
  passages: 20,
};

function save(path: string, { digest, bytes }: { digest: string; bytes: Uint8Array }): void {
  writeFileSync(packagePath(`models/${path}.sqlite`), bytes);
  console.log(JSON.stringify({ path, digest, bytes: bytes.length }));
}

async function* rowsOf(service: Service, { pdfs, titles }: PdfEntry, folder: string): AsyncGenerator<SourceRow[]> {
  for (const records of [pdfs ? pdfRecords(service, folder, pdfs) : [], titles ? titleRecords(folder, titles) : []]) {
    for await (const { labels, ...fields } of records)
      yield [{ line: 1, read: () => ({ fields, columns: {}, labels: () => labels }) }];
  }
}

/** Goes through the product's own import and training. */
async function buildFromPdfs(service: Service, name: string, entry: PdfEntry, folder: string): Promise<void> {
  await service.importRows(name, rowsOf(service, entry, folder), {});
  const { recipe, credit, limits, part } = entry;
  const training = { model: name, corpus: name, recipe: parseRecipe(recipe), shipped: { credit, limits } };
  await finishJob(service, await service.jobs.store.add('retrain', { trainings: [training], activate: 'always' }));
  const { digest } = service.models.find(name);
  save(part ? `parts/${name}` : name, { digest, bytes: service.models.file(digest) });
}

/** Texts that teach is-cs alone: the openings and passages of PDFs, and everyday writing, which is not CS. */
async function otherTexts(service: Service, folder: string): Promise<SubjectPaper[]> {
  const papers = everydayTexts(folder).map((abstract) => unlabelled('other-texts', { abstract }));
  for await (const { labels, ...fields } of pdfRecords(service, folder, CS_PDFS)) {
    const paper = paperOfRecord(fields, 'opening', LEARNED_PARTS);
    papers.push({ ...unlabelled('other-texts', {}), paper, isCs: labels[0] === 'cs' });
  }
  return papers;
}

async function build(service: Service, name: string, folder: string): Promise<void> {
  if (name === BACKGROUND) return save(`parts/${name}`, encodeLearned(backgroundOf(readSubjectPapers(folder), folder)));
  if (!Object.hasOwn(SUBJECT_MODELS, name)) return buildFromPdfs(service, name, entries[name], folder);
  const entry = { ...entries[name], recipe: parseRecipe(entries[name].recipe) };
  const papers = readSubjectPapers(folder).concat(name === 'is-cs' ? await otherTexts(service, folder) : []);
  const corpus = new SubjectCorpus(papers, entry.recipe.features, packagePath('build/models'));
  save(name, encodeLearned(buildSubjectModel(name as SubjectName, entry, corpus, folder)));
}

const [folder, ...names] = process.argv.slice(2);
const entries: Record<string, PdfEntry & SubjectEntry> = JSON.parse(
  readFileSync(packagePath('models/shipped.json'), 'utf8'),
);
const all = [...Object.keys(entries), BACKGROUND];
if (!folder || names.some((name) => !all.includes(name))) {
  console.error(`usage: npm run models -- DATA_FOLDER [${all.join('] [')}]`);
  process.exit(2);
}
const dataDir = mkdtempSync(join(tmpdir(), 'papersift-models-'));
try {
  await withService({ dataDir }, { shipped: null }, async (service) => {
    for (const name of names.length > 0 ? names : all) await build(service, name, resolve(folder));
  });
} finally {
  rmSync(dataDir, { recursive: true });
}
