// The models that ship in the package.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packagePath } from '../package-files.js';
import { statedDigest } from './model-file.js';

/** The path of each model file in a folder, by the model's name. */
export function modelFilesIn(folder: string): Map<string, string> {
  const files = readdirSync(folder).filter((file) => file.endsWith('.sqlite'));
  return new Map(files.map((file) => [basename(file, '.sqlite'), join(folder, file)]));
}

let pathsByDigest: Map<string, string> | undefined;

/** The path of the shipped model file with this digest, or undefined if this release does not ship it. */
export function shippedPath(digest: string): string | undefined {
  pathsByDigest ??= new Map(
    [...modelFilesIn(packagePath('models')).values()].map((path) => [statedDigest(path), path]),
  );
  return pathsByDigest.get(digest);
}
