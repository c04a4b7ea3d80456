// Reads NDJSON, a JSON array of records, or concatenated JSON records.

import { JSONParser, TokenType } from '@streamparser/json';
import { parseJson } from '../../../core/input/fields.js';
import { errorMessage, PapersiftError } from '../../../core/paper/errors.js';
import { sanitised } from '../../../core/paper/json.js';
import type { NamedRow } from '../../../core/records/mapping.js';
import { byLine, type Format, objectToCells, overLimit, type RawRow } from './format.js';

function recordCells(value: unknown): NamedRow {
  if (value?.constructor !== undefined && typeof value === 'object' && !Array.isArray(value))
    return objectToCells(value);
  throw new PapersiftError(
    'invalid_request',
    'A record must be an object, such as {"title": "...", "labels": ["..."]}.',
  );
}

export const ndjson: Format = {
  isExport: false,
  returns: 'ndjson',
  rows: byLine((text) => recordCells(parseJson(text))),
};

export const json: Format = {
  isExport: false,
  returns: 'ndjson',
  async *rows({ head, text, maxRowBytes }) {
    const isArray = head.trimStart().startsWith('[');
    const parser = new JSONParser({ paths: [isArray ? '$.*' : '$'], keepStack: false, separator: '' });
    let rows: RawRow[] = [];
    let [line, depth, held] = [1, 0, 0];
    let start: number | undefined;
    parser.onToken = ({ token }): void => {
      if (token === TokenType.LEFT_BRACE) start ??= line;
      if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
      if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    };
    parser.onValue = ({ value }): void => {
      rows.push({ line: start ?? line, read: () => recordCells(sanitised(value)) });
      [start, held] = [undefined, 0];
    };
    const broken = (cause: string): PapersiftError =>
      new PapersiftError(
        'invalid_request',
        `The JSON is broken at line ${line}: ${cause}. Mend it, and import it again.`,
      );

    for await (const chunk of text()) {
      held += chunk.length;
      for (const piece of chunk.split(/(?<=\n)/)) {
        try {
          parser.write(piece);
        } catch (error) {
          throw broken(errorMessage(error));
        }
        if (piece.endsWith('\n')) line++;
      }
      if (held > maxRowBytes) throw overLimit(maxRowBytes);
      yield rows;
      rows = [];
    }
    if (depth > 0) throw broken('the file ends too soon');
  },
};
