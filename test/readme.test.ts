import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { packagePath } from '../src/package-files.js';
import { startService } from './support/service.js';

const api = await startService();
afterAll(api.stop);

/** The README leaves out fields and the ends of lists, and rounds numbers. */
function expectShown(actual, shown) {
  if (typeof shown === 'number') expect(actual).toBeCloseTo(shown, 1);
  else if (typeof shown !== 'object') expect(actual).toBe(shown);
  else for (const [key, value] of Object.entries(shown)) expectShown(actual[key], value);
}

it("gives the answer that the README's curl shows", async () => {
  const readme = readFileSync(packagePath('README.md'), 'utf8');
  const [, file, route] = /curl -s -F file=@(\S+) localhost:3000(\S+)/.exec(readme);
  const form = new FormData();
  form.set('file', new Blob([readFileSync(packagePath(file))]));
  expectShown((await api.post(route, form)).body, JSON.parse(/```json\n(.+?)```/s.exec(readme)[1]));
});
