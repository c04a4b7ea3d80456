// How OCR shares the cores. A script stands in for Tesseract, and leaves a file for each time that it is run.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createReaders } from '../../../src/runtime/dispatch/readers.js';
import { INTRODUCTION } from '../../support/papers.js';
import { drawPaper, drawPdf, hangingPdf } from '../../support/pdfs.js';
import { scratchFolder } from '../../support/service.js';

const LINE = `<span class="ocr_line" title="bbox 300 300 2000 340"><span class="ocrx_word" title="bbox 300 300 2000 340; x_wconf 95">${INTRODUCTION.replace(/[^a-z ]/gi, '').repeat(6)}</span></span>`;
const ANSWER = `echo '${LINE}'`;
const bytes = await drawPdf((pdf) => {
  for (let page = 2; page <= 5; page++) pdf.addPage();
});
const task = { bytes, depth: 'whole', ocr: true };

/** Installs `script` as Tesseract. It runs in a scratch folder, and `runs()` lists the process id of each run. */
function setUp(workers, script) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'tesseract'), `#!/bin/sh\ncd '${folder}'\ntouch pid-$$\n${script}\n`, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  const readers = createReaders({ workers, pdfTimeout: 600, pdfMemoryMb: 768, maxQueuedPdfs: 0 });
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await readers.close();
  });
  const runs = () => readdirSync(folder).flatMap((name) => (name.startsWith('pid-') ? [Number(name.slice(4))] : []));
  return { readers, runs, folder };
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

it('reads a page on each idle core, holds up no other PDF, and ends every Tesseract with its reader', async () => {
  const { readers, runs } = setUp(3, 'exec sleep 600');
  const client = new AbortController();
  const reading = readers.run('pdf.read', task, { signal: client.signal });
  await expect.poll(() => runs().length).toBe(3);
  expect((await readers.run('pdf.read', { bytes: await drawPaper(), depth: 'opening' })).paper.pages).toBe(3);
  expect(runs().filter(isAlive)).toHaveLength(3);
  client.abort(new Error('gone'));
  await expect(reading).rejects.toThrow('gone');
  await expect.poll(() => runs().filter(isAlive)).toEqual([]);
});

it('reads one page at a time while the other reader is busy', async () => {
  const { readers, runs, folder } = setUp(
    2,
    `mkdir turn || touch overlap\ncat >/dev/null\nsleep 0.2\nrmdir turn\n${ANSWER}`,
  );
  readers.run('pdf.read', { bytes: hangingPdf(), depth: 'whole' }).catch(() => {});
  await readers.run('pdf.read', task);
  expect(runs()).toHaveLength(5);
  expect(existsSync(join(folder, 'overlap'))).toBe(false);
});

it('reads only the opening for a verdict, however many cores are idle', async () => {
  const { readers, runs } = setUp(8, ANSWER);
  const { paper } = await readers.run('pdf.read', { ...task, depth: 'opening' });
  expect(paper.warnings[0].message).toMatch(/^OCR read pages 1 to 2 of 5/);
  expect(runs()).toHaveLength(2);
});

it('ends a Tesseract that hangs when the time-out passes', async () => {
  const { readers, runs, folder } = setUp(1, 'cat >/dev/null\ntouch has-page\nexec sleep 600');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const reading = readers.run('pdf.read', task);
  await expect.poll(() => runs().filter(isAlive)).toHaveLength(1);
  // The reader reports Tesseract's process id before it sends the page. Until then, the server cannot end Tesseract.
  await expect.poll(() => existsSync(join(folder, 'has-page'))).toBe(true);
  vi.advanceTimersByTime(600_000);
  await expect(reading).rejects.toMatchObject({ code: 'pdf_timeout', message: expect.stringContaining('600 s') });
  await expect.poll(() => runs().filter(isAlive)).toEqual([]);
});

it('stops the other pages when one fails, and reports that failure', async () => {
  const { readers, runs } = setUp(2, 'mkdir first 2>/dev/null && exec sleep 600\necho No memory >&2\nexit 1');
  await expect(readers.run('pdf.read', task)).rejects.toThrow(/Tesseract failed.*No memory/);
  await expect.poll(() => runs().filter(isAlive)).toEqual([]);
  expect(runs()).toHaveLength(2);
});
