import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { packagePath } from '../src/runtime/package-files.js';
import { lacks, MAIN, serve } from './support/command.js';
import { scratchFolder } from './support/service.js';

const readme = readFileSync(packagePath('README.md'), 'utf8');

/** The README leaves out fields and the ends of lists, and rounds numbers. */
function expectShown(actual, shown) {
  if (typeof shown === 'number') expect(actual).toBeCloseTo(shown, 1);
  else if (typeof shown !== 'object') expect(actual).toBe(shown);
  else for (const [key, value] of Object.entries(shown)) expectShown(actual[key], value);
}

it.skipIf(lacks('curl'))("runs the README's commands, and gets the answers that it shows", async () => {
  const dataDir = scratchFolder();
  const server = await serve(dataDir);
  const examples = [...readme.matchAll(/```sh\n([^`]+)```(?:[^`]*```json\n([^`]+)```)?/g)];
  // `npm start` is the server above, and `npm test` is this.
  const runnable = examples.filter(([, commands]) => !commands.startsWith('npm '));
  expect(runnable.filter(([, , shown]) => shown).length).toBeGreaterThanOrEqual(2);
  for (const [, commands, shown] of runnable) {
    const script = commands
      .replaceAll('localhost:3000', new URL(server.url).host)
      .replaceAll('npx papersift', '"$NODE" "$MAIN"');
    const env = { ...process.env, PAPERSIFT_DATA_DIR: dataDir, NODE: process.execPath, MAIN };
    const { stdout } = await promisify(execFile)('bash', ['-ec', script], { cwd: packagePath(''), env });
    if (shown) expectShown(JSON.parse(stdout.trim().split('\n').at(-1)), JSON.parse(shown));
  }
  await server.stop();
});
