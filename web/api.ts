// Calls to the service that served the page.
import type { Failure } from '../src/core/paper/errors.js';

export class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.detail);
    this.failure = failure;
  }
}

export function token(): string | null {
  return sessionStorage.getItem('token');
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A plain object goes as JSON. An answer in another format comes as text. */
export async function call<Answer>(method: string, path: string, body?: Blob | FormData | object): Promise<Answer> {
  const reply = await fetch(path, {
    method,
    body: body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
    headers: token() ? { authorization: `Bearer ${token()}` } : {},
  }).catch(() => {
    throw new Refusal({
      code: 'not_ready',
      detail: 'papersift does not answer, or the file cannot be read. Check that it runs, and try again.',
    });
  });
  if (reply.ok && !reply.headers.get('content-type')?.includes('json')) return (await reply.text()) as Answer;
  const answer = await reply.json().catch(() => null);
  if (reply.ok) return answer;
  throw new Refusal(
    answer?.detail
      ? { code: answer.code, detail: answer.detail }
      : {
          code: 'internal',
          detail: `A proxy answered ${reply.status} in place of papersift. Check its limits and its log.`,
        },
  );
}

/** The path of an import, with the options that were given. */
export function importPath(corpus: string, options: Record<string, string>): string {
  return `corpora/${encodeURIComponent(corpus)}/documents?${new URLSearchParams(options)}`;
}
