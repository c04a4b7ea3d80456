// Checks a model file by running it. The digest shows only that a file is intact, not that it holds a working model.

import { Type } from '@sinclair/typebox';
import { paperFromFields } from '../../core/input/fields.js';
import { guardEvaluation } from '../../core/learn/corrections/correct.js';
import { crossLingualLogOdds } from '../../core/learn/scoring/cross-lingual.js';
import { Card, type Model } from '../../core/learn/scoring/model.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { parseRecipe } from '../../core/learn/scoring/recipe.js';
import { errorMessage } from '../../core/paper/errors.js';
import { checker } from '../../core/paper/schema.js';
import { WIDTHS } from '../../core/vectors/word-vectors.js';
import { LEARNED_PARTS, WORD_VECTORS } from '../readers/learned-parts.js';
import { decodeModel, encodeModel, invalidModel, type ModelFile } from '../store/model-file.js';

const checkCard = checker(Type.Omit(Card, ['recipe']), { subject: 'its card' });

function tryOut(model: Model): void {
  const { card } = model;
  checkCard(card);
  parseRecipe(card.recipe);
  const text = `text ${(model.index?.lexicon ?? model.stages[0]).vocabulary.words.slice(0, 200).join(' ')}`;
  const paper = paperFromFields(
    { title: text, abstract: text, introduction: text, conclusion: text },
    'whole',
    LEARNED_PARTS,
  );
  const { decision } = createPredictor({ ...model, card: { ...card, languages: [] } }, WORD_VECTORS)(paper);
  const hasLabels = model.index
    ? model.index.catalogue.profileScales.length <= card.labels.length
    : !decision || decision.probabilities.length === card.labels.length;
  if (!hasLabels || decision?.probabilities.every(Number.isFinite) === false)
    throw new Error('It does not give each label a probability.');
  guardEvaluation(model);
  const otherLanguageLogOdds =
    model.crossLingual && crossLingualLogOdds(model.crossLingual, new Float32Array(WIDTHS.subwords).fill(0.1));
  if (
    otherLanguageLogOdds &&
    (otherLanguageLogOdds.length !== model.stages[0].calibration.length || !otherLanguageLogOdds.every(Number.isFinite))
  )
    throw new Error('It does not give each label a probability in other languages.');
}

export function checkModelFile({ bytes }: { bytes: Uint8Array }): ModelFile {
  const model = decodeModel(bytes);
  try {
    tryOut(model);
  } catch (error) {
    throw invalidModel(`not one of a working model (${errorMessage(error)})`);
  }
  // The file is encoded again, so that it holds the model and nothing else.
  return encodeModel(model);
}
