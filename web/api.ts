// Calls to the service that served the page.

import type { Failure } from '../src/core/paper/errors.js';
import { inPageWords } from './wording.js';

export class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(inPageWords(failure.detail));
    this.failure = failure;
  }
}

export function token(): string | null {
  return sessionStorage.getItem('token');
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Whether the same call may succeed in a while: the network is down, or the service is busy or starting. */
export function isPassing(error: unknown): boolean {
  return error instanceof Refusal && ['not_ready', 'busy', 'request_timeout'].includes(error.failure.code);
}

/** A connection that drops may give no error for minutes. */
const SILENCE_MS = 20_000;

function unanswered(): never {
  throw new Refusal({
    code: 'not_ready',
    detail: 'papersift does not answer. Check that it runs and that you are online, and try again.',
  });
}

/** A plain object goes as JSON. A call that `isBrief` is given up if no answer comes soon. */
export async function send(
  method: string,
  path: string,
  body?: Blob | FormData | object,
  isBrief = false,
): Promise<Response> {
  const reply = await fetch(path, {
    method,
    body: body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
    headers: token() ? { authorization: `Bearer ${token()}` } : {},
    signal: isBrief ? AbortSignal.timeout(SILENCE_MS) : null,
  }).catch(unanswered);
  if (reply.ok) return reply;
  const answer = await reply.json().catch(() => null);
  if (answer?.detail) throw new Refusal({ code: answer.code, detail: answer.detail });
  throw new Refusal({
    code: reply.status >= 502 ? 'not_ready' : 'internal',
    detail: `A proxy answered ${reply.status} in place of papersift. Check its limits and its log.`,
  });
}

/** An answer that is not JSON comes as text. */
export async function call<Answer>(...request: Parameters<typeof send>): Promise<Answer> {
  const reply = await send(...request);
  return (reply.headers.get('content-type')?.includes('json') ? reply.json() : reply.text()).catch(unanswered);
}

/** The path of one of a corpus's routes, with the options that have a value. */
export function corpusPath(
  corpus: string,
  route: string,
  options: Record<string, string | number | undefined> = {},
): string {
  const query = new URLSearchParams(
    Object.entries(options).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])),
  );
  return `corpora/${encodeURIComponent(corpus)}${route && `/${route}`}${query.size > 0 ? `?${query}` : ''}`;
}
