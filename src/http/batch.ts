// Answers an NDJSON batch. The request's lines and the answers are both streamed.

import { once } from 'node:events';
import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Question } from '../core/analyze/question.js';
import { type NumberedLine, splitLines } from '../core/input/ndjson.js';
import { PapersiftError, toFailure } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import type { Service } from '../runtime/service.js';
import type { Settings } from '../runtime/settings.js';
import { Spool } from '../runtime/store/spool.js';
import { abortBody, bodyChunks, connectionClosedError, declaredBodyType, declaredType } from './body.js';
import { type ByteBudget, Claim, evictionError } from './byte-budget.js';
import { dropClient } from './delivery.js';

export const NDJSON = 'application/x-ndjson';

/** A batch that buffers at most this much is not counted in the byte budget, so only a longer line can be refused. */
const UNCOUNTED_BYTES = 262_144;

export function isBatch(request: FastifyRequest): boolean {
  return [NDJSON, 'application/ndjson', 'application/jsonl'].includes(declaredType(request.raw).type ?? '');
}

export function readBatchLines(
  request: FastifyRequest,
  { requestTimeout, maxTextBytes }: Settings,
  onUnfinished?: (bytes: number) => void,
): AsyncGenerator<NumberedLine[]> {
  return splitLines(bodyChunks(request.raw, requestTimeout, 'each wait'), {
    maxLineBytes: maxTextBytes,
    charset: declaredBodyType(request).charset,
    onUnfinished,
  });
}

/** Counts a batch's lines against the byte budget, from the arrival of their first byte until they are answered. */
class HeldLines {
  readonly #request: FastifyRequest;
  readonly #budget: ByteBudget;
  readonly #claim = new Claim();
  /** The bytes of each group of lines that is being answered, oldest first. */
  readonly #groups: number[] = [];
  #unfinished = 0;
  #isReleased = false;

  constructor(request: FastifyRequest, budget: ByteBudget) {
    this.#request = request;
    this.#budget = budget;
  }

  get areBeingAnswered(): boolean {
    return this.#groups.length > 0;
  }

  async *read(settings: Settings): AsyncGenerator<NumberedLine[]> {
    const onUnfinished = (bytes: number): void => {
      this.#claim.advance(Math.abs(bytes - this.#unfinished));
      this.#unfinished = bytes;
      this.#count(bytes > UNCOUNTED_BYTES ? 'grow' : 'hold');
    };
    for await (const lines of readBatchLines(this.#request, settings, onUnfinished)) {
      this.#groups.push(lines.reduce((sum, line) => sum + ('bytes' in line ? line.bytes.length : 0), 0));
      this.#count('hold');
      yield lines;
    }
  }

  onAnswered(): void {
    this.#groups.shift();
    this.#count('hold');
  }

  release(): void {
    this.#isReleased = true;
    this.#budget.release(this.#claim);
  }

  #count(how: 'grow' | 'hold'): void {
    // A pending read may still deliver a chunk after the batch has failed.
    if (this.#isReleased) return;
    const bytes = this.#groups.reduce((sum, size) => sum + size, this.#unfinished);
    this.#claim.evict = this.areBeingAnswered ? undefined : (): void => abortBody(this.#request.raw, evictionError());
    this.#budget[how](this.#claim, bytes > UNCOUNTED_BYTES ? bytes : 0);
  }
}

/**
 * Waits for the client to read the response. A client may send its whole request before it reads, so it is dropped only
 * if it is neither reading, nor sending, nor waiting for the service.
 */
async function waitForDrain(
  reply: FastifyReply,
  seconds: number,
  isWorking: () => boolean,
  signal: AbortSignal,
): Promise<void> {
  const { socket } = reply.request.raw;
  let received = socket.bytesRead;
  const timer = setInterval(() => {
    if (!isWorking() && socket.bytesRead === received) dropClient(reply);
    received = socket.bytesRead;
  }, 1000 * seconds);
  await once(reply.raw, 'drain', { signal }).finally(() => clearInterval(timer));
}

export async function sendBatch(
  { settings, dispatcher }: Service,
  budget: ByteBudget,
  question: Question,
  reply: FastifyReply,
  signal: AbortSignal,
): Promise<void> {
  const { request, raw: response } = reply;
  const lines = new HeldLines(request, budget);
  const spool = new Spool({ mostBytes: settings.maxUnsentBytes, signal });
  let isWriting = false;
  let failure: unknown;
  const spoolResults = async (): Promise<void> => {
    for await (const { ndjson } of dispatcher.answerBatch(lines.read(settings), question, signal)) {
      lines.onAnswered();
      isWriting = true;
      await spool.write(Buffer.from(ndjson));
      isWriting = false;
    }
  };
  const answering = spoolResults()
    .catch((error) => {
      failure = error;
      // Discard the rest of the body. A client that cannot finish sending would never read how far the batch got.
      request.raw.unpipe().resume();
      abortBody(request.raw, connectionClosedError());
    })
    .finally(() => {
      lines.release();
      spool.end();
    });
  const isWorking = (): boolean => lines.areBeingAnswered && !isWriting && failure === undefined;

  try {
    // Hold back the status until the first answer, so that a batch that fails at once gets an ordinary error response.
    let bytes = await spool.read();
    if (!bytes)
      throw (
        failure ?? new PapersiftError('empty_document', 'The batch has no lines. Send one JSON object on each line.')
      );
    reply.hijack();
    response.writeHead(200, reply.type(NDJSON).getHeaders() as OutgoingHttpHeaders);
    for (; bytes; bytes = await spool.read())
      if (!response.write(bytes)) await waitForDrain(reply, settings.requestTimeout, isWorking, signal);
    if (failure) throw failure;
    response.end();
  } catch (error) {
    if (!response.headersSent) throw error;
    const reason = toFailure(signal.aborted ? signal.reason : error);
    if (!signal.aborted) request.errorCode = reason.code;
    if (reason.code === 'internal') request.log.error({ reqId: request.id, err: error }, 'batch failed');
    else request.log.warn({ reqId: request.id, code: reason.code }, 'batch broke off');
    // End the reply without its final chunk, which every HTTP client reports as an error.
    response.write(`${toJson({ error: reason })}\n`, () => response.destroy());
  } finally {
    // The last bytes may still be buffered for a client that never reads them.
    if (response.headersSent && !response.destroyed) {
      const timer = setTimeout(() => dropClient(reply), 1000 * settings.requestTimeout).unref();
      response.once('close', () => clearTimeout(timer));
    }
    void answering.then(() => spool.close());
  }
}
