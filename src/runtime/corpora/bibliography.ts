// A bibliography file as entries.

import type { SizeLimits } from '../../core/input/upload.js';
import type { Listed } from '../../core/match/bibliography.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { plainName } from '../../core/records/columns.js';
import { stringsOf } from '../../core/records/fields.js';
import type { Entry } from '../../core/records/mapping.js';
import type { ReadOptions } from '../../core/records/read-options.js';
import { gunzipped } from './archives/gzip.js';
import { dblp, XML_OPENING } from './formats/dblp.js';
import { detectFormat } from './formats/detect.js';
import { inputOf } from './formats/input.js';
import { inFile, rowsOfInput, type Source, type SourceRow } from './sources.js';

const VENUE_NAMES = /^(?:venue|journal|journaltitle|booktitle|conference|sourcetitle|publicationtitle|so|jo|jf|t2)$/;

export function venueOf(fields: object): string {
  return (
    Object.entries(fields).find(
      ([name, value]) => typeof value === 'string' && VENUE_NAMES.test(plainName(name)),
    )?.[1] ?? ''
  );
}

export function listedOf({ fields }: Entry): Listed {
  const { title, authors } = fields;
  if (typeof title === 'string' && title.trim()) return { title, authors: stringsOf(authors), venue: venueOf(fields) };
  throw new PapersiftError(
    'invalid_request',
    'The entry has no title. If its column has another name, give it with --map title=COL.',
  );
}

export async function* bibliographyRows(
  source: Source,
  limits: SizeLimits,
  { map }: ReadOptions,
): AsyncGenerator<SourceRow[]> {
  try {
    const input = inputOf(await gunzipped(source.chunks), source.charset, limits, { map, unlabelled: true });
    const format = XML_OPENING.test(input.head) ? dblp : detectFormat(input.head, false, input.options);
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
