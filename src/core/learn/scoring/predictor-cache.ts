import type { Dictionaries } from '../../features/shared-words.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import type { Model } from './model.js';
import type { Predictor } from './prediction.js';
import { createPredictor } from './predictor.js';

/**
 * Keeps each model's predictor for as long as the model lives, since building its look-up tables takes as long as a
 * thousand verdicts. The predictors of one cache share their scans of a paper's words.
 */
export class PredictorCache {
  readonly table: WordVectors;
  readonly #predictors = new WeakMap<Model, Predictor>();
  readonly #dictionaries: Dictionaries = new Map();

  constructor(table: WordVectors) {
    this.table = table;
  }

  get(model: Model): Predictor {
    if (!this.#predictors.has(model))
      this.#predictors.set(model, createPredictor(model, this.table, this.#dictionaries));
    return this.#predictors.get(model) as Predictor;
  }
}
