// Runs the commands of the README and of each guide in order, and compares their output with what the page shows.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { packagePath } from '../src/runtime/package-files.js';
import { lacks, MAIN, serve } from './support/command.js';
import { scratchFolder } from './support/service.js';

const PAGES = ['README.md', ...readdirSync(packagePath('docs/guides')).map((file) => `docs/guides/${file}`)];

/** Each `sh` block of a page, with the `json` or `text` block that comes next, if there is one. */
function listExamples(page) {
  const blocks = [...readFileSync(packagePath(page), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)];
  return blocks.flatMap(([, language, commands], index) => {
    const [, format, shown] = blocks[index + 1] ?? [];
    return language === 'sh' ? [{ commands, format, shown }] : [];
  });
}

/** A page leaves out fields and the ends of lists, and rounds numbers. A list that it shows as empty must be empty. */
function expectValue(actual, shown) {
  if (typeof shown === 'number') expect(actual).toBeCloseTo(shown, 1);
  else if (shown === null || typeof shown !== 'object' || shown.length === 0) expect(actual).toEqual(shown);
  else for (const [key, value] of Object.entries(shown)) expectValue(actual[key], value);
}

/** The shown objects, each of which starts a line, are those of the output's last lines. */
function expectJson(output, shown) {
  const objects = shown.split(/^(?=\{)/m).map((text) => JSON.parse(text));
  const lines = output.trim().split('\n').slice(-objects.length);
  expectValue(
    lines.map((line) => JSON.parse(line)),
    objects,
  );
}

/** The shown pieces of text, between line breaks and ellipses, are in the output in that order. */
function expectText(output, shown) {
  let rest = output;
  for (const piece of shown.split(/[…\n]/).map((text) => text.trim())) {
    expect(rest).toContain(piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

it.skipIf(lacks('curl')).each(PAGES)('runs the commands of %s, and gets the output that it shows', async (page) => {
  // A new user's home folder, which also stands in for the checkout.
  const home = scratchFolder();
  symlinkSync(packagePath('examples'), join(home, 'examples'));
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: join(home, '.local/share'), NODE: process.execPath, MAIN };
  const examples = listExamples(page);
  const startsServer = examples.some(({ commands }) => /^npm start/m.test(commands));
  const server = startsServer ? await serve(join(env.XDG_DATA_HOME, 'papersift'), {}) : undefined;

  const runnable = examples.filter(({ commands }) => !commands.startsWith('npm '));
  expect(runnable.filter(({ format }) => format === 'json' || format === 'text').length).toBeGreaterThanOrEqual(2);
  for (const { commands, format, shown } of runnable) {
    const script = commands
      .replaceAll('localhost:3000', () => new URL(server.url).host)
      .replaceAll('npx papersift', '"$NODE" "$MAIN"');
    const { stdout } = await promisify(execFile)('bash', ['-ec', script], { cwd: home, env });
    if (format === 'json') expectJson(stdout, shown);
    if (format === 'text') expectText(stdout, shown);
  }
  await server?.stop();
});
