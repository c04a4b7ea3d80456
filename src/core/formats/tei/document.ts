// Writes TEI in the same structure as GROBID, which is what programs that read such TEI expect.
import type { PageSize } from '../../paper/body.js';
import type { FullRecord } from '../../paper/paper.js';
import type { CitationEntry } from '../entry.js';
import { element } from '../xml.js';
import { referenceList } from './bibliography.js';
import { bodyAndBack } from './body.js';
import { type TeiHeader, teiHeader } from './header.js';
import { type TeiOptions, xmlns } from './options.js';

function teiDocument(opening: string, text: readonly string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('TEI', { xmlns }, `\n${opening}\n`, element('text', {}, text), '\n')}\n`;
}

function facsimile(pageSizes: readonly PageSize[]): string {
  const surfaces = pageSizes.map(({ width, height }, i) =>
    element('surface', { n: i + 1, ulx: 0, uly: 0, lrx: width, lry: height }),
  );
  return surfaces.length > 0 ? element('facsimile', {}, surfaces) : '';
}

export function headerTei(header: TeiHeader, options: TeiOptions): string {
  return teiDocument(teiHeader(header, options), []);
}

export function referencesTei(references: readonly CitationEntry[], options: TeiOptions): string {
  return teiDocument(element('teiHeader', {}), [
    element('front', {}),
    element('body', {}),
    element('back', {}, referenceList(references, options)),
  ]);
}

export function fullTextTei(header: TeiHeader, record: FullRecord, options: TeiOptions): string {
  const pages = options.coordinates?.length ? facsimile(record.pageSizes) : '';
  return teiDocument(teiHeader(header, options) + pages, bodyAndBack(record, options));
}
