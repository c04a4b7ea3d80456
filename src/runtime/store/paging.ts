// Pagination of lists.
import { type Static, Type } from '@sinclair/typebox';
import { nullable } from '../../core/paper/schema.js';

export const Paging = Type.Object({
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000, description: 'how many to list (default: 100)' })),
  after: Type.Optional(Type.Integer({ minimum: 0, description: 'the "next" of the page before' })),
});
export type Paging = Static<typeof Paging>;

export const Next = nullable(Type.Integer(), 'The value of ?after= for the next page, or null on the last.');

export const DEFAULT_PAGE_LIMIT = 100;

/** Reads one page, newest first. `read` must return up to `count` rows numbered below `below`, highest first. */
export function readPageOfRows<Row>(
  { limit = DEFAULT_PAGE_LIMIT, after = Number.MAX_SAFE_INTEGER }: Paging,
  read: (below: number, count: number) => Row[],
  rowNumber: (row: Row) => number,
): { rows: Row[]; next: number | null } {
  const rows = read(after, limit + 1);
  return { rows: rows.slice(0, limit), next: rows.length > limit ? rowNumber(rows[limit - 1]) : null };
}

/**
 * Returns one page of the wanted items of a ranking. `after` is an index into the unfiltered ranking, so an item that
 * stops being wanted between two pages does not shift the others.
 */
export function paginateRanking<Item>(
  ranking: readonly Item[],
  isWanted: (item: Item) => boolean,
  { limit = DEFAULT_PAGE_LIMIT, after = 0 }: Paging,
): { items: Item[]; total: number; next: number | null } {
  const indices = [...ranking.keys()].filter((index) => isWanted(ranking[index]));
  const rest = indices.filter((index) => index >= after);
  return {
    items: rest.slice(0, limit).map((index) => ranking[index]),
    total: indices.length,
    next: rest.length > limit ? rest[limit - 1] + 1 : null,
  };
}
