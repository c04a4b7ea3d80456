// A stored corpus as a training set, with what the gate needs to know of its papers.

import { copyOfRecord, paperOfRecord } from '../../core/input/paper-record.js';
import type { Progress } from '../../core/learn/learners/learner.js';
import { type LabelledPaper, readTrainingSet, type TrainingSet } from '../../core/learn/training/training-set.js';
import { type Copy, DuplicateFinder } from '../../core/match/duplicates.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { isOpeningOnly, type Paper } from '../../core/paper/paper.js';
import { FIXED_SCHEMES, schemeProblem } from '../../core/records/scheme.js';
import { hashOf } from '../../core/text/hash.js';
import type { CorpusStore, Scheme } from '../store/corpora.js';
import type { CorpusRecord } from '../store/papers.js';
import type { Training } from './retrain-request.js';

export interface StoredTraining {
  corpus: string;
  scheme: Scheme | null;
  set: TrainingSet & { groups: Int32Array };
  unlabelled: number;
  /** For each paper. Databases hold these hashes, so they must not change. */
  idHashes: Int32Array;
  textHashes: Int32Array;
  paperAt(place: number): Paper;
  labelsAt(place: number): string[];
}

const HASHED_CHARACTERS = 300;

export function readStoredTraining(
  corpora: CorpusStore,
  { model, corpus, recipe }: Pick<Training, 'model' | 'corpus' | 'recipe'>,
  progress: Progress = () => {},
): StoredTraining {
  const scheme = FIXED_SCHEMES.get(model) ?? corpora.scheme(corpus);
  const depth = isOpeningOnly(recipe.features.parts) ? 'opening' : 'whole';
  const table = corpora.papers(corpus);
  const count = corpora.roughSize(corpus);
  let unlabelled = 0;
  const ids: string[] = [];
  const textHashes: number[] = [];
  const finder = new DuplicateFinder();
  function* papers(): Generator<LabelledPaper> {
    for (const { id, labels, fields } of table.records()) {
      if (labels.length === 0) {
        unlabelled++;
        continue;
      }
      const problem = schemeProblem(scheme, labels);
      if (problem) {
        const detail = `The corpus "${corpus}" does not fit the model "${model}". ${problem} Relabel those papers, or train under another name.`;
        throw new PapersiftError('invalid_corpus', detail);
      }
      const paper = paperOfRecord(fields, depth);
      const copy = copyOfRecord(fields, paper);
      finder.add(copy);
      textHashes.push(hashOf(copy.text.slice(0, HASHED_CHARACTERS)));
      yield { paper, labels, fields };
      progress((ids.push(id) + unlabelled) / count);
    }
  }
  const set = readTrainingSet(papers(), recipe);
  const fieldsAt = (place: number): CorpusRecord['fields'] => (table.record(ids[place]) as CorpusRecord).fields;
  const copyAt = (place: number): Copy => {
    const fields = fieldsAt(place);
    return copyOfRecord(fields, paperOfRecord(fields, 'opening'));
  };
  return {
    corpus,
    scheme,
    set: { ...set, groups: finder.groups(copyAt) },
    unlabelled,
    idHashes: Int32Array.from(ids, (id) => hashOf(`id:${id}`)),
    textHashes: Int32Array.from(textHashes),
    paperAt: (place) => paperOfRecord(fieldsAt(place), 'whole'),
    labelsAt: (place) => set.labelSets[place].map((label) => set.labels[label]),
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
