/** Uniform numbers in [0, 1). */
export type Random = () => number;

/** The same numbers for the same seed on every machine: Marsaglia's 32-bit xorshift, with shifts 13, 17 and 5. */
export function seededRandom(seed: number): Random {
  // The multiplication spreads small seeds over all bits. Zero is the one state that xorshift cannot leave.
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Fisher-Yates, in place. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(items: T, random: Random): T {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
  return items;
}

/** A random sample of up to `most` items. The seed is fixed, so the same input gives the same sample. */
export function seededSample<T>(items: readonly T[], most: number): readonly T[] {
  return items.length <= most ? items : shuffle([...items], seededRandom(1)).slice(0, most);
}
