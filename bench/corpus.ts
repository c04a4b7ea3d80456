// Times the corpus commands on 160,000 papers, compared with the last release and with a tenth of the papers.
import { join } from 'node:path';
import { MAIN, writeRecords } from '../scripts/command.js';
import { makeCrawl } from '../scripts/crawl.js';
import { ARXIV_TRAIN, arxiv, type Bench, type Cost, cost, show } from './measure.js';
import { releasedMain } from './release.js';

/** Measures each command's cost with each of the executables in `mains`. */
async function costsAt(bench: Bench, size: number, mains: readonly string[]): Promise<Map<string, Cost[]>> {
  const at = (name: string): string => join(bench.scratch, `${size}-${name}`);
  const { documents, bibliography } = makeCrawl(arxiv(bench, ...ARXIV_TRAIN).slice(0, size), [], 1);
  const commands = {
    import: ['import', 'crawl', writeRecords(at('crawl'), documents.slice(0, size)), '--unlabelled'],
    label: ['corpus', 'label', 'crawl', '--bibliography', writeRecords(at('bibliography'), bibliography)],
    stats: ['corpus', 'stats', 'crawl'],
    sample: ['corpus', 'sample', 'crawl', 'sample', '--per-label', `${size / 4}`],
    citations: ['corpus', 'citations', 'crawl', '--out', at('edges')],
    dedupe: ['corpus', 'dedupe', 'crawl', '--apply'],
  };
  const costs = new Map<string, Cost[]>();
  for (const [name, args] of Object.entries(commands)) {
    const each: Cost[] = [];
    for (const [i, main] of mains.entries())
      each.push(await cost(process.execPath, main, ...args, '--data-dir', at(`data-${i}`)));
    costs.set(name, each);
  }
  return costs;
}

export async function corpus(bench: Bench): Promise<void> {
  const small = await costsAt(bench, 16_000, [MAIN]);
  for (const [name, [{ seconds, mb }, released]] of await costsAt(bench, 160_000, [MAIN, releasedMain(bench)]))
    show(`${name} on 160,000`, {
      seconds,
      MB: mb,
      'seconds of the release': released.seconds,
      'ratio of rates': released.seconds / seconds,
      'times as long as on 16,000': seconds / (small.get(name)?.[0].seconds ?? 0),
    });
}
