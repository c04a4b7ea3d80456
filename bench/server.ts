// Runs a server in a separate process, and provides clients for it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { MAIN } from '../scripts/command.js';
import { type Bench, residentMb } from './measure.js';

export interface Server {
  url: string;
  pid: number;
  mb(): number;
  post(path: string, body: string | Buffer, type?: string): Promise<{ status: number; text: string }>;
  /** Like `post`, but returns only the text, and throws on an error status. */
  ask(path: string, body: string | Buffer, type?: string): Promise<string>;
}

export const NDJSON = 'application/x-ndjson';
export const ADMIN = { authorization: 'Bearer bench' };

export function ndjson(records: readonly object[]): Buffer {
  return Buffer.from(records.map((record) => JSON.stringify(record)).join('\n'));
}

/** Runs a script that logs its address, with its log going to a file as it would in production. */
export async function withScript<T>(
  { scratch }: Bench,
  args: string[],
  use: (server: Server) => Promise<T>,
): Promise<T> {
  const log = join(mkdtempSync(join(scratch, 'log-')), 'log');
  const file = openSync(log, 'w');
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', file, 'inherit'],
    env: { ...process.env, PAPERSIFT_ADMIN_TOKEN: 'bench' },
  });
  const exited = once(child, 'exit');
  closeSync(file);
  let url: string | undefined;
  for (; !url; url = /listening at (http:[^"\s]+)/.exec(readFileSync(log, 'utf8'))?.[1]) {
    if (child.exitCode !== null) throw new Error(`${args[0]} did not start.`);
    await sleep(10);
  }
  // `fetch` copies a body before it sends it, which for a large file takes as long as the server's answer.
  const post: Server['post'] = (path, body, type = 'application/octet-stream') =>
    new Promise((resolve, reject) => {
      request(url + path, { method: 'POST', headers: { 'content-type': type, ...ADMIN } }, (reply) => {
        const chunks: Buffer[] = [];
        reply
          .on('data', (chunk) => chunks.push(chunk))
          .on('end', () => resolve({ status: reply.statusCode ?? 0, text: Buffer.concat(chunks).toString() }))
          .on('error', reject);
      })
        .on('error', reject)
        .end(body);
    });
  const ask: Server['ask'] = async (...args) => {
    const { status, text } = await post(...args);
    if (status >= 300) throw new Error(text);
    return text;
  };
  try {
    return await use({ url, pid: child.pid as number, post, ask, mb: () => residentMb(child.pid as number) });
  } finally {
    child.kill();
    await exited;
  }
}

export function withServer<T>(bench: Bench, use: (server: Server) => Promise<T>, ...flags: string[]): Promise<T> {
  return withScript(bench, [MAIN, 'serve', '--port', '0', '--data-dir', join(bench.scratch, 'served'), ...flags], use);
}

/** Single JSON calls to `/is-cs`, with the papers in turn. */
export async function singleCalls(
  { url }: Server,
  papers: readonly object[],
  options: Partial<autocannon.Options>,
): Promise<autocannon.Result> {
  const requests = papers.map((paper) => ({ body: JSON.stringify(paper) }));
  const result = await autocannon({
    url: `${url}/is-cs`,
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    requests,
    ...options,
  });
  if (result.non2xx + result.errors > 0) throw new Error(`${result.non2xx + result.errors} calls failed.`);
  return result;
}
