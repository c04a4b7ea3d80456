import type { Dictionaries } from '../../features/shared-words.js';
import type { WordVectors } from '../../vectors/word-vectors.js';
import type { Model } from './model.js';
import type { Predictor } from './prediction.js';
import { createPredictor } from './predictor.js';

/**
 * Caches each model's predictor for as long as the model lives, because building its look-up tables takes as long as a
 * thousand predictions. The predictors of one cache share their tokenisation of a paper.
 */
export class PredictorCache {
  readonly #table: WordVectors;
  readonly #predictors = new WeakMap<Model, Predictor>();
  readonly #dictionaries: Dictionaries = new Map();

  constructor(table: WordVectors) {
    this.#table = table;
  }

  get(model: Model): Predictor {
    if (!this.#predictors.has(model))
      this.#predictors.set(model, createPredictor(model, this.#table, this.#dictionaries));
    return this.#predictors.get(model) as Predictor;
  }
}
