import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { buildApp } from '../../src/http/app.js';
import { openService } from '../../src/runtime/service.js';
import { resolveSettings } from '../../src/runtime/settings.js';

export const TOKEN = 'test-token';
export const ADMIN = { authorization: `Bearer ${TOKEN}` };

export const scratchFolder = () => mkdtempSync(join(process.env.TEST_SCRATCH, 'folder-'));

/** Takes `[field, value]`, or `[field, content, file name]` for a file. */
export function formOf(...parts) {
  const form = new FormData();
  for (const [field, value, name] of parts) {
    if (name === undefined) form.append(field, value);
    else form.append(field, new Blob([value]), name);
  }
  return form;
}

export const ndjson = (records) => records.map((record) => JSON.stringify(record)).join('\n');
/** It leaves out the mark that an export puts on each paper, which a client's `exported` keeps. */
export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line, (name, value) => (name === 'papersiftState' ? undefined : value)));

/** A client for a running service. Plain objects go as JSON. */
export function clientOf(url) {
  async function send(method, path, body, headers = {}) {
    const isJson = body?.constructor === Object || Array.isArray(body);
    const reply = await fetch(url + path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...headers },
      duplex: 'half',
    });
    const text = await reply.text();
    const type = reply.headers.get('content-type') ?? '';
    const parsed = type.includes('ndjson') ? parseLines(text) : type.includes('json') ? JSON.parse(text) : text;
    return { status: reply.status, headers: reply.headers, body: parsed };
  }
  const admin = (method, path, body, headers) => send(method, path, body, { ...ADMIN, ...headers });
  return {
    url,
    send,
    admin,
    get: (path) => send('GET', path),
    post: (path, body, type?) => send('POST', path, body, type ? { 'content-type': type } : {}),
    import: (corpus, records) => admin('POST', `/corpora/${corpus}/documents`, ndjson(records)),
    /** An export as its text. */
    async exported(corpus, query = '') {
      return Buffer.from(
        await (await fetch(`${url}/corpora/${corpus}/documents?${query}`, { headers: ADMIN })).arrayBuffer(),
      ).toString();
    },
    decide: (corpus, ...decisions) => admin('POST', `/corpora/${corpus}/decisions`, { decisions }),
    async finished(id) {
      const job = async () => (await admin('GET', `/jobs/${id}`)).body;
      await vi.waitUntil(async () => !/queued|running/.test((await job()).state), 100_000);
      return job();
    },
    async retrain(request) {
      const queued = await admin('POST', '/retrain', request);
      expect(queued.status, JSON.stringify(queued.body)).toBe(202);
      return this.finished(queued.body.id);
    },
  };
}

/** The service in this process, on a free port. */
export async function startService(given = {}, options = {}) {
  const service = await openService(resolveSettings({ dataDir: scratchFolder(), workers: 2, ...given }, {}), options);
  const app = await buildApp(service, TOKEN);
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  await service.jobs.start();
  async function stop() {
    app.server.closeAllConnections();
    await app.close();
    await service.close();
  }
  return { ...clientOf(url), app, service, stop };
}

/** `cause` is matched with the detail, followed by "option: NAME" where the problem names one. */
export function expectProblem(reply, status, code, cause) {
  expect(reply.body).toMatchObject({ status, code, retryable: expect.any(Boolean) });
  expect(`${reply.body.detail}${reply.body.option ? ` option: ${reply.body.option}` : ''}`).toMatch(cause);
  expect(reply.status).toBe(status);
  expect(reply.headers.get('content-type')).toContain('application/problem+json');
}
