// Reads a request's body as bytes, decompressed, and within limits of size and time.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished, PassThrough, type Transform } from 'node:stream';
import { MIMEType } from 'node:util';
import { createGunzip } from 'node:zlib';
import type { FastifyRequest } from 'fastify';
import type { DeclaredType } from '../core/input/upload.js';
import { errorMessage, PapersiftError } from '../core/paper/errors.js';

export function declaredType({ headers }: IncomingMessage): DeclaredType {
  if (!headers['content-type']) return {};
  if (headers['content-type'] === 'application/json') return { type: 'application/json' };
  try {
    const type = new MIMEType(headers['content-type']);
    return { type: type.essence, charset: type.params.get('charset') ?? undefined };
  } catch {
    throw new PapersiftError(
      'unsupported_type',
      'The Content-Type header is malformed. Use one such as application/pdf, or leave it out.',
    );
  }
}

/** The body's declared type and charset. The option `encoding` is used if the content type states no charset. */
export function declaredBodyType({ raw, query }: FastifyRequest): DeclaredType {
  const { type, charset = (query as { encoding?: string }).encoding } = declaredType(raw);
  return { type, charset };
}

export function declaredLength({ headers }: IncomingMessage): number {
  return Number(headers['content-length'] ?? 0);
}

/** The requests whose clients wait for "100 Continue" before they send their bodies. */
const awaitingContinue = new WeakMap<IncomingMessage, ServerResponse>();

/** Delays "100 Continue" until the body is read, so that a request that is refused earlier never sends its body. */
export function deferContinue(request: IncomingMessage, response: ServerResponse): void {
  awaitingContinue.set(request, response);
}

function sendContinue(request: IncomingMessage): void {
  awaitingContinue.get(request)?.writeContinue();
  awaitingContinue.delete(request);
}

const ABORT_EVENT = 'papersift:abort';

/** Makes the code that is reading the body fail with this error. The connection stays open for the error response. */
export function abortBody(request: IncomingMessage, error: PapersiftError): void {
  request.emit(ABORT_EVENT, error);
}

export function connectionClosedError(): PapersiftError {
  return new PapersiftError('invalid_request', 'The connection closed before the request was done. Send it again.');
}

function bodyTimeoutError(seconds: number): PapersiftError {
  return new PapersiftError(
    'request_timeout',
    `The body did not arrive within ${seconds} s. Send it again, or raise the time limit.`,
    { option: 'requestTimeout' },
  );
}

function createDecompressor({ headers }: IncomingMessage): Transform {
  const encoding = headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding === 'identity') return new PassThrough();
  if (encoding === 'gzip' || encoding === 'x-gzip') return createGunzip({ chunkSize: 65_536 });
  throw new PapersiftError(
    'unsupported_type',
    `The Content-Encoding "${encoding}" is not supported. Use gzip, or none.`,
  );
}

/**
 * Streams the decompressed body. If the caller stops early, the connection stays open for a response. `seconds` limits
 * either the whole body or, for a stream of unlimited length, each wait for the next chunk.
 */
export async function* bodyChunks(
  request: IncomingMessage,
  seconds: number,
  bounds: 'whole' | 'each wait',
): AsyncGenerator<Buffer> {
  const body = request.pipe(createDecompressor(request));
  sendContinue(request);
  const abort = (error: Error): void => void body.destroy(error);
  request.on(ABORT_EVENT, abort);
  const stopWatching = finished(request, (error) => error && body.destroy(connectionClosedError()));
  let waiting = true;
  const timer = setTimeout(() => {
    if (!waiting) return;
    body.destroy(bodyTimeoutError(seconds));
  }, 1000 * seconds);
  try {
    for await (const chunk of body) {
      waiting = bounds === 'whole';
      yield chunk;
      waiting = true;
      if (bounds === 'each wait') timer.refresh();
    }
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    throw new PapersiftError(
      'invalid_request',
      `The body is not whole gzip data (${errorMessage(error)}). Send it again, or leave out Content-Encoding.`,
    );
  } finally {
    clearTimeout(timer);
    stopWatching();
    request.off(ABORT_EVENT, abort).unpipe(body);
  }
}

/** Called with the body's size so far. It throws to refuse the body. */
type SizeCheck = (bytes: number) => void;

/**
 * The fast path for an uncompressed body of known length. A chain of streams would take as long as the verdict itself.
 */
export function readKnownLength(
  request: IncomingMessage,
  length: number,
  seconds: number,
  checkSize?: SizeCheck,
): Promise<Buffer> {
  if (request.destroyed) throw connectionClosedError();
  sendContinue(request);
  return new Promise((resolve, reject) => {
    let body: Buffer | undefined;
    let filled = 0;
    const stop = (): void => {
      clearTimeout(timer);
      request.off('data', take).off('close', fail).off(ABORT_EVENT, fail);
    };
    const fail = (error: PapersiftError = connectionClosedError()): void => {
      stop();
      reject(error);
    };
    const take = (chunk: Buffer): void => {
      try {
        checkSize?.(filled + chunk.length);
      } catch (error) {
        fail(error as PapersiftError);
        return;
      }
      // The operating system commits a large buffer's memory only as the buffer is written to.
      body ??= chunk.length === length ? chunk : Buffer.allocUnsafe(length);
      filled += body === chunk ? length : chunk.copy(body, filled);
      if (filled < length) return;
      stop();
      resolve(body);
    };
    const timer = setTimeout(() => fail(bodyTimeoutError(seconds)), 1000 * seconds);
    request.on('data', take).on('close', fail).on(ABORT_EVENT, fail);
  });
}

/** Reads a whole body into memory. The caller must already have checked the declared length. */
export async function readBody(request: IncomingMessage, seconds: number, checkSize: SizeCheck): Promise<Buffer> {
  const declared = declaredLength(request);
  if (declared > 0 && !request.headers['content-encoding'])
    return readKnownLength(request, declared, seconds, checkSize);
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of bodyChunks(request, seconds, 'whole')) {
    length += chunk.length;
    checkSize(length);
    chunks.push(chunk);
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

const DRAIN_IDLE_MS = 1000;

/**
 * Reads and discards the rest of a refused body, since many clients read no reply until they have sent everything.
 * Resolves to false if it gave up: the body is longer than `mostBytes`, has stalled, or takes more than `seconds`.
 */
export function drain(request: IncomingMessage, mostBytes: number, seconds: number): Promise<boolean> {
  if (request.complete || request.readableEnded || request.destroyed) return Promise.resolve(true);
  if (awaitingContinue.has(request) || declaredLength(request) > mostBytes) return Promise.resolve(false);
  return new Promise((resolve) => {
    const deadline = Date.now() + 1000 * seconds;
    let left = mostBytes;
    const end = (drained: boolean): void => {
      clearTimeout(timer);
      request.off('data', drop);
      resolve(drained);
    };
    const timer = setTimeout(end, DRAIN_IDLE_MS, false);
    const drop = (chunk: Buffer): void => {
      left -= chunk.length;
      if (left < 0 || Date.now() > deadline) end(false);
      else timer.refresh();
    };
    finished(request, (error) => end(!error));
    request.on('data', drop).resume();
  });
}
