// A request's body as bytes: unpacked, and within limits of size and time.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished, PassThrough, type Transform } from 'node:stream';
import { MIMEType } from 'node:util';
import { createGunzip } from 'node:zlib';
import type { FastifyRequest } from 'fastify';
import type { Declared } from '../core/input/upload.js';
import { messageOf, PapersiftError } from '../core/paper/errors.js';

export function declaredType({ headers }: IncomingMessage): Declared {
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

/** What a request says of its body. The option `encoding` stands in for a charset that its content type lacks. */
export function declaredBy({ raw, query }: FastifyRequest): Declared {
  const { type, charset = (query as { encoding?: string }).encoding } = declaredType(raw);
  return { type, charset };
}

export function declaredLength({ headers }: IncomingMessage): number {
  return Number(headers['content-length'] ?? 0);
}

/** The requests whose clients wait for "100 Continue" before they send their bodies. */
const uninvited = new WeakMap<IncomingMessage, ServerResponse>();

/** The client is told to go on only when its body is read, so one that is refused before that sends none. */
export function deferContinue(request: IncomingMessage, response: ServerResponse): void {
  uninvited.set(request, response);
}

function invite(request: IncomingMessage): void {
  uninvited.get(request)?.writeContinue();
  uninvited.delete(request);
}

const ABORT_EVENT = 'papersift:abort';

/** Makes whatever is reading the body fail with this error. The connection stays, to be answered on. */
export function abortBody(request: IncomingMessage, error: PapersiftError): void {
  request.emit(ABORT_EVENT, error);
}

export function brokeOff(): PapersiftError {
  return new PapersiftError('invalid_request', 'The connection closed before the request was done. Send it again.');
}

function timedOut(seconds: number): PapersiftError {
  return new PapersiftError(
    'request_timeout',
    `The body did not arrive within ${seconds} s. Send it again, or raise the time limit.`,
    { option: 'requestTimeout' },
  );
}

function unpacker({ headers }: IncomingMessage): Transform {
  const encoding = headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding === 'identity') return new PassThrough();
  if (encoding === 'gzip' || encoding === 'x-gzip') return createGunzip({ chunkSize: 65_536 });
  throw new PapersiftError(
    'unsupported_type',
    `The Content-Encoding "${encoding}" is not supported. Use gzip, or none.`,
  );
}

/**
 * The unpacked body. A reader that stops early leaves the connection open, so that it can still be answered.
 * `seconds` bounds the whole body, or for a stream of free length each wait for more of it.
 */
export async function* bodyChunks(
  request: IncomingMessage,
  seconds: number,
  bounds: 'whole' | 'each wait',
): AsyncGenerator<Buffer> {
  const body = request.pipe(unpacker(request));
  invite(request);
  const abort = (error: Error): void => void body.destroy(error);
  request.on(ABORT_EVENT, abort);
  const stopWatching = finished(request, (error) => error && body.destroy(brokeOff()));
  let waiting = true;
  const timer = setTimeout(() => {
    if (!waiting) return;
    body.destroy(timedOut(seconds));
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
      `The body is not whole gzip data (${messageOf(error)}). Send it again, or leave out Content-Encoding.`,
    );
  } finally {
    clearTimeout(timer);
    stopWatching();
    request.off(ABORT_EVENT, abort).unpipe(body);
  }
}

/** Called with the body's size so far. It throws to refuse the body. */
type Admit = (bytes: number) => void;

/** The usual case, a plain body of a known length. A chain of streams would take as long as the verdict on it. */
export function readDeclared(
  request: IncomingMessage,
  length: number,
  seconds: number,
  admit?: Admit,
): Promise<Buffer> {
  if (request.destroyed) throw brokeOff();
  invite(request);
  return new Promise((resolve, reject) => {
    let body: Buffer | undefined;
    let filled = 0;
    const stop = (): void => {
      clearTimeout(timer);
      request.off('data', take).off('close', fail).off(ABORT_EVENT, fail);
    };
    const fail = (error: PapersiftError = brokeOff()): void => {
      stop();
      reject(error);
    };
    const take = (chunk: Buffer): void => {
      try {
        admit?.(filled + chunk.length);
      } catch (error) {
        fail(error as PapersiftError);
        return;
      }
      // The system lends a large buffer memory only as it is written to.
      body ??= chunk.length === length ? chunk : Buffer.allocUnsafe(length);
      filled += body === chunk ? length : chunk.copy(body, filled);
      if (filled < length) return;
      stop();
      resolve(body);
    };
    const timer = setTimeout(() => fail(timedOut(seconds)), 1000 * seconds);
    request.on('data', take).on('close', fail).on(ABORT_EVENT, fail);
  });
}

/** The caller has checked the declared length. */
export async function readBody(request: IncomingMessage, seconds: number, admit: Admit): Promise<Buffer> {
  const declared = declaredLength(request);
  if (declared > 0 && !request.headers['content-encoding']) return readDeclared(request, declared, seconds, admit);
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of bodyChunks(request, seconds, 'whole')) {
    length += chunk.length;
    admit(length);
    chunks.push(chunk);
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

const DRAIN_IDLE_MS = 1000;

/**
 * Reads and drops what is left of a refused body, since many clients read no reply until they have sent everything.
 * False if it gave up: the body is longer than `mostBytes`, has stalled, or takes more than `seconds`.
 */
export function drain(request: IncomingMessage, mostBytes: number, seconds: number): Promise<boolean> {
  if (request.complete || request.readableEnded || request.destroyed) return Promise.resolve(true);
  if (uninvited.has(request) || declaredLength(request) > mostBytes) return Promise.resolve(false);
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
