const FEW_BYTES = 256;

/** Reads a stream of bytes by lines and by lengths, as WARC and HTTP frame it. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #held: Buffer = Buffer.alloc(0);
  /** How many bytes have been read. */
  position = 0;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** Without its line end, and undefined at the end of the stream. A line is cut into pieces of `longest` bytes. */
  async line(longest: number): Promise<string | undefined> {
    while (!this.#held.includes('\n') && this.#held.length < longest && (await this.#fill()));
    if (this.#held.length === 0) return undefined;
    const end = this.#held.subarray(0, longest).indexOf('\n') + 1 || longest;
    return this.#take(end)
      .toString()
      .replace(/\r?\n$/, '');
  }

  /** Whether the next few bytes match, which stay to be read. */
  async startsWith(pattern: RegExp): Promise<boolean> {
    while (this.#held.length < FEW_BYTES && (await this.#fill()));
    return pattern.test(this.#held.toString('latin1', 0, FEW_BYTES));
  }

  /** The bytes up to a position. It throws if the stream ends before one that is finite. */
  async *until(end: number): AsyncGenerator<Buffer> {
    while (this.position < end) {
      if (this.#held.length > 0) yield this.#take(end - this.position);
      else if (!(await this.#fill())) {
        if (Number.isFinite(end)) throw new Error('it ends too soon');
        return;
      }
    }
  }

  #take(length: number): Buffer {
    const taken = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(taken.length);
    this.position += taken.length;
    return taken;
  }

  async #fill(): Promise<boolean> {
    const { done, value } = await this.#chunks.next();
    if (done) return false;
    this.#held =
      this.#held.length > 0
        ? Buffer.concat([this.#held, value])
        : Buffer.from(value.buffer, value.byteOffset, value.length);
    return true;
  }
}
