import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';

/** A few thousand words make up most of any text, and stemming one costs a dozen regular expressions. */
const CACHE_SIZE = 100_000;
const cache = new Map<string, string>();

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  let known = cache.get(word);
  if (known === undefined) {
    if (cache.size >= CACHE_SIZE) cache.clear();
    // A substring keeps its whole text alive, so the cache holds a copy.
    const copy = Buffer.from(word).toString();
    known = porter.stem(copy);
    cache.set(copy, known);
  }
  return known;
}
