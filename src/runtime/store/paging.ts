// Lists that come a page at a time.
import { type Static, Type } from '@sinclair/typebox';
import { nullable } from '../../core/paper/schema.js';

export const Paging = Type.Object({
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000, description: 'how many to list (default: 100)' })),
  after: Type.Optional(Type.Integer({ minimum: 0, description: 'the "next" of the page before' })),
});
export type Paging = Static<typeof Paging>;

export const Next = nullable(Type.Integer(), 'The value of ?after= for the next page, or null on the last.');

export const USUAL_LIMIT = 100;

/** `read` gives up to so many rows whose numbers are below a bound, highest first. */
export function pageOf<Row>(
  { limit = USUAL_LIMIT, after = Number.MAX_SAFE_INTEGER }: Paging,
  read: (below: number, count: number) => Row[],
  numberOf: (row: Row) => number,
): { rows: Row[]; next: number | null } {
  const rows = read(after, limit + 1);
  return { rows: rows.slice(0, limit), next: rows.length > limit ? numberOf(rows[limit - 1]) : null };
}

/**
 * For a ranking of which only some items are wanted. `after` is a place in the whole ranking, so an item that stops being
 * wanted between two pages moves no other.
 */
export function pageOfRanking<Item>(
  ranking: readonly Item[],
  isWanted: (item: Item) => boolean,
  { limit = USUAL_LIMIT, after = 0 }: Paging,
): { items: Item[]; total: number; next: number | null } {
  const places = [...ranking.keys()].filter((place) => isWanted(ranking[place]));
  const rest = places.filter((place) => place >= after);
  return {
    items: rest.slice(0, limit).map((place) => ranking[place]),
    total: places.length,
    next: rest.length > limit ? rest[limit - 1] + 1 : null,
  };
}
