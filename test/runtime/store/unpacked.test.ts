import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createWorkspace } from '../../../src/core/kernels/workspace.js';
import { encodeLearned } from '../../../src/runtime/store/model-file.js';
import { loadUnpacked } from '../../../src/runtime/store/unpacked.js';
import { scratchFolder } from '../../support/service.js';

const LEARNED = {
  words: ['naïve', '语言'],
  layers: [{ bias: Float64Array.of(0.5, -2), steps: Int8Array.of(1, -3, 7) }],
};
let [cache, file] = ['', ''];
const store = (learned) => writeFileSync(file, encodeLearned(learned).bytes);
const copy = () =>
  join(
    cache,
    readdirSync(cache, { recursive: true }).find((name) => name.endsWith('model')),
  );

beforeEach(() => {
  [cache, file] = [scratchFolder(), join(scratchFolder(), 'model.sqlite')];
  vi.stubEnv('XDG_CACHE_HOME', cache);
  store({ ...LEARNED, guard: { anchors: Int32Array.of(1, 2) } });
});
afterEach(() => vi.unstubAllEnvs());

it('unpacks a file once, and leaves out its guard sample', () => {
  expect(loadUnpacked(file)).toEqual(LEARNED);
  const { ino } = statSync(copy());
  expect(loadUnpacked(file)).toEqual(LEARNED);
  expect(statSync(copy()).ino).toBe(ino);
});

it('gives the new content of a file that has changed', () => {
  loadUnpacked(file);
  store({ words: ['other'] });
  expect(loadUnpacked(file)).toEqual({ words: ['other'] });
});

it('gives the right content wherever the copy is damaged or cut', () => {
  loadUnpacked(file);
  const whole = readFileSync(copy());
  for (let at = 0; at < whole.length; at += 3) {
    writeFileSync(copy(), whole.with(at, whole[at] ^ 4));
    expect(loadUnpacked(file)).toEqual(LEARNED);
    truncateSync(copy(), at);
    expect(loadUnpacked(file)).toEqual(LEARNED);
  }
  expect(readFileSync(copy())).toEqual(whole);
});

it('does without a cache folder that cannot be made', () => {
  vi.stubEnv('XDG_CACHE_HOME', file);
  expect(loadUnpacked(file)).toEqual(LEARNED);
});

it('reads large weights into the memory of their first kernel, and gives a second kernel a copy', () => {
  store({ weights: new Int8Array(2 ** 20).fill(3) });
  loadUnpacked(file);
  const { weights } = loadUnpacked(file);
  const workspaces = [1, 2].map(() => createWorkspace(64, { weights }));
  expect(workspaces.map(({ buffer }) => buffer === weights.buffer)).toEqual([true, false]);
  expect(workspaces.map((it) => it.weights.at(-1))).toEqual([3, 3]);
});
