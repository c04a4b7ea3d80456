// The files that a command is given.
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, PapersiftError } from '../paper/errors.js';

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
