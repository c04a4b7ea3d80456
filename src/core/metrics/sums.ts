/** The highest of some numbers, or 0 for none. */
export function highest<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((most, item) => Math.max(most, Number(measure(item))), 0);
}

export function total<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(measure(item)), 0);
}

/** The share of some items that pass a test, or -1 for none. */
export function shareOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.length > 0 ? total(items, test) / items.length : -1;
}

/** The items that have the same key, in the order of their first. */
export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
