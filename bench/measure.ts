// Time and memory of this process and of others. Memory is read from /proc, so the benchmark needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#src/runtime/package-files.js';
import { readRecords } from '../scripts/sources.js';

export interface Bench {
  /** The folder of the labelled data. */
  data: string;
  scratch: string;
}

export type SamplePaper = { id: string; title: string; abstract: string; labels: string[] };

export const PEERS = packagePath('bench/peers.py');

export function arxiv({ data }: Bench, ...names: string[]): SamplePaper[] {
  return names.flatMap((name) => readRecords(join(data, `arxiv/${name}.jsonl.gz`))) as SamplePaper[];
}

export const ARXIV_TRAIN = ['train-1', 'train-2', 'train-3', 'train-4'];

export function show(what: string, figures: Record<string, number>): void {
  const listed = Object.entries(figures).map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`);
  console.log(`${what}: ${listed.join(', ')}`);
}

/** Returns how many seconds `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/**
 * Returns each function's best time in seconds. They run in turn, so that a busy moment on the machine favours none.
 */
export async function race(rounds: number, ...works: (() => unknown)[]): Promise<number[]> {
  const best = works.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++)
    for (const [i, work] of works.entries()) best[i] = Math.min(best[i], await timed(work));
  return best;
}

/** The resident memory of a process and all its descendants, in MB. */
export function residentMb(pid: number | string): number {
  try {
    const resident = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 0.001024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
    );
    return children.reduce((sum, child) => sum + residentMb(child), resident);
  } catch {
    // The process ended while it was being read.
    return 0;
  }
}

/** The user and system time of all descendants that have ended. Linux counts it in hundredths of a second. */
function childrenCpuSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  mb: number;
}

/** Runs a program, and measures its wall time, CPU time and peak memory. */
export async function cost(program: string, ...args: string[]): Promise<Cost> {
  const before = childrenCpuSeconds();
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  let mb = 0;
  const watch = setInterval(() => {
    mb = Math.max(mb, residentMb(child.pid as number));
  }, 50);
  const seconds = await timed(() => once(child, 'exit')).finally(() => clearInterval(watch));
  if (child.exitCode !== 0) throw new Error(`${program} ${args.join(' ')} failed.`);
  return { seconds, cpuSeconds: childrenCpuSeconds() - before, mb };
}
