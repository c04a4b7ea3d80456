/** The highest of some numbers, or 0 for none. */
export function highest<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((most, item) => Math.max(most, Number(measure(item))), 0);
}

export function total<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(measure(item)), 0);
}

/** The items that have the same key, in the order of their first. */
export function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}
