import { readFileSync } from 'node:fs';
import { subset } from 'semver';
import { expect, it } from 'vitest';
import { packagePath } from '../src/runtime/package-files.js';

const read = (name) => JSON.parse(readFileSync(packagePath(name), 'utf8'));

it('promises only the Node versions that every dependency takes', () => {
  const { node } = read('package.json').engines;
  const constrained = Object.entries(read('package-lock.json').packages).filter(
    ([path, { dev, engines }]) => path && !dev && engines?.node,
  );
  expect(constrained.length).toBeGreaterThan(10);
  const refusing = constrained
    .filter(([, { engines }]) => !subset(node, engines.node))
    .map(([path, { engines }]) => `${path} ${engines.node}`);
  expect(refusing).toEqual([]);
});
