// Repeats the theses' experiments on our data. Prints each table in Markdown, with the theses' figures in brackets:
//   npm run theses -- DATA_FOLDER [16] [17] [18] [6.2.2] [6.2] [6.3] [6.4]
import { join } from 'node:path';
import { readRowsFromFiles } from '#src/cli/files.js';
import { withService } from '#src/cli/options.js';
import { type ExperimentDesign, type ExperimentResult, evaluate } from '#src/core/evaluate/experiment.js';
import { formatFigure, type TextTable } from '#src/core/evaluate/tables.js';
import { parseRecipe, type Recipe } from '#src/core/learn/scoring/recipe.js';
import type { LabelledPaper } from '#src/core/learn/training/training-set.js';
import { readLabelledPapers } from '#src/runtime/corpora/labelled-papers.js';
import type { Service } from '#src/runtime/service.js';

/** Zhou trained on 160,000 papers and cross-validated. These sizes keep the whole run to minutes. */
const ARXIV = { training: 16_000, embedded: 4000, test: 2000 };
const FOLDS = 3;

function varyRecipe(name: string, features: object, rest: object = {}): Recipe {
  const recipe = parseRecipe(name);
  return parseRecipe({ ...recipe, features: { ...recipe.features, ...features }, ...rest });
}

const evaluations = new Map<string, ExperimentResult>();

/** Runs an experiment, and caches the result because some cells appear in two tables. */
function run(data: string, design: ExperimentDesign, recipe: Recipe): ExperimentResult {
  const key = JSON.stringify([data, design.size, recipe]);
  if (!evaluations.has(key))
    evaluations.set(
      key,
      evaluate({ ...design, forcesLabel: true }, recipe, () => {}),
    );
  return evaluations.get(key) as ExperimentResult;
}

function formatComparison(ours: number, theirs: number): string {
  return `${formatFigure(ours)} (${formatFigure(theirs)})`;
}

const TEXT_MODELS: [string, object][] = [
  ['stop words removed', {}],
  ['stemmed', { removeStopWords: false, wordForms: 'stems' }],
  ['both', { wordForms: 'stems' }],
  ['neither', { removeStopWords: false }],
];
/** Each row's F1 under the four text models in Table 16 or 17, and at 1,000 papers in Table 18. */
const ZHOU: [name: string, recipe: string, features: object, byTextModel: number[], small: number][] = [
  ['sentence2vec, Naive Bayes', 'sentence2vec-mnb', {}, [0.9085, 0.9038, 0.9058, 0.9021], 0.8848],
  ['sentence2vec, logistic', 'sentence2vec-lr', {}, [0.9293, 0.9261, 0.9268, 0.9262], 0.8821],
  ['unigrams, counts', 'mnb-unigram', {}, [0.9326, 0.9293, 0.9289, 0.9288], 0.9148],
  ['unigrams, length', 'mnb-unigram', { weighting: 'length' }, [0.9324, 0.9289, 0.9286, 0.928], 0.9206],
  ['unigrams, full', 'mnb-unigram', { weighting: 'full' }, [0.9354, 0.9317, 0.9314, 0.9312], 0.9054],
  ['bigrams, counts', 'mnb-bigram', {}, [0.946, 0.9425, 0.944, 0.9424], 0.8653],
  ['bigrams, length', 'mnb-bigram', { weighting: 'length' }, [0.9469, 0.9435, 0.9447, 0.9433], 0.8985],
  ['bigrams, full', 'mnb-bigram', { weighting: 'full' }, [0.9467, 0.9449, 0.9448, 0.9444], 0.8671],
];

const TITLE_FEATURES: [string, object][] = [
  ['binary', { weighting: 'binary', titleFeatures: [] }],
  ['TF-IDF', { titleFeatures: [] }],
  ['TF-IDF, SigNoun', { titleFeatures: ['signouns'] }],
  ['TF-IDF, Bi-Gram', { titleFeatures: ['bigrams'] }],
];
/** Micro-F1 for each of the features above, without and with the cut by document frequency. */
const NGUYEN = {
  'ml-knn': [
    [0.4216, 0.4329],
    // biome-ignore lint/suspicious/noApproximativeNumericConstant: a figure of Table 6.2
    [0.4343, 0.4722],
    [0.4334, 0.473],
    [0.4438, 0.4785],
  ],
  'binary-relevance': [
    [0.5825, 0.5797],
    [0.6551, 0.6395],
    [0.6677, 0.6544],
    [0.6734, 0.6619],
  ],
};
/** The four back-off models, and micro-F1 with a third threshold of 0.5, 0.7 and 0.8. */
const BACK_OFF: [string, object, number[]][] = [
  ['SigNoun', { titleFeatures: ['signouns'] }, [0.6845, 0.6837, 0.6823]],
  ['SigNoun, cut', { titleFeatures: ['signouns'], minPapers: 2 }, [0.6651, 0.6668, 0.6649]],
  ['Bi-Gram', {}, [0.6978, 0.6958, 0.6968]],
  ['Bi-Gram, cut', { minPapers: 2 }, [0.6816, 0.6853, 0.6845]],
];

async function tables(service: Service, folder: string): Promise<Record<string, () => TextTable>> {
  const read = async (file: string): Promise<LabelledPaper[]> => [
    ...(
      await readLabelledPapers(service.corpora, readRowsFromFiles(service, [join(folder, file)], {}))
    ).papers.values(),
  ];
  const arxiv = {
    papers: (await read('arxiv/train-1.jsonl.gz')).slice(0, ARXIV.training),
    test: (await read('arxiv/test.jsonl.gz')).slice(0, ARXIV.test),
    seed: 1,
  };
  const venues = { papers: await read('other-fields/vldb-vs-icse.jsonl.gz'), test: FOLDS, seed: 1 };
  const sections = { papers: await read('nlp/with-sections.jsonl.gz'), test: FOLDS, seed: 1 };

  const csF1 = (
    name: string,
    features: object,
    size = name.startsWith('sentence2vec') ? ARXIV.embedded : ARXIV.training,
  ): number =>
    run('arxiv', { ...arxiv, papers: arxiv.papers.slice(0, size), size }, varyRecipe(name, features)).labels.cs.f1;
  const byTextModel = (rows: typeof ZHOU): TextTable => [
    ['', ...TEXT_MODELS.map(([name]) => name)],
    ...rows.map(([name, recipe, features, theirs]) => [
      name,
      ...TEXT_MODELS.map(([, model], i) => formatComparison(csF1(recipe, { ...features, ...model }), theirs[i])),
    ]),
  ];
  const byFeatures = (name: keyof typeof NGUYEN, rest: object): TextTable => [
    ['', 'all terms', 'terms of two papers or more'],
    ...TITLE_FEATURES.map(([row, features], i) => [
      row,
      ...[1, 2].map((minPapers, j) =>
        formatComparison(
          run('sections', sections, varyRecipe(name, { ...features, minPapers }, rest)).metrics.microF1,
          NGUYEN[name][i][j],
        ),
      ),
    ]),
  ];
  const counts = [100, 1000, 10_000, 100_000];
  return {
    '16': () => byTextModel(ZHOU.slice(0, 2)),
    '17': () => byTextModel(ZHOU.slice(2)),
    '18': () => [
      ['', '1,000 papers', 'all'],
      ...ZHOU.map(([name, recipe, features, [large], small]) => [
        name,
        formatComparison(csF1(recipe, features, 1000), small),
        formatComparison(csF1(recipe, features), large),
      ]),
    ],
    '6.2.2': () => [
      ['terms', ...counts.map(String)],
      ...['mnb-unigram', 'mnb-bigram'].flatMap((name) =>
        ['mutual-information', 'chi-squared'].map((method) => [
          `${name}, ${method}`,
          ...counts.map((terms) =>
            formatFigure(
              run('venues', venues, varyRecipe(name, { selection: { method, terms, counts: 'occurrences' } })).metrics
                .microF1,
            ),
          ),
        ]),
      ),
    ],
    '6.2': () => byFeatures('ml-knn', { learner: { type: 'ml-knn', neighbours: 100 } }),
    '6.3': () => byFeatures('binary-relevance', {}),
    '6.4': () => [
      ['third threshold', '0.5', '0.7', '0.8'],
      ...BACK_OFF.map(([name, features, theirs]) => [
        name,
        ...[0.5, 0.7, 0.8].map((third, i) =>
          formatComparison(
            run('sections', sections, varyRecipe('back-off', features, { backOff: [0.8, 0.8, third, 0.5] })).metrics
              .microF1,
            theirs[i],
          ),
        ),
      ]),
    ],
  };
}

const [folder, ...selectedTables] = process.argv.slice(2);
if (!folder) {
  console.error('usage: npm run theses -- DATA_FOLDER [TABLE...]');
  process.exit(2);
}
await withService({}, { readOnly: true, shipped: null }, async (service) => {
  for (const [name, make] of Object.entries(await tables(service, folder))) {
    if (selectedTables.length > 0 && !selectedTables.includes(name)) continue;
    const [header, ...rows] = make();
    console.log(
      `\n${name}\n\n${[header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
    );
  }
});
