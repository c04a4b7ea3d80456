import { afterAll, expect, it } from 'vitest';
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
const textsOf = (pdf) =>
  labelledLines(pdf)
    .toSorted((a, b) => a.baseline - b.baseline)
    .map(({ text }) => text);

it.each([
  ['white on the white page', page(line(PROBE, 600, '1 g'))],
  ['unpainted', page(line(PROBE, 600, '3 Tr'))],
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
  expect(textsOf(pdf)).toEqual(SEEN);
});

it.each([
  ['white on a dark bar', page(`q 0 0 0.5 rg 60 590 400 24 re f Q ${line(PROBE, 600, '1 g')}`)],
  ['white on a picture', page(`q 400 0 0 100 60 550 cm /I Do Q ${line(PROBE, 600, '1 g')}`, IMAGE)],
  ['unpainted over a picture, as OCR is', page(`q 400 0 0 100 60 550 cm /I Do Q ${line(PROBE, 600, '3 Tr')}`, IMAGE)],
  [
    'inside the clipping path around a moved form',
    page('q 0 450 612 100 re W n 1 0 0 1 0 -100 cm /X Do Q', withForm(WHOLE)),
  ],
  ['in a layer that is on', page(inLayer, withLayer('ON'))],
  ['in a form whose layer is on', page('/X Do', withLayer('ON', withForm(`${WHOLE} /OC 6 0 R`)))],
])('reads text that is %s', (_, pdf) => {
  expect(textsOf(pdf)).toEqual([...SEEN, PROBE]);
});

it('says that hidden text was left out', async () => {
  const { body } = await api.post('/segment', page(line(PROBE, 600, '1 g')));
  expect(body.warnings).toEqual([{ code: 'hidden_text', message: expect.stringContaining('page 1') }]);
});

it.each([1.5, -2.5])('reads an OCR layer that slopes by %d degrees line by line', (degrees) => {
  const rows = ['first', 'second', 'third', 'fourth'].map(
    (word) => `The ${word} line of this page runs on for a very long way, so that its far end is a whole line higher.`,
  );
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180).toFixed(5));
  const layer = rows.map((row, i) => line(row, 600 - 12 * i, '3 Tr')).join('');
  expect(textsOf(rawPdf(`q 612 0 0 792 0 0 cm /I Do Q ${cos} ${sin} ${-sin} ${cos} 0 0 cm ${layer}`, IMAGE))).toEqual(
    rows,
  );
});
