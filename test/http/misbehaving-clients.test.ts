// The service keeps answering while other clients stall, leave or send malformed requests.
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { FULL_TEXT, METHOD, PARSING, topicCorpus } from '../support/papers.js';
import { drawPaper } from '../support/pdfs.js';
import { ADMIN, expectProblem, makeForm, ndjson, scratchFolder, startService } from '../support/service.js';
import { head, rawRequest } from '../support/socket.js';

const NDJSON = 'application/x-ndjson';
const pdf = Buffer.concat([await drawPaper(), Buffer.alloc(100_000)]);

async function start(settings) {
  const api = await startService(settings);
  onTestFinished(api.stop);
  return { ...api, metrics: async () => (await api.get('/metrics')).body };
}

describe('work and memory', () => {
  it('asks a model once however often it is named, and refuses too many', async () => {
    const api = await start();
    expect(api.service.classifyQuestion({ models: Array(2000).fill('nlp') }).categories).toHaveLength(1);
    const names = Array.from({ length: 17 }, (_, i) => `nlp@${'1'.padStart(1 + (i % 9), '0')}${i > 8 ? 0 : ''}`);
    expectProblem(await api.post(`/classify?models=${names}`, PARSING), 400, 'invalid_request', /at most 16/);
  });

  it('does not count bytes that an upload has only declared', async () => {
    const api = await start({ maxQueuedBytes: 1e6 });
    for (let i = 0; i < 8; i++) {
      const received = once(api.app.server, 'request');
      await rawRequest(api.url, head('/classify', { 'content-length': 9e5 }), '%PDF-');
      await received;
    }
    expect((await api.post('/segment', pdf)).status).toBe(200);
  });

  it.each([
    ['an upload', { 'content-length': 2e6 }],
    ['a line of a batch', { 'content-length': 2e6, 'content-type': NDJSON }],
  ])('counts %s that is half sent, and drops it when it has stalled and its room is needed', async (_, headers) => {
    const api = await start({ maxQueuedBytes: 1e6 });
    const accepted = once(api.app.server, 'connection');
    const stalled = await rawRequest(api.url, head('/is-cs', headers), Buffer.alloc(950_000, 'x'));
    const [socket] = await accepted;
    await expect.poll(() => socket.bytesRead).toBeGreaterThan(950_000);
    await expect
      .poll(async () => (await api.post('/segment', pdf)).status === 200 && stalled.reply())
      .toMatch(/408.*stalled/s);
  });

  it.each([
    ['one answer', 'text/plain', FULL_TEXT.replace(METHOD, `${METHOD}\n\n`.repeat(45_000))],
    ['a batch', NDJSON, ndjson(Array(100).fill({ abstract: METHOD.repeat(1000) }))],
  ])('drops a client that never reads %s', async (_, type, body) => {
    const api = await start({ requestTimeout: 2 });
    const { socket } = await rawRequest(api.url);
    socket.pause().write(head('/segment', { 'content-length': body.length, 'content-type': type }) + body);
    await expect.poll(api.metrics, { interval: 200 }).toMatch(/requests_total\{route="POST \/segment"/);
    const connections = () => new Promise((resolve) => api.app.server.getConnections((_error, open) => resolve(open)));
    api.app.server.closeIdleConnections();
    await expect.poll(connections).toBe(0);
  });

  it('finishes a batch whose own work takes longer than the request time-out', async () => {
    const api = await start({ requestTimeout: 0.5, workers: 1 });
    const { dispatcher } = api.service;
    const answerLines = dispatcher.answerLines.bind(dispatcher);
    let delays = 0;
    vi.spyOn(dispatcher, 'answerLines').mockImplementation(async (lines, ...rest) => {
      if (lines[0].line > 1) await sleep(1200).then(() => delays++);
      return answerLines(lines, ...rest);
    });
    const { body } = await api.post('/is-cs', ndjson(Array(300).fill(PARSING)), NDJSON);
    expect(body.filter(({ isCs }) => isCs)).toHaveLength(300);
    expect(delays).toBeGreaterThan(0);
  });

  it('counts a request whose client left', async () => {
    const api = await start();
    const { socket } = await rawRequest(api.url, head('/is-cs', { 'content-length': 100, expect: '100-continue' }));
    await once(socket, 'data');
    socket.destroy();
    await expect.poll(api.metrics).toContain('requests_total{route="POST /is-cs",status="499"} 1');
  });

  it('leaves the period of its timer out of the event-loop lag', async () => {
    const api = await start();
    // The timer ticks every 100 ms. Each scrape resets the gauges, which are 0 if no tick has been measured since.
    async function measureLag() {
      const metrics = await sleep(500).then(api.metrics);
      const read = (figure) => Number(new RegExp(`^nodejs_eventloop_lag_${figure}_seconds (.*)`, 'm').exec(metrics)[1]);
      return { hasTicks: read('max') > 0, leavesOutPeriod: read('min') < 0.09 };
    }
    await expect.poll(measureLag).toEqual({ hasTicks: true, leavesOutPeriod: true });
  });
});

it('answers writes with busy while another process holds the write lock, and serves the rest', async () => {
  const dataDir = scratchFolder();
  const api = await start({ dataDir });
  await api.import('topics', topicCorpus(['birds', 'rocks'], 5));
  const { id } = (await api.admin('POST', '/retrain', { model: 'topics' })).body;
  const other = new Sqlite(join(dataDir, 'papersift.sqlite')).exec('BEGIN IMMEDIATE');
  const writes = Promise.all([
    api.import('topics', topicCorpus(['ships'], 5)),
    api.admin('POST', '/retrain', { model: 'topics' }),
    api.admin('POST', '/models/is-cs/activate', { version: 1 }),
    api.admin('POST', '/corpora/topics/decisions', { decisions: [{ id: 'birds-0', labels: ['rocks'] }] }),
  ]);
  expect(await Promise.race([writes, api.post('/is-cs', PARSING)])).toMatchObject({ status: 200 });
  for (const reply of await writes) expectProblem(reply, 503, 'busy', /Another process/);
  expect((await api.admin('GET', '/corpora/topics/documents')).body).toHaveLength(10);
  other.close();
  expect((await api.finished(id)).state).toBe('succeeded');
  expect((await api.import('topics', topicCorpus(['ships'], 5))).body.added).toBe(5);
});

describe('HTTP and JSON', async () => {
  const api = await startService();
  afterAll(api.stop);

  it.each([
    ['NOT HTTP\r\n\r\n', 400, 'invalid_request'],
    ['GET /health HTTP/1.1\r\n\r\n', 400, 'invalid_request'],
    [head('/is-cs', { cookie: 'x'.repeat(20_000) }), 431, 'headers_too_large'],
    [head('/is-cs', { expect: 'miracles' }), 417, 'expectation_failed'],
    [head('/retrain', { expect: '100-continue', 'content-length': 9 }), 401, 'unauthorized'],
    [head('/is-cs', { expect: '100-continue', 'content-length': 6e7 }), 413, 'too_large'],
  ])('answers raw request %# with a problem document, and nothing before it', async (request, status, code) => {
    const { reply } = await rawRequest(api.url, request);
    await expect.poll(reply).toMatch(/\}$/);
    const [headers, body] = reply().split('\r\n\r\n');
    expect(headers).toMatch(new RegExp(`^HTTP/1.1 ${status} .*application/problem\\+json`, 's'));
    expect(JSON.parse(body)).toMatchObject({ status, code });
  });

  it('sends 100 Continue for a body that it will read', async () => {
    const body = ndjson(topicCorpus(['birds'], 1));
    const headers = { ...ADMIN, expect: '100-continue', 'content-length': body.length };
    const { socket, reply } = await rawRequest(api.url, head('/corpora/topics/documents', headers));
    await expect.poll(reply).toContain('100 Continue');
    socket.write(body);
    await expect.poll(reply).toContain('"added":1');
  });

  it('names the methods of a route that is asked with another', async () => {
    const [plain, named] = [await api.get('/is-cs'), await api.send('PUT', '/corpora/any/documents')];
    expectProblem(plain, 405, 'method_not_allowed', /POST/);
    expect([plain, named].map(({ headers }) => headers.get('allow'))).toEqual(['POST', 'GET, HEAD, POST, DELETE']);
    expect((await api.get('/docs/static/missing.js')).status).toBe(404);
  });

  it('refuses JSON that is nested too deeply, wherever it is sent', async () => {
    const deep = `{"title": "A", "labels": ["a"], "recipe": ${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
    for (const [path, body] of [
      ['/is-cs', deep],
      ['/retrain', deep],
      ['/corpora/deep/documents', deep],
      ['/corpora/deep/documents', `[${deep}]`],
    ])
      expect((await api.admin('POST', path, Buffer.from(body))).body.detail).toMatch(/nested more than 100 deep/);
  });

  it('sends no half of a surrogate pair', async () => {
    const paper = '{"id": "\\ud83d", "title": "Finches \\udc00 \\\\ud800 \\ud83d\\ude00", "labels": ["\\ud800"]}';
    const wanted = { id: '\ufffd', title: 'Finches \ufffd \\ud800 😀' };
    expect((await api.post('/segment', paper, 'application/json')).body).toMatchObject(wanted);
    expect((await api.post('/segment', paper, NDJSON)).body).toMatchObject([wanted]);
    await api.admin('POST', '/corpora/halves/documents', paper);
    expect((await api.admin('GET', '/corpora/halves/documents')).body).toEqual([{ ...wanted, labels: ['\ufffd'] }]);
    expect((await api.admin('POST', '/retrain', '{"\\ud800": 1}')).body.detail).toContain('"\ufffd"');
  });

  it('takes neither an error message that claims to be a PDF, nor a WARC file, for a paper', async () => {
    const denied = 'Access denied. Your request was blocked by the network security policy of this server.';
    expectProblem(await api.post('/is-cs', denied, 'application/pdf'), 415, 'unsupported_type', /text\/plain/);
    expectProblem(await api.post('/is-cs', makeForm(['file', denied, 'paper.pdf'])), 415, 'unsupported_type', /\.txt/);
    expect(
      (await api.admin('POST', '/corpora/c/documents', makeForm(['file', denied, 'a/paper.pdf']))).body.detail,
    ).toContain('as a PDF');
    const warc = Buffer.concat([Buffer.from('WARC/1.0\r\nWARC-Type: response\r\n\r\n'), pdf]);
    for (const type of [undefined, 'text/plain'])
      expectProblem(await api.post('/is-cs', warc, type), 415, 'unsupported_type', /WARC/);
  });

  it('reads RIS and BibTeX entries that hold a million blank lines', async () => {
    const gap = '\n \n'.repeat(500_000);
    for (const file of [
      `TY  - JOUR\nTI  - Finches${gap}KW  - a\nER  - `,
      `@article{k, title={Granite},${gap}keywords={a}}`,
    ])
      expect((await api.admin('POST', '/corpora/gaps/documents', file)).body.added).toBe(1);
  });
});
