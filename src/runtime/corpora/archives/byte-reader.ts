import { viewAsBuffer } from '../../../core/paper/typed-json.js';

const PEEK_BYTES = 256;

/** Reads a byte stream by lines or by byte counts, as the framing of WARC and HTTP requires. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #held: Buffer = Buffer.alloc(0);
  /** How many bytes have been read. */
  position = 0;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /**
   * Reads a line without its line ending, or undefined at the end. A line over `longest` bytes is returned in pieces.
   */
  async line(longest: number): Promise<string | undefined> {
    while (!this.#held.includes('\n') && this.#held.length < longest && (await this.#fill()));
    if (this.#held.length === 0) return undefined;
    const end = this.#held.subarray(0, longest).indexOf('\n') + 1 || longest;
    return this.#take(end)
      .toString()
      .replace(/\r?\n$/, '');
  }

  /** Tests the next few bytes against a pattern, without consuming them. */
  async startsWith(pattern: RegExp): Promise<boolean> {
    while (this.#held.length < PEEK_BYTES && (await this.#fill()));
    return pattern.test(this.#held.toString('latin1', 0, PEEK_BYTES));
  }

  /** Yields the bytes up to the position `end`. Throws if the stream ends sooner, unless `end` is infinite. */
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
    this.#held = this.#held.length > 0 ? Buffer.concat([this.#held, value]) : viewAsBuffer(value);
    return true;
  }
}
