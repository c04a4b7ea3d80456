// The files that a command is given.
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, PapersiftError } from '../paper/errors.js';
import { identify, type SizeLimits, tooLarge, type Upload } from '../read/upload.js';

/** Each path, or for a folder the files under it in order of name, without hidden ones. */
export async function* walk(paths: readonly string[]): AsyncGenerator<string> {
  for (const path of paths) {
    // A path that is not there fails when it is read, as a bad file does.
    if (!(await stat(path).catch(() => null))?.isDirectory()) {
      yield path;
      continue;
    }
    const names = (await readdir(path)).filter((name) => !name.startsWith('.')).sort();
    yield* walk(names.map((name) => join(path, name)));
  }
}

/** A file's bytes, unpacked if its name ends in .gz. */
export async function* fileChunks(path: string): AsyncGenerator<Buffer> {
  const file = createReadStream(path);
  try {
    yield* path.endsWith('.gz') ? pipeline(file, createGunzip({ chunkSize: 65_536 }), () => {}) : file;
  } catch (error) {
    throw new PapersiftError(
      'invalid_request',
      `${path} cannot be read (${messageOf(error)}). Check its name, and that it is whole.`,
    );
  }
}

/** Whether a file's name says that it holds one record on each line, and not one paper. */
export function holdsRecords(path: string): boolean {
  return /\.(?:ndjson|jsonl)(?:\.gz)?$/i.test(path);
}

/** A file that holds one paper. */
export async function readUploadFile(path: string, limits: SizeLimits, charset: string | undefined): Promise<Upload> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of fileChunks(path)) {
    length += chunk.length;
    if (length > Math.max(limits.maxPdfBytes, limits.maxTextBytes)) throw tooLarge('pdf', limits);
    chunks.push(chunk);
  }
  return identify(Buffer.concat(chunks), { charset }, limits);
}
