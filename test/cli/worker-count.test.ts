// A job's result must not depend on the number of workers.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MAIN, runNode } from '../support/command.js';
import { fuzzyCorpus } from '../support/papers.js';
import { ndjson, scratchFolder } from '../support/service.js';

const folder = scratchFolder();

async function json(workers, ...args) {
  const flags = ['--json', '--data-dir', join(folder, 'data')];
  const { stdout, stderr } = await runNode([MAIN, ...args, ...flags], { PAPERSIFT_WORKERS: `${workers}` });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

function file(name, records) {
  writeFileSync(join(folder, name), ndjson(records));
  return join(folder, name);
}

it('trains the same model on one thread and on three', async () => {
  await json(1, 'import', 'topics', file('topics.ndjson', fuzzyCorpus([400, 400, 400], 1)));
  const digestOn = async (workers) => {
    await json(workers, 'train', `on-${workers}`, '--corpus', 'topics');
    return (await json(1, 'models')).models.find(({ name }) => name === `on-${workers}`).modelDigest;
  };
  const alone = await digestOn(1);
  expect(alone).toMatch(/^sha256:/);
  expect(await digestOn(3)).toBe(alone);
});

it('labels and counts a crawl, and finds its duplicates and citations, alike in one process and in three', async () => {
  const papers = fuzzyCorpus([420], 2).map(({ id, title, abstract }) => ({
    id,
    title: `Learning ${title.slice(4)} Networks`,
    abstract,
  }));
  const records = papers.map(({ id, title, abstract }, i) => ({
    id,
    text: `${title}\n\nJane Doe\n\nAbstract\n${abstract}\n\nReferences\n${[1, 2].map((n) => `[${n}] Jane Doe. ${papers[(i + n) % 420].title}. 2001.\n`).join('')}`,
  }));
  const copies = records.slice(0, 5).map(({ text }, i) => ({ id: `copy-${i}`, text: `${text}\n` }));
  await json(1, 'import', 'crawl', file('crawl.ndjson', [...records, ...copies]), '--unlabelled');
  const listed = papers.filter((_, i) => i % 10 === 9).map(({ title }) => ({ title, authors: ['Jane Doe'] }));
  const bibliography = file('listed.ndjson', listed);
  const resultsOn = async (workers) => [
    await json(workers, 'corpus', 'dedupe', 'crawl'),
    await json(workers, 'corpus', 'label', 'crawl', '--bibliography', bibliography, '--dry-run'),
    await json(workers, 'corpus', 'citations', 'crawl', '--out', join(folder, 'edges.csv')),
    await json(workers, 'corpus', 'stats', 'crawl'),
    readFileSync(join(folder, 'edges.csv'), 'utf8'),
  ];
  const alone = await resultsOn(1);
  expect(alone.slice(0, 3)).toMatchObject([{ duplicates: 5 }, { matched: 42 }, { edges: 840 }]);
  expect(await resultsOn(3)).toEqual(alone);
});
