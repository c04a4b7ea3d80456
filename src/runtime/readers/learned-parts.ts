// The learned parts of segmenting and of keyphrases. They ship in models/parts, and belong to a release as its code does.
import { readFileSync } from 'node:fs';
import type { Ranker } from '../../core/keyphrases/ranker.js';
import { createPredictor, type Predictor } from '../../core/learn/scoring/predictor.js';
import { emptyPaper } from '../../core/paper/paper.js';
import type { LearnedParts } from '../../core/segment/title.js';
import { packagePath } from '../package-files.js';
import { decodeLearned, decodeModel } from '../store/model-file.js';

let titleCheck: { predict: Predictor; label: number } | undefined;

export const LEARNED_PARTS: LearnedParts = {
  titleScorer(title: string): number | null {
    if (!titleCheck) {
      const model = decodeModel(readFileSync(packagePath('models/parts/title-check.sqlite')));
      // Without languages it never loads the detector. Foreign words are unknown to it, and count for nothing.
      const predict = createPredictor({ ...model, card: { ...model.card, languages: [] } });
      titleCheck = { predict, label: model.card.labels.findIndex(({ label }) => label === 'title') };
    }
    return titleCheck.predict({ ...emptyPaper(), title }).decision?.probabilities[titleCheck.label] ?? null;
  },
};

let ranker: Ranker | undefined;

export function shippedRanker(): Ranker {
  ranker ??= decodeLearned(readFileSync(packagePath('models/parts/keyphrases.sqlite'))) as Ranker;
  return ranker;
}
