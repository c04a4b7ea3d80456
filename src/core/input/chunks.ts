// Streams of bytes.

export interface Peeked {
  start: Buffer;
  bytes: AsyncIterable<Uint8Array>;
}

/** At least `length` bytes of a stream's start, if it has so many, and the whole stream again. */
export async function peek(chunks: AsyncIterable<Uint8Array>, length: number): Promise<Peeked> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  for (let held = 0; held < length; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    held += value.length;
    first.push(value);
  }
  const start = Buffer.concat(first);
  async function* bytes(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: (): AsyncIterator<Uint8Array> => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { start, bytes: bytes() };
}

export async function gather(
  chunks: AsyncIterable<Uint8Array>,
  limit?: { bytes: number; refusal(): Error },
): Promise<Buffer> {
  const all: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (limit && length > limit.bytes) throw limit.refusal();
    all.push(chunk);
  }
  return Buffer.concat(all);
}
