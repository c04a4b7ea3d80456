// A linear-chain conditional random field (Lafferty, McCallum and Pereira 2001), for sequences whose features are
// words, which are too many and too sparse for trees. It is trained by AdaGrad with feature dropout, and its weights
// are averaged over the later passes (Polyak and Juditsky 1992).

import { createWorkspace } from '../../kernels/workspace.js';
import { type Random, seededRandom, shuffle } from '../../metrics/random.js';
import { viterbi } from './viterbi.js';

export interface Crf {
  labels: number;
  /** For each feature, a weight for each label, quantised in steps of 1 / `STEPS`. */
  weights: Int8Array;
  transitions: Float32Array;
}

/** The feature numbers of a sequence's items, `width` for each item in turn. A negative number is no feature. */
export interface Features {
  numbers: Int32Array;
  width: number;
}

export interface CrfExample extends Features {
  labels: Uint8Array;
}

export interface PartlyLabelledExample extends Features {
  /** For each item, a bit mask of the labels that it may have. */
  allowed: Uint32Array;
}

export interface CrfOptions {
  features: number;
  labels: number;
  passes: number;
}

const STEPS = 24;
const LEARNING_RATE = 0.06;
const DROPOUT = 0.35;
/** Gradients below this are skipped. Most soon are that small, so this saves most of the training time. */
const NEGLIGIBLE = 2e-3;

function emissionScores(
  weights: Int8Array | Float32Array,
  labels: number,
  { numbers, width }: Features,
  scale: number,
): Float32Array {
  const scores = new Float32Array((numbers.length / width) * labels);
  const sums = new Float64Array(labels);
  for (let start = 0; start < numbers.length; start += width) {
    sums.fill(0);
    for (let at = start; at < start + width; at++) {
      const row = numbers[at] * labels;
      if (row >= 0) for (let label = 0; label < labels; label++) sums[label] += weights[row + label];
    }
    for (let label = 0; label < labels; label++) scores[(start / width) * labels + label] = scale * sums[label];
  }
  return scores;
}

export function labelByCrf({ labels, weights, transitions }: Crf, features: Features): Uint8Array {
  return viterbi(emissionScores(weights, labels, features, 1 / STEPS), labels, transitions);
}

/** The largest problem that fits in the kernel's memory. Larger ones fall back to `labelByCrf`. */
const KERNEL_LIMITS = { labels: 32, width: 64, items: 8192 };

/** A fast equivalent of `labelByCrf`. Each call overwrites the previous result. */
export function createCrfLabeller(crf: Crf): (features: Features) => Uint8Array {
  const { labels, transitions } = crf;
  const rowBytes = 4 * KERNEL_LIMITS.labels;
  const { kernels, weights, room, buffer } = createWorkspace(
    rowBytes * KERNEL_LIMITS.labels + KERNEL_LIMITS.items * (rowBytes + 4 * KERNEL_LIMITS.width + 1),
    crf,
  );
  // Point the model at the kernel's copy of its weights, so that the original can be freed.
  crf.weights = weights;
  const padded = new Float32Array(buffer, room, KERNEL_LIMITS.labels ** 2);
  for (const [at, score] of transitions.entries())
    padded[Math.floor(at / labels) * KERNEL_LIMITS.labels + (at % labels)] = STEPS * score;
  const totals = room + padded.byteLength;
  const features = new Int32Array(
    buffer,
    totals + KERNEL_LIMITS.items * rowBytes,
    KERNEL_LIMITS.items * KERNEL_LIMITS.width,
  );
  const path = new Uint8Array(buffer, features.byteOffset + features.byteLength, KERNEL_LIMITS.items);
  return (sequence) => {
    const { numbers, width } = sequence;
    const length = numbers.length / width;
    if (labels > KERNEL_LIMITS.labels || width > KERNEL_LIMITS.width || length > KERNEL_LIMITS.items)
      return labelByCrf(crf, sequence);
    features.set(numbers);
    kernels.labelItems(0, labels, room, features.byteOffset, width, length, totals, path.byteOffset);
    return path.subarray(0, length);
  };
}

/**
 * The forward-backward algorithm, rescaled at each item (Rabiner 1989). Returns each item's probability of each label,
 * and adds the expected count of each transition to `pairs`. `links` are the exponentials of the transition scores.
 */
export function forwardBackward(
  scores: Float32Array,
  labels: number,
  links: Float64Array,
  pairs: Float64Array,
): Float64Array {
  const emissions = new Float64Array(scores.length);
  const forward = new Float64Array(scores.length);
  const totals = new Float64Array(scores.length / labels);
  for (let at = 0; at < scores.length; at += labels) {
    let highest = scores[at];
    for (let to = 1; to < labels; to++) highest = Math.max(highest, scores[at + to]);
    if (at === 0) forward.fill(1, 0, labels);
    for (let from = 0; at > 0 && from < labels; from++) {
      const before = forward[at - labels + from];
      if (before > 1e-9) for (let to = 0; to < labels; to++) forward[at + to] += before * links[from * labels + to];
    }
    for (let to = 0; to < labels; to++) {
      emissions[at + to] = Math.exp(scores[at + to] - highest);
      forward[at + to] *= emissions[at + to];
      totals[at / labels] += forward[at + to];
    }
    for (let to = 0; to < labels; to++) forward[at + to] /= totals[at / labels];
  }
  const backward = new Float64Array(labels).fill(1);
  const ahead = new Float64Array(labels);
  for (let at = scores.length - labels; at >= 0; at -= labels) {
    for (let to = 0; to < labels; to++) {
      ahead[to] = (backward[to] * emissions[at + to]) / totals[at / labels];
      forward[at + to] *= backward[to];
    }
    backward.fill(0);
    for (let from = 0; at > 0 && from < labels; from++) {
      const before = forward[at - labels + from];
      if (!(before > 1e-9)) continue;
      for (let to = 0; to < labels; to++) {
        const path = links[from * labels + to] * ahead[to];
        backward[from] += path;
        pairs[from * labels + to] += before * path;
      }
    }
  }
  return forward;
}

/** For each item in turn, the probability of each label. */
export function crfProbabilities({ labels, weights, transitions }: Crf, features: Features): Float64Array {
  const links = Float64Array.from(transitions, Math.exp);
  return forwardBackward(
    emissionScores(weights, labels, features, 1 / STEPS),
    labels,
    links,
    new Float64Array(links.length),
  );
}

/** Turns the expected counts of labels and of label pairs into gradients, by subtracting the example's true counts. */
function subtractTrueCounts(
  example: CrfExample | PartlyLabelledExample,
  scores: Float32Array,
  links: Float64Array,
  counts: Float64Array,
  pairs: Float64Array,
): void {
  const labels = Math.sqrt(links.length);
  if ('labels' in example) {
    for (const [item, label] of example.labels.entries()) {
      counts[item * labels + label]--;
      if (item > 0) pairs[example.labels[item - 1] * labels + label]--;
    }
    return;
  }
  // For a partly labelled example, the target is the set of all paths through allowed labels (Tsuboi and others 2008).
  for (let at = 0; at < scores.length; at++)
    if (!((example.allowed[Math.floor(at / labels)] >> (at % labels)) & 1)) scores[at] = Number.NEGATIVE_INFINITY;
  const allowedPairs = new Float64Array(pairs.length);
  const allowedMarginals = forwardBackward(scores, labels, links, allowedPairs);
  for (let at = 0; at < counts.length; at++) counts[at] -= allowedMarginals[at];
  for (let at = 0; at < pairs.length; at++) pairs[at] -= allowedPairs[at];
}

function withDropout({ numbers, width }: Features, random: Random): Features {
  return { width, numbers: numbers.map((number) => (random() < DROPOUT ? -1 : number)) };
}

export function fitCrf(
  examples: readonly (CrfExample | PartlyLabelledExample)[],
  { features, labels, passes }: CrfOptions,
): Crf {
  const [weights, squares] = [new Float32Array(features * labels), new Float32Array(features * labels).fill(0.1)];
  const [transitions, pairSquares] = [new Float32Array(labels * labels), new Float32Array(labels * labels).fill(1)];
  const links = new Float64Array(labels * labels).fill(1);
  const random = seededRandom(1);
  const order = Int32Array.from(examples.keys());
  const [means, averaged] = [new Float32Array(weights.length), Math.ceil(passes / 2)];
  for (let pass = 0; pass < passes; pass++) {
    for (const index of shuffle(order, random)) {
      const kept = withDropout(examples[index], random);
      const pairs = new Float64Array(labels * labels);
      const scores = emissionScores(weights, labels, kept, 1 / (1 - DROPOUT));
      const gradients = forwardBackward(scores, labels, links, pairs);
      subtractTrueCounts(examples[index], scores, links, gradients, pairs);
      for (let at = 0; at < gradients.length; at++) {
        const gradient = gradients[at];
        if (!(Math.abs(gradient) > NEGLIGIBLE)) continue;
        const start = Math.floor(at / labels) * kept.width;
        for (let i = start; i < start + kept.width; i++) {
          if (kept.numbers[i] < 0) continue;
          const weight = kept.numbers[i] * labels + (at % labels);
          squares[weight] += gradient * gradient;
          weights[weight] -= (LEARNING_RATE * gradient) / Math.sqrt(squares[weight]);
        }
      }
      for (let at = 0; at < pairs.length; at++) {
        if (!(Math.abs(pairs[at]) > NEGLIGIBLE)) continue;
        pairSquares[at] += pairs[at] ** 2;
        transitions[at] -= (4 * LEARNING_RATE * pairs[at]) / Math.sqrt(pairSquares[at]);
        links[at] = Math.exp(transitions[at]);
      }
    }
    if (pass >= passes - averaged) for (let at = 0; at < means.length; at++) means[at] += weights[at] / averaged;
  }
  return {
    labels,
    transitions,
    weights: Int8Array.from(means, (weight) => Math.max(-127, Math.min(127, Math.round(STEPS * weight)))),
  };
}
