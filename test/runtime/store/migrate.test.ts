// Databases of format 1, written here as 0.1.0 wrote them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { openAnalyzer } from '../../../src/index.js';
import { packagePath } from '../../../src/runtime/package-files.js';
import { MAIN, papersift, runNode } from '../../support/command.js';
import { FULL_TEXT, fuzzyCorpus, GALAXIES, PARSING, topicCorpus } from '../../support/papers.js';
import { drawPaper } from '../../support/pdfs.js';
import { makeForm, ndjson, parseLines, scratchFolder, startService } from '../../support/service.js';

const WHEN = '2026-01-01T00:00:00.000Z';
const fileIn = (dataDir) => join(dataDir, 'papersift.sqlite');

/** Makes a data folder. Each import is a list of `[key, labels, fields]`, or `{unfinished: list}` if it was killed. */
function oldFolder(...imports) {
  const dataDir = scratchFolder();
  const database = new Sqlite(fileIn(dataDir));
  database.exec(readFileSync(packagePath('migrations/001-initial.sql'), 'utf8'));
  database.exec(
    `PRAGMA user_version = 1; PRAGMA journal_mode = WAL; BEGIN; INSERT INTO corpora VALUES ('old', NULL, '${WHEN}')`,
  );
  const insert = database.prepare("INSERT INTO documents VALUES (?, 'old', ?, ?, ?)");
  for (const [i, rows] of imports.entries()) {
    database
      .prepare("INSERT INTO imports VALUES (?, 'old', ?, ?, '[]')")
      .run(i + 1, WHEN, rows.unfinished ? null : WHEN);
    for (const [key, labels, fields] of rows.unfinished ?? rows)
      insert.run(i + 1, key, labels && JSON.stringify(labels), JSON.stringify(fields));
  }
  database.exec('COMMIT').close();
  return dataDir;
}

function frozenFolder() {
  const dataDir = scratchFolder();
  copyFileSync(packagePath('test/frozen/0.1.0/papersift.sqlite'), fileIn(dataDir));
  return dataDir;
}

function readFormat(dataDir) {
  const database = new Sqlite(fileIn(dataDir));
  expect(database.pragma('integrity_check', { simple: true })).toBe('ok');
  const format = database.pragma('user_version', { simple: true });
  database.close();
  return format;
}

async function open(dataDir) {
  const api = await startService({ dataDir }, { shipped: null });
  onTestFinished(api.stop);
  return { ...api, records: async () => (await api.admin('GET', '/corpora/old/documents')).body };
}

it('keeps every paper and every import, and drops what was killed', async () => {
  const dataDir = oldFolder(
    [
      ['id:7', ['a'], { id: 7, ...PARSING, note: 'first' }],
      ['id:copy', ['a'], { id: 'copy', ...PARSING }],
      ['id:NA', ['a'], { id: 'NA', title: 'Granite' }],
      ['text:x', [], { ...GALAXIES, DOI: '10.1234/g' }],
    ],
    [
      ['id:7', ['b'], { id: '7', title: 'Parsing' }],
      ['id:copy', null, {}],
    ],
    { unfinished: [['id:killed', ['a'], { id: 'killed', title: 'zyxkilled' }]] },
  );
  expect(parseLines((await papersift('corpus', 'export', 'old', '--data-dir', dataDir)).stdout)).toEqual([
    { id: '10.1234/g', ...GALAXIES, DOI: '10.1234/g', labels: [] },
    { id: 7, title: 'Parsing', labels: ['b'] },
    { id: expect.stringMatching(/^hash-/), title: 'Granite', labels: ['a'] },
  ]);
  expect(readFileSync(fileIn(dataDir), 'latin1')).not.toContain('zyxkilled');
  const api = await open(dataDir);
  await api.admin('DELETE', '/corpora/old/imports/2');
  expect((await api.records()).slice(1, 3)).toEqual([
    { id: 7, ...PARSING, note: 'first', labels: ['a'] },
    { id: 'copy', ...PARSING, labels: ['a'] },
  ]);
});

it('adds nothing when the files of an old corpus are imported again', async () => {
  const flattened = { ...PARSING, opening: PARSING.abstract, text: FULL_TEXT, file: 'pdfs/a/paper.pdf' };
  const api = await open(
    oldFolder([
      ['text:1', ['a'], { title: 'Finches of the north', Key: 'K1' }],
      ['text:2', ['a'], { title: 'Granite under pressure', abstract: 'NA', DOI: '10.1234/granite' }],
      ['text:3', ['a'], GALAXIES],
      ['text:4', ['a'], flattened],
    ]),
  );
  const form = makeForm(
    ['file', 'ID,Key,title,label\n,K1,Finches of the north,a', 'keys.csv'],
    ['file', 'title,abstract,DOI,label\nGranite under pressure,NA,10.1234/granite,a', 'dois.csv'],
    ['file', ndjson([{ ...GALAXIES, labels: ['a'] }]), 'plain.ndjson'],
    ['file', await drawPaper(), 'a/paper.pdf'],
  );
  expect((await api.admin('POST', '/corpora/old/documents', form)).body).toMatchObject({
    added: 0,
    updated: 4,
    relabelled: 0,
  });
});

it('corrects a model that 0.1.0 trained, and compares a new version with it paper by paper', async () => {
  const api = await open(frozenFolder());
  const [paper] = topicCorpus(['birds'], 1);
  await api.import('logistic', [{ ...paper, labels: ['botany'] }]);
  await api.admin('DELETE', '/corpora/topics/imports/2');
  expect((await api.retrain({ model: 'logistic' })).result.models).toMatchObject([
    { activated: true, reason: expect.stringContaining("24 held-out papers of the base's corpus") },
  ]);
  expect((await api.post('/categorize?model=logistic', paper)).body.labels[0].label).toBe('botany');
  expect((await api.retrain({ model: 'bayes', corpus: 'topics' })).result.models).toMatchObject([
    { activated: true, reason: expect.stringContaining('24 papers that were held out of both') },
  ]);
});

it('leaves an old database as it is for backup, classify, evaluate and the library', async () => {
  const [dataDir, backup] = [frozenFolder(), scratchFolder()];
  const before = readFileSync(fileIn(dataDir));
  const file = join(scratchFolder(), 'papers.ndjson');
  writeFileSync(file, ndjson(topicCorpus(['birds', 'rocks'], 3)));
  await papersift('backup', backup, '--data-dir', dataDir);
  const { stdout } = await papersift('classify', file, '--models', 'topics', '--data-dir', dataDir);
  expect(parseLines(stdout)[0].models).toEqual({ 'is-cs': 'is-cs@1', topics: 'topics@1' });
  expect((await runNode([MAIN, 'evaluate', file, '--folds', '2'], { PAPERSIFT_DATA_DIR: dataDir })).code).toBe(0);
  const analyzer = await openAnalyzer({ dataDir });
  expect((await analyzer.analyze(PARSING)).isCs).toBe(true);
  await analyzer.close();
  expect([readFileSync(fileIn(dataDir)).equals(before), readFormat(backup)]).toEqual([true, 1]);
});

it('leaves the old database if the migration is killed before its commit, and the new one if killed after', async () => {
  const papers = fuzzyCorpus([600, 600], 1);
  const original = oldFolder(papers.map(({ labels, ...fields }) => [`id:${fields.id}`, labels, fields]));
  const script = `import { Database } from '${packagePath('dist/runtime/store/database.js')}';
    import { killAfterSql } from '${packagePath('test/support/kill-after-sql.js')}';
    killAfterSql(JSON.parse(process.argv[2]));
    Database.open(process.argv[1]).close();`;
  const wanted = ndjson(papers.toSorted((a, b) => (a.id < b.id ? -1 : 1)));
  const setLastFormat = ['user_version = 3', 1];
  for (const [steps, format] of [
    [[['VACUUM', 1]], 1],
    [[['INTO edits', 1100]], 1],
    [[['user_version = 2', 1]], 1],
    [[setLastFormat], 1],
    [[setLastFormat, ['COMMIT', 1]], 3],
  ]) {
    const dataDir = scratchFolder();
    copyFileSync(fileIn(original), fileIn(dataDir));
    const args = ['--input-type=module', '-e', script, fileIn(dataDir), JSON.stringify(steps)];
    const [, signal] = await once(spawn(process.execPath, args), 'exit');
    expect([signal, readFormat(dataDir)], `killed after ${steps}`).toEqual(['SIGKILL', format]);
    const { stdout } = await papersift('corpus', 'export', 'old', '--data-dir', dataDir);
    expect(ndjson(parseLines(stdout)) === wanted, `the papers after ${steps}`).toBe(true);
  }
});
