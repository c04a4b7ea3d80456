// What a first guess at a sequence's labels says of each item's surroundings. A second round of trees sees this beside
// the item's own features, as in stacked sequential learning (Cohen and Carvalho 2005).

/** For each label, in this order. All but the last two are chances of that label. */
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
const [OWN, PREVIOUS, NEXT, BEST_BEFORE, BEST_AFTER, LATELY, SOON, OF_KIND, LIKE_BEST, STEPS_FROM_BEST] =
  CONTEXT.keys();
/** `lately` and `soon` are running means, in which each item counts this much less than the one nearer. */
const DECAY = 0.85;

export function contextNames(labels: readonly string[]): string[] {
  return labels.flatMap((label) => CONTEXT.map((name) => `${label}.${name}`));
}

/** A row of `contextNames` for each item. `chances` has each item's chance of each label. */
export function contextOf(chances: Float32Array, labels: number, kinds: readonly number[]): Float32Array {
  const { length } = kinds;
  const width = labels * CONTEXT.length;
  const context = new Float32Array(length * width);
  const counts = new Float32Array(length);
  for (const kind of kinds) counts[kind]++;
  for (let label = 0; label < labels; label++) {
    const sums = new Float32Array(length);
    let [best, bestAt, mean, last] = [0, 0, 0, 0];
    for (let i = 0, at = label * CONTEXT.length; i < length; i++, at += width) {
      const chance = chances[i * labels + label];
      context[at + OWN] = chance;
      context[at + PREVIOUS] = last;
      context[at + BEST_BEFORE] = best;
      context[at + LATELY] = mean;
      if (chance > best) bestAt = i;
      best = Math.max(best, chance);
      mean = DECAY * mean + (1 - DECAY) * chance;
      last = chance;
      sums[kinds[i]] += chance;
    }
    [best, mean, last] = [0, 0, 0];
    for (let i = length - 1, at = i * width + label * CONTEXT.length; i >= 0; i--, at -= width) {
      const chance = context[at + OWN];
      context[at + NEXT] = last;
      context[at + BEST_AFTER] = best;
      context[at + SOON] = mean;
      context[at + OF_KIND] = counts[kinds[i]] > 1 ? (sums[kinds[i]] - chance) / (counts[kinds[i]] - 1) : -1;
      context[at + LIKE_BEST] = Number(kinds[i] === kinds[bestAt]);
      context[at + STEPS_FROM_BEST] = i - bestAt;
      best = Math.max(best, chance);
      mean = DECAY * mean + (1 - DECAY) * chance;
      last = chance;
    }
  }
  return context;
}
