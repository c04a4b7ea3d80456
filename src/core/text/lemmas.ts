import { createRequire } from 'node:module';
import type * as Lemmatizer from 'wink-lemmatizer';

let lemmatizer: typeof Lemmatizer | undefined;

/**
 * The dictionary form of a lower-case word: its noun lemma if that differs from the word, or else its verb lemma. The
 * dictionary is loaded on first use.
 */
export function lemma(word: string): string {
  lemmatizer ??= createRequire(import.meta.url)('wink-lemmatizer') as typeof Lemmatizer;
  const noun = lemmatizer.noun(word);
  return noun === word ? lemmatizer.verb(word) : noun;
}
