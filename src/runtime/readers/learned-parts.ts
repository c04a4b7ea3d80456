// Loads the trained components of segmentation and keyphrase extraction. They ship in models/parts, and are versioned
// with the code.

import type { PhraseParts } from '../../core/analyze/phrases.js';
import type { KeyphraseRanker } from '../../core/keyphrases/ranker.js';
import type { Crf } from '../../core/learn/learners/crf.js';
import type { Model } from '../../core/learn/scoring/model.js';
import type { Predictor } from '../../core/learn/scoring/prediction.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { PredictorCache } from '../../core/learn/scoring/predictor-cache.js';
import type { Background } from '../../core/learn/training/scope-training.js';
import { emptyPaper } from '../../core/paper/paper.js';
import { checkReader } from '../../core/segment/check-reader.js';
import type { LearnedParts, ReaderModels } from '../../core/segment/parts.js';
import { hasWord } from '../../core/text/word-list.js';
import { TABLE_VERSION, WordVectors } from '../../core/vectors/word-vectors.js';
import { packagePath } from '../package-files.js';
import { loadUnpacked } from '../store/unpacked.js';

let titleCheck: { predict: Predictor; label: number } | undefined;
const loaded = new Map<string, unknown>();

export interface ShippedWordLists {
  words: Int32Array;
  /** The subset of `words` that are mostly written with a capital. */
  properNames: Int32Array;
  /** The keys of the journals that papers cite. */
  venues: Int32Array;
}

function loadPart<Part>(name: string, check = (part: Part): Part => part): Part {
  if (!loaded.has(name)) loaded.set(name, check(loadUnpacked(packagePath(`models/parts/${name}.sqlite`))));
  return loaded.get(name) as Part;
}

const words = (): ShippedWordLists => loadPart('words');

/** Each part is loaded when it is first used. */
export const LEARNED_PARTS: LearnedParts & PhraseParts = {
  get ranker(): KeyphraseRanker {
    return loadPart('keyphrases');
  },
  get referenceParser(): Crf {
    return loadPart('references');
  },
  get reader(): ReaderModels {
    return loadPart('reader', checkReader);
  },
  isWord: (word) => hasWord(words().words, word),
  isCommonWord: (word) => hasWord(words().words, word) && !hasWord(words().properNames, word),
  isVenue: (key) => hasWord(words().venues, key),
  titleScorer(title: string): number | null {
    if (!titleCheck) {
      const model = loadPart<Model>('title-check');
      // Clear the card's languages, so that the language detector is never loaded. Foreign words are not in the model's
      // vocabulary, so they do not affect the score.
      const predict = createPredictor({ ...model, card: { ...model.card, languages: [] } });
      titleCheck = { predict, label: model.card.labels.findIndex(({ label }) => label === 'title') };
    }
    return titleCheck.predict({ ...emptyPaper(), title }).decision?.probabilities[titleCheck.label] ?? null;
  },
};

/** Loads the background sample of papers, against which a user's model is compared to find its scope. */
export function loadBackground(): Background {
  return loadPart<Background>('background');
}

export const WORD_VECTORS = new WordVectors({
  terms: () => loadPart(`vectors-${TABLE_VERSION}-terms`),
  subwords: () => loadPart(`vectors-${TABLE_VERSION}-subwords`),
});

/** The predictors of the models that this process answers with. */
export const PREDICTORS = new PredictorCache(WORD_VECTORS);
