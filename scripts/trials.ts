// Scores the corpus commands on a crawl with known ground truth: npm run trials -- DATA_FOLDER [train|test]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashShingles } from '#src/core/match/shingles.js';
import { papersift, scratchFolder, writeRecords } from './command.js';
import { makeCrawl, type Original } from './crawl.js';
import { readRecords } from './sources.js';

const [folder, split = 'test'] = process.argv.slice(2);
if (!folder) {
  console.error('usage: npm run trials -- DATA_FOLDER [train|test]');
  process.exit(2);
}

function report(name: string, found: Iterable<string>, wanted: ReadonlySet<string>): void {
  const predicted = new Set(found);
  const right = [...predicted].filter((item) => wanted.has(item)).length;
  const figures = {
    precision: right / predicted.size,
    recall: right / wanted.size,
    F1: (2 * right) / (predicted.size + wanted.size),
  };
  console.log(
    `${name}, ${wanted.size} to find: ${Object.entries(figures)
      .map(([figure, value]) => `${figure} ${value.toFixed(3)}`)
      .join(', ')}`,
  );
}

/** Charikar 2002, with 64 bits. */
function simHash(document: Record<string, unknown>): boolean[] {
  const shingles = hashShingles(String(document.text ?? document.abstract));
  return Array.from(
    { length: 64 },
    (_, bit) =>
      shingles.reduce(
        (sum, hash) => sum + Math.sign(Math.imul(hash ^ (hash >>> 16), Math.imul(2 * bit + 1, 0x9e3779b1))),
        0,
      ) > 0,
  );
}

const originals = [`arxiv/${split === 'test' ? split : 'train-1'}`, `other-fields/${split}`].flatMap((name) =>
  readRecords(join(folder, `${name}.jsonl.gz`)).slice(0, 1500),
);
const pdfs = readRecords(join(folder, `pdfs/${split}.jsonl`)).map(
  (pdf): Record<string, unknown> => ({ ...pdf, id: join(folder, 'pdfs', String(pdf.file)) }),
);
const papers = pdfs.filter(({ title, authors }) => title && authors);
const crawl = makeCrawl(originals as unknown as Original[], papers as unknown as Original[], 1);
const scratch = scratchFolder();
const command = (...args: string[]): string => papersift(...args, '--json', '--data-dir', scratch);
command(
  'import',
  'crawl',
  writeRecords(join(scratch, 'crawl.ndjson'), crawl.documents),
  ...pdfs.map(({ id }) => String(id)),
  '--unlabelled',
);

command(
  'corpus',
  'label',
  'crawl',
  '--bibliography',
  writeRecords(join(scratch, 'bibliography.ndjson'), crawl.bibliography),
);
const records = command('corpus', 'export', 'crawl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const labelled: string[] = records.filter(({ labels }) => labels[0] === 'cs').map(({ id, file }) => file ?? id);
const isPdf = (id: string): boolean => id.endsWith('.pdf');
report('labelling', labelled, crawl.listed);
report('labelling, PDFs alone', labelled.filter(isPdf), new Set([...crawl.listed].filter(isPdf)));

const groups: string[][] = JSON.parse(command('corpus', 'dedupe', 'crawl')).groups;
const pairs = groups.flatMap((ids) =>
  ids.flatMap((id, i) => ids.slice(i + 1).map((other) => [id, other].sort().join(' '))),
);
report('duplicates', pairs, new Set(crawl.copies.map((pair) => pair.toSorted().join(' '))));
const byId = new Map(crawl.documents.map((document) => [document.id, document]));
const near = crawl.copies.filter((pair) => {
  const [one, other] = pair.map((id) => simHash(byId.get(id) ?? {}));
  return one.filter((bit, i) => bit !== other[i]).length <= 3;
});
console.log(`SimHash within 3 of 64 bits would have recall ${(near.length / crawl.copies.length).toFixed(3)}`);

command('corpus', 'citations', 'crawl', '--out', join(scratch, 'edges.csv'));
const edges = readFileSync(join(scratch, 'edges.csv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.replaceAll('-copy', '').replace(',', ' '));
report('citations', edges, crawl.edges);
report('citations of PDFs alone', edges.filter(isPdf), new Set([...crawl.edges].filter(isPdf)));
