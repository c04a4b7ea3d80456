import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { PARSING } from '../../support/papers.js';
import { drawPaper, hangingPdf, swellingPdf } from '../../support/pdfs.js';
import { expectProblem, startService } from '../../support/service.js';

const children = [];
const noteChild = ({ process }) => children.push(process);
subscribe('child_process', noteChild);
afterAll(() => unsubscribe('child_process', noteChild));
const living = () => children.filter((child) => child.exitCode === null && child.signalCode === null);
const pdf = await drawPaper();

async function start(settings) {
  const api = await startService({ workers: 1, ...settings });
  onTestFinished(api.stop);
  const works = async () => expect((await api.post('/segment', pdf)).body.title).toBe(PARSING.title);
  return { ...api, works };
}

/** Keeps the one reader busy until the returned function is called. */
async function occupy(api, bytes = hangingPdf()) {
  const abort = new AbortController();
  const before = children.length;
  fetch(`${api.url}/segment`, { method: 'POST', body: bytes, signal: abort.signal }).catch(() => {});
  await expect.poll(() => children.length).toBe(before + 1);
  return () => abort.abort();
}

it('answers the next request after a PDF that hangs', async () => {
  const api = await start({ pdfTimeout: 3 });
  const hung = api.post('/classify', hangingPdf());
  await expect.poll(() => living().length).toBe(1);
  // The time that this request waits in the queue does not count towards its time-out.
  await api.works();
  expectProblem(await hung, 422, 'pdf_timeout', /3 s/);
});

it.each([
  ['PDFium', Buffer.alloc(0)],
  ['pdf-parse', Buffer.alloc(2000, 'x')],
])('answers the next request after a PDF that swells %s', async (_, prefix) => {
  const api = await start({ pdfMemoryMb: 256 });
  expectProblem(await api.post('/classify', Buffer.concat([prefix, swellingPdf()])), 422, 'pdf_too_complex', /256 MiB/);
  await api.works();
});

it('reads a PDF again if its reader is killed from outside, and gives up after three kills', async () => {
  const api = await start({});
  const survivor = api.post('/segment', pdf);
  await expect.poll(() => living().length, { interval: 1 }).toBe(1);
  living()[0].kill('SIGKILL');
  expect((await survivor).body.title).toBe(PARSING.title);

  const doomed = api.post('/classify', hangingPdf());
  await expect.poll(() => api.service.dispatcher.readers.depth).toBe(1);
  for (const _ of [1, 2, 3]) {
    await expect.poll(() => living().length).toBe(1);
    const [reader] = living();
    reader.kill('SIGKILL');
    await once(reader, 'exit');
  }
  expectProblem(await doomed, 422, 'pdf_too_complex', /crashed its reader/);
  await api.works();
  living()[0].kill('SIGKILL');
  await expect.poll(() => living().length).toBe(0);
  await api.works();
});

it('is busy past the bound of its queue, still answers abstracts, and frees the reader of a client that left', async () => {
  const api = await start({ maxQueuedPdfs: 0, pdfTimeout: 600 });
  const leave = await occupy(api);
  const refused = await api.post('/classify', pdf);
  expectProblem(refused, 503, 'busy', /Try again/);
  expect(refused.body.retryable).toBe(true);
  expect(refused.headers.get('retry-after')).toBe('2');
  expect((await api.post('/is-cs', PARSING)).body.isCs).toBe(true);
  leave();
  await expect.poll(async () => (await api.post('/segment', pdf)).status).toBe(200);
});

it('is busy past the bound on queued bytes', async () => {
  const api = await start({ maxQueuedBytes: 150_000, pdfTimeout: 600 });
  const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(100_000)]);
  const leave = await occupy(api, padded(hangingPdf()));
  expectProblem(await api.post('/classify', padded(pdf)), 503, 'busy', /Other requests hold/);
  leave();
  await expect.poll(async () => (await api.post('/segment', padded(pdf))).status).toBe(200);
});
