// Trains the shipped models on labelled data, as the entries of models/shipped.json describe:
//   npm run models -- DATA_FOLDER [MODEL...]
// The corpora and the fits are cached in build/models, so a stopped run can resume. Delete that folder after any
// change.

import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { paperFromRecord } from '#src/core/input/paper-record.js';
import type { Label, Model } from '#src/core/learn/scoring/model.js';
import { parseRecipe } from '#src/core/learn/scoring/recipe.js';
import { type FitRunner, type Fitted, runFit } from '#src/core/learn/training/fits.js';
import type { KnownScope } from '#src/core/learn/training/scope-training.js';
import { type TrainOptions, train } from '#src/core/learn/training/train.js';
import { type LabelledPaper, readTrainingSet } from '#src/core/learn/training/training-set.js';
import type { Paper } from '#src/core/paper/paper.js';
import { FIXED_SCHEMES } from '#src/core/records/scheme.js';
import { packagePath } from '#src/runtime/package-files.js';
import { LEARNED_PARTS, WORD_VECTORS } from '#src/runtime/readers/learned-parts.js';
import { encodeLearned } from '#src/runtime/store/model-file.js';
import { readCorpus } from './corpora.js';
import { readLabels, readSubjectPapers } from './subjects/papers.js';
import { buildBackground } from './subjects/scopes.js';

/** A scope's options. Its corpus labels each paper `inside`, `held-out` or `outside`. */
type ScopeEntry = Omit<KnownScope, 'inside' | 'heldOut' | 'outside'> & { corpus: string };

/** An entry of models/shipped.json. The model is trained on the corpus of the same name. */
interface ShippedEntry
  extends Pick<TrainOptions, 'multiLabel' | 'guardPapers' | 'otherLanguageShares' | 'credit' | 'limits'> {
  recipe: unknown;
  /** True for a model that the code uses internally. It is saved in models/parts, and is not served. */
  part?: boolean;
  /** The file in the data folder that has the labels' display names. */
  names?: string;
  scope?: ScopeEntry;
  subjectCheck?: ScopeEntry;
}

const BACKGROUND = 'background';

function save(path: string, learned: object): void {
  const { digest, bytes } = encodeLearned(learned);
  writeFileSync(packagePath(`models/${path}.sqlite`), bytes);
  console.log(JSON.stringify({ path, digest, bytes: bytes.length }));
}

async function readPapers(corpus: string, folder: string): Promise<LabelledPaper[]> {
  return (await readCorpus(corpus, folder)).map(({ labels, ...fields }) => ({
    paper: paperFromRecord(fields, 'opening', LEARNED_PARTS),
    labels,
    fields,
  }));
}

async function readScope({ corpus, ...options }: ScopeEntry, folder: string): Promise<KnownScope> {
  const papers = await readPapers(corpus, folder);
  const labelled = (label: string): Paper[] =>
    papers.flatMap(({ paper, labels }) => (labels[0] === label ? paper : []));
  return { ...options, inside: labelled('inside'), heldOut: labelled('held-out'), outside: labelled('outside') };
}

/** Runs the fits one after another, and caches each result on disk. */
function runAndKeep(name: string): FitRunner {
  let fitted = 0;
  return (task, fits) =>
    fits.map((fit) => {
      const path = packagePath(`build/models/${name}-fit-${++fitted}`);
      if (!existsSync(path)) {
        console.error(`${new Date().toISOString()} ${name}, fit ${fitted}`);
        writeFileSync(`${path}.part`, serialize(runFit(task, fit, () => {})));
        renameSync(`${path}.part`, path);
      }
      return deserialize(readFileSync(path)) as Fitted;
    });
}

async function trainEntry(name: string, entry: ShippedEntry, folder: string): Promise<Model> {
  const recipe = parseRecipe(entry.recipe);
  const papers = await readPapers(name, folder);
  const [labelled, unlabelled] = [true, false].map((side) => papers.filter(({ labels }) => labels.length > 0 === side));
  const { model } = train(readTrainingSet(labelled, recipe, { unlabelled }), {
    ...entry,
    recipe,
    names: entry.names ? readLabels(join(folder, entry.names)) : (FIXED_SCHEMES.get(name)?.labels as Label[]),
    table: entry.part ? undefined : { table: WORD_VECTORS, paperAt: (index) => labelled[index].paper },
    favoursRareLabels: false,
    scope: entry.scope && (await readScope(entry.scope, folder)),
    subjectCheck: entry.subjectCheck && (await readScope(entry.subjectCheck, folder)),
    runFits: runAndKeep(name),
  });
  console.error(JSON.stringify({ name, ...model.card.evaluation?.metrics }));
  return model;
}

const [folderArgument, ...names] = process.argv.slice(2);
const entries: Record<string, ShippedEntry> = JSON.parse(readFileSync(packagePath('models/shipped.json'), 'utf8'));
const all = [...Object.keys(entries), BACKGROUND];
if (!folderArgument || names.some((name) => !all.includes(name))) {
  console.error(`usage: npm run models -- DATA_FOLDER [${all.join('] [')}]`);
  process.exit(2);
}
const folder = resolve(folderArgument);
for (const name of names.length > 0 ? names : all) {
  if (name === BACKGROUND) save(`parts/${name}`, buildBackground(readSubjectPapers(folder), folder));
  else save(entries[name].part ? `parts/${name}` : name, await trainEntry(name, entries[name], folder));
}
