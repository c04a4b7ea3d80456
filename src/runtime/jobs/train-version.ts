// Trains one version from stored corpora and weighs it against the active one. It only reads the database.

import { correct, guardEvaluation, type OwnGuard, uncorrected } from '../../core/learn/corrections/correct.js';
import type { Comparison } from '../../core/learn/gate/activation.js';
import { type BaseEvidence, judgeFromBase, judgeFromScratch, type Verdict } from '../../core/learn/gate/gate.js';
import { type HeldOutRecord, logOddsAt, scoreLikeEarlier } from '../../core/learn/gate/held-out.js';
import { type Progress, within } from '../../core/learn/learners/learner.js';
import type { Card, Label, Model } from '../../core/learn/scoring/model.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { countTerms } from '../../core/learn/scoring/stage.js';
import type { DescribedLabel } from '../../core/learn/training/table-vectors.js';
import { train } from '../../core/learn/training/train.js';
import { evaluationOf } from '../../core/metrics/figures.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { FIXED_SCHEMES } from '../../core/records/scheme.js';
import { loadBackground, WORD_VECTORS } from '../readers/learned-parts.js';
import { CorpusStore } from '../store/corpora.js';
import type { Database } from '../store/database.js';
import { encodeLearned, encodeModel, type ModelFile } from '../store/model-file.js';
import { ModelStore, type Step, type StoredVersion, type TrainingRecord } from '../store/models.js';
import { runOnThreads } from './fit-threads.js';
import { type Active, correctionEvidence, overruledPapers, scratchEvidence } from './gate-evidence.js';
import type { Training } from './retrain-request.js';
import { readIfUsable, readStoredTraining, type StoredTraining } from './stored-training.js';
import { recordOf, type Stores, VersionHistory } from './version-history.js';

export interface CandidateVersion {
  file: ModelFile;
  training: TrainingRecord;
  unlabelled: number;
  /** The version that was active when training began, and how the candidate compares. Null for a model's first. */
  previous: Comparison | null;
}

/** A model that has been trained and is not stored yet. */
interface Draft {
  model: Model;
  steps: Step[];
  seen: ReadonlySet<number>;
  /**
   * The corpus that the base was trained on, if it is in this data folder, and the base's held-out answers on that
   * corpus.
   */
  root?: StoredTraining;
  record?: HeldOutRecord;
  /** What the gate can learn of the cost of its latest corrections. */
  cost?: Pick<BaseEvidence, 'guard' | 'heldOut' | 'overruled'>;
}

function withPapersOf(seen: Iterable<number>, { idHashes, textHashes }: StoredTraining): Set<number> {
  return new Set([...seen, ...idHashes, ...textHashes]);
}

/** The scheme's display names win over the active version's. */
function describedLabels({ scheme }: StoredTraining, active: StoredVersion | undefined): (DescribedLabel & Label)[] {
  const earlier = active?.card.labels ?? [];
  const names = new Map(earlier.map(({ label, name }) => [label, name]));
  const described = scheme?.labels.map((it) => ({ ...it, name: it.name || (names.get(it.label) ?? it.label) })) ?? [];
  return [...earlier, ...described];
}

function fromScratch(
  { model: name, recipe }: Training,
  stored: StoredTraining,
  active: VersionHistory | undefined,
  workers: number,
  progress: Progress,
): Draft {
  // The routes of the other models take one probability, and apply a threshold themselves.
  const givesLabels = !FIXED_SCHEMES.has(name);
  const trained = train(
    { ...stored.set, folds: active?.foldsIn(stored, recipe) },
    {
      recipe,
      multiLabel: stored.scheme?.multiLabel,
      favoursRareLabels: givesLabels,
      background: givesLabels ? loadBackground : undefined,
      names: describedLabels(stored, active?.version),
      fromNames: stored.hasFewLabels,
      outsiders: stored.outsiders,
      table: { table: WORD_VECTORS, paperAt: (index) => stored.paperAt(index, 'opening') },
      runFits: runOnThreads(workers),
      progress,
    },
  );
  const own = { card: trained.model.card, record: recordOf(trained, stored) };
  const earlier = active?.record();
  const { card, record } =
    active && earlier ? scoreLikeEarlier(own, { card: active.version.card, record: earlier }) : own;
  const steps: Step[] = [{ corpus: stored.corpus, from: 'scratch' }];
  return { model: { ...trained.model, card }, steps, seen: withPapersOf([], stored), root: stored, record };
}

/**
 * The base without the corrections that this training learns anew. The corpus of the model's name replaces its own
 * earlier layer, and any other corpus replaces all that were learned here.
 */
function fromBase(stores: Stores, { model: name, corpus }: Training, base: VersionHistory): Draft {
  let model = stores.models.load(base.version);
  const steps = [...base.steps];
  for (; steps.at(-1)?.from === 'base' && (corpus !== name || steps.at(-1)?.corpus === name); steps.pop())
    model = uncorrected(model);
  const record = base.record();
  return { model, steps, seen: base.seen, record, root: record && base.root() };
}

/** The held-out papers of the draft's own corpus, and their rows in its record. Corrected papers are left out. */
function ownGuardOf(
  { model, root, record }: Draft,
  corrections: StoredTraining,
): (OwnGuard & { rows: number[] }) | undefined {
  if (!root || !record) return undefined;
  const corrected = new Set(corrections.textHashes);
  const indexOf = new Map(Array.from(root.textHashes, (hash, index) => [hash, index]));
  const rows = [...record.papers.keys()].filter((row) => {
    const { hash } = record.papers[row];
    return indexOf.has(hash) && !corrected.has(hash) && logOddsAt(record, row);
  });
  if (rows.length === 0) return undefined;
  const indexes = rows.map((row) => indexOf.get(record.papers[row].hash) as number);
  return {
    rows,
    counts: countTerms({ words: root.set.words[0] }, indexes, model.stages[0].vocabulary),
    logOdds: rows.map((row) => logOddsAt(record, row) as Float64Array),
  };
}

function tableLogOddsOf(model: Model, { set, paperAt }: StoredTraining): (Float64Array | undefined)[] {
  if (!model.crossLingual) return [];
  const predict = createPredictor(model, WORD_VECTORS);
  return set.labelSets.map((_, index) => predict(paperAt(index, 'opening')).tableLogOdds);
}

function withCorrections(draft: Draft, stored: StoredTraining, names: readonly Label[], progress: Progress): Draft {
  const guard = ownGuardOf(draft, stored);
  const overruled = draft.record && overruledPapers(draft.record, stored);
  const { model, answers } = correct(
    draft.model,
    { ...stored.set, tableLogOdds: tableLogOddsOf(draft.model, stored) },
    { names, guard, progress },
  );
  const steps: Step[] = [...draft.steps, { corpus: stored.corpus, from: 'base' }];
  const corrected = { ...draft, model, steps, seen: withPapersOf(draft.seen, stored) };
  if (!guard || !answers || !draft.record) {
    const base = guardEvaluation(draft.model)?.metrics.microF1;
    const candidate = model.card.evaluation?.metrics.microF1 ?? 0;
    return { ...corrected, cost: { guard: base === undefined ? undefined : { candidate, base }, overruled } };
  }
  const papers = [...draft.record.papers];
  const heldOut = guard.rows.map((row, i) => {
    papers[row] = { ...papers[row], given: answers.after[i] };
    return { wanted: papers[row].wanted, candidate: answers.after[i], active: answers.before[i] };
  });
  const evaluation = {
    method: "the held-out papers of its base's corpus",
    ...evaluationOf(papers.filter(({ isScored }) => isScored)),
  };
  return {
    ...corrected,
    model: { ...model, card: { ...model.card, evaluation } },
    record: { ...draft.record, papers },
    cost: { heldOut, overruled },
  };
}

/** Undefined for a version that is damaged. */
function loadActive({ models }: Stores, history: VersionHistory): Active | undefined {
  try {
    return { model: models.load(history.version), history };
  } catch (error) {
    if (error instanceof PapersiftError && error.code === 'invalid_model') return undefined;
    throw error;
  }
}

function judge(draft: Draft, training: Training, stored: StoredTraining, active: Active | undefined): Verdict {
  if (!active) return { better: true, reason: 'The active version is damaged, and answers nothing.' };
  const { model, record, cost } = draft;
  return training.base === undefined
    ? judgeFromScratch(
        model.card,
        active.model.card,
        scratchEvidence({ model, record: record as HeldOutRecord }, stored, active),
      )
    : judgeFromBase(model.card, active.model.card, { ...correctionEvidence(model, stored, active), ...cost });
}

function labelsOf({ labels }: Card): string[] {
  return labels.map(({ label }) => label);
}

function trainCandidate(stores: Stores, training: Training, workers: number, progress: Progress): CandidateVersion {
  const { corpora, models } = stores;
  const { model: name, base, keepsCorrections } = training;
  const current = models.active(name);
  const active = current && new VersionHistory(stores, current);
  const stored = readStoredTraining(
    corpora,
    base === undefined
      ? { ...training, isFromScratch: true }
      : { ...training, baseLabels: labelsOf(models.version(name, base).card) },
    within(progress, 0, 0.2),
  );
  const fitting = within(progress, 0.2, 0.9);

  let draft: Draft;
  if (base === undefined) draft = fromScratch(training, stored, active, workers, fitting);
  else {
    const history = active?.version.version === base ? active : new VersionHistory(stores, models.version(name, base));
    draft = withCorrections(fromBase(stores, training, history), stored, describedLabels(stored, current), fitting);
  }
  const own =
    keepsCorrections &&
    readIfUsable(corpora, {
      model: name,
      corpus: name,
      recipe: draft.model.card.recipe,
      baseLabels: labelsOf(draft.model.card),
    });
  if (own) draft = withCorrections(draft, own, describedLabels(own, current), within(progress, 0.9, 0.95));

  const { model, steps, seen, record } = draft;
  return {
    file: encodeModel(model),
    training: { steps, seen: Int32Array.from(seen), heldOut: record ? encodeLearned(record).bytes : null },
    unlabelled: stored.unlabelled - (base === undefined ? (model.card.taughtBy?.unlabelled ?? 0) : 0),
    previous: active
      ? { ...judge(draft, training, stored, loadActive(stores, active)), version: active.version.version }
      : null,
  };
}

/** Training reads a snapshot of the corpora, whatever is imported meanwhile, and blocks no writer. */
export function trainVersion(
  database: Database,
  training: Training,
  workers: number,
  progress: Progress,
): CandidateVersion {
  const stores = { corpora: new CorpusStore(database), models: new ModelStore(database) };
  return database.consistently(() => trainCandidate(stores, training, workers, progress));
}
