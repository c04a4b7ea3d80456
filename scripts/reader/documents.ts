// The documents that the reader is trained on: real papers with their gold, made-up papers, and some of each as plain
// text.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { seededRandom } from '#src/core/metrics/random.js';
import type { Layout } from '#src/core/segment/layout/line.js';
import { textLayout } from '#src/core/segment/layout/text-layout.js';
import { loadPdfium, type Pdfium } from '#src/runtime/readers/pdfium.js';
import { openDocument } from '#src/runtime/readers/pdfium-document.js';
import { readRecords } from '../sources.js';
import type { Gold } from './gold.js';
import { readJatsGold } from './jats-gold.js';
import { Manuscript, type Stock } from './manuscript.js';
import { asText, inPlainText } from './plain-text.js';
import { typesetPapers } from './typeset.js';

export interface GoldDocument {
  /** The name of the manifest that lists the document, or `typeset` or `text`. */
  source: string;
  file: string;
  /** The document's publisher or shelf. All documents of a group are in the same fold. */
  group: string;
  /** The document's line of the manifest, which answers are scored against. Only real PDFs have one. */
  record?: Gold;
  gold: Gold;
  /** Plain text, or a PDF's pages serialised into bytes, since thousands of PDFs as objects would not fit in memory. */
  content: string | Buffer;
}

/** One typeset document in this many has its fonts removed, to imitate the OCR layer of a scan. */
const SCANNED_EVERY = 6;
/** One document in this many is also given as plain text. */
const TEXT_EVERY = 7;
const MADE_TEXTS = 1200;
/** A longer document is a book or a thesis, and is not worth the time to convert into plain text. */
const MOST_TEXT_PAGES = 30;
/** The manifests name some publishers in several ways. */
const PUBLISHERS: readonly [name: string, RegExp][] = [
  ['BioMed Central', /^(?:BMC|BioMed)/],
  ['Elsevier', /^(?:Elsevier|Cell Press|Lancet)/],
  ['Springer', /^(?:Springer|LNCS)/],
  ['Nature', /^(?:Nature|Scientific Reports)/],
  ['Oxford', /^(?:Oxford|OUP)/],
  ['PMLR', /^(?:PMLR|ICML|AISTATS)/],
  ['ACM', /^(?:ACM|VLDB)/],
  ['APS', /^(?:APS|Physical|American Physical)/],
  ['ACS', /^(?:ACS|American Chemical)/],
  ['Open Journals', /^(?:Open Journals|JOSS|NeuroLibre)/],
  ['SciELO', /^(?:SciELO|Instituto|Escola|Faculdade|Pontif|Sociedade)/],
  ['CDC', /^(?:CDC|Centers for Disease)/],
  ['Wolters Kluwer', /^(?:Wolters|Medicine|Lippincott|Medknow)/],
  ...[
    'PLOS',
    'MDPI',
    'Hindawi',
    'Frontiers',
    'Wiley',
    'BMJ',
    'SAGE',
    'Taylor',
    'IEEE',
    'ACL',
    'Cambridge',
    'eLife',
    'PeerJ',
    'Dove',
  ].map((name): [string, RegExp] => [name, new RegExp(`^${name}`, 'i')]),
];

export function canonicalPublisher(layout: string): string {
  return PUBLISHERS.find(([, pattern]) => pattern.test(layout))?.[0] ?? layout;
}

function packPdf(pdfium: Pdfium, path: string, hasFonts = true): Buffer | undefined {
  const document = existsSync(path) ? openDocument(pdfium, readFileSync(path)) : 'refused';
  if (typeof document === 'string') return undefined;
  const pages = Array.from({ length: document.pageCount }, (_, i) => document.page(i + 1));
  const plain = { font: 'scanned', bold: false, italic: false };
  for (const line of hasFonts ? [] : pages.flatMap(({ lines }) => lines))
    Object.assign(line, plain, { runs: line.runs.map((run) => ({ ...run, ...plain, raised: false })) });
  const content = serialize({
    metadata: document.metadata,
    bookmarks: hasFonts ? document.bookmarks() : [],
    pages: pages.map((page) => serialize(page)),
  });
  document.close();
  return content;
}

export function unpackLayout({ content }: GoldDocument): Layout {
  if (typeof content === 'string') return textLayout(content);
  const { metadata, bookmarks, pages } = deserialize(content);
  const page: Layout['page'] = (number) => {
    if (Buffer.isBuffer(pages[number - 1])) pages[number - 1] = deserialize(pages[number - 1]);
    return pages[number - 1];
  };
  return { typeset: true, pageCount: pages.length, metadata, bookmarks: () => bookmarks, page };
}

/**
 * Loads the PDFs that each manifest lists in its folder. A JATS file with the same name as a PDF adds to that PDF's
 * gold.
 */
export async function realDocuments(manifests: Record<string, string>): Promise<GoldDocument[]> {
  const pdfium = await loadPdfium();
  return Object.entries(manifests).flatMap(([source, manifest]) =>
    readRecords(manifest).flatMap((line) => {
      const { file, layout, repo, ...record } = line as unknown as Gold & {
        file: string;
        layout?: string;
        repo: string;
      };
      const path = join(dirname(manifest), file);
      const jats = path.replace(/\.pdf$/, '.xml');
      const stated = existsSync(jats) ? readJatsGold(readFileSync(jats, 'utf8')) : {};
      const gold = { ...stated, ...record, ...(stated.locator && { locator: stated.locator }) };
      const content = gold.title ? packPdf(pdfium, path) : undefined;
      return content ? { source, file, group: layout ? canonicalPublisher(layout) : repo, record, gold, content } : [];
    }),
  );
}

/** Made-up papers, typeset by pdfLaTeX. The PDFs are kept in the folder `cache`. */
export async function typesetDocuments(stock: Stock, cache: string): Promise<GoldDocument[]> {
  const pdfium = await loadPdfium();
  return (await typesetPapers(stock, cache)).flatMap(({ publisher, gold, path }, i) => {
    const content = packPdf(pdfium, path, i % SCANNED_EVERY > 0);
    return content ? { source: 'typeset', file: path, group: canonicalPublisher(publisher), gold, content } : [];
  });
}

export function textDocuments(documents: readonly GoldDocument[], stock: Stock): GoldDocument[] {
  const random = seededRandom(1);
  const extracted = documents.flatMap((document, i) => {
    const layout = i % TEXT_EVERY === 0 && unpackLayout(document);
    if (!layout || layout.pageCount > MOST_TEXT_PAGES) return [];
    return { ...document, source: 'text', record: undefined, content: asText(layout, random) };
  });
  const made = Array.from({ length: MADE_TEXTS }, (_, i) => {
    const [content, gold] = inPlainText(new Manuscript(stock, random));
    return { source: 'text', file: `${i}`, group: `text ${i}`, gold, content };
  });
  return [...extracted, ...made];
}
