// Trains one version from a stored corpus and weighs it against the active one. It only reads the database.
import { FIXED_SCHEMES } from '../corpus/scheme.js';
import { correct, guardEvaluation, uncorrected } from '../learn/correct.js';
import { type Contest, judgeFromBase, judgeFromScratch, type Verdict } from '../learn/gate.js';
import { type Progress, within } from '../learn/learner.js';
import type { Model } from '../learn/model.js';
import { createPredictor } from '../learn/predictor.js';
import { train } from '../learn/train.js';
import { seededRandom, shuffle } from '../metrics/random.js';
import type { Paper } from '../paper/paper.js';
import { CorpusStore } from '../store/corpora.js';
import type { Database } from '../store/database.js';
import { encodeModel, type ModelFile } from '../store/model-file.js';
import { ModelStore, type StoredVersion } from '../store/models.js';
import type { Training } from './retrain-request.js';
import { readStoredTraining, type StoredTraining } from './stored-training.js';

export interface Candidate {
  file: ModelFile;
  seen: Int32Array;
  unlabelled: number;
  /** The version that was active when training began, and how the candidate compares. Null for a model's first. */
  previous: (Verdict & { version: number }) | null;
}

/** The gate takes up to this many of the papers that are new to the active version, and as many of the rest. */
const MOST_CONTESTS = 10_000;

function labelsBy(model: Model): (paper: Paper, wanted?: readonly string[]) => Pick<Contest, 'active' | 'probability'> {
  const predict = createPredictor(model);
  const labels = model.card.labels.map(({ label }) => label);
  return (paper, wanted = []) => {
    const { decision } = predict(paper);
    return {
      active: decision?.labels.map((label) => labels[label]) ?? [],
      probability: Math.max(0, ...wanted.map((label) => decision?.probabilities[labels.indexOf(label)] ?? 0)),
    };
  };
}

function contestsOf(
  { set, hashes, paperAt }: StoredTraining,
  places: number[],
  store: ModelStore,
  active: StoredVersion,
  candidate: (place: number, paper: Paper) => Contest['candidate'],
): Contest[] {
  const seen = new Set(store.seen(active.name, active.version));
  const seenGroups = new Set(
    set.groups.filter((_, place) => seen.has(hashes[2 * place]) || seen.has(hashes[2 * place + 1])),
  );
  const judge = labelsBy(store.load(active.digest));
  shuffle(places, seededRandom(1));
  return [true, false].flatMap((isNew) =>
    places
      .filter((place) => seenGroups.has(set.groups[place]) !== isNew)
      .slice(0, MOST_CONTESTS)
      .map((place) => {
        const paper = paperAt(place);
        const wanted = set.labelSets[place].map((label) => set.labels[label]);
        return { wanted, isNew, candidate: candidate(place, paper), ...judge(paper, wanted) };
      }),
  );
}

function loadBase(store: ModelStore, name: string, version: number): Model {
  const model = store.load(store.find(name, version).digest);
  return store.versions(name).some((it) => it.version === version && it.origin === 'trained')
    ? uncorrected(model)
    : model;
}

function trainCandidate(database: Database, training: Training, progress: Progress): Candidate {
  const { model: name, corpus, recipe, shipped } = training;
  const corpora = new CorpusStore(database);
  const store = new ModelStore(database);
  const active = store.active(name);
  const scheme = FIXED_SCHEMES.get(name) ?? corpora.scheme(corpus);
  const stored = readStoredTraining(corpora, training, scheme, within(progress, 0, 0.2));
  const named = scheme?.labels.flatMap(({ label, name: shown }) => (shown ? { label, name: shown } : [])) ?? [];
  const names = [...(active?.card.labels ?? []), ...named];
  const fitting = within(progress, 0.2, 0.95);
  const candidateOf = (model: Model, judge: (against: StoredVersion) => Verdict): Candidate => ({
    file: encodeModel(model),
    seen: stored.hashes,
    unlabelled: stored.unlabelled,
    previous: active ? { ...judge(active), version: active.version } : null,
  });

  if (training.base === undefined) {
    const { model, heldOut } = train(stored.set, {
      recipe,
      ...shipped,
      multiLabel: scheme?.multiLabel,
      names,
      progress: fitting,
    });
    return candidateOf(model, (against) =>
      judgeFromScratch(
        model.card,
        against.card,
        contestsOf(stored, [...heldOut.keys()], store, against, (place) => heldOut.get(place)?.given ?? []),
      ),
    );
  }
  const base = loadBase(store, name, training.base);
  const model = correct(base, stored.set, names, fitting);
  return candidateOf(model, (against) => {
    const [judge, onGuard] = [labelsBy(model), guardEvaluation(base)];
    const contests = contestsOf(
      stored,
      [...stored.set.labelSets.keys()],
      store,
      against,
      (_, paper) => judge(paper).active,
    );
    return judgeFromBase(
      contests,
      onGuard && { candidate: model.card.evaluation.metrics.microF1, base: onGuard.metrics.microF1 },
    );
  });
}

/** One read transaction gives it one state of the corpus, whatever is imported meanwhile, and blocks no writer. */
export function trainVersion(database: Database, training: Training, progress: Progress): Candidate {
  return database.transaction(() => trainCandidate(database, training, progress))();
}
