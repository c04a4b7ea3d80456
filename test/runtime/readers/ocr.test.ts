import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { openAnalyzer } from '../../../src/index.js';
import { isGibberish } from '../../../src/runtime/readers/legibility.js';
import { withPdf } from '../../../src/runtime/readers/pdf.js';
import { loadPdfium } from '../../../src/runtime/readers/pdfium.js';
import { openDocument } from '../../../src/runtime/readers/pdfium-document.js';
import { lacks, papersift } from '../../support/command.js';
import { GERMAN, INTRODUCTION, PARSING, REFERENCES } from '../../support/papers.js';
import { drawPaper, drawPdf, drawScan, GREY_PIXEL, imagesPdf, rawPdf } from '../../support/pdfs.js';
import { scanFile, scanPage } from '../../support/scans.js';
import { expectProblem, makeForm, scratchFolder, startService } from '../../support/service.js';

const api = await startService();
afterAll(api.stop);

const shifted = (text, by) => text.replace(/\S/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + by));
const paper = openDocument(await loadPdfium(), await drawPaper());

const renderPage = (page, turns = 0) => scanPage(paper, page, turns);
const scanFirstPage = (turns) => imagesPdf([renderPage(1, turns)]);

it('tells gibberish from languages and tables', () => {
  expect(
    [
      shifted(INTRODUCTION, -29),
      shifted(INTRODUCTION, 3),
      shifted(INTRODUCTION, -64),
      shifted(INTRODUCTION, 0xe000),
    ].map(isGibberish),
  ).toEqual(Array(4).fill(true));
  const russian = 'Мы изучаем разбор предложений на разных языках. '.repeat(6);
  expect(
    [
      INTRODUCTION,
      GERMAN.abstract.repeat(2),
      russian,
      '基于神经网络的机器翻译。'.repeat(20),
      'Total 1,204 33.5% '.repeat(60),
    ].map(isGibberish),
  ).toEqual(Array(5).fill(false));
});

it('names the option ocr for a scan, a stamped scan and gibberish', async () => {
  const stamped = await drawPdf((pdf) =>
    pdf.text('Downloaded on 1 May, page 1').addPage().text('Downloaded on 1 May, page 2'),
  );
  const stampedPicture = rawPdf(
    'q 612 0 0 792 0 0 cm /I Do Q BT /F 8 Tf 72 20 Td (Order 17, for A. Reader at Example Library) Tj ET',
    {
      resources: '/XObject << /I 5 0 R >>',
      objects: [GREY_PIXEL],
    },
  );
  for (const pdf of [scanFirstPage(0), stamped, stampedPicture])
    expectProblem(await api.post('/classify', pdf), 422, 'pdf_no_text', /scan.*option: ocr/);
  expectProblem(
    await api.post('/classify', await drawPdf((pdf) => pdf.text(shifted(INTRODUCTION, -29)))),
    422,
    'pdf_no_text',
    /gibberish.*option: ocr/,
  );
});

it('says how to install Tesseract where there is none, and needs none for a PDF with text', async () => {
  vi.stubEnv('PATH', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const unequipped = await startService();
  onTestFinished(unequipped.stop);
  expectProblem(
    await unequipped.post('/classify?ocr=true', scanFirstPage(0)),
    422,
    'pdf_no_text',
    /apt-get install tesseract-ocr/,
  );
  expect((await unequipped.post('/classify?ocr=true', await drawPaper())).body.warnings).toEqual([]);
});

describe.skipIf(lacks('tesseract'))('with Tesseract', () => {
  it.each([0, 1, 2])('reads a scan that lies %i quarter turns round, and warns that it did', async (turns) => {
    const { body } = await api.post('/classify?ocr=true', scanFirstPage(turns));
    expect(body).toMatchObject({ title: PARSING.title, isCs: true, warnings: [{ code: 'ocr_used' }] });
    expect(body.abstract).toMatch(/^We present a neural .* strong baselines\.$/);
  });

  it('reads every page for the whole paper, and says which', async () => {
    const { body } = await api.post('/segment?ocr=true', imagesPdf([1, 2, 3].map((page) => renderPage(page))));
    expect(body.sections.map(({ heading, page }) => `${page} ${heading}`)).toEqual([
      '1 Introduction',
      '2 Method',
      '3 Conclusion',
    ]);
    expect(body.references).toHaveLength(REFERENCES.length);
    expect(body.warnings).toEqual([
      { code: 'ocr_used', message: expect.stringMatching(/^OCR read pages 1 to 3 of 3, [^:]*$/) },
    ]);
  });

  it('answers with the first page when there is no time for more, and names the others', async () => {
    const bytes = imagesPdf(Array(3).fill(renderPage(1)));
    const ocr = { memoryMb: 1024, deadline: performance.now(), trackProgram() {}, borrowCores: async () => 0 };
    const [warning] = await withPdf(
      await loadPdfium(),
      { bytes, depth: 'whole', ocr },
      (_layout, warnings) => warnings,
    );
    expect(warning.message).toMatch(/read page 1 of 3.*ran out before pages 2 to 3/);
  });

  it('says so when OCR finds nothing', async () => {
    expectProblem(await api.post('/classify?ocr=true', await drawScan()), 422, 'pdf_no_text', /OCR found none/);
  });

  it('finds no text in a scan of letters and figures that make no word', async () => {
    const scan = await scanFile(await drawPdf((pdf) => pdf.fontSize(14).text('A 12 B 34 no 56 at 78 90 12 34 56')));
    expectProblem(await api.post('/segment?ocr=true', scan), 422, 'pdf_no_text', /OCR found none.*option: ocrLanguage/);
  });

  it('names the installed languages when one of those asked for is missing', async () => {
    const reply = await api.post('/segment?ocrLanguage=eng+xyz', scanFirstPage(0));
    expectProblem(reply, 400, 'invalid_request', /no language "xyz"\. It has: .*eng.*option: ocrLanguage/);
  });

  it('says what Tesseract said when its language data is missing, and needs none of its config files', async () => {
    const [, installed] = /"(.*)"/.exec(execFileSync('tesseract', ['--list-langs'], { encoding: 'utf8' }));
    const folder = scratchFolder();
    vi.stubEnv('TESSDATA_PREFIX', folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    const unequipped = await startService();
    onTestFinished(unequipped.stop);
    expectProblem(
      await unequipped.post('/segment?ocr=true', scanFirstPage(0)),
      422,
      'pdf_no_text',
      /Tesseract failed.*eng\.traineddata/,
    );
    symlinkSync(join(installed, 'eng.traineddata'), join(folder, 'eng.traineddata'));
    expect((await unequipped.post('/segment?ocr=true', scanFirstPage(0))).body.title).toBe(PARSING.title);
  });
});

it.each(['../eng', '-c', 'eng;id', '$(id)', 'eng+', ''])('refuses the language "%s"', async (language) => {
  const reply = await api.post(`/segment?ocrLanguage=${encodeURIComponent(language)}`, scanFirstPage(0));
  expectProblem(reply, 400, 'invalid_request', /language codes.*chi_sim\+eng\. option: ocrLanguage/);
  expect((await papersift('classify', 'scan.pdf', `--ocr-language=${language}`)).stderr).toMatch(/See --ocr-language/);
});

describe.skipIf(lacks('sh', '-c', 'tesseract --list-langs | grep deu'))("with Tesseract's German", async () => {
  const title = 'Größe und Länge von Wörtern';
  const scan = await scanFile(
    await drawPdf((pdf) =>
      pdf.font('Times-Bold').fontSize(20).text(title).font('Times-Roman').fontSize(11).moveDown().text(GERMAN.abstract),
    ),
  );

  it('reads the letters that English lacks, when the language is named', async () => {
    expect((await api.post('/segment?ocr=true', scan)).body.title).not.toBe(title);
    expect((await api.post('/segment?ocrLanguage=deu+eng', scan)).body.title).toBe(title);
  });

  it('takes the language in a bulk job and an import', async () => {
    const form = () => makeForm(['file', scan, 'scan.pdf']);
    const { id } = (await api.admin('POST', '/jobs/classify?ocrLanguage=deu', form())).body;
    await api.finished(id);
    expect((await api.admin('GET', `/jobs/${id}/results`)).body).toMatchObject([{ title }]);
    await api.admin('POST', '/corpora/scans/documents?ocrLanguage=deu&label=words', form());
    expect(await api.exported('scans')).toContain(title);
  });

  it('takes the language in a command and the library', async () => {
    const dataDir = scratchFolder();
    const file = join(dataDir, 'scan.pdf');
    writeFileSync(file, scan);
    const { stdout } = await papersift('classify', file, '--json', '--ocr-language', 'deu', '--data-dir', dataDir);
    expect(JSON.parse(stdout).title).toBe(title);
    const analyzer = await openAnalyzer({ dataDir });
    onTestFinished(analyzer.close);
    expect((await analyzer.analyze(scan, { ocrLanguage: 'deu' })).title).toBe(title);
  });
});
