// Decodes a file's bytes for the format readers, and normalises its line endings to line feeds.
import type { Peeked } from '../../../core/input/chunks.js';
import { decodeChunks, previewText } from '../../../core/input/decode.js';
import type { SizeLimits } from '../../../core/input/upload.js';
import type { ReadOptions } from '../../../core/records/read-options.js';
import { HEAD_BYTES } from '../archives/gzip.js';
import type { FileLine, Input } from './format.js';

export function maxFileBytes({ maxPdfBytes, maxTextBytes }: SizeLimits): number {
  return Math.max(maxPdfBytes, maxTextBytes);
}

async function* withLineFeeds(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const text of texts) {
    if (!text) continue;
    yield (afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
}

async function* splitIntoLines(chunks: AsyncIterable<string>, longest: number): AsyncGenerator<FileLine[]> {
  let line = 1;
  let open: string | null = '';
  const extended = (more: string): string | null =>
    open === null || open.length + more.length > longest ? null : open + more;
  for await (const chunk of chunks) {
    const pieces = chunk.split('\n');
    const lines = pieces.slice(0, -1).map((piece): FileLine => {
      // Concatenated files may have a byte order mark at the start of any line.
      const text = extended(piece)?.replace(/^\ufeff/, '') ?? null;
      open = '';
      return { line: line++, text };
    });
    open = extended(pieces[pieces.length - 1]);
    yield lines;
  }
  if (open !== '') yield [{ line, text: open }];
}

export function createInput(
  { start, bytes }: Peeked,
  charset: string | undefined,
  limits: SizeLimits,
  options: ReadOptions,
): Input {
  const head = previewText(start.subarray(0, HEAD_BYTES), charset).replace(/\r\n?/g, '\n');
  const text = (): AsyncIterable<string> => withLineFeeds(decodeChunks(bytes, charset));
  const maxRowBytes = limits.maxTextBytes;
  const lines = (): AsyncIterable<FileLine[]> => splitIntoLines(text(), maxRowBytes);
  return { head, bytes, charset, text, lines, options, maxRowBytes, maxFileBytes: maxFileBytes(limits) };
}
