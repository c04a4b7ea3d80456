import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { METHOD, PARSING } from '../../support/papers.js';
import { drawPaper } from '../../support/pdfs.js';
import { startService } from '../../support/service.js';
import { BODY, FRONT, heading, prose, typesetPdf } from '../../support/typeset.js';

const api = await startService();
afterAll(api.stop);

it('answers a damaged PDF or names the damage, and refuses every cut-off one', async () => {
  const columns = [54, 315].map((x) => ({ x, y: 90, width: 240, bottom: 400 }));
  const pdfs = [await drawPaper({ compress: false }), await typesetPdf([...FRONT, ...BODY], { frames: columns })];
  await fc.assert(
    fc.asyncProperty(
      fc.nat(1),
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 40, size: 'max' }),
      async (which, changes) => {
        const bytes = Buffer.from(pdfs[which]);
        for (const [at, byte] of changes) bytes[9 + (at % (bytes.length - 9))] = byte;
        const { status, body } = await api.post('/classify', bytes);
        expect(status === 200 ? 'answered' : body.code).toMatch(/^(?:answered|pdf_damaged|pdf_no_text)$/);
        const cut = pdfs[which].subarray(0, 9 + (changes[0][0] % (bytes.length - 12)));
        expect((await api.post('/classify', cut)).body.code).toBe('pdf_damaged');
      },
    ),
  );
});

it('reads a whole PDF to which a server has appended a web page', async () => {
  const pdf = await drawPaper();
  const appended = Buffer.concat([pdf, Buffer.from(`<html>${'<p>More issues of the journal</p>'.repeat(300)}</html>`)]);
  const { body } = await api.post('/segment', appended);
  expect(body).toMatchObject(PARSING);
  expect(body).toEqual((await api.post('/segment', pdf)).body);
});

it('reads 500 pages within the default limits', async () => {
  const frames = Array.from({ length: 500 }, (_, page) => ({ page, x: 72, y: 200, width: 468, bottom: 440 }));
  const sections = Array.from({ length: 90 }, (_, i) => [
    heading(`${i + 1} Part of the Work`),
    ...Array(38).fill(prose(METHOD)),
  ]);
  const pdf = await typesetPdf([...FRONT, ...sections.flat()], {
    frames,
    arrange: (lines) => [...lines, { ...lines.at(-1), page: 499 }],
  });
  const { body } = await api.post('/segment', pdf);
  expect([body.pages, body.sections.length]).toEqual([500, 90]);
});
