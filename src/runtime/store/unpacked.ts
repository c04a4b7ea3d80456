// A cache of the package's model files, unpacked into the user's cache folder. Inflating and hashing a model file takes
// ten times as long as reading the unpacked copy. A copy holds the header's length, the header as JSON, the model's
// document, and then the bytes of each array.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { allocateWeights } from '../../core/kernels/workspace.js';
import { ARRAY_TYPES, type ArrayBytes, splitArrays, viewAsBuffer, withArrays } from '../../core/paper/typed-json.js';
import { packagePath } from '../package-files.js';
import { decodeLearned } from './model-file.js';

interface CopyHeader {
  /** The size and timestamps of the model file, which show whether the copy is out of date. */
  source: string;
  /** Describes the document, and then each array. */
  pieces: { type: ArrayBytes['type']; length: number; checksum: number }[];
}

/** Each installation has a folder of its own, so that two releases on one machine do not overwrite each other's copies. */
function cachePath(path: string): string {
  const installation = createHash('sha256').update(packagePath('')).digest('hex').slice(0, 12);
  return join(
    process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
    'papersift',
    installation,
    basename(path, '.sqlite'),
  );
}

/**
 * Reads each array directly into its final memory. Returns undefined for an outdated copy, and throws for a damaged
 * one.
 */
function readCopy(file: number, source: string): unknown {
  const fill = <View extends NodeJS.ArrayBufferView>(view: View): View => {
    fs.readSync(file, view);
    return view;
  };
  const header: CopyHeader = JSON.parse(fill(Buffer.alloc(fill(new Uint32Array(1))[0])).toString());
  if (header.source !== source) return undefined;
  const [document, ...arrays] = header.pieces.map(({ type, length, checksum }) => {
    const array = fill(type === 'Int8Array' ? allocateWeights(length) : new ARRAY_TYPES[type](new ArrayBuffer(length)));
    if (crc32(viewAsBuffer(array)) !== checksum) throw new Error('The copy is damaged.');
    return array;
  });
  return withArrays(viewAsBuffer(document).toString(), arrays);
}

function writeCopy(path: string, source: string, learned: object): void {
  const { document, arrays } = splitArrays(learned);
  const pieces: ArrayBytes[] = [{ type: 'Uint8Array', bytes: Buffer.from(document) }, ...arrays];
  const listed = pieces.map(({ type, bytes }) => ({ type, length: bytes.length, checksum: crc32(bytes) }));
  const header = Buffer.from(JSON.stringify({ source, pieces: listed } satisfies CopyHeader));
  const unfinished = `${path}.${process.pid}`;
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = fs.openSync(unfinished, 'w');
  try {
    for (const bytes of [Uint32Array.of(header.length), header, ...pieces.map((it) => it.bytes)])
      fs.writeFileSync(file, bytes);
    fs.renameSync(unfinished, path);
  } finally {
    fs.closeSync(file);
    fs.rmSync(unfinished, { force: true });
  }
}

/** Loads one of the package's model files through the cache. Omits the guard sample, which only training reads. */
export function loadUnpacked<Learned>(path: string): Learned {
  const { size, mtimeMs, ctimeMs } = fs.statSync(path);
  const source = `${size} ${mtimeMs} ${ctimeMs}`;
  let file: number | undefined;
  try {
    file = fs.openSync(cachePath(path), 'r');
    const copy = readCopy(file, source);
    if (copy) return copy as Learned;
  } catch {
    // A missing or damaged copy is rewritten below.
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
  const { guard: _, ...learned } = decodeLearned(fs.readFileSync(path)) as { guard?: unknown };
  try {
    writeCopy(cachePath(path), source, learned);
  } catch {
    // If the disk is full or the folder is not writable, each process unpacks the file again.
  }
  return learned as Learned;
}
