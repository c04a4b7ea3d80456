import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packagePath } from '../../src/runtime/package-files.js';

let parsed = null;

/** openapi.yaml, which a test holds equal to what the routes' schemas say. */
export function describedApi() {
  parsed ??= parse(readFileSync(packagePath('openapi.yaml'), 'utf8'), { maxAliasCount: -1 });
  return parsed;
}
