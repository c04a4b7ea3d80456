// The learned parts of segmenting and of keyphrases. They ship in models/parts, and belong to a release as its code does.

import { readFileSync } from 'node:fs';
import type { PhraseParts } from '../../core/analyze/phrases.js';
import type { Ranker } from '../../core/keyphrases/ranker.js';
import type { Crf } from '../../core/learn/learners/crf.js';
import { createPredictor, type Predictor } from '../../core/learn/scoring/predictor.js';
import type { Background } from '../../core/learn/training/scope-training.js';
import { emptyPaper } from '../../core/paper/paper.js';
import type { Labellers, LearnedParts } from '../../core/segment/parts.js';
import { hasWord } from '../../core/text/word-list.js';
import { packagePath } from '../package-files.js';
import { decodeLearned, decodeModel } from '../store/model-file.js';

let titleCheck: { predict: Predictor; label: number } | undefined;

let ranker: Ranker | undefined;
let referenceParser: Crf | undefined;
let reader: ReaderPart | undefined;

export interface ReaderPart extends Labellers {
  /** A word list of English. */
  words: Int32Array;
}

function readerPart(): ReaderPart {
  reader ??= decodeLearned(readFileSync(packagePath('models/parts/reader.sqlite'))) as ReaderPart;
  return reader;
}

/** Each part is loaded when it is first used. */
export const LEARNED_PARTS: LearnedParts & PhraseParts = {
  get ranker(): Ranker {
    ranker ??= decodeLearned(readFileSync(packagePath('models/parts/keyphrases.sqlite'))) as Ranker;
    return ranker;
  },
  get referenceParser(): Crf {
    referenceParser ??= decodeLearned(readFileSync(packagePath('models/parts/references.sqlite'))) as Crf;
    return referenceParser;
  },
  get labellers(): Labellers {
    return readerPart();
  },
  isWord: (word) => hasWord(readerPart().words, word),
  titleScorer(title: string): number | null {
    if (!titleCheck) {
      const model = decodeModel(readFileSync(packagePath('models/parts/title-check.sqlite')));
      // With no languages on its card the model never loads the detector. It knows no foreign words, so they do not
      // count.
      const predict = createPredictor({ ...model, card: { ...model.card, languages: [] } });
      titleCheck = { predict, label: model.card.labels.findIndex(({ label }) => label === 'title') };
    }
    return titleCheck.predict({ ...emptyPaper(), title }).decision?.probabilities[titleCheck.label] ?? null;
  },
};

/** The papers that a user's model is set against, to find its scope. */
export function loadBackground(): Background {
  return decodeLearned(readFileSync(packagePath('models/parts/background.sqlite'))) as Background;
}
