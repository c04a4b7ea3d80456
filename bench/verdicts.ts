// Times `is-cs` on abstracts, compared with fastText and with a Fastify route that does nothing.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#src/runtime/package-files.js';
import { readRecords } from '../scripts/sources.js';
import { ARXIV_TRAIN, arxiv, type Bench, cost, race, show } from './measure.js';
import { NDJSON, ndjson, singleCalls, withScript, withServer } from './server.js';

/** The fastest settings that keep fastText's accuracy. Its input is cleaned by `tr`, which runs on the other core. */
const FASTTEXT = '-dim 16 -wordNgrams 2 -minCount 2 -thread 2 -verbose 0';
const CLEAN = "tr 'A-Z' 'a-z' | tr -c 'a-z0-9_\\n' ' '";

export async function verdicts(bench: Bench): Promise<void> {
  const at = (name: string): string => join(bench.scratch, name);
  const shell = (script: string, ...files: string[]): Promise<unknown> =>
    cost('sh', '-c', `export LC_ALL=C; ${script}`, 'sh', ...files.map(at));
  const labelled = arxiv(bench, ...ARXIV_TRAIN);
  const papers = labelled.map(({ title, abstract }) => ({ title, abstract }));
  const texts = papers.map(({ title, abstract }) => `${title} ${abstract}`.replace(/\s+/g, ' '));
  writeFileSync(at('asked.txt'), `${texts.join('\n')}\n`);
  writeFileSync(
    at('labelled.txt'),
    texts.map((text, i) => `__label__${labelled[i].labels[0].replace('-', '')} ${text}\n`).join(''),
  );
  await shell(
    `<"$1" ${CLEAN} >"$2" && fasttext supervised -input "$2" -output "$3" ${FASTTEXT}`,
    'labelled.txt',
    'train.txt',
    'peer',
  );

  const batch = ndjson(papers);
  await withServer(bench, async (server) => {
    const [peer, ours] = await race(
      3,
      () => shell(`<"$1" ${CLEAN} | fasttext predict-prob "$2" -`, 'asked.txt', 'peer.bin'),
      () => server.ask('/is-cs', batch, NDJSON),
    );
    show('abstracts a second, a batch over HTTP', {
      ours: papers.length / ours,
      fastText: papers.length / peer,
      ratio: peer / ours,
    });
  });
}

export function calls(bench: Bench): Promise<void> {
  const papers = arxiv(bench, 'train-1')
    .slice(0, 500)
    .map(({ title, abstract }) => ({ title, abstract }));
  return withServer(bench, (server) =>
    withScript(bench, [packagePath('build/bench/parsing-server.js')], async (baseline) => {
      const rates = [0, 0];
      for (let round = 0; round < 3; round++) {
        for (const [i, target] of [server, baseline].entries())
          rates[i] = Math.max(
            rates[i],
            (await singleCalls(target, papers, { connections: 16, duration: 5 })).requests.average,
          );
      }
      show('single calls a second', { ours: rates[0], 'bare Fastify': rates[1], ratio: rates[0] / rates[1] });
    }),
  );
}

/** One catalogue's records in two languages, repeated until a batch takes some seconds. */
export async function languages(bench: Bench): Promise<void> {
  const records = readRecords(join(bench.data, 'languages/test.jsonl.gz'));
  const size = 60_000;
  const [english, german] = ['en', 'de'].map((wanted) => {
    const papers = records.flatMap(({ language, title, abstract }) => (language === wanted ? { title, abstract } : []));
    return ndjson(Array.from({ length: size }, (_, at) => papers[at % papers.length]));
  });
  await withServer(bench, async (server) => {
    const [inEnglish, inGerman] = await race(
      3,
      () => server.ask('/is-cs', english, NDJSON),
      () => server.ask('/is-cs', german, NDJSON),
    );
    show('abstracts a second, a batch over HTTP', {
      English: size / inEnglish,
      German: size / inGerman,
      ratio: inEnglish / inGerman,
    });
  });
}
