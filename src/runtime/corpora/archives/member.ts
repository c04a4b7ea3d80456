import { errorMessage, formatBytes, PapersiftError } from '../../../core/paper/errors.js';

/**
 * A file in an archive. Its chunks can be read only until the next member is requested, and need not be read at all.
 */
export type Member = { name: string; isUrl?: boolean } & (
  | { chunks: AsyncIterable<Uint8Array>; size?: number; type?: string; charset?: string }
  | { error: PapersiftError }
  /** A link. `target` is the name of the member that it points to. */
  | { target: string }
);

/** The highest plausible compression ratio. Text compresses about 10 times, and repetitive tables about 50 times. */
const MOST_RATIO = 200;

/** Whether data looks like a zip bomb: it is over the limit for one file, and compressed more than real files are. */
export function isBomb(packed: number, unpacked: number, maxFileBytes: number): boolean {
  return unpacked > maxFileBytes && unpacked > MOST_RATIO * packed;
}

export function bombRefusal(maxFileBytes: number): PapersiftError {
  return new PapersiftError(
    'too_large',
    `It unpacks to over ${MOST_RATIO} times its size and over the limit of ${formatBytes(maxFileBytes)}, as a zip bomb does. If it is a real file, send it unpacked.`,
  );
}

/**
 * Converts a library's error to one that tells the user that the file is damaged. System errors, such as a full disk,
 * are returned unchanged.
 */
export function toDamagedFileError(what: string, error: unknown): unknown {
  if (error instanceof PapersiftError || (error instanceof Error && 'syscall' in error)) return error;
  return new PapersiftError(
    'invalid_request',
    `The ${what} is not whole (${errorMessage(error)}). Copy or pack it again.`,
  );
}
