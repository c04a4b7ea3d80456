// Reads the entries of a bibliography file.

import { zippedDocumentKind } from '../../core/input/archive-kind.js';
import type { SizeLimits } from '../../core/input/upload.js';
import type { BibliographyEntry } from '../../core/match/bibliography.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { toStringList } from '../../core/records/fields.js';
import type { MappedRow } from '../../core/records/mapping.js';
import { publicationFromFields } from '../../core/records/publication.js';
import type { ReadOptions } from '../../core/records/read-options.js';
import { gunzipped } from './archives/gzip.js';
import { dblp, XML_OPENING } from './formats/dblp.js';
import { detectFormat } from './formats/detect.js';
import { createInput } from './formats/input.js';
import { xlsx } from './formats/xlsx.js';
import { inFile, readSourceRows, type Source, type SourceRow } from './sources.js';

/** Takes the title, authors and venue from a bibliography's entry. Throws if it has no title. */
export function parseListedEntry({ fields }: MappedRow): BibliographyEntry {
  const { title, authors } = fields;
  if (typeof title === 'string' && title.trim())
    return { title, authors: toStringList(authors), venue: publicationFromFields(fields).venue ?? '' };
  throw new PapersiftError(
    'invalid_request',
    'The entry has no title. If its column has another name, name that column.',
    { option: 'map' },
  );
}

export async function* bibliographyRows(
  source: Source,
  limits: SizeLimits,
  { map }: ReadOptions,
): AsyncGenerator<SourceRow[]> {
  try {
    const file = await gunzipped(source.chunks);
    const input = createInput(file, source.charset, limits, { map, unlabelled: true });
    const format =
      zippedDocumentKind(file.start) === 'workbook'
        ? xlsx
        : (detectFormat(input.head, false, input.options) ?? (XML_OPENING.test(input.head) ? dblp : undefined));
    if (!format)
      throw new PapersiftError(
        'unsupported_type',
        "It is no bibliography. Give DBLP's XML, BibTeX, RIS, CSV or NDJSON.",
      );
    yield* readSourceRows(source.file, input, format);
  } catch (error) {
    throw error instanceof PapersiftError ? inFile(source.file, error) : error;
  }
}
