// Errors as RFC 9457 problem documents.

import { STATUS_CODES } from 'node:http';
import { type Static, Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { ERROR_STATUS, PapersiftError, toPapersiftError } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { SuggestedOption } from '../core/paper/paper.js';
import type { Settings } from '../runtime/settings.js';
import { drain } from './body.js';

export const PROBLEM_TYPE = 'application/problem+json';
const RETRY_AFTER_SECONDS = 2;
/** At least this much of a refused body is read and discarded, however low the size limits are set. */
const LEAST_DRAIN_BYTES = 64 * 2 ** 20;

export const Problem = Type.Object(
  {
    type: Type.String(),
    title: Type.String(),
    status: Type.Integer(),
    code: Type.String({ description: 'Stable. Later releases may add codes.' }),
    detail: Type.String({ description: 'What went wrong, and how to fix it.' }),
    option: SuggestedOption,
    retryable: Type.Boolean({ description: 'Whether the same request may succeed later.' }),
  },
  { $id: 'Problem' },
);

/** Converts any error to a `PapersiftError`. Fastify's errors, such as for a malformed URL, carry a status. */
function fromAnyError(error: unknown): PapersiftError {
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
  // Fastify also puts a status on our validation errors. Those are kept as they are, since they name their option.
  if (status >= 500 || error instanceof PapersiftError) return toPapersiftError(error);
  return new PapersiftError(
    status === 415 ? 'unsupported_type' : 'invalid_request',
    `${(error as Error).message}. /docs describes each route's request.`,
  );
}

export function toProblemDocument({ code, message, option, retryable }: PapersiftError): Static<typeof Problem> {
  const status = ERROR_STATUS[code];
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] as string,
    status,
    code,
    detail: message,
    option,
    retryable,
  };
}

export async function sendProblem(reply: FastifyReply, error: unknown, settings: Settings): Promise<void> {
  const refusal = fromAnyError(error);
  const { code } = refusal;
  const status = ERROR_STATUS[code];
  const { request } = reply;
  // The detail may quote the paper, so only the code is logged.
  request.errorCode = code;
  if (code === 'internal' || code === 'storage_full')
    request.log.error({ reqId: request.id, err: error }, 'request failed');
  const mostBytes = Math.max(LEAST_DRAIN_BYTES, 2 * settings.maxPdfBytes);
  if (code === 'request_timeout' || !(await drain(request.raw, mostBytes, settings.requestTimeout)))
    reply.header('connection', 'close');
  if (status === 503) reply.header('retry-after', RETRY_AFTER_SECONDS);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  await reply
    .code(status)
    .type(PROBLEM_TYPE)
    .send(toJson(toProblemDocument(refusal)));
}
