// Trains one version from a stored corpus and weighs it against the active one. It only reads the database.

import { paperOfRecord } from '../corpus/paper-record.js';
import { FIXED_SCHEMES, schemeProblem } from '../corpus/scheme.js';
import { type Contest, judge, type Verdict } from '../learn/gate.js';
import { type Progress, within } from '../learn/learner.js';
import { createPredictor } from '../learn/predictor.js';
import { type Trained, train } from '../learn/train.js';
import { type LabelledPaper, readTrainingSet } from '../learn/training-set.js';
import { PapersiftError } from '../paper/errors.js';
import { isOpeningOnly } from '../paper/paper.js';
import { CorpusStore } from '../store/corpora.js';
import type { Database } from '../store/database.js';
import { encodeModel, type ModelFile } from '../store/model-file.js';
import { ModelStore, type StoredVersion } from '../store/models.js';
import type { Training } from './retrain-request.js';

export interface Candidate {
  file: ModelFile;
  lastImport: number | null;
  /** The version that was active when training began, and how the candidate compares. Null for a model's first. */
  previous: (Verdict & { version: number }) | null;
}

/** Both versions' labels for the held-out papers that came into the corpus after the active version was trained. */
function contestsOf(database: Database, corpus: string, active: StoredVersion, { heldOut }: Trained): Contest[] {
  const predict = createPredictor(new ModelStore(database).load(active.digest));
  const seenUpTo = active.corpus === corpus ? (active.lastImport ?? 0) : 0;
  const contests: Contest[] = [];
  let place = 0;
  for (const { fields, firstImport } of new CorpusStore(database).documents(corpus)) {
    const outcome = heldOut.get(place++);
    if (!outcome || firstImport <= seenUpTo) continue;
    const given = predict(paperOfRecord(JSON.parse(fields), 'whole')).decision?.labels ?? [];
    contests.push({
      wanted: outcome.wanted,
      candidate: outcome.given,
      active: given.map((label) => active.card.labels[label].label),
    });
  }
  return contests;
}

function trainCandidate(
  database: Database,
  { model, corpus, recipe, credit, limits }: Training,
  progress: Progress,
): Candidate {
  const corpora = new CorpusStore(database);
  const active = new ModelStore(database).active(model);
  const scheme = FIXED_SCHEMES.get(model) ?? corpora.scheme(corpus);
  const count = corpora.summary(corpus).papers;
  const depth = isOpeningOnly(recipe.features.parts) ? 'opening' : 'whole';
  function* papers(): Generator<LabelledPaper> {
    let read = 0;
    for (const { labels, fields } of corpora.documents(corpus)) {
      const problem = schemeProblem(scheme, labels);
      if (problem)
        throw new PapersiftError(
          'invalid_corpus',
          `The corpus "${corpus}" does not fit the model "${model}". ${problem} Relabel those papers, or train under another name.`,
        );
      yield { paper: paperOfRecord(JSON.parse(fields), depth), labels };
      progress((0.2 * ++read) / count);
    }
  }
  const named = scheme?.labels.flatMap(({ label, name }) => (name ? { label, name } : [])) ?? [];
  const trained = train(readTrainingSet(papers(), recipe), {
    recipe,
    credit,
    limits,
    multiLabel: scheme?.multiLabel,
    names: [...(active?.card.labels ?? []), ...named],
    progress: within(progress, 0.2, 0.98),
  });
  const verdict = active && judge(trained.model.card, active.card, contestsOf(database, corpus, active, trained));
  return {
    file: encodeModel(trained.model),
    lastImport: corpora.lastImport(corpus),
    previous: active && verdict ? { ...verdict, version: active.version } : null,
  };
}

/** One read transaction gives it one state of the corpus, whatever is imported meanwhile, and blocks no writer. */
export function trainVersion(database: Database, training: Training, progress: Progress): Candidate {
  return database.transaction(() => trainCandidate(database, training, progress))();
}
