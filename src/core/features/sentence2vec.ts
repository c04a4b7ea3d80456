// sentence2vec: the PV-DM paragraph vectors of Le and Mikolov 2014 with negative sampling, as in Zhou 2016,
// section 5.3.2.
import { type Random, seededRandom, shuffle } from '../metrics/random.js';
import type { EmbeddingOptions } from './options.js';
import type { SparseVector } from './sparse.js';

/** Rows of `dimensions` numbers, one for each word of the vocabulary. */
export interface Embedding {
  input: Float32Array;
  output: Float32Array;
  /** The table from which negative samples are drawn. A word's share is proportional to its count to the power 3/4. */
  noise: Int32Array;
  /** The mean and the minimum (`least`) of each dimension, over a sample of the training papers. */
  mean: Float32Array;
  least: Float32Array;
}

const NOISE_SIZE = 100_000;
const LEARNING_RATE = 0.05;
/** Training takes about this many steps, so a small corpus gets more epochs than a large one. */
const TRAINING_STEPS = 1.5e6;
const EPOCHS = { fewest: 3, most: 50 };
const INFERENCE = { epochs: 5, words: 1000 };
const SAMPLED_PAPERS = 200;

// Nearly all the time is spent in the next two loops, so they are unrolled four times.
function addScaled(
  target: Float32Array,
  to: number,
  source: Float32Array,
  from: number,
  factor: number,
  size: number,
): void {
  for (let i = to, j = from, end = to + size; i < end; i += 4, j += 4) {
    target[i] += factor * source[j];
    target[i + 1] += factor * source[j + 1];
    target[i + 2] += factor * source[j + 2];
    target[i + 3] += factor * source[j + 3];
  }
}

function dot(vector: Float32Array, rows: Float32Array, from: number): number {
  let sum = 0;
  for (let i = 0, j = from; i < vector.length; i += 4, j += 4) {
    sum +=
      vector[i] * rows[j] + vector[i + 1] * rows[j + 1] + (vector[i + 2] * rows[j + 2] + vector[i + 3] * rows[j + 3]);
  }
  return sum;
}

/**
 * One epoch of gradient descent on a paper. Each word is predicted from the mean of the paper's vector and the vectors
 * of the surrounding words.
 */
function descend(
  embedding: Embedding,
  options: EmbeddingOptions,
  words: Int32Array,
  paper: Float32Array,
  rate: number,
  random: Random,
  learnsWords: boolean,
): void {
  const { input, output, noise } = embedding;
  const size = options.dimensions;
  const hidden = new Float32Array(size);
  const error = new Float32Array(size);
  for (let at = 0; at < words.length; at++) {
    // As in word2vec, the window shrinks at random, which gives near words more weight.
    const radius = 1 + Math.floor(random() * options.window);
    const [from, to] = [Math.max(0, at - radius), Math.min(words.length, at + radius + 1)];
    hidden.set(paper);
    for (let other = from; other < to; other++) {
      if (other !== at) addScaled(hidden, 0, input, words[other] * size, 1, size);
    }
    const share = 1 / (to - from);
    error.fill(0);
    for (let sample = 0; sample <= options.negatives; sample++) {
      const word = sample === 0 ? words[at] : noise[Math.floor(random() * noise.length)];
      if (sample > 0 && word === words[at]) continue;
      const row = word * size;
      const score = dot(hidden, output, row);
      const step = rate * ((sample === 0 ? 1 : 0) - 1 / (1 + Math.exp(-score * share)));
      addScaled(error, 0, output, row, step, size);
      if (learnsWords) addScaled(output, row, hidden, 0, step * share, size);
    }
    addScaled(paper, 0, error, 0, 1, size);
    for (let other = from; learnsWords && other < to; other++) {
      if (other !== at) addScaled(input, words[other] * size, error, 0, 1, size);
    }
  }
}

/** Infers a paper's unit vector. It starts from zero with a fixed seed, so a paper always gets the same vector. */
function infer(embedding: Embedding, options: EmbeddingOptions, words: Int32Array): Float32Array {
  const paper = new Float32Array(options.dimensions);
  const random = seededRandom(0);
  for (let epoch = 0; epoch < INFERENCE.epochs; epoch++) {
    descend(
      embedding,
      options,
      words.subarray(0, INFERENCE.words),
      paper,
      LEARNING_RATE * (1 - epoch / INFERENCE.epochs),
      random,
      false,
    );
  }
  const length = Math.hypot(...paper) || 1;
  return paper.map((value) => value / length);
}

function noiseTable(papers: readonly Int32Array[], wordCount: number): Int32Array {
  const counts = new Float64Array(wordCount);
  for (const words of papers) for (const word of words) counts[word]++;
  const weights = counts.map((count) => count ** 0.75);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const noise = new Int32Array(NOISE_SIZE);
  let reached = 0;
  for (const [word, weight] of weights.entries()) {
    noise.fill(word, Math.floor((reached / total) * NOISE_SIZE), Math.ceil(((reached + weight) / total) * NOISE_SIZE));
    reached += weight;
  }
  return noise;
}

/** Trains the word vectors. Each paper is given as the numbers of its known words. */
export function trainEmbedding(
  papers: readonly Int32Array[],
  wordCount: number,
  options: EmbeddingOptions,
  seed: number,
): Embedding {
  const { dimensions } = options;
  const random = seededRandom(seed);
  const embedding: Embedding = {
    input: Float32Array.from({ length: wordCount * dimensions }, () => (random() - 0.5) / dimensions),
    output: new Float32Array(wordCount * dimensions),
    noise: noiseTable(papers, wordCount),
    mean: new Float32Array(dimensions),
    least: new Float32Array(dimensions).fill(1),
  };
  const steps = papers.reduce((sum, words) => sum + words.length, 0);
  const epochs = Math.min(EPOCHS.most, Math.max(EPOCHS.fewest, Math.round(TRAINING_STEPS / steps)));
  const vectors = papers.map(() => new Float32Array(dimensions));
  const order = [...papers.keys()];
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const [turn, paper] of shuffle(order, random).entries()) {
      descend(
        embedding,
        options,
        papers[paper],
        vectors[paper],
        LEARNING_RATE * (1 - (epoch + turn / order.length) / epochs),
        random,
        true,
      );
    }
  }
  const sample = order.slice(0, SAMPLED_PAPERS);
  for (const paper of sample) {
    for (const [i, value] of infer(embedding, options, papers[paper]).entries()) {
      embedding.mean[i] += value / sample.length;
      embedding.least[i] = Math.min(embedding.least[i], value);
    }
  }
  return embedding;
}

/** A paper's vector, with one term for each dimension. It is centred, or for Naive Bayes shifted to be non-negative. */
export function embed(embedding: Embedding, options: EmbeddingOptions, words: Int32Array): SparseVector {
  if (words.length === 0) return { terms: new Int32Array(), values: new Float32Array() };
  const values = infer(embedding, options, words).map((value, i) =>
    options.nonNegative ? Math.max(0, value - embedding.least[i]) : value - embedding.mean[i],
  );
  return { terms: Int32Array.from(values.keys()), values };
}
