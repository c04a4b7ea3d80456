// The recipe of `is-cs` on a field that it never saw, beside scikit-learn.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '#src/runtime/package-files.js';
import { papersift, run, writeRecords } from '../scripts/command.js';
import { readRecords } from '../scripts/sources.js';
import { ARXIV_TRAIN, arxiv, type Bench, PEERS, show } from './measure.js';

export async function fields(bench: Bench): Promise<void> {
  const at = (name: string): string => join(bench.scratch, name);
  const [training, test] = ['train', 'test'].map((name) =>
    readRecords(join(bench.data, `other-fields/${name}.jsonl.gz`)),
  );
  writeFileSync(
    at('is-cs.json'),
    JSON.stringify(JSON.parse(readFileSync(packagePath('models/shipped.json'), 'utf8'))['is-cs'].recipe),
  );
  for (const field of new Set(test.map((paper) => paper.field))) {
    const seen = writeRecords(at('seen.ndjson'), [
      ...arxiv(bench, ...ARXIV_TRAIN),
      ...training.filter((paper) => paper.field !== field),
    ]);
    const unseen = writeRecords(
      at('unseen.ndjson'),
      test.filter((paper) => paper.field === field),
    );
    const { metrics } = JSON.parse(
      papersift('evaluate', seen, '--test', unseen, '--recipe', at('is-cs.json'), '--json'),
    );
    show(`accuracy on ${field}, left out`, {
      ours: metrics.exactMatch,
      'scikit-learn': Number(run('python', [PEERS, 'svm', seen, unseen])),
    });
  }
}
