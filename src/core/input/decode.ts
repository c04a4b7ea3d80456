// The one place where bytes become text. As on the web, a byte order mark wins over the stated charset, and the default
// is UTF-8. Node 20's own TextDecoder is not used, since it reads windows-1252 as Latin-1.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { PapersiftError } from '../paper/errors.js';
import { peek } from './chunks.js';

type Decoder = InstanceType<typeof TextDecoder>;

const UTF8_MARK = Buffer.from('\ufeff');

/** `file --mime` and some servers say "binary" of any file that is no text, which states no charset. */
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

/** A batch decodes each line alone, and making a decoder takes longer than that. */
const USUAL = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array, charset?: string): string {
  return decodeWith(charset !== undefined || getBOMEncoding(bytes) ? decoderFor(bytes, charset) : USUAL, bytes, false);
}

/** For telling what a file is from its start. Bytes that are not text become U+FFFD. */
export function previewText(start: Uint8Array, charset?: string): string {
  return decoderFor(start, charset, false).decode(start);
}

export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>, charset?: string): AsyncGenerator<string> {
  const { start, bytes } = await peek(chunks, UTF8_MARK.length);
  const decoder = decoderFor(start, charset);
  for await (const chunk of bytes) yield decodeWith(decoder, chunk, true);
  yield decodeWith(decoder, new Uint8Array(), false);
}

/** A stream as UTF-8 with no byte order mark. UTF-8 passes unchecked, so that its lines can be decoded one by one. */
export async function* inUtf8(chunks: AsyncIterable<Uint8Array>, charset?: string): AsyncGenerator<Uint8Array> {
  const { start, bytes } = await peek(chunks, UTF8_MARK.length);
  if (decoderFor(start, charset).encoding !== 'utf-8') {
    for await (const text of decodeChunks(bytes, charset)) yield Buffer.from(text);
    return;
  }
  let skipped = getBOMEncoding(start) ? UTF8_MARK.length : 0;
  for await (const chunk of bytes) {
    yield chunk.subarray(skipped);
    skipped = 0;
  }
}
