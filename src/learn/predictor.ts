import { featureWords } from '../features/ngrams.js';
import { createVectorizer } from '../features/vectorizer.js';
import { type Paper, textOf } from '../paper/paper.js';
import { languageOf } from '../text/language.js';
import { probabilitiesOf } from './calibration.js';
import { learnerFor } from './learners.js';
import type { Model } from './model.js';

export interface Prediction {
  /** By label number. Null when the model abstains, for one of the reasons below or both. */
  probabilities: Float64Array | null;
  noUsableWords: boolean;
  /** The paper's language, when the model was not trained on it. */
  foreignLanguage: string | null;
}

export type Predictor = (paper: Paper) => Prediction;

/**
 * Text of which a model knows this share of the words is in one of its languages. The detector is slower than the
 * model, and takes some short English titles for Latin's daughters.
 */
const FAMILIAR_SHARE = 0.9;

export function paperLanguage(paper: Paper): string | null {
  return languageOf(`${textOf(paper, 'title')} ${textOf(paper, 'abstract')}`);
}

export function createPredictor({ card, vocabulary, learned, calibration }: Model): Predictor {
  const { features, learner } = card.recipe;
  const vectorize = createVectorizer(vocabulary, features);
  const score = learnerFor(learner).scorer(learned);
  return (paper) => {
    const vector = vectorize(featureWords(paper, features));
    const language = vector.knownShare < FAMILIAR_SHARE && card.languages.length > 0 ? paperLanguage(paper) : null;
    const foreignLanguage = language !== null && !card.languages.includes(language) ? language : null;
    const noUsableWords = vector.terms.length === 0;
    const abstains = noUsableWords || foreignLanguage !== null;
    return {
      probabilities: abstains ? null : probabilitiesOf(score(vector), calibration, card.multiLabel),
      noUsableWords,
      foreignLanguage,
    };
  };
}
