// Sends large answers a piece at a time, which shows whether their client is reading. One that is not is dropped.
import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import type { Settings } from '../settings.js';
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

function watched(
  reply: FastifyReply,
  pieces: Iterable<Buffer> | AsyncIterable<Buffer | string>,
  seconds: number,
  claim?: Claim,
): Readable {
  const timer = setTimeout(() => dropClient(reply), 1000 * seconds);
  reply.raw.once('close', () => clearTimeout(timer));
  async function* taken(): AsyncGenerator<Buffer | string> {
    for await (const piece of pieces) {
      timer.refresh();
      claim?.advance(piece.length);
      yield piece;
    }
  }
  return Readable.from(taken(), { objectMode: false });
}

export function addDelivery(app: App, budget: ByteBudget, { requestTimeout }: Settings): void {
  app.addHook('onSend', (request, reply, payload, done) => {
    const isLarge = (typeof payload === 'string' || Buffer.isBuffer(payload)) && payload.length > PIECE_BYTES;
    if (!(isLarge || payload instanceof Readable) || request.method === 'HEAD' || reply.raw.destroyed)
      return done(null, payload);
    if (payload instanceof Readable) {
      reply.raw.once('close', () => payload.destroy());
      return done(null, watched(reply, payload, requestTimeout));
    }
    const bytes = Buffer.isBuffer(payload) ? payload : Buffer.from(payload as string);
    const claim = new Claim();
    claim.evict = (): void => dropClient(reply);
    budget.hold(claim, bytes.length);
    reply.raw.once('close', () => budget.release(claim));
    reply.header('content-length', bytes.length);
    return done(null, watched(reply, piecesOf(bytes), requestTimeout, claim));
  });
}
