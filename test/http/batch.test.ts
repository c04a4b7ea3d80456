import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { GALAXIES, PARSING } from '../support/papers.js';
import { ndjson, parseLines, spyOnChildTasks, startService } from '../support/service.js';
import { sendThenRead } from '../support/socket.js';

const NDJSON = 'application/x-ndjson';
const api = await startService({ maxTextBytes: 10_000 });
afterAll(api.stop);

it('answers each line that is not blank, in order, and goes on past bad ones', async () => {
  const lines = [
    `\ufeff${JSON.stringify({ id: 'a', ...PARSING })}\r`,
    ' ',
    '{broken',
    JSON.stringify({ id: 4, title: [] }),
    JSON.stringify({ title: 'x'.repeat(20_000) }),
    '{"id": "e"}',
    'null',
  ];
  const body = Buffer.concat([
    Buffer.from(`${lines.join('\n')}\n`),
    Buffer.from('{"title":"\xff"}\n', 'latin1'),
    Buffer.from(JSON.stringify(GALAXIES)),
  ]);
  const reply = await api.post('/is-cs', body, NDJSON);
  expect(reply.body.map(({ line, id, isCs, error }) => [line, id, error?.code ?? isCs])).toEqual([
    [1, 'a', true],
    [3, undefined, 'invalid_request'],
    [4, 4, 'invalid_request'],
    [5, undefined, 'too_large'],
    [6, 'e', 'empty_document'],
    [7, undefined, 'invalid_request'],
    [8, undefined, 'invalid_request'],
    [9, undefined, false],
  ]);
});

it.each(['/classify', '/is-cs', '/categorize', '/segment', '/keyphrases'])(
  '%s answers a large batch as it does single papers',
  async (route) => {
    const papers = [PARSING, GALAXIES];
    const singles = [(await api.post(route, PARSING)).body, (await api.post(route, GALAXIES)).body];
    const records = Array.from({ length: 400 }, (_, id) => ({ id, ...papers[id % 2] }));
    const childTasks = spyOnChildTasks();
    const { body } = await api.post(route, ndjson(records), NDJSON);
    expect(childTasks).toHaveBeenCalled();
    expect(body).toEqual(records.map(({ id }) => ({ line: id + 1, id, ...singles[id % 2] })));
  },
);

it('sends a reply of 30 MB to a client that sends everything before it reads', async () => {
  const records = Array.from({ length: 8000 }, (_, id) => ({ id, title: 'Long', abstract: 'word '.repeat(760) }));
  const reply = await sendThenRead(api.url, '/segment', Buffer.from(ndjson(records)), { 'content-type': NDJSON });
  expect(reply.complete).toBe(true);
  expect(reply.text.length).toBeGreaterThan(30e6);
  expect(parseLines(reply.text).map(({ id }) => id)).toEqual([...records.keys()]);
});

it('answers a line before the next is sent', async () => {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  void writer.write(Buffer.from(`${JSON.stringify(PARSING)}\n`));
  const reply = await fetch(`${api.url}/is-cs`, {
    method: 'POST',
    body: readable,
    duplex: 'half',
    headers: { 'content-type': NDJSON },
  });
  const { value } = await reply.body.getReader().read();
  expect(JSON.parse(Buffer.from(value).toString())).toMatchObject({ line: 1, isCs: true });
  await writer.close();
});

it('never lets a batch that breaks off look complete', async () => {
  const records = Array.from({ length: 2000 }, (_, id) => ({ id, ...PARSING }));
  const cut = gzipSync(ndjson(records)).subarray(0, -200);
  const reply = await sendThenRead(api.url, '/is-cs', cut, { 'content-type': NDJSON, 'content-encoding': 'gzip' });
  expect(reply).toMatchObject({ status: 200, complete: false });
  expect(parseLines(reply.text).at(-1)).toEqual({
    error: { code: 'invalid_request', detail: expect.stringContaining('gzip') },
  });
});
