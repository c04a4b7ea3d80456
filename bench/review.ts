// Times a review over HTTP, in rounds of ten decisions and the next ten papers. Also checks that `doubts` finds labels
// that were swapped on purpose.
import { join } from 'node:path';
import { seededRandom } from '#src/core/metrics/random.js';
import { buildApp } from '#src/http/app.js';
import type { ResponseBody } from '#src/http/schemas.js';
import { openService } from '#src/runtime/service.js';
import { resolveSettings } from '#src/runtime/settings.js';
import { readRecords } from '../scripts/sources.js';
import { ARXIV_TRAIN, arxiv, type Bench, type SamplePaper, show, timed } from './measure.js';

type ApiCall = <Answer>(path: string, body?: string) => Promise<Answer>;

const ROUNDS = 100;
const SWAPPED_SHARE = 0.05;

function importInto(call: ApiCall, corpus: string, papers: readonly SamplePaper[]): Promise<unknown> {
  return call(
    `${corpus}/documents`,
    papers.map(({ id, title, abstract, labels }) => JSON.stringify({ id, title, abstract, labels })).join('\n'),
  );
}

async function rounds(call: ApiCall, papers: readonly (SamplePaper & { categories?: string[] })[]): Promise<void> {
  const corpus = `review-${papers.length}`;
  const wanted = new Set(papers.filter(({ categories }) => categories?.includes('cs.CL')).map(({ id }) => id));
  await importInto(
    call,
    corpus,
    papers.map((paper) => ({ ...paper, labels: [] })),
  );
  let offered: { id: string }[] = [];
  const ask = async (): Promise<void> => {
    offered = (await call<ResponseBody<'next'>>(`${corpus}/next?label=relevant&q=language`)).papers;
  };
  const round = async (): Promise<void> => {
    const decisions = offered.map(({ id }) => ({ id, labels: [wanted.has(id) ? 'relevant' : 'irrelevant'] }));
    await call(`${corpus}/decisions`, JSON.stringify({ decisions }));
    await ask();
  };
  const first = await timed(ask);
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(1000 * (await timed(round)));
  times.sort((a, b) => a - b);
  show(`a review of ${papers.length} papers`, {
    'seconds to start': first,
    'median ms a round': times[ROUNDS / 2],
    slowest: times[ROUNDS - 1],
  });
}

async function doubts(call: ApiCall, { data }: Bench): Promise<void> {
  const papers = readRecords(join(data, 'fields/train.jsonl.gz')) as SamplePaper[];
  const [random, swapped] = [seededRandom(1), new Set<string>()];
  const labels = [...new Set(papers.flatMap((paper) => paper.labels))];
  for (const paper of papers.filter(() => random() < SWAPPED_SHARE)) {
    paper.labels = [labels.filter((label) => label !== paper.labels[0])[Math.floor(random() * (labels.length - 1))]];
    swapped.add(paper.id);
  }
  await importInto(call, 'swapped', papers);
  let found: { id: string }[] = [];
  const seconds = await timed(async () => {
    found = (await call<ResponseBody<'doubts'>>('swapped/doubts')).papers;
  });
  show(`doubts among ${papers.length} papers`, {
    seconds,
    'swapped among the first 100': found.filter(({ id }) => swapped.has(id)).length,
  });
}

export async function review(bench: Bench): Promise<void> {
  const service = await openService(resolveSettings({ dataDir: join(bench.scratch, 'review') }, {}), { shipped: null });
  const app = await buildApp(service, 'token');
  const url = await app.listen({ port: 0, host: '127.0.0.1' });
  const call: ApiCall = async (path, body) => {
    const reply = await fetch(`${url}/corpora/${path}`, {
      method: body ? 'POST' : 'GET',
      body,
      headers: { authorization: 'Bearer token' },
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json() as never;
  };
  const papers = arxiv(bench, ...ARXIV_TRAIN);
  for (const size of [2000, 100_000]) await rounds(call, papers.slice(0, size));
  await doubts(call, bench);
  await app.close();
  await service.close();
}
