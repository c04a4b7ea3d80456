// `is-cs` on abstracts, beside fastText and a bare Fastify route.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFields } from '#src/core/input/text-upload.js';
import { createPredictor } from '#src/core/learn/scoring/predictor.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { decodeModel } from '#src/runtime/store/model-file.js';
import { run, writeRecords } from '../scripts/command.js';
import { ARXIV_TRAIN, arxiv, type Bench, cost, PEERS, race, show } from './measure.js';
import { NDJSON, ndjson, singleCalls, withScript, withServer } from './server.js';

export async function verdicts(bench: Bench): Promise<void> {
  const at = (name: string): string => join(bench.scratch, name);
  const labelled = arxiv(bench, 'train-1');
  const papers = labelled.map(({ title, abstract }) => ({ title, abstract }));
  run('python', [PEERS, 'clean', writeRecords(at('train.ndjson'), arxiv(bench, ...ARXIV_TRAIN)), at('train.txt')]);
  run('fasttext', [
    'supervised',
    '-input',
    at('train.txt'),
    '-output',
    at('peer'),
    '-wordNgrams',
    '2',
    '-thread',
    '2',
    '-verbose',
    '0',
  ]);
  writeRecords(at('asked.ndjson'), labelled);
  const cleaning = Math.min(
    ...[1, 2, 3].map(() => Number(run('python', [PEERS, 'clean', at('asked.ndjson'), at('asked.txt')]))),
  );
  writeFileSync(at('none.txt'), '');

  const predict = createPredictor(decodeModel(readFileSync(packagePath('models/is-cs.sqlite'))));
  const fastText = (file: string) => (): unknown => cost('fasttext', 'predict-prob', at('peer.bin'), at(file));
  const batch = ndjson(papers);
  await withServer(bench, async (server) => {
    const [whole, loading, ours, overHttp] = await race(
      5,
      fastText('asked.txt'),
      fastText('none.txt'),
      () =>
        papers.reduce(
          (count, paper) =>
            count + Number(predict(readFields(paper, 'opening', LEARNED_PARTS).paper).decision?.labels[0] === 0),
          0,
        ),
      () => server.ask('/is-cs', batch, NDJSON),
    );
    const peer = whole - loading + cleaning;
    show('abstracts a second, one core', {
      ours: papers.length / ours,
      fastText: papers.length / peer,
      ratio: peer / ours,
    });
    show('abstracts a second, a batch over HTTP', {
      ours: papers.length / overHttp,
      'ratio to fastText': peer / overHttp,
    });
  });
}

export function calls(bench: Bench): Promise<void> {
  const papers = arxiv(bench, 'train-1')
    .slice(0, 500)
    .map(({ title, abstract }) => ({ title, abstract }));
  return withServer(bench, (server) =>
    withScript(bench, [packagePath('build/bench/parsing-server.js')], async (bare) => {
      const rates = [0, 0];
      for (let round = 0; round < 3; round++) {
        for (const [i, target] of [server, bare].entries())
          rates[i] = Math.max(
            rates[i],
            (await singleCalls(target, papers, { connections: 16, duration: 5 })).requests.average,
          );
      }
      show('single calls a second', { ours: rates[0], 'bare Fastify': rates[1], ratio: rates[0] / rates[1] });
    }),
  );
}
