import { posix } from 'node:path';
import { pipeline, type Writable } from 'node:stream';
import { extract } from 'tar-stream';
import { type Member, toDamagedFileError } from './member.js';

/**
 * Yields a member's chunks. Closing the member's iterator would end the whole archive, so this wrapper never closes it.
 */
async function* readMemberChunks(iterator: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
  } catch (error) {
    throw toDamagedFileError('tar archive', error);
  }
}

/**
 * Yields the files and links of a tar archive. A hard link's target is relative to the archive's root, and a symbolic
 * link's target to the link's folder.
 */
export async function* tarMembers(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Member> {
  const entries = extract();
  pipeline(bytes, entries as unknown as Writable, () => {});
  try {
    for await (const entry of entries) {
      const { name, type, size, linkname } = entry.header;
      const iterator = entry[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
      if (type === 'file' || type === 'contiguous-file') yield { name, size, chunks: readMemberChunks(iterator) };
      if (type === 'link' && linkname) yield { name, target: linkname };
      if (type === 'symlink' && linkname) yield { name, target: posix.join(posix.dirname(name), linkname) };
      while (!(await iterator.next()).done);
    }
  } catch (error) {
    throw toDamagedFileError('tar archive', error);
  }
}
