// The documents that the labeller learns from: real papers with their gold, and made-up ones that pdfLaTeX sets.

import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { seededRandom } from '#src/core/metrics/random.js';
import { sha256 } from '#src/core/records/ids.js';
import type { Layout } from '#src/core/segment/layout/line.js';
import { loadPdfium, type Pdfium } from '#src/runtime/readers/pdfium.js';
import { openDocument } from '#src/runtime/readers/pdfium-document.js';
import { readRecords } from '../sources.js';
import type { Gold, GoldDocument } from './gold.js';
import { Manuscript, readStock } from './manuscript.js';
import { CLASSES, inClass } from './tex-classes.js';
import { inHouseStyle } from './tex-house.js';
import { inPlainStyle } from './tex-plain.js';

const MANIFESTS = ['pdfs', 'articles', 'wild'];
const PAPERS_PER_CLASS_OPTION = 2;
const HOUSE_STYLES = 360;
const PLAIN_PAPERS = 200;
/** One typeset document in this many loses its fonts, as the OCR layer of a scan has none. */
const SCANNED_EVERY = 6;
/** Layouts whose first word does not name their publisher. */
const PUBLISHERS: Record<string, string> = {
  ICML: 'PMLR',
  AISTATS: 'PMLR',
  VLDB: 'ACM',
  Physical: 'APS',
  Springer: 'LNCS',
};

/** All of a PDF's pages, so that the file need not stay open. */
function readLayout(pdfium: Pdfium, path: string): Layout | undefined {
  const document = existsSync(path) ? openDocument(pdfium, readFileSync(path)) : 'refused';
  if (typeof document === 'string') return undefined;
  const { pageCount, metadata } = document;
  const [pages, bookmarks] = [Array.from({ length: pageCount }, (_, i) => document.page(i + 1)), document.bookmarks()];
  document.close();
  return { typeset: true, pageCount, metadata, bookmarks: () => bookmarks, page: (number) => pages[number - 1] };
}

function withoutFonts(layout: Layout): Layout {
  const plain = { font: 'scanned', bold: false, italic: false };
  const pages = Array.from({ length: layout.pageCount }, (_, i) => {
    const page = layout.page(i + 1);
    return {
      ...page,
      lines: page.lines.map((line) => ({
        ...line,
        ...plain,
        runs: line.runs.map((run) => ({ ...run, ...plain, raised: false })),
      })),
    };
  });
  return { ...layout, bookmarks: () => [], page: (number) => pages[number - 1] };
}

export async function realDocuments(folder: string): Promise<GoldDocument[]> {
  const pdfium = await loadPdfium();
  return MANIFESTS.flatMap((source) =>
    readRecords(join(folder, source, 'train.jsonl')).flatMap((record) => {
      const layout = record.title ? readLayout(pdfium, join(folder, source, record.file as string)) : undefined;
      const [word] = (record.layout as string).split(/[ ,/]/);
      return layout ? { source, publisher: PUBLISHERS[word] ?? word, gold: record as unknown as Gold, layout } : [];
    }),
  );
}

/** The path of the PDF. A source that has been set before is not set again, and one with errors is set as far as it goes. */
async function typeset(tex: string, cache: string): Promise<string> {
  const name = sha256(tex).slice(0, 16);
  if (!existsSync(join(cache, `${name}.log`))) {
    writeFileSync(join(cache, `${name}.tex`), tex);
    const env = { ...process.env, SOURCE_DATE_EPOCH: '0', FORCE_SOURCE_DATE: '1' };
    const error = await new Promise<{ code?: unknown } | null>((resolve) =>
      execFile(
        'pdflatex',
        ['-interaction=batchmode', '-no-shell-escape', name],
        { cwd: cache, env, timeout: 60_000 },
        resolve,
      ),
    );
    if (error?.code === 'ENOENT')
      throw new Error('pdflatex is missing. docs/accuracy.md names the packages to install.');
  }
  return join(cache, `${name}.pdf`);
}

export async function typesetDocuments(folder: string, cache: string): Promise<GoldDocument[]> {
  mkdirSync(cache, { recursive: true });
  const [stock, pdfium] = [readStock(folder), await loadPdfium()];
  const orders = [
    ...CLASSES.flatMap((texClass) =>
      texClass.options.flatMap((options) =>
        Array(PAPERS_PER_CLASS_OPTION).fill({
          publisher: texClass.publisher,
          write: (paper: Manuscript) => inClass(paper, texClass, options),
        }),
      ),
    ),
    ...Array.from({ length: HOUSE_STYLES }, (_, i) => ({ publisher: `house ${i}`, write: inHouseStyle })),
    ...Array.from({ length: PLAIN_PAPERS }, (_, i) => ({ publisher: `plain ${i}`, write: inPlainStyle })),
  ];
  const documents = await pMap(
    orders,
    async ({ publisher, write }, seed): Promise<GoldDocument[]> => {
      const paper = new Manuscript(stock, seededRandom(seed + 1));
      const layout = readLayout(pdfium, await typeset(write(paper), cache));
      return layout
        ? [
            {
              source: 'typeset',
              publisher,
              gold: paper.gold,
              layout: seed % SCANNED_EVERY === 0 ? withoutFonts(layout) : layout,
            },
          ]
        : [];
    },
    { concurrency: availableParallelism() },
  );
  return documents.flat();
}
