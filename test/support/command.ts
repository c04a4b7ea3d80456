import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, vi } from 'vitest';
import { packagePath } from '../../src/runtime/package-files.js';
import { createClient, TOKEN } from './service.js';

export const MAIN = packagePath('dist/cli/main.js');

export function runNode(args, env = {}): Promise<{ code; stdout; stderr }> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Runs a command in a new process, as a user does. */
export const papersiftProcess = (...args) => runNode([MAIN, ...args]);

/** Runs a command in this process, which saves loading the program. Only one may run at a time. */
export async function papersift(...args) {
  const { runCommand } = await import('../../src/cli/program.js');
  const output = { stdout: '', stderr: '' };
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => {
      output.stdout += text;
      return true;
    }),
    vi.spyOn(console, 'error').mockImplementation((line) => {
      output.stderr += `${line}\n`;
    }),
  ];
  try {
    await runCommand(args.map(String));
    return { code: process.exitCode ?? 0, ...output };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

/**
 * Starts a program and waits until it logs `readyText`. The program leads a new process group, so that `groupLives`
 * can tell whether it has left a child behind.
 */
export async function start([program, ...args], readyText, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const exited = once(child, 'close');
  const groupLives = () => {
    try {
      return process.kill(-child.pid, 0);
    } catch {
      return false;
    }
  };
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => log).toContain(readyText);
  return {
    log: () => log,
    groupLives,
    stdin: child.stdin,
    exitSignal: async () => (await exited)[1],
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

export async function serve(dataDir, env = { PAPERSIFT_ADMIN_TOKEN: TOKEN }, wrapper = []) {
  const server = await start(
    [...wrapper, process.execPath, MAIN, 'serve', '--port', '0', '--data-dir', dataDir],
    'listening at',
    env,
  );
  return { ...createClient(/listening at (http:[^"]+)/.exec(server.log())[1]), ...server };
}

/** Starts a server that can be told to kill itself after some SQL. It has no shipped models, so it starts quickly. */
export async function serveKillable(dataDir) {
  const server = await start(
    [process.execPath, packagePath('test/support/killable-server.js'), dataDir, TOKEN],
    'listening at',
  );
  async function killAfterSql(steps) {
    server.stdin.write(`${JSON.stringify(steps)}\n`);
    await expect.poll(server.log, { interval: 10 }).toContain('watching the SQL');
  }
  return { ...createClient(/listening at (\S+)/.exec(server.log())[1]), ...server, killAfterSql };
}

/** Returns the first row of a query on the database that a stopped or killed server has left. */
export function queryDatabase(dataDir, sql) {
  const database = new Sqlite(join(dataDir, 'papersift.sqlite'), { readonly: true });
  const row = database.prepare(sql).get();
  database.close();
  return row;
}

/** For `skipIf`: whether a program is missing. It prints a warning, and in CI it throws, since CI skips no test. */
export function lacks(program, ...check) {
  if (spawnSync(program, check.length > 0 ? check : ['--version']).status === 0) return false;
  if (process.env.CI) throw new Error(`${[program, ...check].join(' ')} is missing, and CI skips no test.`);
  console.warn(`${[program, ...check].join(' ')} is not installed, so the tests that need it are skipped.`);
  return true;
}

/** `.ci/run` makes this environment, with the packages of `requirements.txt`. */
export const PYTHON = packagePath('build/python/bin/python');
export const lacksPython = (...modules) => lacks(PYTHON, '-c', `import ${modules.join(', ')}`);
