// Features that describe an item's surroundings by the first round's label probabilities. The second round of trees
// gets them in addition to the item's features, as in stacked sequential learning (Cohen and Carvalho 2005).

/**
 * The features of each label, in order. Models store these names. They are the label's probability at this item, the
 * previous and the next; its maximum before and after; its moving average before and after; its mean over the other
 * items of the same kind; whether this item is of the same kind as the label's likeliest item; and the distance from
 * that item.
 */
const CONTEXT = [
  'own',
  'previous',
  'next',
  'bestBefore',
  'bestAfter',
  'lately',
  'soon',
  'ofKind',
  'likeBest',
  'stepsFromBest',
];
const [CURRENT, PREVIOUS, NEXT, BEST_BEFORE, BEST_AFTER, LATELY, SOON, OF_KIND, LIKE_BEST, STEPS_FROM_BEST] =
  CONTEXT.keys();
/** The decay of the moving averages `lately` and `soon`: each item weighs this much relative to the nearer one. */
const DECAY = 0.85;

export function contextNames(labels: readonly string[]): string[] {
  return labels.flatMap((label) => CONTEXT.map((name) => `${label}.${name}`));
}

/** Computes a row of the features in `contextNames` for each item, from each item's probability of each label. */
export function computeLabelContext(
  probabilities: Float32Array,
  labels: number,
  kinds: readonly number[],
): Float32Array {
  const { length } = kinds;
  const width = labels * CONTEXT.length;
  const context = new Float32Array(length * width);
  const counts = new Float32Array(length);
  for (const kind of kinds) counts[kind]++;
  for (let label = 0; label < labels; label++) {
    const sums = new Float32Array(length);
    let [best, bestAt, mean, last] = [0, 0, 0, 0];
    for (let i = 0, at = label * CONTEXT.length; i < length; i++, at += width) {
      const probability = probabilities[i * labels + label];
      context[at + CURRENT] = probability;
      context[at + PREVIOUS] = last;
      context[at + BEST_BEFORE] = best;
      context[at + LATELY] = mean;
      if (probability > best) bestAt = i;
      best = Math.max(best, probability);
      mean = DECAY * mean + (1 - DECAY) * probability;
      last = probability;
      sums[kinds[i]] += probability;
    }
    [best, mean, last] = [0, 0, 0];
    for (let i = length - 1, at = i * width + label * CONTEXT.length; i >= 0; i--, at -= width) {
      const probability = context[at + CURRENT];
      context[at + NEXT] = last;
      context[at + BEST_AFTER] = best;
      context[at + SOON] = mean;
      context[at + OF_KIND] = counts[kinds[i]] > 1 ? (sums[kinds[i]] - probability) / (counts[kinds[i]] - 1) : -1;
      context[at + LIKE_BEST] = Number(kinds[i] === kinds[bestAt]);
      context[at + STEPS_FROM_BEST] = i - bestAt;
      best = Math.max(best, probability);
      mean = DECAY * mean + (1 - DECAY) * probability;
      last = probability;
    }
  }
  return context;
}
