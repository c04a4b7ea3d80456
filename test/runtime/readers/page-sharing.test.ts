import { expect, it, onTestFinished, vi } from 'vitest';
import { readShare, readWithHelp } from '../../../src/runtime/readers/page-sharing.js';
import { loadPdfium } from '../../../src/runtime/readers/pdfium.js';
import { openDocument } from '../../../src/runtime/readers/pdfium-document.js';
import { createReaders } from '../../../src/runtime/readers/readers.js';
import { METHOD } from '../../support/papers.js';
import { FRONT, heading, prose, typesetPdf } from '../../support/typeset.js';

function longPdf(pages, title) {
  const frames = Array.from({ length: pages }, (_, page) => ({ page, x: 72, y: 200, width: 468, bottom: 440 }));
  const sections = Array.from({ length: pages / 6 }, (_, i) => [
    heading(`${i + 1} ${title}`),
    ...Array(38).fill(prose(METHOD)),
  ]);
  return typesetPdf([...FRONT, ...sections.flat()], {
    frames,
    arrange: (lines) => [...lines, { ...lines.at(-1), page: pages - 1 }],
  });
}

function readersOf(workers) {
  const readers = createReaders({ workers, pdfTimeout: 120, pdfMemoryMb: 768, maxQueuedPdfs: 0 });
  onTestFinished(() => readers.close());
  return readers;
}

it("takes a helper's pages in place of reading them, and reads the rest itself", async () => {
  const pdfium = await loadPdfium();
  // The helper is given another file, so that its pages can be told apart.
  const files = [await longPdf(60, 'Part of the Work'), await longPdf(60, 'Helpful Remarks')];
  const range = { first: 3, last: 54 };
  const [document, own, other] = [files[0], ...files].map((bytes) => openDocument(pdfium, bytes, range));
  const inbox = [readShare(pdfium, { bytes: files[1], range, share: { first: 30, last: 52 } })];
  await readWithHelp(document, { progress() {}, inbox });
  const pagesOf = (source) => Array.from({ length: 52 }, (_, i) => source(i + 1).page(i + 1));
  expect(document.readPages()).toEqual(pagesOf((number) => (number < 30 ? own : other)));
  expect(document.readPages()).not.toEqual(pagesOf(() => own));
});

it('reads a long PDF alike alone and with help, and turns no other PDF away for a helper', async () => {
  const task = { bytes: await longPdf(240, 'Part of the Work'), depth: 'full', ocr: false };
  const short = { ...task, depth: 'opening' };
  const alone = await readersOf(1).read(task);
  expect(alone.paper.sections).toHaveLength(40);

  const readers = readersOf(2);
  await Promise.all([readers.read(short), readers.read(short)]);
  const runIfFree = readers.runIfFree.bind(readers);
  const shares = [];
  let arrival = null;
  vi.spyOn(readers, 'runIfFree').mockImplementation((...given) => {
    const share = runIfFree(...given);
    if (share) shares.push(share);
    arrival ??= readers.read(short);
    return share;
  });
  expect(await readers.read(task)).toEqual(alone);
  expect((await arrival).paper.title).toBe(alone.paper.title);
  expect(shares.length).toBeGreaterThan(0);
});
