import { createWordReader } from '../../features/ngrams.js';
import type { SparseVector } from '../../features/sparse.js';
import { knownShare, wordNumbers } from '../../features/vectorizer.js';
import { type Paper, textOf } from '../../paper/paper.js';
import { languageOf, UNDETERMINED } from '../../text/language.js';
import { backOff, STAGE_PARTS } from './back-off.js';
import { probabilitiesOf } from './calibration.js';
import { createCorrectedScorer } from './corrected-scorer.js';
import { type Decision, decideAs } from './decision.js';
import type { Model } from './model.js';
import { stageFeatures } from './stage.js';
import { createStageScorer, type StageScorer } from './stage-scorer.js';

export interface Prediction {
  /** Null when the model abstains, for one of the reasons below or both. */
  decision: Decision | null;
  noUsableWords: boolean;
  /** The paper's language, when the model was not trained on it. */
  foreignLanguage: string | null;
  /** The last stage that was asked, and the paper as that stage saw it. */
  evidence: { scorer: StageScorer; vector: SparseVector } | undefined;
}

export type Predictor = (paper: Paper) => Prediction;

/**
 * Text of which a model knows this share of the words is in one of its languages. That saves asking the detector,
 * which is slower than the model.
 */
const FAMILIAR_SHARE = 0.9;

export function paperLanguage(paper: Paper): string | null {
  return paper.language !== undefined
    ? paper.language
    : languageOf(`${textOf(paper, 'title')} ${textOf(paper, 'abstract')}`);
}

/** A title of Latin names has no language that can be named either, but a model of science knows more of its words. */
const UNFAMILIAR_SHARE = 0.4;

/** `known` is the share of the paper's words that the model knows. */
function foreignLanguageOf(paper: Paper, languages: readonly string[], known: number): string | null {
  if (known >= FAMILIAR_SHARE || languages.length === 0) return null;
  const language = paperLanguage(paper);
  if (language === UNDETERMINED) return known < UNFAMILIAR_SHARE && languages.join() === 'en' ? language : null;
  return language === null || languages.includes(language) ? null : language;
}

export function createPredictor(model: Model): Predictor {
  const { card } = model;
  const { recipe } = card;
  const scorers = model.corrections
    ? [createCorrectedScorer(model)]
    : stageFeatures(recipe).map((features, i) => createStageScorer(model.stages[i], features, recipe));
  const readers = scorers.map(({ features, vocabulary }) => createWordReader(features, wordNumbers(vocabulary)));
  return (paper) => {
    let evidence: Prediction['evidence'];
    let known = 0;
    const ask = (stage: number): Float64Array | null => {
      if (recipe.backOff && !textOf(paper, STAGE_PARTS[stage])) return null;
      const scorer = scorers[stage];
      const words = readers[stage](paper);
      const vector = scorer.vectorize(words);
      if (vector.terms.length === 0) return null;
      evidence = { scorer, vector };
      known = knownShare(words);
      return probabilitiesOf(scorer.logOdds(vector), card.multiLabel);
    };
    const probabilities = recipe.backOff ? null : ask(0);
    const decision = recipe.backOff ? backOff(ask, recipe.backOff) : probabilities && decideAs(card, probabilities);
    const foreignLanguage = foreignLanguageOf(paper, card.languages, known);
    return { decision: foreignLanguage ? null : decision, noUsableWords: decision === null, foreignLanguage, evidence };
  };
}
