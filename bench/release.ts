// The last release, built from the repository's history, as a peer.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#src/runtime/package-files.js';
import { run } from '../scripts/command.js';
import type { Bench } from './measure.js';

/** Release 0.2.0. */
const COMMIT = 'd6ea056';

/** The path of its command. It shares this checkout's packages. */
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
