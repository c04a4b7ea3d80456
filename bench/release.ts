// Builds the last release from the repository's history, as a baseline.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#src/runtime/package-files.js';
import { run } from '../scripts/command.js';
import type { Bench } from './measure.js';

/** Release 0.2.0. */
const COMMIT = 'd6ea056';

/** Builds the release if needed, and returns the path of its command. It shares this checkout's node_modules. */
export function releasedMain({ scratch }: Bench): string {
  const folder = join(scratch, 'release');
  if (!existsSync(folder)) {
    mkdirSync(folder);
    run('sh', ['-c', 'git -C "$1" archive "$2" | tar -x -C "$3"', 'sh', packagePath(''), COMMIT, folder]);
    symlinkSync(packagePath('node_modules'), join(folder, 'node_modules'));
    run('npm', ['--prefix', folder, 'run', 'build']);
  }
  return join(folder, 'dist/cli/main.js');
}
