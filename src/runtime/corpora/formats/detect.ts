// Which format a file is in, told from its first bytes, since an upload has no name and exports are often misnamed.
import { PapersiftError } from '../../../core/paper/errors.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { BIBTEX_OPENING, bibtex } from './bibtex.js';
import { csv, dialectOf } from './csv.js';
import type { Format } from './format.js';
import { json, ndjson } from './json.js';
import { RIS_OPENING, ris } from './ris.js';
import { annif, fastText } from './tagged-lines.js';
import { xlsx } from './xlsx.js';

/** A few lines about the export may stand before its first entry. */
const OPENING_LINES = 10;

/** Undefined for a file that is one paper. Where it `mayBePaper`, only a clear header makes it a table. */
export function detectFormat(head: string, mayBePaper: boolean, options: ReadOptions): Format | undefined {
  if (/^%PDF-/.test(head.trimStart())) return undefined;
  if (head.startsWith('PK\x03\x04')) return /word\/|ppt\//.test(head) ? undefined : xlsx;
  const lines = head
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('%'));
  const opening = lines.slice(0, OPENING_LINES);
  const [first = ''] = opening;
  if (first.startsWith('FN ') && opening.some((line) => /^(?:VR|PT) /.test(line))) {
    throw new PapersiftError(
      'invalid_corpus',
      "This is Web of Science's tagged text. Export the records as a tab-delimited file instead.",
    );
  }
  if (/^(?:\[\s*(?:[{\]]|$)|\{$)/.test(first)) return json;
  if (
    /^\{\s*"/.test(first) &&
    !opening.some((line) => line.endsWith('}') && line.startsWith('{')) &&
    opening[1]?.startsWith('"')
  )
    return json;
  if (/^\{(?!\\)/.test(first) || (!mayBePaper && opening.some((line) => /^\{\s*".*\}$/.test(line)))) return ndjson;
  const { score } = dialectOf(head, options);
  if (score > 1) return csv;
  if (opening.some((line) => RIS_OPENING.test(line))) return ris;
  if (opening.some((line) => BIBTEX_OPENING.test(line))) return bibtex;
  if (/(?<!\S)__label__\S/.test(first)) return fastText;
  if (/\t\s*<[^<>\s]+>$|\t<[^<>\s]+>\s/.test(first)) return annif;
  return mayBePaper || /^<|\0/.test(first) || head.includes('\0') ? undefined : csv;
}
