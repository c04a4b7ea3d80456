// Times the startup of the server and of a command, compared with the last release, and measures idle memory.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAIN } from '../scripts/command.js';
import { arxiv, type Bench, cost, race, show } from './measure.js';
import { realPdfs } from './pdfs.js';
import { releasedMain } from './release.js';
import { NDJSON, ndjson, withScript, withServer } from './server.js';

/** Longer than the idle timeout of child processes. */
const REST_MS = 35_000;

/** The best time to `/ready` in seconds, on a new data folder and on a folder that has been used. */
async function secondsToReady(bench: Bench, main: string): Promise<[first: number, later: number]> {
  const folder = join(bench.scratch, 'started');
  const once = (): Promise<number> => {
    const begun = performance.now();
    return withScript(bench, [main, 'serve', '--port', '0', '--data-dir', folder], async ({ url }) => {
      await fetch(`${url}/ready`);
      return (performance.now() - begun) / 1000;
    });
  };
  const best: [number, number] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let round = 0; round < 3; round++) {
    rmSync(folder, { recursive: true, force: true });
    for (const which of [0, 1]) best[which] = Math.min(best[which], await once());
  }
  return best;
}

export async function start(bench: Bench): Promise<void> {
  const released = releasedMain(bench);
  const [ours, theirs] = [await secondsToReady(bench, MAIN), await secondsToReady(bench, released)];
  for (const [which, name] of ['a new data folder', 'a later start'].entries())
    show(`seconds to /ready, ${name}`, {
      ours: ours[which],
      release: theirs[which],
      ratio: ours[which] / theirs[which],
    });

  const files = realPdfs(bench).slice(0, 10);
  const classifyEach = (main: string) => async (): Promise<void> => {
    for (const file of files)
      await cost(process.execPath, main, 'classify', file, '--data-dir', join(bench.scratch, 'none'));
  };
  const [now, before] = await race(2, classifyEach(MAIN), classifyEach(released));
  show('seconds for "classify one.pdf"', {
    ours: now / files.length,
    release: before / files.length,
    ratio: now / before,
  });
}

export function memory(bench: Bench): Promise<void> {
  return withServer(bench, async (server) => {
    await fetch(`${server.url}/ready`);
    await sleep(3000);
    const atStart = server.mb();
    const files = realPdfs(bench).slice(0, 20);
    await Promise.all(files.map((file) => server.ask('/classify', readFileSync(file))));
    await server.ask('/is-cs', ndjson(arxiv(bench, 'train-1')), NDJSON);
    await sleep(REST_MS);
    show('MB', { 'at the start': atStart, 'idle after PDFs and a batch': server.mb() });
  });
}
