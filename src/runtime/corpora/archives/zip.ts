// Reads zip archives. A zip's directory is at its end, so it must be read from a file: the user's file, or an unlinked
// temporary copy of the stream.

import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { appendFile, closeSync, openSync, unlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { readAllBytes } from '../../../core/input/chunks.js';
import { PapersiftError } from '../../../core/paper/errors.js';
import { bombRefusal, isBomb, type Member, toDamagedFileError } from './member.js';

interface ZipOptions {
  /** The archive's path, if it is already a file on disk. */
  path?: string;
  scratchFolder: string;
  maxFileBytes: number;
}

const FILE_TYPE = { mask: 0xf000, link: 0xa000 };
const LONGEST_PATH = 4096;
const UTF8_FLAG = 0x800;
const append = promisify(appendFile);

async function openZip(bytes: AsyncIterable<Uint8Array>, { path, scratchFolder }: ZipOptions): Promise<ZipFile> {
  const { fromFdPromise } = await import('yauzl');
  const copy = join(scratchFolder, `papersift-${randomUUID()}`);
  const fd = path ? openSync(path, 'r') : openSync(copy, 'wx+', 0o600);
  try {
    if (!path) {
      unlinkSync(copy);
      for await (const chunk of bytes) await append(fd, chunk);
    }
    // Names are decoded and checked later, so that a bad name fails only its own member.
    return await fromFdPromise(fd, { autoClose: false, decodeStrings: false });
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

async function* readEntryChunks(zip: ZipFile, entry: Entry): AsyncGenerator<Uint8Array> {
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw toDamagedFileError('packed file', error);
  }
}

function findEntryError(entry: Entry, isOverlaid: boolean, maxFileBytes: number): PapersiftError | undefined {
  if (entry.isEncrypted())
    return new PapersiftError('unsupported_type', 'It is locked with a password. Unpack it first.');
  if (!entry.canDecodeFileData())
    return new PapersiftError('unsupported_type', 'It is packed by a method other than Deflate. Unpack it first.');
  if (isOverlaid) return new PapersiftError('too_large', 'It shares its bytes with other members, as in a zip bomb.');
  return isBomb(entry.compressedSize, entry.uncompressedSize, maxFileBytes) ? bombRefusal(maxFileBytes) : undefined;
}

export async function* zipMembers(bytes: AsyncIterable<Uint8Array>, options: ZipOptions): AsyncGenerator<Member> {
  const { getFileNameLowLevel } = await import('yauzl');
  let zip: ZipFile | undefined;
  try {
    zip = await openZip(bytes, options);
    let unread = zip.fileSize;
    for await (const entry of zip.eachEntry()) {
      const { generalPurposeBitFlag: flags, fileNameRaw, extraFields, compressedSize } = entry;
      // macOS and Linux write names in UTF-8 without setting the flag for it.
      const name = getFileNameLowLevel(
        isUtf8(fileNameRaw) ? flags | UTF8_FLAG : flags,
        fileNameRaw,
        extraFields,
        false,
      );
      if (name.endsWith('/')) continue;
      const error = findEntryError(entry, compressedSize > unread, options.maxFileBytes);
      if (!error) unread -= compressedSize;
      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE.mask) === FILE_TYPE.link;
      if (error) yield { name, error };
      else if (isLink && entry.uncompressedSize <= LONGEST_PATH)
        yield {
          name,
          target: posix.join(posix.dirname(name), String(await readAllBytes(readEntryChunks(zip, entry)))),
        };
      else yield { name, size: entry.uncompressedSize, chunks: readEntryChunks(zip, entry) };
    }
  } catch (error) {
    throw toDamagedFileError('zip archive', error);
  } finally {
    zip?.close();
  }
}
