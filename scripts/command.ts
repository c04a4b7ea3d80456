// Runs programs for the trials and the benchmark, as a user would.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '#src/runtime/package-files.js';

export const MAIN = packagePath('dist/cli/main.js');

export function run(program: string, args: readonly string[]): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 29 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stderr}`);
  return stdout;
}

export function papersift(...args: string[]): string {
  return run(process.execPath, [MAIN, ...args]);
}

/** Creates a temporary folder, which is deleted when the process exits. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'papersift-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeRecords(path: string, records: Iterable<unknown>): string {
  const file = openSync(path, 'w');
  for (const record of records) writeSync(file, `${JSON.stringify(record)}\n`);
  closeSync(file);
  return path;
}
