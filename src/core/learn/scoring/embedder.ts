// Uses a model's hidden layer as features for other learning.
import { createWordReader } from '../../features/ngrams.js';
import { createVectorizer, createWordLookup } from '../../features/vectorizer.js';
import type { Paper } from '../../paper/paper.js';
import { createHiddenLayer, type Network } from '../learners/network.js';
import type { Model } from './model.js';

/** Returns a function that computes a paper's hidden layer. The model's learner must be a network. */
export function createEmbedder({ card, stages: [{ vocabulary, learned }] }: Model): (paper: Paper) => Float32Array {
  const { features } = card.recipe;
  const read = createWordReader(features, createWordLookup(vocabulary));
  const [vectorize, toHiddenLayer] = [
    createVectorizer(vocabulary, features.weighting),
    createHiddenLayer(learned as Network),
  ];
  return (paper) => Float32Array.from(toHiddenLayer(vectorize(read(paper))));
}
