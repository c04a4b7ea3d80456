// What this data folder knows about how a stored version was trained.
import { byHash, type HeldOutRecord, heldOutRecord } from '../../core/learn/gate/held-out.js';
import type { Card } from '../../core/learn/scoring/model.js';
import { isIndexRecipe, type Recipe } from '../../core/learn/scoring/recipe.js';
import { type Trained, train } from '../../core/learn/training/train.js';
import { isCrossValidated } from '../../core/learn/training/validation.js';
import type { CorpusStore } from '../store/corpora.js';
import type { ModelStore, StoredVersion, TrainingStep } from '../store/models.js';
import { readIfUsable, type StoredTraining } from './stored-training.js';

export interface Stores {
  corpora: CorpusStore;
  models: ModelStore;
}

/** A rebuilt held-out record is used only if its micro-F1 is this close to that on the version's card. */
const REBUILT_WITHIN = 0.02;
/** Folds are reused only if the corpus still has this share of their papers. Otherwise they could be unbalanced. */
const LEAST_KEPT_SHARE = 0.8;

export function buildHeldOutRecord({ heldOut }: Trained, { textHashes }: StoredTraining): HeldOutRecord {
  return heldOutRecord([...heldOut].map(([index, paper]) => ({ ...paper, hash: textHashes[index], isScored: true })));
}

export class VersionHistory {
  readonly version: StoredVersion;
  readonly steps: TrainingStep[];
  readonly seen: ReadonlySet<number>;
  readonly #stores: Stores;
  #record: { value: HeldOutRecord | undefined } | undefined;
  #root: { value: StoredTraining | undefined } | undefined;

  constructor(stores: Stores, version: StoredVersion) {
    this.#stores = stores;
    this.version = version;
    this.steps = stores.models.steps(version.name, version.version);
    this.seen = new Set(stores.models.seen(version.name, version.version));
  }

  /** The card with all its labels, which the card in the database may not list. */
  get card(): Card {
    return this.#stores.models.wholeCard(this.version);
  }

  /** The corpus that the version was trained on from scratch. Undefined if its base was shipped or imported. */
  get rootCorpus(): string | undefined {
    return this.steps[0]?.from === 'scratch' ? this.steps[0].corpus : undefined;
  }

  /** The training corpus as it is now, if it still exists. */
  root(): StoredTraining | undefined {
    const { name: model, card } = this.version;
    const corpus = this.rootCorpus;
    this.#root ??= {
      value: corpus ? readIfUsable(this.#stores.corpora, { model, corpus, recipe: card.recipe }) : undefined,
    };
    return this.#root.value;
  }

  /** The version's answers on its held-out papers. If none were stored, they are rebuilt where possible. */
  record(): HeldOutRecord | undefined {
    const { name, version } = this.version;
    this.#record ??= { value: this.#stores.models.heldOut(name, version) ?? this.#rebuildRecord() };
    return this.#record.value;
  }

  /** For each paper of a corpus, whether the version learned from it or from a duplicate of it. */
  learnedFrom({ corpus, copies: groups, idHashes, textHashes }: StoredTraining): (index: number) => boolean {
    // Ids count only in a corpus that the version learned from. Elsewhere the same id, such as a row number, is another
    // paper.
    const hasSameIds = this.steps.some((step) => step.corpus === corpus);
    const seenGroups = new Set(
      groups.filter((_, index) => this.seen.has(textHashes[index]) || (hasSameIds && this.seen.has(idHashes[index]))),
    );
    return (index) => seenGroups.has(groups[index]);
  }

  /**
   * The fold that each paper had for this version, or -1. Reusing the folds reduces chance differences between
   * versions.
   */
  foldsIn(stored: StoredTraining, { groupField }: Recipe): Int32Array | undefined {
    const record = this.record();
    if (!record?.papers.length || groupField !== this.version.card.recipe.groupField) return undefined;
    const { textHashes, set } = stored;
    const known = byHash(record);
    const folds = textHashes.map((hash) => known.get(hash)?.fold ?? -1);
    const wasOneFold = record.papers.every(({ fold }) => fold === 0);
    const isLopsided = wasOneFold && isCrossValidated(folds.length);
    if (isLopsided || folds.filter((fold) => fold >= 0).length < LEAST_KEPT_SHARE * known.size) return undefined;
    const foldByGroup = new Map(
      [...folds.keys()].filter((at) => folds[at] >= 0).map((at) => [set.groups[at], folds[at]]),
    );
    const wasLearned = this.learnedFrom(stored);
    const learnedGroups = new Set(wasOneFold ? set.groups.filter((_, index) => wasLearned(index)) : []);
    return folds.map((fold, index) =>
      fold >= 0 ? fold : (foldByGroup.get(set.groups[index]) ?? (learnedGroups.has(set.groups[index]) ? 1 : -1)),
    );
  }

  /**
   * Rebuilds a missing held-out record by training again on the version's papers, which repeats its cross-validation.
   */
  #rebuildRecord(): HeldOutRecord | undefined {
    const { card } = this;
    const root = this.steps.length === 1 && !isIndexRecipe(card.recipe) ? this.root() : undefined;
    if (!card.evaluation || root?.set.labels.join('\n') !== card.labels.map(({ label }) => label).join('\n'))
      return undefined;
    const papers = [...root.textHashes.keys()].filter(this.learnedFrom(root));
    if (papers.length < LEAST_KEPT_SHARE * card.papers) return undefined;
    const recipe: Recipe = { ...card.recipe, auto: false };
    const { multiLabel, thresholds, leastProbability } = card;
    const trained = train(root.set, { recipe, papers, multiLabel, rule: { multiLabel, thresholds, leastProbability } });
    const difference = (trained.model.card.evaluation?.metrics.microF1 ?? 0) - card.evaluation.metrics.microF1;
    return Math.abs(difference) <= Math.max(REBUILT_WITHIN, 1.5 / papers.length)
      ? buildHeldOutRecord(trained, root)
      : undefined;
  }
}
