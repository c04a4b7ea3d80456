import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MEMORY_BYTES = 2 ** 20;
const READ_BYTES = 2 ** 16;

export interface SpoolOptions {
  /** The most bytes that the temporary file may hold. By default there is no limit. */
  mostBytes?: number;
  /** Aborts a waiting reader or writer. */
  signal?: AbortSignal;
  /** By default the system's temporary folder. */
  folder?: string;
}

/**
 * A queue of bytes with one writer and one reader, which overflows into a temporary file. It buffers a batch's results
 * while the client is still sending and not yet reading. It also holds an upload until all of it has arrived.
 */
export class Spool {
  readonly #mostBytes: number;
  readonly #signal: AbortSignal | undefined;
  readonly #folder: string;
  readonly #events = new EventEmitter();
  /** The bytes in memory, which come before those in the file. */
  readonly #memory: Buffer[] = [];
  #memoryBytes = 0;
  #file: FileHandle | undefined;
  #readAt = 0;
  #writeAt = 0;
  #ended = false;

  constructor({ mostBytes = Number.POSITIVE_INFINITY, signal, folder = tmpdir() }: SpoolOptions = {}) {
    this.#mostBytes = mostBytes;
    this.#signal = signal;
    this.#folder = folder;
  }

  /** Appends bytes. If the temporary file is full, waits until the reader has emptied it. */
  async write(bytes: Buffer): Promise<void> {
    this.#signal?.throwIfAborted();
    while (this.#readAt < this.#writeAt && this.#writeAt + bytes.length > this.#mostBytes) await this.#wait('read');
    if (this.#readAt === this.#writeAt) this.#readAt = this.#writeAt = 0;
    if (this.#writeAt === 0 && this.#memoryBytes < MEMORY_BYTES) {
      this.#memory.push(bytes);
      this.#memoryBytes += bytes.length;
    } else {
      const file = await this.#open();
      for (let done = 0; done < bytes.length; )
        done += (await file.write(bytes, done, bytes.length - done, this.#writeAt + done)).bytesWritten;
      this.#writeAt += bytes.length;
    }
    this.#events.emit('written');
  }

  end(): void {
    this.#ended = true;
    this.#events.emit('written');
  }

  /** The next bytes, or null after the last. */
  async read(): Promise<Buffer | null> {
    while (this.#memory.length === 0 && this.#readAt === this.#writeAt) {
      if (this.#ended) return null;
      await this.#wait('written');
    }
    const held = this.#memory.shift();
    if (held) {
      this.#memoryBytes -= held.length;
      return held;
    }
    const buffer = Buffer.allocUnsafe(Math.min(READ_BYTES, this.#writeAt - this.#readAt));
    const { bytesRead } = await (await this.#open()).read(buffer, 0, buffer.length, this.#readAt);
    this.#readAt += bytesRead;
    this.#events.emit('read');
    return buffer.subarray(0, bytesRead);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for (let bytes = await this.read(); bytes; bytes = await this.read()) yield bytes;
  }

  /** Must be called once both the reader and the writer are done. */
  async close(): Promise<void> {
    await this.#file?.close();
  }

  #wait(event: 'read' | 'written'): Promise<unknown> {
    return once(this.#events, event, { signal: this.#signal });
  }

  async #open(): Promise<FileHandle> {
    if (!this.#file) {
      const path = join(this.#folder, `papersift-${randomUUID()}`);
      this.#file = await open(path, 'wx+', 0o600);
      // The file is unlinked at once, so the system deletes it when it is closed or the process dies.
      await unlink(path);
    }
    return this.#file;
  }
}
