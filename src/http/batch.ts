// An NDJSON batch: lines in, answers out, both streamed.
import { once } from 'node:events';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Question } from '../analyze/question.js';
import { PapersiftError, toFailure } from '../paper/errors.js';
import { type NumberedLine, splitLines } from '../read/ndjson.js';
import type { Service } from '../service.js';
import type { Settings } from '../settings.js';
import { bodyChunks, declaredType } from './body.js';
import { Spool } from './spool.js';

export const NDJSON = 'application/x-ndjson';

export function isBatch(request: FastifyRequest): boolean {
  return [NDJSON, 'application/ndjson', 'application/jsonl'].includes(declaredType(request.raw).type ?? '');
}

export function linesOf(
  request: FastifyRequest,
  { requestTimeout, maxTextBytes }: Settings,
): AsyncGenerator<NumberedLine[]> {
  return splitLines(bodyChunks(request.raw, requestTimeout, 'each wait'), {
    maxLineBytes: maxTextBytes,
    charset: declaredType(request.raw).charset,
  });
}

export async function sendBatch(
  { settings, answerer }: Service,
  question: Question,
  reply: FastifyReply,
  signal: AbortSignal,
): Promise<void> {
  const { request, raw: response } = reply;
  const lines = linesOf(request, settings);
  const spool = new Spool(settings.maxUnsentBytes, signal);
  let failure: unknown;
  const answering = answerer
    .answerBatch(lines, question, { write: (answers) => spool.write(Buffer.from(answers)), signal })
    .catch((error) => {
      failure = error;
      // A client that is still sending must be able to finish, or it never reads how far the batch got.
      request.raw.resume();
    })
    .finally(() => spool.end());

  try {
    // The status waits for the first answer, so that a batch that fails at once gets an ordinary error.
    let bytes = await spool.read();
    if (!bytes)
      throw (
        failure ?? new PapersiftError('empty_document', 'The batch has no lines. Send one JSON object on each line.')
      );
    reply.hijack();
    response.writeHead(200, { 'content-type': NDJSON, 'x-request-id': request.id });
    response.setTimeout?.(1000 * settings.requestTimeout, () => response.destroy());
    for (; bytes; bytes = await spool.read()) if (!response.write(bytes)) await once(response, 'drain', { signal });
    if (failure) throw failure;
    response.end();
  } catch (error) {
    if (!response.headersSent) throw error;
    const reason = toFailure(signal.aborted ? signal.reason : error);
    if (reason.code === 'internal') request.log.error({ err: error }, 'batch failed');
    else request.log.warn({ code: reason.code }, 'batch broke off');
    // The reply stops short of its closing chunk, which every HTTP client reports as an error.
    response.write(`${JSON.stringify({ error: reason })}\n`, () => response.destroy());
  } finally {
    void answering.then(() => spool.close());
  }
}
