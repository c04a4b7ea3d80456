// Trains one version from stored corpora and compares it with the active version. It only reads the database.

import { type CorpusGuard, correct, guardEvaluation, uncorrected } from '../../core/learn/corrections/correct.js';
import { learnedLabels } from '../../core/learn/corrections/correct-index.js';
import type { GateComparison } from '../../core/learn/gate/activation.js';
import { type BaseEvidence, type GateVerdict, judgeFromBase, judgeFromScratch } from '../../core/learn/gate/gate.js';
import { type HeldOutRecord, logOddsAt, scoreLikeEarlier } from '../../core/learn/gate/held-out.js';
import { type Progress, progressWithin } from '../../core/learn/learners/learner.js';
import type { Card, Model } from '../../core/learn/scoring/model.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { isIndexRecipe } from '../../core/learn/scoring/recipe.js';
import { countTerms } from '../../core/learn/scoring/stage.js';
import type { TableAccess } from '../../core/learn/training/from-names.js';
import { train } from '../../core/learn/training/train.js';
import { evaluateOutcomes } from '../../core/metrics/figures.js';
import { PapersiftError } from '../../core/paper/errors.js';
import type { DescribedLabel } from '../../core/paper/label.js';
import { isOpeningOnly, type Warning } from '../../core/paper/paper.js';
import { areSameLabels } from '../../core/records/merge.js';
import { FIXED_SCHEMES } from '../../core/records/scheme.js';
import { loadBackground, WORD_VECTORS } from '../readers/learned-parts.js';
import { CorpusStore } from '../store/corpora.js';
import type { Database } from '../store/database.js';
import { encodeLearned, encodeModel, type ModelFile } from '../store/model-file.js';
import { ModelStore, type TrainingRecord, type TrainingStep } from '../store/models.js';
import { runOnThreads } from './fit-threads.js';
import { type ActiveVersion, correctionEvidence, overruledPapers, scratchEvidence } from './gate-evidence.js';
import type { Training } from './retrain-request.js';
import { readIfUsable, readStoredTraining, type StoredTraining } from './stored-training.js';
import { buildHeldOutRecord, type Stores, VersionHistory } from './version-history.js';

export interface CandidateVersion {
  file: ModelFile;
  training: TrainingRecord;
  unlabelled: number;
  warnings: Warning[];
  /**
   * The version that was active when training began, and how the candidate compares. Null for a model's first version.
   */
  previous: GateComparison | null;
}

/** A model that has been trained and is not stored yet. */
interface DraftVersion {
  model: Model;
  steps: TrainingStep[];
  seen: ReadonlySet<number>;
  /** The corpus that the base was trained on, if it is in this data folder. */
  root?: StoredTraining;
  /** The answers on the held-out papers of the base's corpus. */
  record?: HeldOutRecord;
  /** Evidence for the gate on how much accuracy the latest corrections cost. */
  cost?: Pick<BaseEvidence, 'guard' | 'heldOut' | 'overruled'>;
}

function addSeenHashes(seen: Iterable<number>, { idHashes, textHashes }: StoredTraining): Set<number> {
  return new Set([...seen, ...idHashes, ...textHashes]);
}

/** Merges the active version's labels with the scheme's. The scheme's display names take precedence. */
function describedLabels({ scheme }: StoredTraining, active: VersionHistory | undefined): DescribedLabel[] {
  const earlier = active?.card.labels ?? [];
  const names = new Map(earlier.map(({ label, name }) => [label, name]));
  const described = scheme?.labels.map((it) => (it.name ? it : { ...it, name: names.get(it.label) })) ?? [];
  return [...earlier, ...described];
}

/**
 * Gives training access to the word vectors and the papers. A subject index reads every part in its recipe this way,
 * whereas other models need only each paper's opening.
 */
function tableAccessTo({ recipe, paperAt, idAt }: StoredTraining): TableAccess {
  const depth = isIndexRecipe(recipe) && !isOpeningOnly(recipe.features.parts) ? 'whole' : 'opening';
  return { table: WORD_VECTORS, paperAt: (index) => paperAt(index, depth), idAt };
}

function fromScratch(
  { model: name }: Training,
  stored: StoredTraining,
  active: VersionHistory | undefined,
  workers: number,
  progress: Progress,
): DraftVersion {
  const { recipe } = stored;
  // A model with a fixed scheme does not choose labels: its route takes one probability and applies a threshold itself.
  const givesLabels = !FIXED_SCHEMES.has(name);
  const trained = train(
    { ...stored.set, folds: active?.foldsIn(stored, recipe) },
    {
      recipe,
      multiLabel: stored.scheme?.multiLabel,
      favoursRareLabels: givesLabels,
      background: givesLabels ? loadBackground : undefined,
      names: describedLabels(stored, active),
      fromNames: stored.hasFewLabels,
      outsiders: stored.outsiders,
      table: tableAccessTo(stored),
      runFits: runOnThreads(workers),
      progress,
    },
  );
  const result = { card: trained.model.card, record: buildHeldOutRecord(trained, stored) };
  const earlier = active?.record();
  const { card, record } =
    active && earlier ? scoreLikeEarlier(result, { card: active.card, record: earlier }) : result;
  const steps: TrainingStep[] = [{ corpus: stored.corpus, from: 'scratch' }];
  return { model: { ...trained.model, card }, steps, seen: addSeenHashes([], stored), root: stored, record };
}

/**
 * Loads the base without the layers of corrections that this training will replace. The corpus of the model's name
 * replaces only its own earlier layer. Any other corpus replaces all the layers that were trained in this data folder.
 */
function fromBase(stores: Stores, { model: name, corpus }: Training, base: VersionHistory): DraftVersion {
  let model = stores.models.load(base.version);
  const steps = [...base.steps];
  for (; steps.at(-1)?.from === 'base' && (corpus !== name || steps.at(-1)?.corpus === name); steps.pop())
    model = uncorrected(model);
  const record = base.record();
  return { model, steps, seen: base.seen, record, root: record && !model.index ? base.root() : undefined };
}

/**
 * Builds the guard from the held-out papers of the base's corpus, leaving out corrected papers. `rows` are their
 * indices in the held-out record.
 */
function buildCorpusGuard(
  { model, root, record }: DraftVersion,
  corrections: StoredTraining,
): (CorpusGuard & { rows: number[] }) | undefined {
  if (!root || !record || model.index) return undefined;
  const corrected = new Set(corrections.textHashes);
  const indexByHash = new Map(Array.from(root.textHashes, (hash, index) => [hash, index]));
  const rows = [...record.papers.keys()].filter((row) => {
    const { hash } = record.papers[row];
    return indexByHash.has(hash) && !corrected.has(hash) && logOddsAt(record, row);
  });
  if (rows.length === 0) return undefined;
  const indexes = rows.map((row) => indexByHash.get(record.papers[row].hash) as number);
  return {
    rows,
    counts: countTerms({ words: root.set.words[0] }, indexes, model.stages[0].vocabulary),
    logOdds: rows.map((row) => logOddsAt(record, row) as Float64Array),
  };
}

function predictTableLogOdds(model: Model, { set, paperAt }: StoredTraining): (Float64Array | undefined)[] {
  if (!model.crossLingual) return [];
  const predict = createPredictor(model, WORD_VECTORS);
  return set.labelSets.map((_, index) => predict(paperAt(index, 'opening')).tableLogOdds);
}

function withCorrections(
  draft: DraftVersion,
  stored: StoredTraining,
  names: readonly DescribedLabel[],
  progress: Progress,
): DraftVersion {
  const guard = buildCorpusGuard(draft, stored);
  const overruled = draft.record && overruledPapers(draft.record, stored);
  const { model, answers } = correct(
    draft.model,
    { ...stored.set, tableLogOdds: predictTableLogOdds(draft.model, stored) },
    { names, guard, table: tableAccessTo(stored), progress },
  );
  const steps: TrainingStep[] = [...draft.steps, { corpus: stored.corpus, from: 'base' }];
  const corrected = { ...draft, model, steps, seen: addSeenHashes(draft.seen, stored) };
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
    ...evaluateOutcomes(papers.filter(({ isScored }) => isScored)),
  };
  return {
    ...corrected,
    model: { ...model, card: { ...model.card, evaluation } },
    record: { ...draft.record, papers },
    cost: { heldOut, overruled },
  };
}

/** Loads the active version. Undefined if it is damaged. */
function loadActive({ models }: Stores, history: VersionHistory): ActiveVersion | undefined {
  try {
    return { model: models.load(history.version), history };
  } catch (error) {
    if (error instanceof PapersiftError && error.code === 'invalid_model') return undefined;
    throw error;
  }
}

function judge(
  draft: DraftVersion,
  training: Training,
  stored: StoredTraining,
  active: ActiveVersion | undefined,
): GateVerdict {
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

function listLabels({ labels }: Card): string[] {
  return labels.map(({ label }) => label);
}

/** A draft, and the corpus that it has just learned from. */
interface Learned {
  draft: DraftVersion;
  stored: StoredTraining;
}

function learnCorpus(
  { corpora }: Stores,
  training: Training,
  active: VersionHistory | undefined,
  workers: number,
  progress: Progress,
): Learned {
  const stored = readStoredTraining(corpora, { ...training, isFromScratch: true }, progressWithin(progress, 0, 0.2));
  return { stored, draft: fromScratch(training, stored, active, workers, progressWithin(progress, 0.2, 0.9)) };
}

function learnCorrections(
  stores: Stores,
  training: Training,
  active: VersionHistory | undefined,
  progress: Progress,
): Learned {
  const version = stores.models.version(training.model, training.base as number);
  const history = active?.version.version === version.version ? active : new VersionHistory(stores, version);
  const base = fromBase(stores, training, history);
  const known = base.model.index && history.rootCorpus === training.corpus ? learnedLabels(base.model) : undefined;
  const isLearned =
    known && ((id: string, labels: readonly string[]): boolean => areSameLabels(known.get(id) ?? [], labels));
  const wanted = { ...training, baseLabels: listLabels(history.card), isLearned };
  const stored = readStoredTraining(stores.corpora, wanted, progressWithin(progress, 0, 0.2));
  return {
    stored,
    draft: withCorrections(base, stored, describedLabels(stored, active), progressWithin(progress, 0.2, 0.9)),
  };
}

function trainCandidate(stores: Stores, training: Training, workers: number, progress: Progress): CandidateVersion {
  const { corpora, models } = stores;
  const { model: name, base, keepsCorrections } = training;
  const current = models.active(name);
  const active = current && new VersionHistory(stores, current);
  const { draft: learned, stored } =
    base === undefined
      ? learnCorpus(stores, training, active, workers, progress)
      : learnCorrections(stores, training, active, progress);
  let draft = learned;
  const corrections =
    keepsCorrections &&
    readIfUsable(corpora, {
      model: name,
      corpus: name,
      recipe: draft.model.card.recipe,
      baseLabels: listLabels(draft.model.card),
    });
  if (corrections)
    draft = withCorrections(
      draft,
      corrections,
      describedLabels(corrections, active),
      progressWithin(progress, 0.9, 0.95),
    );

  progress(0.96);
  const { model, steps, seen, record } = draft;
  return {
    file: encodeModel(model),
    training: { steps, seen: Int32Array.from(seen), heldOut: record ? encodeLearned(record).bytes : null },
    unlabelled: stored.unlabelled - (base === undefined ? (model.card.taughtBy?.unlabelled ?? 0) : 0),
    warnings: stored.warnings,
    previous: active
      ? { ...judge(draft, training, stored, loadActive(stores, active)), version: active.version.version }
      : null,
  };
}

/** Trains on a snapshot of the corpora, so that concurrent imports neither affect it nor wait for it. */
export function trainVersion(
  database: Database,
  training: Training,
  workers: number,
  progress: Progress,
): CandidateVersion {
  const stores = { corpora: new CorpusStore(database), models: new ModelStore(database) };
  return database.consistently(() => trainCandidate(stores, training, workers, progress));
}
