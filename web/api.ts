// Calls to the service that served the page.

import type { Failure } from '../src/core/paper/errors.js';
import type { Routes } from '../src/http/schemas.js';
import { state } from './state.js';

/** An error that the service answered with, or that stands for a failure to reach it. */
export class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.detail);
    this.failure = failure;
  }
}

type RouteName = keyof Routes;
type PathNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer More}`
    ? Name | PathNames<More>
    : Rest
  : never;

/** A request: the route's path parameters by name, its query and its body. */
export type Request<R extends RouteName> = Record<PathNames<R>, string | number> &
  (Routes[R] extends { query: infer Query } ? { query?: Query } : unknown) &
  (Routes[R] extends { body: infer Body } ? { body: Body extends 'file' ? Blob | FormData : Body } : unknown) & {
    /** The idempotency key. A request that is sent again with the same key is stored only once. */
    key?: string;
    /** True to time out if no answer comes within `SILENCE_MS`. */
    isBrief?: boolean;
  };

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A random key. `crypto.randomUUID` is not used, since it is missing on pages that are not served securely. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export function isRefusal(error: unknown, ...codes: Failure['code'][]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.failure.code);
}

/** Whether an error is transient: the network is down, or the service is busy or starting. */
export function isTransient(error: unknown): boolean {
  return isRefusal(error, 'not_ready', 'busy', 'request_timeout');
}

/** The timeout of a brief request. A dropped connection may otherwise give no error for minutes. */
const SILENCE_MS = 20_000;

function throwUnreachable(): never {
  throw new Refusal({
    code: 'not_ready',
    detail: 'papersift does not answer. Check that it runs and that you are online, and try again.',
  });
}

/** Sends a request and returns the raw response. Query options with a falsy value are left out. */
export async function send<R extends RouteName>(route: R, request: Request<R>): Promise<Response> {
  const {
    query = {},
    body,
    key,
    isBrief,
  } = request as { query?: object; body?: object; key?: string; isBrief?: boolean };
  const [method, pattern] = route.split(' /');
  const path = pattern.replace(/:(\w+)/g, (_, name) => encodeURIComponent(Reflect.get(request, name)));
  const options = new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])),
  );
  const token = state.token.get();
  const reply = await fetch(options.size > 0 ? `${path}?${options}` : path, {
    method,
    body: body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body),
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...(key && { 'idempotency-key': key }) },
    signal: isBrief ? AbortSignal.timeout(SILENCE_MS) : null,
  }).catch(throwUnreachable);
  if (reply.ok) return reply;
  const { code, detail, option } = (await reply.json().catch(() => null)) ?? {};
  if (code === 'unauthorized') throw new Refusal({ code, detail: 'The admin token is wrong. Enter it again.' });
  if (detail) throw new Refusal({ code, detail, option });
  throw new Refusal({
    code: reply.status >= 502 ? 'not_ready' : 'internal',
    detail: `A proxy answered ${reply.status} in place of papersift. Check its limits and its log.`,
  });
}

/** Sends a request and returns its JSON answer. Throws a `Refusal` if it fails. */
export async function call<R extends RouteName>(route: R, request: Request<R>): Promise<Routes[R]['answer']> {
  const reply = await send(route, request);
  return reply.status === 204 ? null : reply.json().catch(throwUnreachable);
}

export function filesToFormData(files: Iterable<File>): FormData {
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return form;
}
