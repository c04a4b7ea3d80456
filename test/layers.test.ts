import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../src/package-files.js';

const PURE = 'paper text metrics features learn segment keyphrases match evaluate analyze'.split(' ');
const LAYERS = [
  ...PURE,
  ...'package-files settings pool store read registry serve corpus jobs service http cli tools bench index'.split(' '),
];
const layerOf = (path) => path.split(/[/.]/)[0];

const imports = readdirSync(packagePath('src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    [...readFileSync(packagePath(`src/${file}`), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(
      ([, target]) => ({ file, target }),
    ),
  );

it('imports only from the layers above', () => {
  expect(imports.filter(({ file }) => !LAYERS.includes(layerOf(file)))).toEqual([]);
  const local = imports.filter(({ target }) => target.startsWith('.'));
  expect(local.length).toBeGreaterThan(100);
  expect(
    local.filter(
      ({ file, target }) => LAYERS.indexOf(layerOf(join(dirname(file), target))) > LAYERS.indexOf(layerOf(file)),
    ),
  ).toEqual([]);
});

it('keeps SQL in the store, and files, processes and HTTP out of the pure layers', () => {
  expect(imports.filter(({ file, target }) => target === 'better-sqlite3' && layerOf(file) !== 'store')).toEqual([]);
  expect(
    imports.filter(
      ({ file, target }) => PURE.includes(layerOf(file)) && /^node:(?:fs|child_process|http|net)|fastify/.test(target),
    ),
  ).toEqual([]);
});
