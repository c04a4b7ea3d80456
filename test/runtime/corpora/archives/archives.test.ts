import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { papersift } from '../../../support/command.js';
import { packTar, packWarc, packZip, warcRecord, writeJats, writeLandingPage } from '../../../support/exports.js';
import { startImporting } from '../../../support/importing.js';
import { PARSING } from '../../../support/papers.js';
import { drawPaper } from '../../../support/pdfs.js';
import { expectProblem, makeForm, parseLines, scratchFolder } from '../../../support/service.js';

const { api, load } = await startImporting({ maxPdfBytes: 2 ** 18, maxTextBytes: 2 ** 18 }, {});
const PDF = await drawPaper();
const LAWNS = { title: 'Café lawns', abstract: 'A small controller delays the sprinkler.' };
const reasons = ({ problems }) => Object.fromEntries(problems.map(({ file, reason }) => [file, reason]));

it.each([
  ['zip', packZip],
  ['tar.gz', async (files) => gzipSync(await packTar(files))],
])('lets a bad member of a %s cost that member alone', async (_, packed) => {
  const rows = Array.from({ length: 600 }, (_, i) => `Paper ${i},${Math.sin(i).toString(36).repeat(50)},rows\n`);
  const { body } = await load(
    await packed({
      '../x/a.txt': 'Outside',
      'x/zeros.pdf': Buffer.alloc(2 ** 23),
      'x/bomb.csv.gz': gzipSync(`title,label\n${'\n'.repeat(2 ** 23)}`),
      '__MACOSX/x/._a.pdf': 'junk',
      'parsing/a.pdf': PDF,
      'long.csv': `title,note,label\n${rows.join('')}`,
      'inner.zip': packZip({ 'gärten/b.nxml': writeJats(LAWNS) }),
    }),
  );
  expect(body.labelCounts).toEqual({ parsing: 1, rows: 600, gärten: 1 });
  expect(reasons(body)).toEqual({
    '../x/a.txt': expect.stringContaining('outside the archive'),
    'x/zeros.pdf': expect.stringContaining('over the limit'),
    'x/bomb.csv.gz': expect.stringContaining('bomb'),
  });
});

it('reads responses as servers send them, and keeps those before the cut of a WARC', async () => {
  const ok = 'HTTP/1.1 200 OK\r\n';
  const zipped = gzipSync(PDF);
  const chunk = (bytes) => [Buffer.from(`${bytes.length.toString(16)}\r\n`), bytes, Buffer.from('\r\n')];
  const chunked = Buffer.concat([zipped.subarray(0, 99), zipped.subarray(99), Buffer.alloc(0)].flatMap(chunk));
  const warc = Buffer.concat([
    warcRecord('response', 'https://example.org/robots.txt', `${ok}Content-Type: text/plain`, 'Disallow: /x'),
    warcRecord('response', 'https://example.org/old', 'HTTP/1.1 301 Moved'),
    warcRecord(
      'response',
      '<https://example.org/get?id=1>',
      `${ok}Transfer-Encoding: chunked\r\nContent-Encoding: gzip`,
      chunked,
    ),
    warcRecord('response', 'https://example.org/gone.pdf', 'HTTP/1.1 404 Not Found', 'Not found'),
    warcRecord('response', 'https://example.org/a.css', `${ok}Content-Type: text/css`, 'p { color: red }'),
    warcRecord(
      'response',
      'https://example.org/lawns',
      `${ok}Content-Type: text/html; charset=iso-8859-1\r\nContent-Encoding: br`,
      brotliCompressSync(Buffer.from(writeLandingPage(LAWNS), 'latin1')),
    ),
    warcRecord('response', 'https://example.org/cut.pdf', `${ok}Server: x`, PDF).subarray(0, -500),
  ]);
  const { body, records } = await load(makeForm(['file', warc, 'crawl.warc']), 'unlabelled=true');
  expect(records.map(({ file, title }) => [file, title]).sort()).toEqual([
    ['https://example.org/get?id=1', PARSING.title],
    ['https://example.org/lawns', LAWNS.title],
  ]);
  expect(reasons(body)).toEqual({
    'https://example.org/gone.pdf': expect.stringContaining('HTTP 404'),
    'https://example.org/a.css': expect.stringContaining('text/css'),
    'https://example.org/cut.pdf': expect.stringContaining('ends too soon'),
    'crawl.warc': expect.stringContaining('not whole'),
  });
});

it('names the member in the results of a bulk job and of the command', async () => {
  const archive = packZip({ 'a.pdf': PDF, 'b.pdf': '%PDF-1.4 broken', 'c.ris': 'TY  - JOUR\nTI  - Lawns\nER  - \n' });
  const { body: job } = await api.admin('POST', '/jobs/classify', makeForm(['file', archive, 'all.zip']));
  await api.finished(job.id);
  const path = join(scratchFolder(), 'all.zip');
  writeFileSync(path, archive);
  const { stdout } = await papersift('classify', path, '--json', '--data-dir', scratchFolder());
  for (const results of [(await api.admin('GET', `/jobs/${job.id}/results`)).body, parseLines(stdout)])
    expect(results.map(({ file, title, error }) => [/all\.zip.*/.exec(file)[0], title ?? error.code])).toEqual([
      ['all.zip/a.pdf', PARSING.title],
      ['all.zip/b.pdf', 'pdf_damaged'],
      ['all.zip/c.ris', 'Lawns'],
    ]);
});

it('refuses an archive on a paper route, by name', async () => {
  const files = { 'a.pdf': PDF };
  for (const [name, archive] of [
    ['zip', packZip(files, 0)],
    ['tar', await packTar(files)],
    ['gzip', packWarc(files)],
  ])
    expectProblem(await api.post('/classify', archive), 415, 'unsupported_type', new RegExp(`a ${name} `));
});
