// Measures the latency of small calls from an otherwise idle process. It sends one every 10 ms, without waiting for
// answers.
import { setTimeout as sleep } from 'node:timers/promises';
import { show, timed } from './measure.js';

const [name, url, body, seconds] = process.argv.slice(2);

async function call(): Promise<void> {
  const reply = await fetch(`${url}/is-cs`, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  if (!('isCs' in ((await reply.json()) as object))) throw new Error(`A small call got ${reply.status}.`);
}

// The first call loads the client itself.
await call();
const calls: Promise<number>[] = [];
for (const end = performance.now() + 1000 * Number(seconds); performance.now() < end; await sleep(10))
  calls.push(timed(call));
const ms = (await Promise.all(calls)).map((taken) => 1000 * taken).sort((a, b) => a - b);
show(`ms for a small call under ${name}`, {
  median: ms[ms.length >> 1],
  '99th percentile': ms[Math.floor(0.99 * ms.length)],
  most: ms[ms.length - 1],
});
