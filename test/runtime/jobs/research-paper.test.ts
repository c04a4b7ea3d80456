import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { papersift } from '../../support/command.js';
import { CONCLUSION, GERMAN, INTRODUCTION, METHOD, PARSING } from '../../support/papers.js';
import { drawPaper, drawPdf, drawSlides } from '../../support/pdfs.js';
import { expectProblem, scratchFolder, startService } from '../../support/service.js';
import { FRONT, heading, ITALIC, labelledLines, prose, put, title, typesetPdf } from '../../support/typeset.js';

const api = await startService();
afterAll(api.stop);
const [paper, slides] = [await drawPaper(), await drawSlides()];
const verdict = async (input) => (await api.post('/is-cs', input)).body;

it('tells a paper from CS slides and from a CV in the one call to /is-cs', async () => {
  const cv = await drawPdf((pdf) => {
    pdf.fontSize(22).text('Jane Doe').fontSize(11).text('jane@example.org');
    for (const name of ['Education', 'Employment', 'Skills'])
      pdf
        .moveDown()
        .fontSize(14)
        .text(name)
        .fontSize(11)
        .text('• 2010–2014 Example University')
        .text('• 2014–2020 Example Laboratory');
  });
  expect(await verdict(paper)).toMatchObject({ isCs: true, isResearchPaper: true });
  expect(await verdict(slides)).toMatchObject({ isCs: true, isResearchPaper: false });
  expect((await verdict(cv)).isResearchPaper).toBe(false);
  expect((await api.post('/classify', slides)).body.researchPaperProbability).toBe(
    (await verdict(slides)).researchPaperProbability,
  );
});

it('judges a PDF in any language, and nothing that has no layout', async () => {
  const text = prose(`${GERMAN.abstract} [1] `.repeat(6).trim());
  const german = await typesetPdf([
    title(GERMAN.title),
    FRONT[1],
    { text: 'Universität Beispielstadt', font: ITALIC },
    heading('Zusammenfassung'),
    text,
    heading('1 Einleitung'),
    text,
    text,
  ]);
  expect((await api.post('/classify', german)).body).toMatchObject({
    language: 'de',
    title: GERMAN.title,
    isResearchPaper: true,
  });
  expect((await api.post('/classify', PARSING)).body).toMatchObject({
    isResearchPaper: null,
    researchPaperProbability: null,
    warnings: [],
  });
});

it('is retrained from uploaded PDFs', async () => {
  const upload = (label, pdf) =>
    api.admin('POST', `/corpora/research-paper/documents${label}`, pdf, { 'content-type': 'application/pdf' });
  expectProblem(await upload('', paper), 422, 'invalid_corpus', /option: label$/);
  // The labels are the wrong way round, so that the new version's answers can only come from them.
  await upload('?label=other', paper);
  await upload('?label=paper', slides);
  expect((await api.retrain({ model: 'research-paper', activate: 'always' })).state).toBe('succeeded');
  expect([(await verdict(paper)).isResearchPaper, (await verdict(slides)).isResearchPaper]).toEqual([false, true]);
});

it('imports a folder for each label, and reports a bad file', async () => {
  const folder = scratchFolder();
  for (const [path, bytes] of Object.entries({
    'paper/a.pdf': paper,
    'other/b.pdf': slides,
    'other/c.pdf': paper.subarray(0, 500),
  })) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  const report = JSON.parse(
    (await papersift('import', 'research-paper', folder, '--json', '--data-dir', scratchFolder())).stdout,
  );
  expect(report).toMatchObject({
    labelCounts: { other: 1, paper: 1 },
    problems: [{ file: join(folder, 'other/c.pdf'), reason: expect.stringContaining('cut off') }],
  });
});

it('takes a signed essay with footnotes and no abstract or heading for a paper', async () => {
  const after = (pdf, page) => {
    put(pdf, `Example Law Review, Vol. 12, page ${page + 1}`, 72, 50, { size: 8 });
    for (const i of [1, 2, 3])
      put(
        pdf,
        [
          [`${3 * page + i}`, { size: 6, rise: 3 }],
          [
            ` See Mary Major, On the reading of ${['old', 'new', 'long'][page]} sentences ${10 * i} (1998), where the point is made at length.`,
          ],
        ],
        72,
        660 + 12 * i,
        { size: 8 },
      );
  };
  const frames = [0, 1, 2].map((page) => ({ page, x: 72, y: 90, width: 400, bottom: 630 }));
  const pdf = await typesetPdf(
    [title('On Reading Sentences'), FRONT[1], ...Array(8).fill([INTRODUCTION, METHOD, CONCLUSION].map(prose)).flat()],
    { frames, after },
  );
  expect((await api.post('/classify', pdf)).body).toMatchObject({ abstract: null, isResearchPaper: true });
  expect(
    labelledLines(pdf)
      .filter(({ text }) => text.includes('See Mary'))
      .map(({ label }) => label === 'body'),
  ).toEqual(Array(6).fill(false));
});
