import { decode } from 'fast-png';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { openAnalyzer } from '../../src/index.js';
import { loadPdfium } from '../../src/runtime/readers/pdfium.js';
import { openDocument } from '../../src/runtime/readers/pdfium-document.js';
import { lacks } from '../support/command.js';
import { drawPaper, drawPdf, hangingPdf, pdfWithBrokenPage, rawPdf } from '../support/pdfs.js';
import { scanFile } from '../support/scans.js';
import { expectProblem, makeForm, scratchFolder, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
const pdfium = await loadPdfium();

async function render(query, body) {
  const reply = await fetch(`${api.url}/render?${query}`, { method: 'POST', body });
  expect(reply.headers.get('content-type')).toBe('image/png');
  return decode(new Uint8Array(await reply.arrayBuffer()));
}

const isRed = (red, green, blue) => red > 200 && green < 60 && blue < 60;
const isDark = (...colour) => Math.max(...colour) < 150;

/** The bounds of the pixels of some colour, as x, y, width and height. */
function findColour({ data, width }, hasColour) {
  let [left, top, right, bottom] = [width, data.length, 0, 0];
  for (let pixel = 0; pixel < data.length / 3; pixel++) {
    if (!hasColour(data[3 * pixel], data[3 * pixel + 1], data[3 * pixel + 2])) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  return [left, top, right - left, bottom - top];
}

/** Upright, the page is 400 by 600 points, with a line of text and a red square of 30 by 20 at 100, 200. */
function markedPage({ turns = 0, rotate = 0, unit = 1, more = '' } = {}) {
  const matrix = ['1 0 0 1 0 0', '0 1 -1 0 600 0', '-1 0 0 -1 400 600', '0 -1 1 0 0 400'][turns];
  const [width, height] = turns % 2 ? [600, 400] : [400, 600];
  const box = (...sides) => `[${sides.map((side) => side / unit).join(' ')}]`;
  const text = 'BT /F 12 Tf 50 520 Td (Here is an example of a line of text) Tj ET';
  return rawPdf(
    `${1 / unit} 0 0 ${1 / unit} 0 0 cm 1 0 0 1 20 40 cm ${matrix} cm ${text} 1 0 0 rg 100 380 30 20 re f ${more}`,
    {
      page: `/MediaBox ${box(0, 0, 800, 800)} /CropBox ${box(20, 40, 20 + width, 40 + height)} /Rotate ${rotate} /UserUnit ${unit}`,
    },
  );
}

const FRAMES = [0, 1, 2, 3].flatMap((turns) =>
  [0, 90, 180, 270].map((rotate) => ({ turns, rotate, unit: rotate === 90 ? 4 : 1 })),
);

it.each(FRAMES)('draws a cropped page in the frame of its text: %o', async (frame) => {
  const pdf = markedPage(frame);
  const picture = await render('page=1&dpi=72', pdf);
  const { width, height, lines } = openDocument(pdfium, pdf).page(1);
  expect([picture.width, picture.height, width, height]).toEqual([400, 600, 400, 600]);
  expect(findColour(picture, isRed)).toEqual([100, 200, 30, 20]);
  expect(Math.abs(findColour(picture, isDark)[0] - lines[0].left)).toBeLessThan(2);
  const part = await render('page=1&dpi=144&box=90,195,60.5,40', pdf);
  expect([part.width, part.height, ...findColour(part, isRed)]).toEqual([121, 80, 20, 10, 60, 40]);
});

it('draws the page that is asked for at 110 dpi, and takes the options in a form too', async () => {
  const pdf = await drawPdf((pdf) => pdf.text('First page').addPage({ size: [144, 72] }));
  expect(await render('', pdf)).toMatchObject({ width: 935, height: 1210 });
  expect(await render('', makeForm(['file', pdf, 'paper.pdf'], ['page', '2']))).toMatchObject({
    width: 220,
    height: 110,
  });
});

it('draws everything on a page that was tested for hidden text', async () => {
  const pdf = markedPage({ more: '1 g BT /F 12 Tf 50 100 Td (White on white) Tj ET' });
  expect(findColour(await render('dpi=72', pdf), isRed)).toEqual([100, 200, 30, 20]);
});

it('cuts a box off at the edges of the page', async () => {
  const part = await render('dpi=72&box=-50,190,999999,999999', markedPage());
  expect([part.width, part.height, ...findColour(part, isRed)]).toEqual([400, 410, 100, 10, 30, 20]);
});

it('turns a page with no text as its /Rotate says', async () => {
  const pdf = rawPdf('1 0 0 rg 0 0 30 20 re f', { page: '/MediaBox [0 0 400 600] /Rotate 90' });
  expect(findColour(await render('dpi=72', pdf), isRed)).toEqual([0, 0, 20, 30]);
});

describe.skipIf(lacks('tesseract'))('with Tesseract', () => {
  it('turns a scan as OCR does, when OCR is asked for', async () => {
    const sideways = await scanFile(await drawPaper(), 1);
    expect(await render('dpi=72', sideways)).toMatchObject({ width: 792, height: 612 });
    const upright = await render('dpi=72&ocr=true', sideways);
    expect(upright).toMatchObject({ width: 612, height: 792 });
    const [, top, , height] = findColour(upright, isDark);
    expect(top + height).toBeLessThan(792 - 2 * top);
  });
});

it.each([
  ['page=2', /no page 2\. The PDF has 1\. option: page/],
  ['page=0', /option: page/],
  ['box=1,2,3', /x,y,width,height.*option: box/],
  ['box=400,0,10,10', /off the page, which is 400 by 600 points.*option: box/],
  ['box=10,10,0,10', /is empty.*option: box/],
  ['dpi=2400', /13333 by 20000 pixels.*16 million.*at most 587 dpi.*option: dpi/],
])('refuses ?%s, and says why', async (query, cause) => {
  expectProblem(await api.post(`/render?${query}`, markedPage()), 400, 'invalid_request', cause);
});

it('refuses a vast page, text and a damaged page', async () => {
  const vast = rawPdf('', { page: '/MediaBox [0 0 14400 14400] /UserUnit 75000' });
  expectProblem(await api.post('/render', vast), 400, 'invalid_request', /smaller box\. option: dpi/);
  expectProblem(await api.post('/render', 'Plain text'), 415, 'unsupported_type', /no PDF/);
  expectProblem(await api.post('/render?page=2', pdfWithBrokenPage()), 422, 'pdf_damaged', /damaged/);
});

it("is held to the readers' time-out", async () => {
  const hasty = await startService({ pdfTimeout: 0.2 });
  onTestFinished(hasty.stop);
  expectProblem(await hasty.post('/render', hangingPdf()), 422, 'pdf_timeout', /0.2 s/);
});

it("draws a block's box through the library, and checks the options", async () => {
  const analyzer = await openAnalyzer({ dataDir: scratchFolder() });
  onTestFinished(analyzer.close);
  const pdf = await drawPdf((pdf) => pdf.text('First page').addPage().rect(100, 200, 30, 20).fill('red'));
  const png = await analyzer.render(pdf, { box: { page: 2, x: 90, y: 190, width: 50, height: 50 }, dpi: 72 });
  expect(findColour(decode(png), isRed)).toEqual([10, 10, 30, 20]);
  await expect(analyzer.render(pdf, { dpi: 0 })).rejects.toMatchObject({ code: 'invalid_request', option: 'dpi' });
});
