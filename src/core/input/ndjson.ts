import { type Failure, formatBytes } from '../paper/errors.js';
import type { Warning } from '../paper/paper.js';
import type { Fields } from '../records/fields.js';
import { toUtf8Chunks } from './decode.js';

/** A non-blank line with its line number: either its bytes in UTF-8, or the reason why it was rejected. */
export type NumberedLine = { line: number } & ({ bytes: Uint8Array } | { failure: Failure });

/** One paper of a batch: a line of a request, or a row of a corpus file, which may have more fields than a request. */
export type BatchLine = NumberedLine | { line: number; record: Fields; warnings?: Warning[] };

/** Lines with their bytes in one buffer, which is sent to another process far faster than many small buffers. */
export interface PackedLines {
  /** A line that has bytes is replaced by its length in bytes. */
  lines: (BatchLine | number)[];
  numbers: number[];
  bytes: Uint8Array;
}

export function packLines(lines: readonly BatchLine[]): PackedLines {
  return {
    lines: lines.map((line) => ('bytes' in line ? line.bytes.length : line)),
    numbers: lines.map(({ line }) => line),
    bytes: Buffer.concat(lines.filter((line) => 'bytes' in line).map(({ bytes }) => bytes)),
  };
}

export function unpackLines({ lines, numbers, bytes }: PackedLines): BatchLine[] {
  let end = 0;
  return lines.map((lineOrLength, i) => {
    if (typeof lineOrLength !== 'number') return lineOrLength;
    end += lineOrLength;
    return { line: numbers[i], bytes: bytes.subarray(end - lineOrLength, end) };
  });
}

interface SplitOptions {
  maxLineBytes: number;
  charset?: string;
  /** Called after each chunk with the number of bytes buffered for a line that has not ended yet. */
  onUnfinished?(bytes: number): void;
}

const LINE_FEED = 0x0a;

function isBlank(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte === 0x20 || byte === 0x09 || byte === 0x0d);
}

/**
 * Yields, for each chunk of a stream, the lines that it completes. The lines are not decoded here, so that an invalid
 * or overlong line fails alone, and so that a large batch can be parsed in another process.
 */
export async function* splitLines(
  chunks: AsyncIterable<Uint8Array>,
  { maxLineBytes, charset, onUnfinished }: SplitOptions,
): AsyncGenerator<NumberedLine[]> {
  let line = 1;
  let pieces: Uint8Array[] = [];
  let length = 0;
  const take = (piece: Uint8Array): void => {
    length += piece.length;
    if (length > maxLineBytes) pieces = [];
    else pieces.push(piece);
  };
  const finish = (): NumberedLine[] => {
    const number = line++;
    const [bytes, isKept] = [pieces.length === 1 ? pieces[0] : Buffer.concat(pieces), length <= maxLineBytes];
    [pieces, length] = [[], 0];
    if (isKept) return isBlank(bytes) ? [] : [{ line: number, bytes }];
    const detail = `The line is over the limit of ${formatBytes(maxLineBytes)}. Leave out the full text, or raise the limit.`;
    return [{ line: number, failure: { code: 'too_large', detail, option: 'maxTextBytes' } }];
  };
  for await (const chunk of toUtf8Chunks(chunks, charset)) {
    const lines: NumberedLine[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      take(chunk.subarray(start, end));
      lines.push(...finish());
      start = end + 1;
    }
    if (start < chunk.length) take(chunk.subarray(start));
    onUnfinished?.(length > maxLineBytes ? 0 : length);
    if (lines.length > 0) yield lines;
  }
  const last = finish();
  onUnfinished?.(0);
  if (last.length > 0) yield last;
}
