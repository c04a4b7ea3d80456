import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { packagePath } from '../../src/runtime/package-files.js';
import { clientOf, TOKEN } from './service.js';

export const MAIN = packagePath('dist/cli/main.js');

export function runNode(args, env = {}): Promise<{ code; stdout; stderr }> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Runs a command as a process of its own, as a user does. */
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

/** A program as the leader of a process group of its own, which its children are in too. It is ready when it logs `sign`. */
export async function start([program, ...args], sign, env = {}) {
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
  await expect.poll(() => log).toContain(sign);
  return {
    log: () => log,
    groupLives,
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
  return { ...clientOf(/listening at (http:[^"]+)/.exec(server.log())[1]), ...server };
}

/** A server that has no shipped models, and so starts in half the time. */
export async function serveBare(dataDir) {
  const server = await start(
    [process.execPath, packagePath('test/support/bare-server.js'), dataDir, TOKEN],
    'listening at',
  );
  return { ...clientOf(/listening at (\S+)/.exec(server.log())[1]), ...server };
}

/** For `skipIf`. It says aloud what is missing, and in CI nothing may be. */
export function lacks(program, ...check) {
  if (spawnSync(program, check.length > 0 ? check : ['--version']).status === 0) return false;
  if (process.env.CI) throw new Error(`${[program, ...check].join(' ')} is missing, and CI skips no test.`);
  console.warn(`${[program, ...check].join(' ')} is not installed, so the tests that need it are skipped.`);
  return true;
}

/** `.ci/run` makes this environment, with the packages of `requirements.txt`. */
export const PYTHON = packagePath('build/python/bin/python');
export const lacksPython = (...modules) => lacks(PYTHON, '-c', `import ${modules.join(', ')}`);
