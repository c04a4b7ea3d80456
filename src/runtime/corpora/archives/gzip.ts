import { pipeline, type Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Peeked, peek } from '../../../core/input/chunks.js';
import { bombRefusal, isBomb, toDamagedFileError } from './member.js';

export const HEAD_BYTES = 65_536;

/** Pipes chunks through a decompressor. If `maxFileBytes` is given, throws on a zip bomb. */
export async function* decompressed(
  chunks: AsyncIterable<Uint8Array>,
  decompressor: Transform & { bytesWritten: number },
  maxFileBytes = Number.POSITIVE_INFINITY,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    for await (const chunk of pipeline(chunks, decompressor, () => {})) {
      size += chunk.length;
      if (isBomb(decompressor.bytesWritten, size, maxFileBytes)) throw bombRefusal(maxFileBytes);
      yield chunk;
    }
  } catch (error) {
    throw toDamagedFileError('compressed file', error);
  }
}

/**
 * Peeks at a file's start and returns it with the stream of all the bytes. Both are decompressed if the file is
 * gzipped.
 */
export async function gunzipped(
  chunks: AsyncIterable<Uint8Array>,
  maxFileBytes?: number,
): Promise<Peeked & { isPacked: boolean }> {
  const packed = await peek(chunks, HEAD_BYTES);
  if (packed.start[0] !== 0x1f || packed.start[1] !== 0x8b) return { ...packed, isPacked: false };
  const unpacked = decompressed(packed.bytes, createGunzip({ chunkSize: HEAD_BYTES }), maxFileBytes);
  return { ...(await peek(unpacked, HEAD_BYTES)), isPacked: true };
}
