import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { packagePath } from '../../src/package-files.js';
import { clientOf, TOKEN } from './service.js';

export const MAIN = packagePath('dist/cli/main.js');

export function runNode(args, env = {}): Promise<{ code; stdout; stderr }> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export const papersift = (...args) => runNode([MAIN, ...args]);

/** `papersift serve` as the leader of a process group of its own, which its children are in too. */
export async function serve(dataDir, env = { PAPERSIFT_ADMIN_TOKEN: TOKEN }, wrapper = []) {
  const [program, ...args] = [...wrapper, process.execPath, MAIN, 'serve', '--port', '0', '--data-dir', dataDir];
  const server = spawn(program, args, {
    env: { ...process.env, ...env },
    detached: true,
  });
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (log += chunk));
  const exited = once(server, 'close');
  const groupLives = () => {
    try {
      return process.kill(-server.pid, 0);
    } catch {
      return false;
    }
  };
  onTestFinished(() => void server.kill('SIGKILL'));
  await expect.poll(() => log).toContain('listening at');
  return {
    ...clientOf(/listening at (http:[^"]+)/.exec(log)[1]),
    log: () => log,
    groupLives,
    async stop(signal = 'SIGTERM') {
      server.kill(signal);
      return (await exited)[0];
    },
  };
}
