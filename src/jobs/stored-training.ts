// A stored corpus as a training set, with what the gate needs to know of its papers.
import { copyOfRecord, paperOfRecord } from '../corpus/paper-record.js';
import { schemeProblem } from '../corpus/scheme.js';
import { GrowingArray } from '../features/sparse.js';
import type { Progress } from '../learn/learner.js';
import { type LabelledPaper, readTrainingSet, type TrainingSet } from '../learn/training-set.js';
import { type Copy, DuplicateFinder } from '../match/duplicates.js';
import { PapersiftError } from '../paper/errors.js';
import { isOpeningOnly, type Paper } from '../paper/paper.js';
import type { CorpusStore, Scheme } from '../store/corpora.js';
import { hashOf } from '../text/hash.js';
import type { Training } from './retrain-request.js';

export interface StoredTraining {
  set: TrainingSet & { groups: Int32Array };
  unlabelled: number;
  /** Two for each paper in turn: of its key, and of how its text begins. */
  hashes: Int32Array;
  paperAt(place: number): Paper;
}

export function readStoredTraining(
  corpora: CorpusStore,
  { model, corpus, recipe }: Training,
  scheme: Scheme | null,
  progress: Progress,
): StoredTraining {
  const depth = isOpeningOnly(recipe.features.parts) ? 'opening' : 'whole';
  const count = corpora.roughSize(corpus);
  let unlabelled = 0;
  const keys: string[] = [];
  const hashes = new GrowingArray(Int32Array);
  const finder = new DuplicateFinder();
  function* papers(): Generator<LabelledPaper> {
    for (const { key, labels, fields: json } of corpora.documents(corpus)) {
      if (labels.length === 0) {
        unlabelled++;
        continue;
      }
      const problem = schemeProblem(scheme, labels);
      if (problem) {
        const detail = `The corpus "${corpus}" does not fit the model "${model}". ${problem} Relabel those papers, or train under another name.`;
        throw new PapersiftError('invalid_corpus', detail);
      }
      const fields = JSON.parse(json);
      const paper = paperOfRecord(fields, depth);
      const copy = copyOfRecord(fields, paper);
      finder.add(copy);
      hashes.push(hashOf(key));
      hashes.push(hashOf(copy.text.slice(0, 300)));
      yield { paper, labels, fields };
      progress((keys.push(key) + unlabelled) / count);
    }
  }
  const set = readTrainingSet(papers(), recipe);
  const fieldsAt = (place: number): object => JSON.parse(corpora.document(corpus, keys[place]).fields);
  const copyAt = (place: number): Copy => {
    const fields = fieldsAt(place);
    return copyOfRecord(fields, paperOfRecord(fields, 'opening'));
  };
  return {
    set: { ...set, groups: finder.groups(copyAt) },
    unlabelled,
    hashes: hashes.view(),
    paperAt: (place) => paperOfRecord(fieldsAt(place), 'whole'),
  };
}
