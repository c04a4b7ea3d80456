// Stemmers and stop words for the languages that the natural library supports. Each is loaded on first use.
import { createRequire } from 'node:module';
import { stem } from './stems.js';
import { isStopWord } from './stop-words.js';
import { fold } from './words.js';

const STEMMED = new Set(['de', 'es', 'fa', 'fr', 'it', 'nl', 'no', 'pt', 'ru', 'sv', 'uk']);

/** natural has no list for German. */
const GERMAN_STOP_WORDS = `der die das den dem des ein eine einer eines einem einen und oder aber sondern denn sowie sowohl
  als wie wenn weil dass daß ob um zu zum zur im in ins am an auf aus bei beim mit nach von vom vor für über unter durch gegen
  ohne bis seit zwischen neben ist sind war waren sein wird werden wurde wurden worden hat haben hatte kann können konnte
  soll sollen muss müssen sich es er sie wir man ihr ihre ihrer ihren ihres seine seiner seinen seines dieser diese dieses
  diesem diesen deren dessen welche welcher welches nicht auch nur noch so sehr dabei daher damit dazu hier alle`;

export interface Morphology {
  /** Both methods take a lower-case word with its accents. The stem has no accents. */
  stem(word: string): string;
  isStopWord(word: string): boolean;
}

function loadNaturalModule<Part>(path: string): Part {
  return createRequire(import.meta.url)(`natural/lib/natural/${path}.js`);
}

/**
 * Loads a language's stemmer and stop words. Without a stemmer, words are only folded. English stop words apply in
 * every language, because records often quote English.
 */
export function loadMorphology(language: string): Morphology {
  if (language === 'en') return { stem: (word) => stem(fold(word)), isStopWord };
  if (!STEMMED.has(language)) return { stem: fold, isStopWord };
  const stemmer = loadNaturalModule<{ stem(word: string): string }>(`stemmers/porter_stemmer_${language}`);
  const stopWords = new Set(
    language === 'de'
      ? GERMAN_STOP_WORDS.split(/\s+/)
      : loadNaturalModule<{ words: string[] }>(`util/stopwords_${language}`).words,
  );
  return {
    stem: (word) => fold(stemmer.stem(word) || word),
    isStopWord: (word) => stopWords.has(word) || isStopWord(word),
  };
}
