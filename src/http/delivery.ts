// Sends large answers a piece at a time, which shows whether their client is reading. A client that stops reading is
// dropped.
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Settings } from '../runtime/settings.js';
import { type ByteBudget, Claim } from './byte-budget.js';
import type { App } from './route.js';

const PIECE_BYTES = 65_536;

function* piecesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

export function dropClient({ request, raw }: FastifyReply): void {
  request.errorCode = 'request_timeout';
  // A plain close would leave the unsent bytes with the system, for as long as the client stays.
  if (raw.socket?.resetAndDestroy && !raw.socket.destroyed) raw.socket.resetAndDestroy();
  else raw.destroy();
}

/** `release` is called when the response closes, however it ended. */
function watched(
  reply: FastifyReply,
  pieces: Iterable<Buffer> | AsyncIterable<Buffer | string>,
  { seconds, claim, release }: { seconds: number; claim?: Claim; release(): void },
): Readable {
  const timer = setTimeout(() => dropClient(reply), 1000 * seconds);
  reply.raw.once('close', () => {
    clearTimeout(timer);
    release();
  });
  async function* taken(): AsyncGenerator<Buffer | string> {
    for await (const piece of pieces) {
      timer.refresh();
      claim?.advance(piece.length);
      yield piece;
    }
  }
  return Readable.from(taken(), { objectMode: false });
}

function watchedStream(reply: FastifyReply, stream: Readable, seconds: number): Readable {
  return watched(reply, stream, { seconds, release: () => stream.destroy() });
}

/** The bytes count against the budget until they are sent. */
function watchedBytes(reply: FastifyReply, bytes: Buffer, seconds: number, budget: ByteBudget): Readable {
  const claim = new Claim();
  claim.evict = (): void => dropClient(reply);
  budget.hold(claim, bytes.length);
  reply.header('content-length', bytes.length);
  return watched(reply, piecesOf(bytes), { seconds, claim, release: () => budget.release(claim) });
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
