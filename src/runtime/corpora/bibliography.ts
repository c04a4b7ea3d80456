// Reads the entries of a bibliography file.

import { zippedDocumentKind } from '../../core/input/archive-kind.js';
import type { SizeLimits } from '../../core/input/upload.js';
import type { Listed } from '../../core/match/bibliography.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { stringsOf } from '../../core/records/fields.js';
import type { Entry } from '../../core/records/mapping.js';
import { publicationOf } from '../../core/records/publication.js';
import type { ReadOptions } from '../../core/records/read-options.js';
import { gunzipped } from './archives/gzip.js';
import { dblp, XML_OPENING } from './formats/dblp.js';
import { detectFormat } from './formats/detect.js';
import { inputOf } from './formats/input.js';
import { xlsx } from './formats/xlsx.js';
import { inFile, rowsOfInput, type Source, type SourceRow } from './sources.js';

/** Takes the title, authors and venue from a bibliography's entry. Throws if it has no title. */
export function listedOf({ fields }: Entry): Listed {
  const { title, authors } = fields;
  if (typeof title === 'string' && title.trim())
    return { title, authors: stringsOf(authors), venue: publicationOf(fields).venue ?? '' };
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
    const input = inputOf(file, source.charset, limits, { map, unlabelled: true });
    const format =
      zippedDocumentKind(file.start) === 'workbook'
        ? xlsx
        : (detectFormat(input.head, false, input.options) ?? (XML_OPENING.test(input.head) ? dblp : undefined));
    if (!format)
      throw new PapersiftError(
        'unsupported_type',
        "It is no bibliography. Give DBLP's XML, BibTeX, RIS, CSV or NDJSON.",
      );
    yield* rowsOfInput(source.file, input, format);
  } catch (error) {
    throw error instanceof PapersiftError ? inFile(source.file, error) : error;
  }
}
