import type { Box } from '../../paper/body.js';

export const xmlns = 'http://www.tei-c.org/ns/1.0';

/** What GROBID's clients may ask for. */
export interface TeiOptions {
  /** Adds each reference as it was printed. */
  rawCitations?: boolean;
  rawAffiliations?: boolean;
  /** Wraps each sentence of a paragraph in `s`. */
  sentences?: boolean;
  /** The names of the elements that get `coords`. */
  coordinates?: readonly string[];
}

/** The `coords` of an element, if they were asked for and its place is known. */
export function coords(name: string, boxes: () => readonly Box[], { coordinates }: TeiOptions): string | undefined {
  if (!coordinates?.includes(name)) return undefined;
  const written = boxes().map(({ page, x, y, width, height }) => [
    page,
    ...[x, y, width, height].map((it) => it.toFixed(2)),
  ]);
  return written.join(';') || undefined;
}
