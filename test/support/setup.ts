import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: 20_160_512, numRuns: 60 });

// No test sees the settings or the data folder of whoever runs it, or leaves a file behind.
for (const name of Object.keys(process.env))
  if (name.startsWith('PAPERSIFT_') || name === 'PORT') delete process.env[name];
const scratch = mkdtempSync(join(tmpdir(), 'papersift-test-'));
process.env.XDG_DATA_HOME = join(scratch, 'xdg');
// The shipped models are unpacked once for all the tests.
process.env.XDG_CACHE_HOME = join(import.meta.dirname, '../../build/cache');
process.env.TEST_SCRATCH = scratch;
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
