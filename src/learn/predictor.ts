import { featureWords } from '../features/ngrams.js';
import type { Features } from '../features/vectorizer.js';
import { type Paper, textOf } from '../paper/paper.js';
import { languageOf } from '../text/language.js';
import { backOff, STAGE_PARTS } from './back-off.js';
import { probabilitiesOf } from './calibration.js';
import { type Decision, decide } from './decision.js';
import { learnerFor } from './learners.js';
import type { Model } from './model.js';
import { createFeaturizer, stageFeatures } from './stage.js';

export interface Prediction {
  /** Null when the model abstains, for one of the reasons below or both. */
  decision: Decision | null;
  noUsableWords: boolean;
  /** The paper's language, when the model was not trained on it. */
  foreignLanguage: string | null;
  /** The last stage that was asked, and the paper as that stage saw it. */
  evidence: { stage: number; vector: Features } | undefined;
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

export function createPredictor({ card, stages }: Model): Predictor {
  const { recipe } = card;
  const features = stageFeatures(recipe);
  const featurizers = stages.map((stage, i) => createFeaturizer(stage, features[i]));
  const scorers = stages.map(({ learned }) => learnerFor(recipe.learner).scorer(learned));
  return (paper) => {
    let evidence: Prediction['evidence'];
    const ask = (stage: number): Float64Array | null => {
      if (recipe.backOff && !textOf(paper, STAGE_PARTS[stage])) return null;
      const vector = featurizers[stage](featureWords(paper, features[stage]));
      if (vector.terms.length === 0) return null;
      evidence = { stage, vector };
      return probabilitiesOf(scorers[stage](vector), stages[stage].calibration, card.multiLabel);
    };
    const probabilities = recipe.backOff ? null : ask(0);
    const decision = recipe.backOff
      ? backOff(ask, recipe.backOff)
      : probabilities && decide(probabilities, card.thresholds);
    const language =
      (evidence?.vector.knownShare ?? 0) < FAMILIAR_SHARE && card.languages.length > 0 ? paperLanguage(paper) : null;
    const foreignLanguage = language !== null && !card.languages.includes(language) ? language : null;
    return { decision: foreignLanguage ? null : decision, noUsableWords: decision === null, foreignLanguage, evidence };
  };
}
