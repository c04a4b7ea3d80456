import { writeFileSync } from 'node:fs';
import { Type } from '@sinclair/typebox';
import { type Command, Option } from 'commander';
import { runStudy } from '../core/evaluate/study.js';
import { comparisonTable, curveTable, labelTable } from '../core/evaluate/tables.js';
import { topFeatures } from '../core/evaluate/top-features.js';
import { parseRecipe, RECIPE_NAMES } from '../core/learn/scoring/recipe.js';
import type { LabelledPaper } from '../core/learn/training/training-set.js';
import { checker } from '../core/paper/schema.js';
import type { ImportOptions } from '../runtime/corpora/import.js';
import { readLabelledPapers } from '../runtime/corpora/labelled-papers.js';
import { readVocabulary } from '../runtime/corpora/vocabularies/vocabulary.js';
import { WORD_VECTORS } from '../runtime/readers/learned-parts.js';
import type { Service } from '../runtime/service.js';
import { addReadFlags, createFileSource, type ReadFlags, readRowsFromFiles } from './files.js';
import { withService } from './options.js';
import { listProblems, listWarnings, print, printable, showProgress, table } from './terminal.js';
import { readRecipe } from './train.js';

interface EvaluateFlags extends ReadFlags {
  recipe?: string[];
  folds: string;
  test?: string;
  seed: string;
  sizes?: string;
  terms?: string;
  report?: string;
  vocabulary?: string;
  json?: boolean;
}

const LISTED_PROBLEMS = 10;
const Counts = Type.Array(Type.Integer({ minimum: 2 }));
const checkNumbers = checker(
  Type.Object({
    folds: Type.Integer({ minimum: 2 }),
    seed: Type.Integer({ minimum: 0 }),
    sizes: Counts,
    terms: Counts,
  }),
  { subject: 'the command', coerce: true },
);

async function readPapers(
  service: Service,
  paths: string[],
  flags: EvaluateFlags,
  options: Pick<ImportOptions, 'knownLabels' | 'vocabulary'>,
): Promise<Map<string, LabelledPaper>> {
  const { papers, report } = await readLabelledPapers(
    service.corpora,
    readRowsFromFiles(service, paths, flags),
    options,
  );
  const notes = [
    ...listProblems(report.problems.slice(0, LISTED_PROBLEMS), report.problemCount),
    ...listWarnings(report.warnings.slice(0, LISTED_PROBLEMS)),
  ];
  for (const line of notes) console.error(printable(line));
  return papers;
}

async function run(paths: string[], flags: EvaluateFlags, service: Service): Promise<void> {
  const { folds, seed, sizes, terms } = checkNumbers({
    ...flags,
    sizes: flags.sizes?.split(',') ?? [],
    terms: flags.terms?.split(',') ?? [],
  });
  const recipes = (flags.recipe ?? ['auto']).map((name) => ({ name, recipe: parseRecipe(readRecipe(name)) }));
  const vocabulary =
    flags.vocabulary === undefined
      ? undefined
      : await readVocabulary(createFileSource(flags.vocabulary, flags.encoding));
  const training = await readPapers(service, paths, flags, { vocabulary });
  const papers = [...training.values()];
  const test =
    flags.test === undefined
      ? undefined
      : await readPapers(service, [flags.test], flags, {
          vocabulary,
          knownLabels: [...new Set(papers.flatMap(({ labels }) => labels))],
        });
  const shared = [...(test?.keys() ?? [])].filter((key) => training.has(key)).length;
  if (shared > 0)
    console.error(`${shared} test papers have the id or the text of a training paper, so the figures may be too high.`);

  const study = { papers, test: test ? [...test.values()] : folds, seed, recipes, sizes, termCounts: terms };
  const results = runStudy({ ...study, table: WORD_VECTORS, subjects: vocabulary?.labels }, (done) =>
    showProgress(`evaluating ${Math.round(100 * done)}%`),
  );
  showProgress('');
  const method = test
    ? `Trained on ${papers.length} papers and scored on ${test.size} others.`
    : `${folds}-fold cross-validation on ${papers.length} papers, with the standard deviation over the folds.`;
  if (flags.report) {
    // The plotting library is large, and only a report needs it.
    const { writeReport } = await import('../core/evaluate/report.js');
    writeFileSync(flags.report, await writeReport(results, topFeatures(papers, recipes[0].recipe), method));
  }
  if (flags.json) return print(JSON.stringify({ method, ...results[0], results }));
  const tables = [
    comparisonTable(results),
    curveTable(results, 'papers'),
    curveTable(results, 'terms'),
    results.length === 1 ? labelTable(results[0]) : null,
  ];
  await print([method, ...tables.flatMap((rows) => (rows ? table(rows) : []))].join('\n\n'));
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description('score recipes on labelled files, storing nothing')
    .argument('<paths...>', 'files or folders, as for the import command')
    .option(
      '--recipe <name|file>',
      `${RECIPE_NAMES.join(', ')} or a JSON file; repeat it, or use commas, to compare (default: auto)`,
      (value: string, earlier: string[] = []) => [...earlier, ...value.split(',')],
    )
    .option('--folds <number>', 'the number of folds for stratified cross-validation', '10')
    .addOption(new Option('--test <path>', 'score on these papers instead of cross-validating').conflicts('folds'))
    .option('--seed <number>', 'the random seed of the folds and the samples', '1')
    .option('--sizes <a,b>', 'add a curve over these numbers of training papers')
    .option('--terms <a,b>', 'add a curve over these numbers of selected terms');
  addReadFlags(command, ['labelField', 'labelSeparator', 'map', 'ocr', 'ocrLanguage'])
    .option('--vocabulary <file>', 'the subjects and their names, as import takes them')
    .option('--report <file>', 'write an HTML page with tables, plots, top features and mistakes')
    .option('--json', 'print JSON')
    .action((paths: string[], flags: EvaluateFlags) =>
      withService({}, { readOnly: true, shipped: null }, (service) => run(paths, flags, service)),
    );
}
