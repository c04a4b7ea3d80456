import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { evaluate } from '../../../src/core/evaluate/experiment.js';
import { spearman } from '../../../src/core/evaluate/top-features.js';
import { parseRecipe } from '../../../src/core/learn/scoring/recipe.js';
import { allMetricsOf, labelFigures } from '../../../src/core/metrics/figures.js';
import { seededRandom } from '../../../src/core/metrics/random.js';
import { figuresWhenRare, reliabilityOf } from '../../../src/core/metrics/reliability.js';
import { papersift } from '../../support/command.js';
import { paperOf, topicCorpus } from '../../support/papers.js';
import { ndjson, scratchFolder } from '../../support/service.js';

function fileOf(records) {
  const path = join(scratchFolder(), 'corpus.jsonl');
  writeFileSync(path, ndjson(records));
  return path;
}

it("gives Nguyen's ten measures, and each label's figures, as a count by hand does", () => {
  const outcomes = [
    { given: ['a', 'b'], wanted: ['a'] },
    { given: ['b'], wanted: ['a', 'b', 'c'] },
  ];
  const close = (figures) =>
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value)]));
  expect(allMetricsOf(outcomes)).toMatchObject(
    close({
      exactMatch: 0,
      accuracy: 5 / 12,
      precision: 3 / 4,
      recall: 2 / 3,
      microPrecision: 2 / 3,
      microRecall: 1 / 2,
      microF1: 4 / 7,
      macroPrecision: 1 / 2,
      macroRecall: 1 / 2,
      macroF1: 4 / 9,
    }),
  );
  expect(labelFigures(outcomes).get('b')).toEqual(
    close({ precision: 0.5, recall: 1, f1: 2 / 3, support: 1, accuracy: 0.5, specificity: 0 }),
  );
});

it('measures calibration and rank agreement', () => {
  const forecasts = [true, true, true, false].map((happened) => ({ probability: 0.95, happened }));
  expect(reliabilityOf([...forecasts, { probability: 0.1, happened: false }]).error).toBeCloseTo(0.18);
  expect([spearman([1, 2, 3], [3, 2, 1]), spearman([1, 2, 3], [1, 3, 2])]).toEqual([-1, 0.5]);
});

it('works out precision for a crawl in which a tenth of the papers are wanted', () => {
  const forecasts = [
    [0.9, true],
    [0.6, true],
    [0.6, false],
    [0.1, false],
  ].map(([probability, happened]) => ({ probability, happened }));
  expect(figuresWhenRare(forecasts).slice(1, 3)).toEqual([
    { threshold: 0.5, precision: expect.closeTo(0.1 / 0.55), recall: 1 },
    { threshold: 0.7, precision: 1, recall: 0.5 },
  ]);
});

it('scores random labels at chance, which selecting terms outside the folds would not', () => {
  const random = seededRandom(5);
  const papers = Array.from({ length: 200 }, (_, i) => ({
    paper: paperOf({ abstract: Array.from({ length: 100 }, () => `w${Math.floor(2000 * random())}`).join(' ') }),
    labels: [i % 2 ? 'a' : 'b'],
  }));
  const recipe = parseRecipe({
    features: { ngrams: 'unigrams', selection: { method: 'chi-squared', terms: 100 } },
    learner: { type: 'multinomial-nb' },
  });
  const { metrics } = evaluate({ papers, test: 4, seed: 1 }, recipe, () => {});
  expect(metrics.papers).toBe(200);
  expect(Math.abs(metrics.microF1 - 0.5)).toBeLessThan(0.12);
});

it("compares recipes, draws curves, and keeps a paper's text as text in the report", async () => {
  const hostile = { title: '<script>alert(1)</script> granite basalt quartz lava', labels: ['birds'] };
  const report = join(scratchFolder(), 'report.html');
  const args = [
    'evaluate',
    fileOf([...topicCorpus(['birds', 'rocks'], 15), hostile]),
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
  const file = fileOf(topicCorpus(['birds', 'rocks'], 5));
  const { stdout, stderr } = await papersift('evaluate', file, '--test', file);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/micro-F1 +1\.000/),
    expect.stringContaining('10 test papers'),
  ]);
  expect(await papersift('evaluate', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('too few for 10 folds'),
  });
});
