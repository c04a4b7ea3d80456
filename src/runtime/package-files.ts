import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The path of something that ships in the package. It is the same whether this runs from `src` or from `dist`. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}

/** The compiled file of a module. Tests run the source itself, but Node cannot start a process from that. */
export function builtPath(moduleUrl: string): string {
  const path = relative(packagePath(''), fileURLToPath(moduleUrl));
  return packagePath(path.replace(/^src\b/, 'dist').replace(/\.ts$/, '.js'));
}
