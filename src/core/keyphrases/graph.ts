// The weighted word graph of Nguyen 2012, section 5.2.1, which TextRank and SingleRank share.
import type { Sentence } from './document.js';

/** For each word, its co-occurrence count with each neighbour. Words are in order of first appearance. */
export type WordGraph = Map<string, Map<string, number>>;

/** Two words co-occur if they fit in a window of this many words (section 6.2.1). */
const WINDOW = 3;
const DAMPING = 0.85;
const TOLERANCE = 1e-6;
const MOST_ROUNDS = 100;

export function buildGraph(document: readonly Sentence[]): WordGraph {
  const graph: WordGraph = new Map();
  const link = (from: string, to: string): void => {
    const edges = graph.get(from) as Map<string, number>;
    edges.set(to, (edges.get(to) ?? 0) + 1);
  };
  for (const { words } of document) {
    for (const [i, { key, isContent }] of words.entries()) {
      if (!isContent) continue;
      if (!graph.has(key)) graph.set(key, new Map());
      for (const earlier of words.slice(Math.max(0, i - WINDOW + 1), i)) {
        if (!earlier.isContent || earlier.key === key) continue;
        link(key, earlier.key);
        link(earlier.key, key);
      }
    }
  }
  return graph;
}

/** The bias of PositionRank (Florescu and Caragea 2017): the sum of the reciprocals of a word's positions. */
export function positionBias(document: readonly Sentence[]): Map<string, number> {
  const bias = new Map<string, number>();
  let position = 0;
  for (const { words } of document) {
    for (const { key } of words) bias.set(key, (bias.get(key) ?? 0) + 1 / ++position);
  }
  return bias;
}

/**
 * Weighted PageRank (equation 5.1). A word starts at its bias, by default 1. A word with no neighbours ends up with (1
 * − `DAMPING`) times its bias.
 */
export function scoreWords(graph: WordGraph, bias?: ReadonlyMap<string, number>): Map<string, number> {
  const numbers = new Map([...graph.keys()].map((word, number) => [word, number]));
  // All the edges in flat arrays. The edges of word n end at ends[n].
  const [ends, targets, shares]: number[][] = [[], [], []];
  for (const edges of graph.values()) {
    let total = 0;
    for (const weight of edges.values()) total += weight;
    edges.forEach((weight, word) => {
      targets.push(numbers.get(word) as number);
      shares.push(DAMPING * (weight / total));
    });
    ends.push(targets.length);
  }
  let scores = Float64Array.from(graph.keys(), (word) => bias?.get(word) ?? 1);
  const restarts = scores.map((score) => (1 - DAMPING) * score);
  let before = new Float64Array(scores.length);
  for (let round = 0, hasConverged = false; round < MOST_ROUNDS && !hasConverged; round++) {
    [before, scores] = [scores, before];
    scores.set(restarts);
    for (let from = 0, edge = 0; from < ends.length; from++)
      for (; edge < ends[from]; edge++) scores[targets[edge]] += shares[edge] * before[from];
    hasConverged = true;
    for (let word = 0; word < scores.length && hasConverged; word++)
      hasConverged = Math.abs(scores[word] - before[word]) < TOLERANCE;
  }
  return new Map([...numbers].map(([word, number]) => [word, scores[number]]));
}
