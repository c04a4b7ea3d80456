// Shows how the time to read a PDF grows with its pages, beside pdftotext on the same files: npm run bench:pages
import { spawnSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { readPdf } from '../read/pdf.js';
import { loadPdfium } from '../read/pdfium.js';

const SENTENCE = 'The parser reads each sentence with a shared encoder and scores every pair of words in it. ';
const RUNS = 3;

/** Full pages in two columns, with a running head and a section on every tenth. */
function draw(pages: number): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false });
  for (let page = 0; page < pages; page++) {
    pdf
      .addPage()
      .font('Times-Roman')
      .fontSize(8)
      .text(`A Long Example ${page + 1}`, 54, 30);
    if (page % 10 === 0)
      pdf
        .font('Times-Bold')
        .fontSize(12)
        .text(`${page / 10 + 1} Part of the Work`, 54, 70);
    pdf.font('Times-Roman').fontSize(10);
    for (const x of [54, 316]) pdf.text(`On page ${page + 1} we go on. ${SENTENCE.repeat(30)}`, x, 100, { width: 242 });
  }
  pdf.end();
  return buffer(pdf);
}

async function fastest(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

const pdfium = await loadPdfium();
for (const pages of [5, 50, 500]) {
  const bytes = await draw(pages);
  const ours = await fastest(() => readPdf(pdfium, bytes, 'whole'));
  const peer = await fastest(() => {
    const { error } = spawnSync('pdftotext', ['-', '-'], { input: bytes, maxBuffer: 2 ** 28 });
    if (error) throw new Error('This benchmark needs pdftotext, from poppler-utils.', { cause: error });
  });
  console.log(`${pages} pages: ${(ours / pages).toFixed(1)} ms a page, ${(ours / peer).toFixed(1)} times pdftotext`);
}
