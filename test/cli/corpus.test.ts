import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { papersift } from '../support/command.js';
import { GALAXIES, GERMAN, PARSING, topicCorpus } from '../support/papers.js';
import { drawPaper } from '../support/pdfs.js';
import { ndjson, parseLines, scratchFolder } from '../support/service.js';
import { subjectPapers } from '../support/subject-papers.js';

const folder = scratchFolder();
const run = (...args) => papersift(...args, '--data-dir', join(folder, 'data'));
async function json(...args) {
  const { stdout, stderr } = await run(...args, '--json');
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const load = (corpus, records, ...more) =>
  json('import', corpus, file('records.ndjson', ndjson(records)), ...more, '--unlabelled');
const exportLabels = async (corpus) =>
  parseLines((await run('corpus', 'export', corpus)).stdout).map(({ labels }) => labels.join());

const DBLP = `<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<article key="a"><author>Ann Other</author><title>Never closed
<article key="b"><author>J&uuml;rgen M\xfcller 0001</author><title>&Uuml;ber die <i>Verarbeitung</i> nat&uuml;rlicher Sprache.</title></article>
<inproceedings key="c"><author>Jane Doe</author><title>${PARSING.title}.</title></inproceedings>
<article key="d"><title>${GALAXIES.title}</title></article>
<article key="e"><author>Ann Other</author></article>
<www key="f"><title>Home Page</title></www>
</dblp>`;

it("labels records and PDFs from DBLP's dump, keeps a person's labels, and undoes it", async () => {
  const records = [
    { id: 1, ...GERMAN, authors: ['Jurgen Muller'] },
    { id: 2, ...GALAXIES, labels: ['non-cs'] },
    { id: 3, title: 'Home Page' },
  ];
  await load('crawl', records, file('paper.pdf', await drawPaper()));
  const label = (...more) =>
    json(
      'corpus',
      'label',
      'crawl',
      '--bibliography',
      file('dblp.xml.gz', gzipSync(Buffer.from(DBLP, 'latin1'))),
      ...more,
    );
  expect(await label('--dry-run')).toMatchObject({
    importId: null,
    matched: 2,
    rest: 1,
    kept: 1,
    entries: 3,
    problems: [{ line: 4 }, { line: 8 }],
  });
  expect(await exportLabels('crawl')).toEqual(['', 'non-cs', '', '']);
  await label();
  expect(await exportLabels('crawl')).toEqual(['cs', 'non-cs', 'non-cs', 'cs']);
  await json('corpus', 'undo', 'crawl');
  expect(await exportLabels('crawl')).toEqual(['', 'non-cs', '', '']);
});

it('adds up bibliographies in BibTeX, CSV and NDJSON', async () => {
  await load(
    'sum',
    [PARSING, GALAXIES, GERMAN, { title: 'Listed nowhere' }].map((paper, id) => ({ id, ...paper })),
  );
  const bibliographies = [
    `@article{a, title = {${PARSING.title}}, author = {Doe, Jane}}`,
    `Title,Authors,Venue\n${GALAXIES.title},Jane Doe,X`,
    ndjson([{ title: GERMAN.title, authors: [] }]),
  ];
  for (const text of bibliographies)
    await json('corpus', 'label', 'sum', '--bibliography', file('list', text), '--match', 'in', '--rest', 'out');
  expect(await exportLabels('sum')).toEqual(['in', 'in', 'in', 'out']);
  expect(await run('corpus', 'label', 'sum', '--bibliography', file('list', '<dblp></dblp>'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no entries'),
  });
});

it('reports duplicates, and removes them only when told to and where their labels agree', async () => {
  await load('twice', [
    { id: 'a', ...PARSING },
    { id: 'b', ...PARSING, labels: ['x'] },
    { id: 'c', ...GALAXIES, labels: ['x'] },
    { id: 'd', ...GALAXIES, labels: ['y'] },
  ]);
  expect(await json('corpus', 'dedupe', 'twice')).toMatchObject({
    importId: null,
    groups: [
      ['b', 'a'],
      ['c', 'd'],
    ],
    conflicts: [{ ids: ['c', 'd'] }],
  });
  await json('corpus', 'dedupe', 'twice', '--apply', '--dry-run');
  expect(await exportLabels('twice')).toHaveLength(4);
  await json('corpus', 'dedupe', 'twice', '--apply');
  expect(await exportLabels('twice')).toEqual(['x', 'x', 'y']);
  expect((await json('corpus', 'undo', 'twice')).papers).toBe(4);
});

it('writes the citation graph, with duplicates as one node and no short or false title', async () => {
  const FALSE = 'Department of Computer Science, Example University';
  const references = [PARSING.title, 'Editorial', FALSE].map((title) => `J. Doe. ${title}. 2011.`);
  await load('cited', [
    { id: 'a', ...PARSING, authors: ['Jane Doe'], references },
    { id: 'a2', ...PARSING, authors: ['Jane Doe'] },
    { id: 'b', title: 'Editorial' },
    { id: 'c', title: FALSE },
    { id: '=d,1', ...GALAXIES, title: '<script>', references },
  ]);
  const [out, report] = [join(folder, 'edges.csv'), join(folder, 'report.html')];
  expect(await json('corpus', 'citations', 'cited', '--out', out, '--report', report)).toMatchObject({
    nodes: 2,
    edges: 1,
    meanDegree: 0.5,
    mostCited: [{ id: 'a', citations: 1 }],
  });
  expect(readFileSync(out, 'utf8')).toBe('source,target\n"\'=d,1",a\n');
  expect(readFileSync(report, 'utf8').match(/<svg/g)).toHaveLength(2);
});

it('counts a corpus, trains without its unlabelled papers, and draws the same balanced sample for a seed', async () => {
  await load('mixed', [...topicCorpus(['birds'], 30), ...topicCorpus(['rocks'], 6), GERMAN, { title: 'Alone' }]);
  expect(await json('corpus', 'stats', 'mixed')).toMatchObject({
    papers: 38,
    labelCounts: { birds: 30, rocks: 6 },
    labelsPerPaper: { 0: 2, 1: 36 },
    words: { title: { least: 1, median: 5 } },
    languages: { en: 36, de: 1, und: 1 },
    missing: { title: 0, abstract: 1, authors: 38 },
  });
  expect((await run('train', 'mixed')).stdout).toContain('2 unlabelled papers were skipped');
  const sample = async (name, seed) => {
    expect((await json('corpus', 'sample', 'mixed', name, '--per-label', '5', '--seed', seed)).labelCounts).toEqual({
      birds: 5,
      rocks: 5,
    });
    return JSON.stringify(parseLines((await run('corpus', 'export', name)).stdout));
  };
  const first = await sample('one', '1');
  expect([(await sample('two', '1')) === first, (await sample('three', '2')) === first]).toEqual([true, false]);
  expect((await run('corpus', 'sample', 'mixed', 'one', '--per-label', '5')).stderr).toContain('exists');
});

it('keeps duplicates on one side of a split, in training and in evaluate', async () => {
  // Only a paper's duplicate can give its label away, so the score is at chance unless a duplicate leaks.
  const papers = Array.from({ length: 60 }, (_, i) => ({
    abstract: `shared a${i}x b${i}x c${i}x d${i}x`,
    labels: [i % 2 ? 'odd' : 'even'],
  }));
  await load(
    'copies',
    [...papers, ...papers].map((paper, id) => ({ id, ...paper })),
  );
  const trained = (await json('train', 'copies', '--recipe', 'mnb-unigram')).result.models[0];
  const evaluated = JSON.parse(
    (await papersift('evaluate', join(folder, 'records.ndjson'), '--recipe', 'mnb-unigram', '--json')).stdout,
  );
  expect(Math.max(trained.metrics.microF1, evaluated.metrics.microF1)).toBeLessThan(0.7);
});

it('sets the scheme and trains from the names in one step, and changes nothing for an unusable list of labels', async () => {
  const papers = subjectPapers(['Astronomy', 'Botany'], 10);
  await load('pile', [{ ...papers[0], labels: ['astronomy'] }, ...papers.slice(1)], '--label-field', 'labels');
  expect((await run('train', 'pile', '--labels', 'Astronomy')).stderr).toContain('at least two labels');
  expect((await run('train', 'pile', '--labels', 'Stars; Plants')).stderr).toContain(
    '"astronomy" is not in the scheme',
  );
  expect((await run('train', 'no-pile', '--labels', 'Stars; Plants')).stderr).toContain('no corpus "no-pile"');
  const { stdout } = await run('train', 'pile', '--labels', ' Astronomy ;; ns:plants: flowers: and trees;');
  expect(stdout).toContain('Papers that it learned from: 1 labelled, 19 unlabelled.');
  expect((await json('corpus', 'sorted', 'pile')).labels).toMatchObject([
    { label: 'astronomy', papers: 10 },
    { label: 'ns:plants', papers: 10 },
  ]);
});
