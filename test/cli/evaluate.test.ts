import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { papersift } from '../support/command.js';
import { topicCorpus } from '../support/papers.js';
import { ndjson, scratchFolder } from '../support/service.js';

function writeCorpus(records) {
  const path = join(scratchFolder(), 'corpus.jsonl');
  writeFileSync(path, ndjson(records));
  return path;
}

it("compares recipes, draws curves, and keeps a paper's text as text in the report", async () => {
  const hostile = { title: '<script>alert(1)</script> granite basalt quartz lava', labels: ['birds'] };
  const report = join(scratchFolder(), 'report.html');
  const args = [
    'evaluate',
    writeCorpus([...topicCorpus(['birds', 'rocks'], 15), hostile]),
    '--recipe',
    'logistic,bernoulli',
    '--folds',
    '3',
    '--sizes',
    '6,12',
    '--terms',
    '4,20',
    '--json',
  ];
  const { stdout } = await papersift(...args, '--report', report);
  const { metrics, labels, results } = JSON.parse(stdout);
  expect(metrics).toMatchObject({ papers: 31, exactMatch: expect.closeTo(30 / 31) });
  expect(labels.birds).toMatchObject({ precision: 1, recall: 15 / 16, support: 16 });
  expect(results.map(({ name, curves }) => [name, curves.papers.map(({ at }) => at), curves.terms.length])).toEqual([
    ['logistic', [6, 12], 2],
    ['bernoulli', [6, 12], 2],
  ]);
  expect((await papersift(...args)).stdout).toBe(stdout);
  const html = readFileSync(report, 'utf8');
  expect(html.match(/<svg/g)).toHaveLength(4);
  expect(html).toContain('&lt;script&gt;alert(1)');
  expect(html).not.toMatch(/<script|src=|href=/);
  expect(existsSync(process.env.XDG_DATA_HOME)).toBe(false);
});

it('scores on a test file, and says when it overlaps or the papers are too few', async () => {
  const file = writeCorpus(topicCorpus(['birds', 'rocks'], 5));
  // The test file repeats the ten training papers, and adds ten whose labels no model can get right.
  const mislabelled = topicCorpus(['birds'], 10, 6).map((paper) => ({ ...paper, labels: ['rocks'] }));
  const testFile = writeCorpus([...topicCorpus(['birds', 'rocks'], 5), ...mislabelled]);
  const { stdout, stderr } = await papersift('evaluate', file, '--test', testFile);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/micro-F1 +0\.500/),
    expect.stringContaining('10 test papers'),
  ]);
  expect(await papersift('evaluate', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('too few for 10 folds'),
  });
});
