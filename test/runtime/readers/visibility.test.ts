import { afterAll, expect, it } from 'vitest';
import { drawForOcr } from '../../../src/runtime/readers/ocr-image.js';
import { loadPdfium } from '../../../src/runtime/readers/pdfium.js';
import { openDocument } from '../../../src/runtime/readers/pdfium-document.js';
import { GREY_PIXEL, rawForm, rawPdf } from '../../support/pdfs.js';
import { startService } from '../../support/service.js';
import { labelledLines } from '../../support/typeset.js';

const api = await startService();
afterAll(api.stop);

const line = (text, y, before = '') => `q ${before} BT /F 10 Tf 72 ${y} Td (${text}) Tj ET Q\n`;
const SEEN = ['A parser finds the relations between words.', 'Most languages have no treebank.'];
const PROBE = 'The walruses would like a word with you.';
const page = (content, extras?) => rawPdf(line(SEEN[0], 700) + line(SEEN[1], 688) + content, extras);
const withForm = (entries, content = line(PROBE, 600)) => ({
  resources: '/XObject << /X 5 0 R >>',
  objects: [rawForm(entries, content)],
});
const WHOLE = '/BBox [0 0 612 792]';
const withLayer = (state, { resources = '', objects = ['null'] } = {}) => ({
  catalogue: `/OCProperties << /OCGs [6 0 R] /D << /${state} [6 0 R] >> >>`,
  resources: `${resources} /Properties << /L 6 0 R >>`,
  objects: [...objects, '<< /Type /OCG /Name (Notes) >>'],
});
const inLayer = `/OC /L BDC ${line(PROBE, 600)} EMC`;
const IMAGE = { resources: '/XObject << /I 5 0 R >>', objects: [GREY_PIXEL] };
const gradient = (from, to) => ({
  resources: '/Pattern << /P << /PatternType 2 /Shading 5 0 R >> >> /Shading << /S 5 0 R >>',
  objects: [
    `<< /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 612 0] /Function << /FunctionType 2 /Domain [0 1] /N 1 /C0 [${from}] /C1 [${to}] >> >>`,
  ],
});
const DARK = gradient('0 0 0.5', '0.5 0 0');
const IN_GRADIENT = '/Pattern cs /P scn';
const WHITE_PROBE = line(PROBE, 600, '1 g');
const readLines = (pdf) =>
  labelledLines(pdf)
    .toSorted((a, b) => a.baseline - b.baseline)
    .map(({ text }) => text);

it.each([
  ['white on the white page', page(line(PROBE, 600, '1 g'))],
  ['white on a white box with a border', page(`q 1 g 60 590 400 24 re B Q ${WHITE_PROBE}`)],
  ['white on a white stroke', page(`q 1 G 24 w 60 603 m 460 603 l S Q ${WHITE_PROBE}`)],
  ['white inside a thick frame', page(`q 8 w 40 560 500 90 re S Q ${WHITE_PROBE}`)],
  ['white on a stroke that is scaled down', page(`q 0.1 0 0 0.1 0 0 cm 8 w 600 6030 m 4600 6030 l S Q ${WHITE_PROBE}`)],
  ['white beside a gradient', page(`q ${IN_GRADIENT} 60 500 400 24 re f Q ${WHITE_PROBE}`, DARK)],
  ['filled with a gradient from white to white', page(line(PROBE, 600, IN_GRADIENT), gradient('1 1 1', '1 1 1'))],
  ['a clipping path that nothing is painted through', page(line(PROBE, 600, '7 Tr'))],
  ['unpainted', page(line(PROBE, 600, '3 Tr'))],
  ['unpainted over a badge', page(`q 28 0 0 28 60 590 cm /I Do Q ${line('T', 600, '3 Tr')}`, IMAGE)],
  ['wholly transparent', page(line(PROBE, 600, '/T gs'), { resources: '/ExtGState << /T << /ca 0 >> >>' })],
  ['outside a clipping path', page(line(PROBE, 600, '72 100 200 200 re W n'))],
  ["outside its form's box", page('/X Do', withForm('/BBox [0 0 300 300]'))],
  [
    'outside the clipping path around its form',
    page('q 0 0 612 200 re W n 1 0 0 1 0 -100 cm /X Do Q', withForm(WHOLE)),
  ],
  ['in a layer that is off', page(inLayer, withLayer('OFF'))],
  ['in a form whose layer is off', page('/X Do', withLayer('OFF', withForm(`${WHOLE} /OC 6 0 R`)))],
])('leaves out text that is %s', (_, pdf) => {
  expect(readLines(pdf)).toEqual(SEEN);
});

it.each([
  ['white on a dark bar', page(`q 0 0 0.5 rg 60 590 400 24 re f Q ${line(PROBE, 600, '1 g')}`)],
  ['filled with a gradient', page(line(PROBE, 600, IN_GRADIENT), DARK)],
  [
    'filled with a gradient on a turned page',
    page(line(PROBE, 600, IN_GRADIENT), { ...DARK, page: '/MediaBox [0 0 612 792] /Rotate 90' }),
  ],
  ['a clipping path for a gradient', page(`q BT 7 Tr /F 10 Tf 72 600 Td (${PROBE}) Tj ET /S sh Q`, DARK)],
  ['white on a gradient', page(`q ${IN_GRADIENT} 60 590 400 24 re f Q ${WHITE_PROBE}`, DARK)],
  ['white on a stroke that is scaled up', page(`q 1 0 0 24 0 603 cm 1 w 60 0 m 460 0 l S Q ${WHITE_PROBE}`)],
  [
    'white on a stroke in a form that is scaled up',
    page(`q 10 0 0 10 0 0 cm /X Do Q ${WHITE_PROBE}`, withForm(WHOLE, '2.4 w 6 60.3 m 46 60.3 l S')),
  ],
  ['white on a picture', page(`q 400 0 0 100 60 550 cm /I Do Q ${line(PROBE, 600, '1 g')}`, IMAGE)],
  ['unpainted over a picture, as OCR is', page(`q 400 0 0 100 60 550 cm /I Do Q ${line(PROBE, 600, '3 Tr')}`, IMAGE)],
  [
    'inside the clipping path around a moved form',
    page('q 0 450 612 100 re W n 1 0 0 1 0 -100 cm /X Do Q', withForm(WHOLE)),
  ],
  ['in a layer that is on', page(inLayer, withLayer('ON'))],
  ['in a form whose layer is on', page('/X Do', withLayer('ON', withForm(`${WHOLE} /OC 6 0 R`)))],
])('reads text that is %s', (_, pdf) => {
  expect(readLines(pdf)).toEqual([...SEEN, PROBE]);
});

it('says that hidden text was left out', async () => {
  const { body } = await api.post('/segment', page(line(PROBE, 600, '1 g')));
  expect(body.warnings).toContainEqual({ code: 'hidden_text', message: expect.stringContaining('page 1') });
});

it.each([1.5, -2.5])('reads an OCR layer that slopes by %d degrees line by line', (degrees) => {
  const rows = ['first', 'second', 'third', 'fourth'].map(
    (word) => `The ${word} line of this page runs on for a very long way, so that its far end is a whole line higher.`,
  );
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180).toFixed(5));
  const layer = rows.map((row, i) => line(row, 600 - 12 * i, '3 Tr')).join('');
  expect(readLines(rawPdf(`q 612 0 0 792 0 0 cm /I Do Q ${cos} ${sin} ${-sin} ${cos} 0 0 cm ${layer}`, IMAGE))).toEqual(
    rows,
  );
});

it.each([
  [10, '/UserUnit'],
  [0.5, '/UserUnit'],
  [1.25, '/UserUnit'],
  // A name with an escape cannot be found in the file's bytes, any more than a compressed one can.
  [4, '/User#55nit'],
])('measures in points a page whose unit is %d of them', async (unit, key) => {
  const box = (...sides) => `[${sides.map((side) => side / unit).join(' ')}]`;
  const link = `<< /Subtype /Link /Rect ${box(72, 690, 172, 710)} /A << /S /URI /URI (https://example.org) >> >>`;
  const pdf = rawPdf(`${1 / unit} 0 0 ${1 / unit} 0 0 cm ${line(PROBE, 700)}`, {
    page: `/MediaBox ${box(0, 0, 612, 792)} ${key} ${unit} /Annots [${link}]`,
  });
  const document = openDocument(await loadPdfium(), pdf);
  const near = (points) => expect.closeTo(points, 2);
  const size = { width: near(612), height: near(792) };
  expect(document.page(1)).toMatchObject({
    ...size,
    lines: [{ text: PROBE, size: 10, left: near(72), baseline: near(92) }],
    links: [{ left: near(72), right: near(172), middle: near(92) }],
  });
  expect(drawForOcr(document, 1, 0)).toMatchObject({ ...size, scale: near(300 / 72) });
  document.close();
});
