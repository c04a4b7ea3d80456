// `classify --out` writes each paper to its own file in a folder.
import { mkdir, readdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorMessage, PapersiftError } from '../core/paper/errors.js';

export interface OutFolder {
  realPath: string;
  /** Writes a paper's file and returns its path. `line` is set for a paper that is a row of a file. */
  save(source: { file: string; line?: number }, bytes: Uint8Array): Promise<string>;
}

/** File systems allow names of up to 255 bytes, and a character takes up to four. */
const LONGEST_STEM = 55;

/** The input's name without its folder and extension. For a crawled page, this is the last segment of its URL. */
function fileStem(file: string): string {
  const name = file.split(/[\\/]/).findLast(Boolean) ?? '';
  const stem = name.replace(/(?<=.)\.[a-z][a-z\d]{0,5}(?:\.gz)?$/i, '').replace(/^\.|[\p{Cc}<>:"|?*]/gu, '_');
  return (Buffer.byteLength(stem) > 4 * LONGEST_STEM ? [...stem].slice(0, LONGEST_STEM).join('') : stem) || 'paper';
}

/** Some file systems treat names that differ only in case or Unicode form as the same name. */
function fileNameKey(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

function unwritable(path: string, cause: unknown): PapersiftError {
  return new PapersiftError('invalid_request', `${path} cannot be written to (${errorMessage(cause)}).`, {
    option: 'out',
  });
}

/**
 * Creates the output folder. Files from an earlier run are overwritten, unless the folder also contains the inputs, in
 * which case nothing in it is overwritten.
 */
export async function openOutFolder(folder: string, inputs: readonly string[], extension: string): Promise<OutFolder> {
  await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(unwritable(folder, error)));
  const realPath = await realpath(folder);
  const sources = await Promise.all(inputs.map((path) => realpath(path).catch(() => '')));
  const holdsInputs = sources.some((path) => path === realPath || dirname(path) === realPath);
  const taken = new Set(holdsInputs ? (await readdir(folder)).map(fileNameKey) : []);
  const copies = new Map<string, number>();
  return {
    realPath,
    async save({ file, line }, bytes): Promise<string> {
      const stem = fileStem(file) + (line === undefined ? '' : `-${line}`);
      let name = stem + extension;
      while (taken.has(fileNameKey(name))) {
        copies.set(stem, (copies.get(stem) ?? 1) + 1);
        name = `${stem}-${copies.get(stem)}${extension}`;
      }
      taken.add(fileNameKey(name));
      const path = join(folder, name);
      await writeFile(path, bytes).catch((error) => Promise.reject(unwritable(path, error)));
      return path;
    },
  };
}
