// A file's bytes as the formats read them: unpacked, decoded, and with every line ended by a line feed.
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { peek } from '../../../core/input/chunks.js';
import { decodeChunks, previewText } from '../../../core/input/decode.js';
import { messageOf, PapersiftError } from '../../../core/paper/errors.js';
import type { FileLine, Input } from './format.js';

const HEAD_BYTES = 65_536;

async function* gunzipped(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* pipeline(chunks, createGunzip({ chunkSize: HEAD_BYTES }), () => {});
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    throw new PapersiftError(
      'invalid_request',
      `The gzip file is not whole (${messageOf(error)}). Copy or pack it again.`,
    );
  }
}

async function* withLineFeeds(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const text of texts) {
    if (!text) continue;
    yield (afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
}

async function* linesOf(chunks: AsyncIterable<string>, longest: number): AsyncGenerator<FileLine[]> {
  let line = 1;
  let open: string | null = '';
  const extended = (more: string): string | null =>
    open === null || open.length + more.length > longest ? null : open + more;
  for await (const chunk of chunks) {
    const pieces = chunk.split('\n');
    const lines = pieces.slice(0, -1).map((piece): FileLine => {
      const text = extended(piece);
      open = '';
      return { line: line++, text };
    });
    open = extended(pieces[pieces.length - 1]);
    yield lines;
  }
  if (open !== '') yield [{ line, text: open }];
}

export async function openInput(
  chunks: AsyncIterable<Uint8Array>,
  charset: string | undefined,
  settings: Pick<Input, 'options' | 'maxRowBytes' | 'maxFileBytes'>,
): Promise<Input> {
  const packed = await peek(chunks, HEAD_BYTES);
  const { start, bytes } =
    packed.start[0] === 0x1f && packed.start[1] === 0x8b ? await peek(gunzipped(packed.bytes), HEAD_BYTES) : packed;
  const head = previewText(start.subarray(0, HEAD_BYTES), charset).replace(/\r\n?/g, '\n');
  const text = (): AsyncIterable<string> => withLineFeeds(decodeChunks(bytes, charset));
  return { ...settings, head, bytes, charset, text, lines: () => linesOf(text(), settings.maxRowBytes) };
}
