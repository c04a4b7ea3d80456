import { parse } from '@citation-js/plugin-ris/lib/ris.js';
import { PapersiftError } from '../../../core/paper/errors.js';
import type { Cells } from '../../../core/records/mapping.js';
import { cellsOf, entriesOf, type Format, overLimit } from './format.js';

export const RIS_OPENING = /^\s*TY {1,2}- /;

function entryCells(entry: string): Cells {
  // The library joins whatever follows an entry to its last field, and wants exactly two spaces in a tag.
  const [body, ...after] = entry
    .replace(/^[^\S\n]*([A-Z][A-Z0-9])[ \xa0]{1,2}[-–](?:[ \xa0]|$)/gm, '$1  - ')
    .split(/^ER {2}-/m);
  if (after.length === 0)
    throw new PapersiftError('invalid_request', 'The entry has no "ER  -" line, so it may be cut short.');
  // It also joins all the values of a repeated tag when the last is wrapped.
  const [tags = {}] = parse(body.trim().replace(/\n(?![A-Z][A-Z0-9] {2}- )/g, ' '));
  // Repeated tags read as one cell would, so that keywords are split alike whether a line holds one or several.
  const joined = Object.entries(tags).map(([tag, value]) => [
    tag,
    [value]
      .flat()
      .join(/^(?:AB|N2)$/.test(tag) ? ' ' : '; ')
      .trim(),
  ]);
  return cellsOf(Object.fromEntries(joined));
}

export const ris: Format = {
  isExport: true,
  hasKeys: true,
  keywords: 'KW',
  async *rows(input) {
    for await (const entries of entriesOf(input, RIS_OPENING)) {
      yield entries.map(({ line, text }) => ({
        line,
        read(): Cells {
          if (text === null) throw overLimit(input.maxRowBytes);
          return entryCells(text);
        },
      }));
    }
  },
};
