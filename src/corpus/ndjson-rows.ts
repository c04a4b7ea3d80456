import { formatBytes, PapersiftError } from '../paper/errors.js';
import { createDecoder } from '../read/decode.js';
import { parseJson } from '../read/fields.js';
import { splitLines } from '../read/ndjson.js';

/** A row of a corpus file. `read` gives its fields, or throws the reason why it has none. */
export interface Row {
  file?: string;
  line: number;
  read(): unknown;
}

export async function* ndjsonRows(
  chunks: AsyncIterable<Uint8Array>,
  options: { maxLineBytes: number; charset?: string; file?: string },
): AsyncGenerator<Row[]> {
  const decode = createDecoder();
  for await (const lines of splitLines(chunks, options)) {
    yield lines.map(({ line, bytes }) => ({
      file: options.file,
      line,
      read(): unknown {
        if (bytes) return parseJson(decode(bytes));
        throw new PapersiftError(
          'too_large',
          `The line is over the limit of ${formatBytes(options.maxLineBytes)}, which --max-text-bytes sets.`,
        );
      },
    }));
  }
}
