import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { PapersiftError } from '../../../src/core/paper/errors.js';
import { runHere } from '../../../src/runtime/operations.js';
import { jobPolicy, workerPolicy } from '../../../src/runtime/processes/policies.js';
import { ProcessPool } from '../../../src/runtime/processes/process-pool.js';
import { hangingPdf } from '../../support/pdfs.js';

const explain = (reason) => new PapersiftError('too_large', reason);
const TEXT = { kind: 'json', bytes: Buffer.from('{"title": "Ferns"}') };
let children = [];
const noteChild = ({ process }) => children.push(process);

beforeEach(() => subscribe('child_process', noteChild));
afterEach(() => {
  unsubscribe('child_process', noteChild);
  children = [];
  vi.useRealTimers();
});

function open(policy) {
  const pool = new ProcessPool(policy, { size: 1, runHere });
  onTestFinished(() => pool.close());
  return pool;
}

it('runs small work here and other work in a child, with the same result', async () => {
  const pool = open(workerPolicy(explain));
  const here = await pool.run('text.paper', TEXT, { size: 100 });
  expect([here.title, children.length]).toEqual(['Ferns', 0]);
  expect([await pool.run('text.paper', TEXT, { size: 100_000 }), children.length]).toEqual([here, 1]);
});

it.each([
  ['timeout', jobPolicy(0.2, explain)],
  ['memory', { ...workerPolicy(explain), memoryBytes: 2 ** 20 }],
])('ends a worker or a job that passes its limit of %s', async (reason, policy) => {
  await expect(open(policy).run('pdf.read', { bytes: hangingPdf(), depth: 'whole' })).rejects.toThrow(reason);
  expect(children).toHaveLength(1);
});

it('replaces a child that has grown', async () => {
  const pool = open({ ...workerPolicy(explain), keptBytes: 1 });
  for (const _ of [1, 2]) await pool.run('text.paper', TEXT);
  expect(children).toHaveLength(2);
});

it('lets an idle child go after 30 seconds, and the last stay ten minutes more once work has come back', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const pool = open(workerPolicy(explain));
  const isEndedAfter = (seconds) => {
    vi.advanceTimersByTime(1000 * seconds);
    return children.at(-1).killed;
  };
  await pool.run('text.paper', TEXT);
  expect([isEndedAfter(29), isEndedAfter(2)]).toEqual([false, true]);
  await once(children[0], 'exit');
  await pool.run('text.paper', TEXT);
  expect([isEndedAfter(629), isEndedAfter(2)]).toEqual([false, true]);
});
