// Sends large answers in pieces, which shows whether the client is still reading. A client that stops reading is
// disconnected.
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Settings } from '../runtime/settings.js';
import { type ByteBudget, Claim } from './byte-budget.js';
import type { App } from './route.js';

const PIECE_BYTES = 65_536;

function* splitIntoPieces(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

export function dropClient({ request, raw }: FastifyReply): void {
  request.errorCode = 'request_timeout';
  // Reset the connection. After a normal close, the kernel would buffer the unsent bytes while the client stays.
  if (raw.socket?.resetAndDestroy && !raw.socket.destroyed) raw.socket.resetAndDestroy();
  else raw.destroy();
}

/**
 * Streams `pieces`, and drops the client if it takes no piece for `seconds`. `release` is called when the response
 * closes, however it ended.
 */
function streamWithStallTimeout(
  reply: FastifyReply,
  pieces: Iterable<Buffer> | AsyncIterable<Buffer | string>,
  { seconds, claim, release }: { seconds: number; claim?: Claim; release(): void },
): Readable {
  const timer = setTimeout(() => dropClient(reply), 1000 * seconds);
  reply.raw.once('close', () => {
    clearTimeout(timer);
    release();
  });
  async function* trackProgress(): AsyncGenerator<Buffer | string> {
    for await (const piece of pieces) {
      timer.refresh();
      claim?.advance(piece.length);
      yield piece;
    }
  }
  return Readable.from(trackProgress(), { objectMode: false });
}

function watchedStream(reply: FastifyReply, stream: Readable, seconds: number): Readable {
  return streamWithStallTimeout(reply, stream, { seconds, release: () => stream.destroy() });
}

/** The bytes count against the budget until they are sent. */
function watchedBytes(reply: FastifyReply, bytes: Buffer, seconds: number, budget: ByteBudget): Readable {
  const claim = new Claim();
  claim.evict = (): void => dropClient(reply);
  budget.hold(claim, bytes.length);
  reply.header('content-length', bytes.length);
  return streamWithStallTimeout(reply, splitIntoPieces(bytes), {
    seconds,
    claim,
    release: () => budget.release(claim),
  });
}

export function addDelivery(app: App, budget: ByteBudget, { requestTimeout }: Settings): void {
  app.addHook('onSend', (request, reply, payload, done) => {
    if (request.method === 'HEAD' || reply.raw.destroyed) return done(null, payload);
    if (payload instanceof Readable) return done(null, watchedStream(reply, payload, requestTimeout));
    if (!(typeof payload === 'string' || Buffer.isBuffer(payload)) || payload.length <= PIECE_BYTES)
      return done(null, payload);
    const bytes = typeof payload === 'string' ? Buffer.from(payload) : payload;
    return done(null, watchedBytes(reply, bytes, requestTimeout, budget));
  });
}
