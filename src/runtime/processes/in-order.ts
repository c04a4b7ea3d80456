/** The result of `start` for each item, in the items' order, with up to `width` of them under way at once. */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  start: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  for await (const item of items) {
    const result = start(item);
    // Its failure is met when its turn comes, and must not count as unhandled before then.
    result.catch(() => {});
    if (underWay.push(result) >= width) yield await (underWay.shift() as Promise<Result>);
  }
  for (const result of underWay) yield await result;
}
