/** Every error code of the public contract, with its HTTP status. */
export const ERROR_STATUS = {
  invalid_request: 400,
  empty_document: 400,
  unauthorized: 401,
  not_found: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  no_corpus: 409,
  conflict: 409,
  too_large: 413,
  unsupported_type: 415,
  expectation_failed: 417,
  pdf_encrypted: 422,
  pdf_damaged: 422,
  pdf_no_text: 422,
  pdf_timeout: 422,
  pdf_too_complex: 422,
  invalid_corpus: 422,
  invalid_recipe: 422,
  invalid_model: 422,
  newer_format: 422,
  headers_too_large: 431,
  internal: 500,
  busy: 503,
  not_ready: 503,
  storage_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** An error as plain data, for sending between processes and for reporting in a batch line or a job. */
export interface Failure {
  code: ErrorCode;
  detail: string;
  option?: string;
}

const RETRYABLE: ReadonlySet<ErrorCode> = new Set(['request_timeout', 'busy', 'not_ready', 'storage_full']);

/**
 * An error that a user can act on. Its message names the cause and the fix, in words that suit a route, a command and
 * the web page alike.
 */
export class PapersiftError extends Error {
  override readonly name = 'PapersiftError';
  readonly code: ErrorCode;
  /** The option or setting that would fix the error, such as `labelField`, whose flag is `--label-field`. */
  readonly option: string | undefined;

  constructor(code: ErrorCode, detail: string, options?: ErrorOptions & { option?: string }) {
    super(detail, options);
    this.code = code;
    this.option = options?.option;
  }

  /** Whether the same request may succeed later. */
  get retryable(): boolean {
    return RETRYABLE.has(this.code);
  }
}

/** Error codes that mean a full disk. SQLite reports a quota or a file size limit as a failed write. */
const DISK_FULL: ReadonlySet<unknown> = new Set([
  'ENOSPC',
  'EDQUOT',
  'EFBIG',
  'SQLITE_FULL',
  'SQLITE_IOERR_WRITE',
  'SQLITE_IOERR_SHMOPEN',
  'SQLITE_IOERR_SHMSIZE',
]);

export function diskFull(cause: unknown): PapersiftError {
  return new PapersiftError('storage_full', 'The disk is full. Free some space and try again.', { cause });
}

/** Whether SQLite gave up waiting for a lock. */
export function isLocked(error: unknown): boolean {
  return error instanceof Error && 'code' in error && String(error.code).startsWith('SQLITE_BUSY');
}

/**
 * Converts any error to one that is safe to show. An unexpected error becomes `internal`, with the original in `cause`.
 */
export function toPapersiftError(error: unknown): PapersiftError {
  if (error instanceof PapersiftError) return error;
  if (error instanceof Error && 'code' in error && DISK_FULL.has(error.code)) return diskFull(error);
  if (isLocked(error)) {
    const detail = 'Another process is writing to the database. Try again shortly, or end it if it has stalled.';
    return new PapersiftError('busy', detail, { cause: error });
  }
  return new PapersiftError('internal', 'papersift failed through a fault of its own. Its log has the details.', {
    cause: error,
  });
}

export function toFailure(error: unknown): Failure {
  const { code, message, option } = toPapersiftError(error);
  return { code, detail: message, ...(option && { option }) };
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Formats a size for a message, as in "1.5 MiB". */
export function formatBytes(bytes: number): string {
  if (bytes >= 2 ** 20) return `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
  return bytes >= 2 ** 10 ? `${Number((bytes / 2 ** 10).toFixed(1))} KiB` : `${bytes} bytes`;
}
