import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { buildApp } from '../../src/http/app.js';
import { ChildProcess } from '../../src/runtime/processes/child-process.js';
import { openService } from '../../src/runtime/service.js';
import { resolveSettings } from '../../src/runtime/settings.js';

export const TOKEN = 'test-token';
export const ADMIN = { authorization: `Bearer ${TOKEN}` };

export const scratchFolder = () => mkdtempSync(join(process.env.TEST_SCRATCH, 'folder-'));

/** Makes a scratch folder from an object that maps relative paths to contents. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Writes a file in a new scratch folder, and returns its path. */
export const scratchFile = (name, content) => join(folderWith({ [name]: content }), name);

export const warningCodes = ({ warnings }) => warnings.map(({ code }) => code);

/** Builds a multipart form. Each part is `[field, value]`, or `[field, content, file name]` for a file. */
export function makeForm(...parts) {
  const form = new FormData();
  for (const [field, value, name] of parts) {
    if (name === undefined) form.append(field, value);
    else form.append(field, new Blob([value]), name);
  }
  return form;
}

export const ndjson = (records) => records.map((record) => JSON.stringify(record)).join('\n');
/** Parses NDJSON, without the `papersiftState` mark that an export puts on each paper. `api.exported` keeps it. */
export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line, (name, value) => (name === 'papersiftState' ? undefined : value)));

/** A client for a running service. Plain objects go as JSON. */
export function createClient(url) {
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
    /** Returns a corpus's export as unparsed text. */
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

/** Starts the service in this process, on a free port. */
export async function startService(settings = {}, options = {}) {
  const service = await openService(
    resolveSettings({ dataDir: scratchFolder(), workers: 2, ...settings }, {}),
    options,
  );
  const app = await buildApp(service, TOKEN);
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  await service.jobs.start();
  async function stop() {
    app.server.closeAllConnections();
    await app.close();
    await service.close();
  }
  return { ...createClient(url), app, service, stop };
}

/** Spies on the tasks that are sent to child processes, until the test ends. Work on the event loop is not seen. */
export function spyOnChildTasks() {
  const spy = vi.spyOn(ChildProcess.prototype, 'run');
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Checks an error reply. `cause` must match its detail, with " option: NAME" appended if it names an option. */
export function expectProblem(reply, status, code, cause) {
  expect(reply.body).toMatchObject({ status, code, retryable: expect.any(Boolean) });
  expect(`${reply.body.detail}${reply.body.option ? ` option: ${reply.body.option}` : ''}`).toMatch(cause);
  expect(reply.status).toBe(status);
  expect(reply.headers.get('content-type')).toContain('application/problem+json');
}
