/** The largest `measure` of the items, but at least 0. */
export function highest<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((most, item) => Math.max(most, Number(measure(item))), 0);
}

export function total<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(measure(item)), 0);
}

/** The share of the items that pass a test, or -1 if there are no items. */
export function sharePassing<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.length > 0 ? total(items, test) / items.length : -1;
}

/** Groups items by key. The groups are in the order of their first items. */
export function groupedBy<Item>(items: readonly Item[], toKey: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = toKey(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
