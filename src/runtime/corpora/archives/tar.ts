import { posix } from 'node:path';
import { pipeline, type Writable } from 'node:stream';
import { extract } from 'tar-stream';
import { type Member, notWhole } from './member.js';

/** Ending a member's own iterator would end the whole archive, so its reader gets one that cannot. */
async function* chunksOf(iterator: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
  } catch (error) {
    throw notWhole('tar archive', error);
  }
}

/** Folders are no members. A hard link names its target from the archive's root, and a symbolic one from its own folder. */
export async function* tarMembers(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Member> {
  const entries = extract();
  pipeline(bytes, entries as unknown as Writable, () => {});
  try {
    for await (const entry of entries) {
      const { name, type, size, linkname } = entry.header;
      const iterator = entry[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
      if (type === 'file' || type === 'contiguous-file') yield { name, size, chunks: chunksOf(iterator) };
      if (type === 'link' && linkname) yield { name, target: linkname };
      if (type === 'symlink' && linkname) yield { name, target: posix.join(posix.dirname(name), linkname) };
      while (!(await iterator.next()).done);
    }
  } catch (error) {
    throw notWhole('tar archive', error);
  }
}
