import { formatBytes, messageOf, PapersiftError } from '../../../core/paper/errors.js';

/** A file in an archive. Its chunks are to be read, or left, before the next member is asked for. */
export type Member = { name: string; isUrl?: boolean } & (
  | { chunks: AsyncIterable<Uint8Array>; size?: number; type?: string; charset?: string }
  | { error: PapersiftError }
  /** A link, with the name in the archive of the member that it stands for. */
  | { target: string }
);

/** Text packs to a tenth, and repetitive tables to a fiftieth. */
const MOST_RATIO = 200;

/** Within the limit for one file anything may unpack. Past it, only what packs as real files do. */
export function isBomb(packed: number, unpacked: number, maxFileBytes: number): boolean {
  return unpacked > maxFileBytes && unpacked > MOST_RATIO * packed;
}

export function bombRefusal(maxFileBytes: number): PapersiftError {
  return new PapersiftError(
    'too_large',
    `It unpacks to over ${MOST_RATIO} times its size and over the limit of ${formatBytes(maxFileBytes)}, as a zip bomb does. If it is a real file, send it unpacked.`,
  );
}

/** A library's error as a user may see it. Those of the system, such as a full disk, stay as they are. */
export function notWhole(what: string, error: unknown): unknown {
  if (error instanceof PapersiftError || (error instanceof Error && 'syscall' in error)) return error;
  return new PapersiftError(
    'invalid_request',
    `The ${what} is not whole (${messageOf(error)}). Copy or pack it again.`,
  );
}
