// A stored corpus as a training set, with what the gate needs to know of its papers.

import { copiedTextOf, copyOfRecord, paperOfRecord } from '../../core/input/paper-record.js';
import type { Progress } from '../../core/learn/learners/learner.js';
import { type LabelledPaper, readTrainingSet, type TrainingSet } from '../../core/learn/training/training-set.js';
import { type Copy, DuplicateFinder, fingerprintOf } from '../../core/match/duplicates.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { isOpeningOnly, type Paper } from '../../core/paper/paper.js';
import { FIXED_SCHEMES, type Scheme, schemeProblem } from '../../core/records/scheme.js';
import { hashOf } from '../../core/text/hash.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusStore } from '../store/corpora.js';
import type { CorpusRecord } from '../store/papers.js';
import type { Training } from './retrain-request.js';

export interface StoredTraining {
  corpus: string;
  scheme: Scheme | null;
  set: TrainingSet & { groups: Int32Array };
  unlabelled: number;
  /** One hash for each paper. Databases store these hashes, so the way they are computed must not change. */
  idHashes: Int32Array;
  textHashes: Int32Array;
  paperAt(index: number): Paper;
  labelsAt(index: number): string[];
}

const HASHED_CHARACTERS = 300;

export function textHashOf({ text }: Copy): number {
  return hashOf(text.slice(0, HASHED_CHARACTERS));
}

export function idHashOf(id: string): number {
  return hashOf(`id:${id}`);
}

interface Wanted extends Pick<Training, 'model' | 'corpus' | 'recipe'> {
  /** For a corpus of corrections, the labels of the model that it corrects. */
  baseLabels?: readonly string[];
}

/** The label of a yes-or-no model. Only such a model can learn from a paper that is just known to lack a label. */
function soleLabelOf(corpora: CorpusStore, { model, corpus, baseLabels = [] }: Wanted): string | undefined {
  const labels = new Set([...baseLabels, ...Object.keys(corpora.summary(corpus).labelCounts)]);
  return labels.size === 1 && !FIXED_SCHEMES.has(model) ? [...labels][0] : undefined;
}

export function readStoredTraining(
  corpora: CorpusStore,
  wanted: Wanted,
  progress: Progress = () => {},
): StoredTraining {
  const { model, corpus, recipe } = wanted;
  const soleLabel = soleLabelOf(corpora, wanted);
  const scheme = FIXED_SCHEMES.get(model) ?? corpora.scheme(corpus);
  const depth = isOpeningOnly(recipe.features.parts) ? 'opening' : 'whole';
  const table = corpora.papers(corpus);
  const count = corpora.roughSize(corpus);
  let unlabelled = 0;
  const ids: string[] = [];
  const textHashes: number[] = [];
  const finder = new DuplicateFinder();
  function* papers(): Generator<LabelledPaper> {
    for (const { id, labels, not, fields } of table.records()) {
      if (labels.length === 0 && !(soleLabel !== undefined && not.includes(soleLabel))) {
        unlabelled++;
        continue;
      }
      const problem = schemeProblem(scheme, labels);
      if (problem) {
        const detail = `The corpus "${corpus}" does not fit the model "${model}". ${problem} Relabel those papers, or train under another name.`;
        throw new PapersiftError('invalid_corpus', detail);
      }
      const paper = paperOfRecord(fields, depth, LEARNED_PARTS);
      const copy = copyOfRecord(fields, paper);
      finder.add(fingerprintOf(copy));
      textHashes.push(textHashOf(copy));
      yield { paper, labels, fields };
      progress((ids.push(id) + unlabelled) / count);
    }
  }
  const set = readTrainingSet(papers(), recipe, soleLabel === undefined ? [] : [soleLabel]);
  const fieldsAt = (index: number): CorpusRecord['fields'] => (table.record(ids[index]) as CorpusRecord).fields;
  return {
    corpus,
    scheme,
    set: { ...set, groups: finder.groups((index) => copiedTextOf(fieldsAt(index), LEARNED_PARTS)) },
    unlabelled,
    idHashes: Int32Array.from(ids, idHashOf),
    textHashes: Int32Array.from(textHashes),
    paperAt: (index) => paperOfRecord(fieldsAt(index), 'whole', LEARNED_PARTS),
    labelsAt: (index) => set.labelSets[index].map((label) => set.labels[label]),
  };
}

/** Undefined if the corpus is gone, or can no longer be learned from. */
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
