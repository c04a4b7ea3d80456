// Writes the corpora that models/shipped.json names, as files that `papersift import` could read.
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { withService } from '#src/cli/options.js';
import { packagePath } from '#src/runtime/package-files.js';
import { scratchFolder, writeRecords } from './command.js';
import { type PdfSource, pdfRecords, readRecords, type ShippedCorpusRecord, titleRecords } from './sources.js';
import { SUBJECT_CORPORA } from './subjects/corpora.js';
import { everydayTexts } from './subjects/non-papers.js';
import { readSubjectPapers } from './subjects/papers.js';
import { SCOPE_CORPORA } from './subjects/scopes.js';

const RESEARCH_PAPERS: PdfSource = {
  manifests: ['pdfs/train.jsonl', 'articles/train.jsonl', 'wild/train.jsonl'],
  field: 'isResearchPaper',
  labels: { true: 'paper', false: 'other' },
  essayEvery: 3,
};
/** Passages from PDFs, so that is-cs learns the body text of real papers as well as abstracts. */
const CS_PASSAGES: PdfSource = {
  manifests: ['pdfs/train.jsonl', 'wild/train.jsonl'],
  field: 'isCs',
  labels: { true: 'cs', false: 'non-cs' },
  passages: 20,
};
const TITLES = { manifest: 'pdfs/train.jsonl', files: ['arxiv/train-1.jsonl.gz', 'other-fields/train.jsonl.gz'] };
/**
 * The weight of texts that are not abstracts. It is below 1, so that is-cs is trained on them but not scored on them.
 */
const OTHER_TEXT_WEIGHT = 0.99;

async function collect(records: AsyncIterable<ShippedCorpusRecord>): Promise<ShippedCorpusRecord[]> {
  const all: ShippedCorpusRecord[] = [];
  for await (const record of records) all.push(record);
  return all;
}

async function readPdfs(folder: string, source: PdfSource): Promise<ShippedCorpusRecord[]> {
  let records: ShippedCorpusRecord[] = [];
  await withService({ dataDir: scratchFolder() }, { shipped: null }, async (service) => {
    records = await collect(pdfRecords(service, folder, source));
  });
  return records;
}

async function buildRecords(corpus: string, folder: string): Promise<ShippedCorpusRecord[]> {
  if (corpus === 'title-check') return collect(titleRecords(folder, TITLES));
  if (corpus === 'research-paper') return readPdfs(folder, RESEARCH_PAPERS);
  const records = (SUBJECT_CORPORA[corpus] ?? SCOPE_CORPORA[corpus])(readSubjectPapers(folder), folder);
  if (corpus !== 'is-cs') return records;
  const everyday = everydayTexts(folder).map((abstract) => ({ abstract, labels: ['non-cs'] }));
  const others = [...everyday, ...(await readPdfs(folder, CS_PASSAGES))];
  return records.concat(others.map((record) => ({ ...record, weight: OTHER_TEXT_WEIGHT })));
}

/** Reads a corpus from build/models. On first use it is built from the data in `folder`. */
export async function readCorpus(corpus: string, folder: string): Promise<ShippedCorpusRecord[]> {
  const path = packagePath(`build/models/${corpus}.ndjson`);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    renameSync(writeRecords(`${path}.part`, await buildRecords(corpus, folder)), path);
  }
  return readRecords(path) as ShippedCorpusRecord[];
}
