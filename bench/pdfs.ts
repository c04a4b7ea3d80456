// Times PDFs over HTTP, compared with pdftotext on the whole file.
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { run } from '../scripts/command.js';
import { readRecords } from '../scripts/sources.js';
import { arxiv, type Bench, race, show, timed } from './measure.js';
import { withServer } from './server.js';

/** The paths of the test set's research papers. Neither accuracy nor speed was tuned on these files. */
export function realPdfs({ data }: Bench): string[] {
  return readRecords(join(data, 'pdfs/test.jsonl')).flatMap(({ file, isResearchPaper }) =>
    isResearchPaper ? join(data, 'pdfs', String(file)) : [],
  );
}

/** A picture of a megabyte that does not compress, and a plot of 2,000 strokes. */
function drawFigures(pdf: PDFKit.PDFDocument, name: string): void {
  const image = pdf.ref({
    Type: 'XObject',
    Subtype: 'Image',
    Width: 1000,
    Height: 1000,
    ColorSpace: 'DeviceGray',
    BitsPerComponent: 8,
  });
  image.end(randomBytes(1_000_000));
  pdf.page.xobjects[name] = image;
  pdf.addContent(`q 240 0 0 200 54 520 cm /${name} Do Q`);
  for (let i = 0; i < 2000; i++)
    pdf
      .moveTo(316 + (i % 240), 520 + (i % 197))
      .lineTo(317 + (i % 240), 521 + (i % 193))
      .stroke();
}

/** Real abstracts in two columns, with a running head and a section on every tenth page. */
async function drawPaper(bench: Bench, pages: number, figures: boolean): Promise<string> {
  const texts = arxiv(bench, 'train-1')
    .slice(0, 10 * pages)
    .map(({ abstract }) => abstract);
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
        .text(`${page / 10 + 1} ${page === 0 ? 'Introduction' : 'Part of the Work'}`, 54, 70);
    pdf.font('Times-Roman').fontSize(10);
    for (const x of [54, 316])
      pdf.text(texts.splice(0, 5).join('\n'), x, 100, { width: 242, height: figures ? 400 : 620 });
    if (figures) drawFigures(pdf, `Figure${page}`);
  }
  pdf.end();
  const path = join(bench.scratch, `${pages}-pages.pdf`);
  writeFileSync(path, await buffer(pdf));
  return path;
}

/**
 * Times the first pass over some files on a newly started server, and the fastest of `later` more passes, in seconds.
 */
function passes(
  bench: Bench,
  route: string,
  files: readonly string[],
  later: number,
): Promise<[first: number, warm: number]> {
  const bodies = files.map((file) => readFileSync(file));
  return withServer(bench, async (server) => {
    const pass = async (): Promise<void> => {
      for (const body of bodies) await server.ask(route, body);
    };
    return [await timed(pass), (await race(later, pass))[0]];
  });
}

export async function pdfs(bench: Bench): Promise<void> {
  const sets = {
    'real papers': realPdfs(bench),
    '20 MB of figures': [await drawPaper(bench, 20, true)],
    '300 pages': [await drawPaper(bench, 300, false)],
  };
  for (const [name, files] of Object.entries(sets)) {
    const later = files.length > 1 ? 1 : 4;
    const [peer] = await race(later + 1, () => files.map((file) => run('pdftotext', ['-q', file, '-'])));
    show(`ms a PDF, ${name}`, { pdftotext: (1000 * peer) / files.length });
    for (const route of ['/classify', '/is-cs']) {
      const [first, warm] = await passes(bench, route, files, later);
      show(`  ${route}`, {
        'warm ms': (1000 * warm) / files.length,
        'ratio in one pass': first / peer,
        'ratio once warm': warm / peer,
      });
    }
  }
}

interface LiteParseModule {
  LiteParse: new (options: object) => { parse(file: Buffer): Promise<{ text: string }> };
}

/** LiteParse is called inside this process, and papersift over HTTP. */
export function markdown(bench: Bench): Promise<void> {
  const { LiteParse }: LiteParseModule = createRequire(import.meta.url)('@llamaindex/liteparse');
  const parser = new LiteParse({ ocrEnabled: false, outputFormat: 'markdown', imageMode: 'off', quiet: true });
  const bodies = realPdfs(bench).map((file) => readFileSync(file));
  return withServer(bench, async (server) => {
    const pass = (convert: (body: Buffer) => Promise<unknown>) => async (): Promise<void> => {
      for (const body of bodies) await convert(body);
    };
    const [ours, peer] = await race(
      4,
      pass((body) => server.ask('/segment?format=markdown', body)),
      pass((body) => parser.parse(body)),
    );
    const ms = (seconds: number): number => (1000 * seconds) / bodies.length;
    show('ms for the Markdown of a real paper, warm', { ours: ms(ours), LiteParse: ms(peer), ratio: ours / peer });
  });
}
