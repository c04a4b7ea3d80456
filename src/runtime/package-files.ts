import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file in the package. It is the same whether this runs from `src`, from `dist` or from the bundle. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}

/** The path of an entry point that `scripts/bundle.js` builds, for starting a process or a thread. */
export function bundlePath(entry: 'child' | 'watchdog' | 'fit-thread'): string {
  return packagePath(`dist/bundle/${entry}.js`);
}
