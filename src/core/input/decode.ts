// The one place where bytes become text. As on the web, a byte order mark wins over the stated charset, and the default
// is UTF-8. Node 20's own TextDecoder is not used, since it reads windows-1252 as Latin-1.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { PapersiftError } from '../paper/errors.js';
import { peek } from './chunks.js';

type Decoder = InstanceType<typeof TextDecoder>;

const UTF8_BOM = Buffer.from('\ufeff');

/** Drops the charset "binary", which `file --mime` and some servers report for any file that is not text. */
export function textCharset(charset: string | undefined): string | undefined {
  return charset?.toLowerCase() === 'binary' ? undefined : charset;
}

function decoderFor(start: Uint8Array, charset: string | undefined, fatal = true): Decoder {
  try {
    return new TextDecoder(getBOMEncoding(start) ?? textCharset(charset), { fatal });
  } catch {
    throw new PapersiftError(
      'invalid_request',
      `The charset "${charset}" is unknown. Use a name such as utf-8, utf-16le or windows-1252.`,
      { option: 'encoding' },
    );
  }
}

function decodeWith(decoder: Decoder, bytes: Uint8Array, stream: boolean): string {
  try {
    return decoder.decode(bytes, { stream });
  } catch {
    throw new PapersiftError(
      'invalid_request',
      `The text is not valid ${decoder.encoding}. Save it as UTF-8, or state its encoding (its charset), such as windows-1252 or utf-16.`,
      { option: 'encoding' },
    );
  }
}

/** A shared decoder. A batch decodes each line separately, and creating a decoder costs more than decoding a line. */
const UTF8_DECODER = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array, charset?: string): string {
  return decodeWith(
    charset !== undefined || getBOMEncoding(bytes) ? decoderFor(bytes, charset) : UTF8_DECODER,
    bytes,
    false,
  );
}

/** Decodes a file's first bytes leniently, in order to detect its type. Invalid bytes become U+FFFD. */
export function previewText(start: Uint8Array, charset?: string): string {
  return decoderFor(start, charset, false).decode(start);
}

export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>, charset?: string): AsyncGenerator<string> {
  const { start, bytes } = await peek(chunks, UTF8_BOM.length);
  const decoder = decoderFor(start, charset);
  for await (const chunk of bytes) yield decodeWith(decoder, chunk, true);
  yield decodeWith(decoder, new Uint8Array(), false);
}

/**
 * Converts a stream to UTF-8 with no byte order mark. Input that is already UTF-8 is not validated here, so that the
 * caller can decode its lines one by one.
 */
export async function* toUtf8Chunks(chunks: AsyncIterable<Uint8Array>, charset?: string): AsyncGenerator<Uint8Array> {
  const { start, bytes } = await peek(chunks, UTF8_BOM.length);
  if (decoderFor(start, charset).encoding !== 'utf-8') {
    for await (const text of decodeChunks(bytes, charset)) yield Buffer.from(text);
    return;
  }
  let skipped = getBOMEncoding(start) ? UTF8_BOM.length : 0;
  for await (const chunk of bytes) {
    yield chunk.subarray(skipped);
    skipped = 0;
  }
}
