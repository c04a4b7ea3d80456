// Times `papersift train` on a stored corpus, compared with scikit-learn and with ten times the papers.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom, seededSample } from '#src/core/metrics/random.js';
import { MAIN, papersift, writeRecords } from '../scripts/command.js';
import { readRecords } from '../scripts/sources.js';
import { readLabels } from '../scripts/subjects/papers.js';
import { ARXIV_TRAIN, arxiv, type Bench, cost, PEERS, type SamplePaper, show } from './measure.js';

/** The features and the learner of `svm` in peers.py. */
const LINEAR = {
  features: { wordForms: 'as-written', ngrams: 'both', minPapers: 3, maxTerms: 2_000_000 },
  learner: { type: 'svm', cost: 0.5 },
};

/**
 * Grows a corpus to `times` its size. Each synthetic paper mixes the sentences of two papers, and adds new words at a
 * rate that falls according to Heaps' law.
 */
export function* grown(papers: readonly SamplePaper[], times: number): Generator<SamplePaper> {
  const random = seededRandom(1);
  const other = (): SamplePaper => papers[Math.floor(random() * papers.length)];
  yield* papers;
  for (let copy = 1; copy < times; copy++) {
    const respell = (word: string): string =>
      random() < 0.02 / Math.sqrt(copy) ? `${word}${'abcdefghij'[copy % 10]}x` : word;
    for (const { id, title, abstract, labels } of papers) {
      const sentences = [
        ...abstract.split('. ').filter(() => random() < 0.5),
        ...other()
          .abstract.split('. ')
          .filter(() => random() < 0.5),
      ];
      yield {
        id: `${id}#${copy}`,
        title: `${title.slice(0, 40)} ${other().title.slice(-40)}`,
        abstract: sentences.join('. ').replace(/[a-z]{6,}/g, respell),
        labels,
      };
    }
  }
}

function importCorpus(
  { scratch }: Bench,
  name: string,
  papers: Iterable<SamplePaper>,
): [file: string, train: (recipe: string) => ReturnType<typeof cost>] {
  const [file, flags] = [writeRecords(join(scratch, `${name}.ndjson`), papers), ['--data-dir', join(scratch, name)]];
  papersift('import', name, file, ...flags);
  return [file, (recipe) => cost(process.execPath, MAIN, 'train', name, '--recipe', recipe, ...flags)];
}

export async function training(bench: Bench): Promise<void> {
  const [file, train] = importCorpus(bench, 'linear', arxiv(bench, ...ARXIV_TRAIN));
  const recipe = join(bench.scratch, 'linear.json');
  writeFileSync(recipe, JSON.stringify(LINEAR));
  const [ours, peer] = [await train(recipe), await cost('python', PEERS, 'svm', file)];
  show('seconds to train an SVM on 160,000', {
    ours: ours.seconds,
    'scikit-learn': peer.seconds,
    'times as fast': peer.seconds / ours.seconds,
  });
  show('MB for that', { ours: ours.mb, 'scikit-learn': peer.mb, ratio: ours.mb / peer.mb });
}

export async function growth(bench: Bench): Promise<void> {
  const papers = arxiv(bench, ...ARXIV_TRAIN);
  const small = await importCorpus(bench, 'small', papers)[1]('mnb-bigram');
  const large = await importCorpus(bench, 'large', grown(papers, 10))[1]('mnb-bigram');
  show('Naive Bayes', {
    'seconds for 160,000': small.seconds,
    'for 1.6 million': large.seconds,
    ratio: large.seconds / small.seconds,
    MB: large.mb,
  });
}

export async function auto(bench: Bench): Promise<void> {
  const { seconds, mb } = await importCorpus(bench, 'auto', grown(arxiv(bench, ...ARXIV_TRAIN), 7))[1]('auto');
  show('auto on 1.12 million', { seconds, MB: mb });
}

/** The same 10,000 papers of 22 fields, with all their labels and with none. */
export async function fromNames({ data, scratch }: Bench): Promise<void> {
  const papers = seededSample(readRecords(join(data, 'fields/train.jsonl.gz')), 10_000);
  const file = writeRecords(join(scratch, 'fields.ndjson'), papers);
  const flags = ['--data-dir', join(scratch, 'names')];
  papersift('import', 'labelled', file, ...flags);
  papersift('import', 'named', file, '--label-field', 'none', '--unlabelled', ...flags);
  const list = readLabels(join(data, 'fields/categories.tsv'))
    .map(({ name }) => name)
    .join(';');
  const labelled = await cost(process.execPath, MAIN, 'train', 'labelled', ...flags);
  const named = await cost(process.execPath, MAIN, 'train', 'named', '--labels', list, ...flags);
  show('seconds to train on 10,000', {
    'from names': named.seconds,
    'from labels': labelled.seconds,
    ratio: named.seconds / labelled.seconds,
  });
  show('MB for that', { 'from names': named.mb, 'from labels': labelled.mb });
}
