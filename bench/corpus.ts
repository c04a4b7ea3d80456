// The corpus commands on 16,000 papers and on ten times as many.
import { join } from 'node:path';
import { MAIN, writeRecords } from '../scripts/command.js';
import { makeCrawl } from '../scripts/crawl.js';
import { ARXIV_TRAIN, arxiv, type Bench, cost, show } from './measure.js';

async function costsAt(bench: Bench, size: number): Promise<Map<string, Awaited<ReturnType<typeof cost>>>> {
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
  const costs = new Map();
  for (const [name, args] of Object.entries(commands))
    costs.set(name, await cost(process.execPath, MAIN, ...args, '--data-dir', at('data')));
  return costs;
}

export async function corpus(bench: Bench): Promise<void> {
  const [small, large] = [await costsAt(bench, 16_000), await costsAt(bench, 160_000)];
  for (const [name, { seconds, mb }] of large)
    show(`${name} on 160,000`, {
      seconds,
      MB: mb,
      'times as long as on 16,000': seconds / (small.get(name)?.seconds ?? 0),
    });
}
