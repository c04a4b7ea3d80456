import { createRequire } from 'node:module';
import type * as Lemmatizer from 'wink-lemmatizer';

let lemmatizer: typeof Lemmatizer | undefined;

/** The dictionary form of a lower-case word: as a noun if that changes it, or else as a verb. Its dictionary loads on first need. */
export function lemma(word: string): string {
  lemmatizer ??= createRequire(import.meta.url)('wink-lemmatizer') as typeof Lemmatizer;
  const noun = lemmatizer.noun(word);
  return noun === word ? lemmatizer.verb(word) : noun;
}
