// The folders whose files an assistant may read.
import { constants, type Stats } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { identifyUpload, type SizeLimits, tooLarge, type Upload } from '../core/input/upload.js';
import { errorMessage, PapersiftError } from '../core/paper/errors.js';
import { trustedContentType } from '../runtime/corpora/sources.js';

/** A file or a folder that may be read. Its path contains no symbolic link. */
export interface FolderEntry {
  path: string;
  stats: Stats;
}

async function findEntry(path: string): Promise<FolderEntry | undefined> {
  try {
    const real = await realpath(path);
    return { path: real, stats: await stat(real) };
  } catch {
    return undefined;
  }
}

/** The real paths of the folders that the user named. */
export function resolveFolders(names: readonly string[]): Promise<string[]> {
  return Promise.all(
    names.map(async (name) => {
      const entry = await findEntry(name);
      if (entry?.stats.isDirectory()) return entry.path;
      throw new PapersiftError('invalid_request', `${name} is no folder. Name the folders that hold the papers.`);
    }),
  );
}

/** A path segment that starts with a dot either leaves the folder ("..") or is hidden, like settings and key files. */
function isVisibleIn(folder: string, path: string): boolean {
  const relativePath = relative(folder, path);
  return !isAbsolute(relativePath) && relativePath.split(sep).every((segment) => !segment.startsWith('.'));
}

/**
 * Finds a path inside the allowed folders, trying a relative path in each folder in turn. The error does not reveal
 * whether a file exists outside them.
 */
export async function locate(folders: readonly string[], path: string): Promise<FolderEntry> {
  for (const start of folders) {
    const entry = await findEntry(resolve(start, path));
    const isReadable = entry?.stats.isFile() || entry?.stats.isDirectory();
    if (entry && isReadable && folders.some((folder) => isVisibleIn(folder, entry.path))) return entry;
  }
  throw new PapersiftError(
    'not_found',
    `${path} is not among the files that may be read. Those are in ${folders.join(', ')}, and are not hidden.`,
  );
}

function unreadable(error: unknown): never {
  throw new PapersiftError('invalid_request', `It cannot be read (${errorMessage(error)}).`);
}

/** A folder's visible entries in order of name, with a slash after each subfolder. */
export async function listFolder({ path }: FolderEntry): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch(unreadable);
  return entries
    .filter(({ name }) => !name.startsWith('.'))
    .map((entry) => `${entry.name}${entry.isDirectory() ? '/' : ''}`)
    .sort();
}

export async function readUpload({ path, stats }: FolderEntry, limits: SizeLimits): Promise<Upload> {
  if (stats.isDirectory()) throw new PapersiftError('invalid_request', `${path} is a folder. Name one file in it.`);
  if (stats.size > Math.max(limits.maxPdfBytes, limits.maxTextBytes)) throw tooLarge('pdf', limits);
  // O_NOFOLLOW refuses a symbolic link that has replaced the file since it was located.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW).catch(unreadable);
  const bytes = await file.readFile().finally(() => file.close());
  return identifyUpload(bytes, { type: trustedContentType({ file: path }) }, limits);
}
