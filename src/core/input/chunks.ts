// Looks ahead in a stream of bytes, or reads the stream whole.

export interface Peeked {
  start: Buffer;
  bytes: AsyncIterable<Uint8Array>;
}

/**
 * Looks at a stream's start without consuming it. `start` has at least `length` bytes, unless the stream is shorter.
 * `bytes` is the whole stream, including `start`.
 */
export async function peek(chunks: AsyncIterable<Uint8Array>, length: number): Promise<Peeked> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  for (let buffered = 0; buffered < length; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    buffered += value.length;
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

/** Reads a stream into one buffer. Throws `limit.refusal()` as soon as the stream exceeds `limit.bytes`. */
export async function readAllBytes(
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
