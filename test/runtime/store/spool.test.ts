import { expect, it } from 'vitest';
import { Spool } from '../../../src/runtime/store/spool.js';

it('makes a writer wait while the spool is full, and loses no byte', async () => {
  const spool = new Spool({ mostBytes: 2e6 });
  const pieces = Array.from({ length: 8 }, (_, i) => Buffer.alloc(1e6, i));
  let written = 0;
  const writing = (async () => {
    for (const piece of pieces) await spool.write(piece).then(() => written++);
    spool.end();
  })();
  // The spool takes two pieces in memory and two in its file.
  await expect.poll(() => written).toBe(4);
  const read = [];
  for (let bytes = await spool.read(); bytes; bytes = await spool.read()) read.push(bytes);
  await writing;
  await spool.close();
  expect(Buffer.concat(read).equals(Buffer.concat(pieces))).toBe(true);
});
