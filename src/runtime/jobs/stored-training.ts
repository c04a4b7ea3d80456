// Reads a stored corpus as a training set, with the information about its papers that the gate needs.

import { paperFromRecord, recordToCopy, textForCopyDetection } from '../../core/input/paper-record.js';
import type { Progress } from '../../core/learn/learners/learner.js';
import { forAnyCorpus, isIndexRecipe, type Recipe, recipeForLabels } from '../../core/learn/scoring/recipe.js';
import { hasFewLabels, MOST_UNLABELLED } from '../../core/learn/training/from-names.js';
import { type LabelledPaper, readTrainingSet, type TrainingSet } from '../../core/learn/training/training-set.js';
import { mergeGroups } from '../../core/match/disjoint-sets.js';
import { type Copy, computeFingerprint, DuplicateFinder } from '../../core/match/duplicates.js';
import { seededSample } from '../../core/metrics/random.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { hasTitleOrAbstract, isOpeningOnly, type Paper, type Warning } from '../../core/paper/paper.js';
import { FIXED_SCHEMES, fitToScheme, lacksAll, type Scheme, schemeProblem } from '../../core/records/scheme.js';
import { UnknownLabels } from '../../core/records/unknown-labels.js';
import type { Depth } from '../../core/segment/segment.js';
import { fnv1aHash } from '../../core/text/hash.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import type { LabelCounts } from '../store/label-counts.js';
import type { CorpusRecord, PaperKey } from '../store/papers.js';
import type { Training } from './retrain-request.js';

export interface StoredTraining {
  corpus: string;
  scheme: Scheme | null;
  /** The requested recipe, with `auto` adjusted for the number of labels. */
  recipe: Recipe;
  /** Warnings about the labels that were left out. */
  warnings: Warning[];
  set: TrainingSet & { groups: Int32Array };
  /**
   * Whether labels are to be learned from their names. The set then has all the scheme's labels, and unlabelled papers.
   */
  hasFewLabels: boolean;
  /** The indices of the unlabelled papers that are known to lack every label. */
  outsiders: number[];
  /** How many of the corpus's papers have no labels. */
  unlabelled: number;
  /** A group number for each labelled paper. Duplicates have the same number. */
  copies: Int32Array;
  /** One hash for each labelled paper. Databases store these hashes, so the way they are computed must not change. */
  idHashes: Int32Array;
  textHashes: Int32Array;
  paperAt(index: number, depth?: Depth): Paper;
  idAt(index: number): string;
  labelsAt(index: number): string[];
}

const HASHED_CHARACTERS = 300;
/** A subject index with fewer labelled papers than this also learns word frequencies from the unlabelled papers. */
const FEW_INDEXED_PAPERS = 5000;

export function hashPaperText({ text }: Copy): number {
  return fnv1aHash(text.slice(0, HASHED_CHARACTERS));
}

export function hashPaperId(id: string): number {
  return fnv1aHash(`id:${id}`);
}

interface TrainingSource extends Pick<Training, 'model' | 'corpus' | 'recipe'> {
  /** For a corpus of corrections, the labels of the model that it corrects. */
  baseLabels?: readonly string[];
  /** Only training from scratch reads unlabelled papers, weights and groups. */
  isFromScratch?: boolean;
  /** Whether the base has already learned a paper with these labels. Such papers are left out. */
  isLearned?(id: string, labels: readonly string[]): boolean;
}

/** Fits the label counts to the scheme, so that they count the labels that training will see. */
function countsWithin(scheme: Scheme | null, counts: LabelCounts): LabelCounts {
  const [labelCounts, ignored] = [new Map<string, number>(), new UnknownLabels()];
  for (const [stored, papers] of Object.entries(counts.labelCounts))
    for (const label of fitToScheme(scheme, [stored], ignored))
      labelCounts.set(label, (labelCounts.get(label) ?? 0) + papers);
  return { ...counts, labelCounts: Object.fromEntries(labelCounts) };
}

/** The label of a yes-or-no model. Only such a model can learn from a paper that is known only to lack a label. */
function findSoleLabel({ labelCounts }: LabelCounts, { model, baseLabels = [] }: TrainingSource): string | undefined {
  const labels = new Set([...baseLabels, ...Object.keys(labelCounts)]);
  return labels.size === 1 && !FIXED_SCHEMES.has(model) ? [...labels][0] : undefined;
}

/**
 * The labels to learn from their names, if any. There are none if some papers are known to lack the corpus's only
 * label, since that makes a yes-or-no model.
 */
function labelsToName(
  scheme: Scheme | null,
  counts: LabelCounts,
  wanted: TrainingSource,
  soleLabel: string | undefined,
): string[] {
  const { model, recipe, isFromScratch } = wanted;
  const isYesOrNo =
    soleLabel !== undefined && JSON.stringify(Object.keys(counts.notCounts)) === JSON.stringify([soleLabel]);
  const readsFront = hasTitleOrAbstract(recipe.features.parts);
  if (!scheme || !isFromScratch || !recipe.auto || !readsFront || isYesOrNo || FIXED_SCHEMES.has(model)) return [];
  // Where every paper is labelled, a label that none of them has is taken to be unused.
  const labels = counts.unlabelled > 0 ? scheme.labels.map(({ label }) => label) : Object.keys(counts.labelCounts);
  return hasFewLabels(labels.length, counts.papers - counts.unlabelled) ? labels : [];
}

export function readStoredTraining(
  corpora: CorpusStore,
  wanted: TrainingSource,
  progress: Progress = () => {},
): StoredTraining {
  const { model, corpus, isFromScratch, isLearned } = wanted;
  const scheme = FIXED_SCHEMES.get(model) ?? corpora.scheme(corpus);
  const counts = countsWithin(scheme, corpora.summary(corpus));
  const labelCount = (scheme?.labels ?? Object.keys(counts.labelCounts)).length;
  const recipe = isFromScratch ? recipeForLabels(wanted.recipe, labelCount) : forAnyCorpus(wanted.recipe);
  const makesIndex = isFromScratch && isIndexRecipe(recipe);
  const depth = isOpeningOnly(recipe.features.parts) ? 'opening' : 'whole';
  const table = corpora.papers(corpus);
  const count = corpora.roughSize(corpus);
  const named = makesIndex
    ? (scheme?.labels.map(({ label }) => label) ?? [])
    : labelsToName(scheme, counts, wanted, findSoleLabel(counts, wanted));
  const soleLabel = named.length > 0 ? undefined : findSoleLabel(counts, wanted);
  const unknown = new UnknownLabels();
  // `keys` has the papers of the set, in order. `unlabelled` has the papers whose labels are unknown, and `outside` the
  // papers that are known to lack every label.
  const [keys, unlabelled, outside]: PaperKey[][] = [[], [], []];
  const textHashes: number[] = [];
  const finder = new DuplicateFinder();
  function* papers(): Generator<LabelledPaper> {
    for (const { number, id, labels: stored, not, fields } of table.records()) {
      const labels = fitToScheme(scheme, stored, unknown);
      if (labels.length > 0 && isLearned?.(id, labels)) continue;
      if (labels.length === 0 && !(soleLabel !== undefined && not.includes(soleLabel))) {
        (scheme && named.length > 0 && lacksAll(scheme, not) ? outside : unlabelled).push({ number, id });
        continue;
      }
      const problem = schemeProblem(scheme, labels);
      if (problem) {
        const detail = `The corpus "${corpus}" does not fit the model "${model}". ${problem} Relabel those papers, or train under another name.`;
        throw new PapersiftError('invalid_corpus', detail);
      }
      const paper = paperFromRecord(fields, depth, LEARNED_PARTS);
      const copy = recordToCopy(fields, paper);
      finder.add(computeFingerprint(copy));
      textHashes.push(hashPaperText(copy));
      yield { paper, labels, fields };
      progress((keys.push({ number, id }) + unlabelled.length) / count);
    }
    if (isLearned && keys.length === 0)
      throw new PapersiftError(
        'invalid_corpus',
        `"${model}" has learned every paper of the corpus as it is labelled now. Correct some first, or leave "from" out.`,
        { option: 'from' },
      );
  }
  const fieldsAt = (index: number): CorpusRecord['fields'] => (table.loadRecord(keys[index]) as CorpusRecord).fields;
  function* unlabelledPapers(): Generator<Omit<LabelledPaper, 'labels'>> {
    const teachesWords = makesIndex ? keys.length < FEW_INDEXED_PAPERS : named.length > 0;
    const hinted = isFromScratch && recipe.hintField ? unlabelled : [];
    for (const key of teachesWords ? [...outside, ...seededSample(unlabelled, MOST_UNLABELLED)] : hinted) {
      const fields = fieldsAt(keys.push(key) - 1);
      yield { paper: paperFromRecord(fields, depth, LEARNED_PARTS), fields };
    }
  }
  const knownLabels = soleLabel === undefined ? named : [soleLabel];
  const set = readTrainingSet(papers(), recipe, { knownLabels, unlabelled: unlabelledPapers() });
  const copies = finder.groups((index) => textForCopyDetection(fieldsAt(index), LEARNED_PARTS));
  return {
    corpus,
    scheme,
    recipe,
    warnings: unknown.warnings(),
    set: { ...set, groups: mergeGroups(copies, set.groups) },
    hasFewLabels: named.length > 0,
    outsiders: outside.map((_, at) => textHashes.length + at),
    unlabelled: unlabelled.length + outside.length,
    copies,
    idHashes: Int32Array.from(keys.slice(0, textHashes.length), ({ id }) => hashPaperId(id)),
    textHashes: Int32Array.from(textHashes),
    paperAt: (index, wantedDepth = 'whole') => paperFromRecord(fieldsAt(index), wantedDepth, LEARNED_PARTS),
    idAt: (index) => keys[index].id,
    labelsAt: (index) => set.labelSets[index].map((label) => set.labels[label]),
  };
}

/** Like `readStoredTraining`, but returns undefined if the corpus is gone or is no longer fit for training. */
export function readIfUsable(
  ...[corpora, training]: Parameters<typeof readStoredTraining>
): StoredTraining | undefined {
  try {
    return readStoredTraining(corpora, training);
  } catch (error) {
    if (error instanceof PapersiftError && ['not_found', 'invalid_corpus'].includes(error.code)) return undefined;
    throw error;
  }
}
