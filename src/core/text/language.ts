import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { detectObviousLanguage, ENGLISH_MARKERS, ENGLISH_SHARE, FEWEST_WORDS } from './plain-language.js';
import { lexiconTags } from './tags.js';
import { splitWords } from './words.js';

type Detector = typeof import('eld/extrasmall').eld;

const SAMPLE_CHARACTERS = 2000;
/**
 * Other languages share only short words with the tagger's English lexicon, so only long words are looked up. A text is
 * English if over `englishShare` of them are found, and foreign if under `foreignShare` are.
 */
const LEXICON = { shortestWord: 4, englishShare: 0.6, foreignShare: 0.2, fewestForeignWords: 4 };
/**
 * Related languages such as Russian and Bulgarian may tie, which the detector reports as unreliable. A top score this
 * high is accepted anyway.
 */
const SURE_SCORE = 0.78;
/**
 * The letters that Kazakh, Mongolian, Tatar and others add to Cyrillic. The detector would mistake these languages for
 * Russian or Ukrainian.
 */
const RARER_CYRILLIC = /[\u0492-\u04ff]/g;
const RARER_CYRILLIC_SHARE = 0.02;
/** BCP 47's tag for an undetermined language. The detector knows only 60 languages: Swahili, for one, is missing. */
export const UNDETERMINED = 'und';

/** In a text of up to this many words, such as a title, Latin names and terms mislead the detector. */
const SHORT_WORDS = 40;
const ENGLISH_PARTICLES: ReadonlySet<string> = new Set(
  'of for from by to on at into among during after against within without versus towards under through'.split(' '),
);
/** Articles, prepositions and conjunctions of other Latin-script languages. They are not used in English. */
const FOREIGN_PARTICLES: ReadonlySet<string> = new Set(
  `de del della delle dei degli di da das do dos du des dal dalla nel nella nelle nei sul sulla alla al el la le les los
   las il lo gli un una uno une um uma y et em en no na nos nas para por pour per con com sur dans sobre entre tra amb
   si din pentru der die den dem ein eine und von zu zur zum im mit bei van het een voor och og av af til som ja`.split(
    /\s+/,
  ),
);
const ROMANCE_LANGUAGES: ReadonlySet<string> = new Set(['it', 'es', 'pt', 'fr', 'ro', 'ca']);

let detector: Detector | undefined;

/** Loads the detector on first use. It takes 0.3 s and 60 MB, which clearly English text does not need. */
function loadDetector(): Detector {
  detector ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall'))).eld as Detector;
  return detector;
}

/** The detector's score for each language that a text might be in. */
export function detectorScores(text: string): Record<string, number> {
  return loadDetector().detect(text).getScores();
}

export function detectableLanguages(): string[] {
  return Object.values(loadDetector().info().Languages);
}

/**
 * Corrects the detected language of a short text by its function words. These show the language better than the long
 * words, which science takes from Latin and Greek.
 */
function correctByParticles(detected: string | null, text: string, words: readonly string[]): string | null {
  const english = words.filter((word) => ENGLISH_PARTICLES.has(word) || ENGLISH_MARKERS.has(word)).length;
  const foreign = words.filter((word) => FOREIGN_PARTICLES.has(word)).length;
  if (english > foreign) return 'en';
  const hasAccents = /[^\P{L}a-z]/iu.test(text);
  return foreign === 0 && !hasAccents && ROMANCE_LANGUAGES.has(detected ?? '') ? null : detected;
}

/** Corrects the detected language by the share of the long words that the English lexicon has. */
function correctByLexicon(detected: string | null, words: readonly string[]): string | null {
  const long = words.filter((word) => word.length >= LEXICON.shortestWord && !/\d/.test(word));
  const share = long.filter((word) => lexiconTags(word).length > 0).length / long.length;
  if (share > LEXICON.englishShare) return 'en';
  const isForeign = share < LEXICON.foreignShare && long.length >= LEXICON.fewestForeignWords;
  return detected ?? (isForeign ? UNDETERMINED : null);
}

function hasEnglishMarkers(words: readonly string[]): boolean {
  return words.filter((word) => ENGLISH_MARKERS.has(word)).length >= words.length * ENGLISH_SHARE;
}

/** A quick test for a paragraph or more of prose. It never loads the detector. */
export function looksEnglish(text: string): boolean {
  const words = splitWords(text.slice(0, SAMPLE_CHARACTERS));
  const count = (wordSet: ReadonlySet<string>): number => words.filter((word) => wordSet.has(word)).length;
  return (
    hasEnglishMarkers(words) ||
    count(ENGLISH_MARKERS) + count(ENGLISH_PARTICLES) > 2 * count(FOREIGN_PARTICLES) + words.length / 30
  );
}

/** Whether a title has function words of another language and no English ones. */
export function hasForeignParticles(text: string): boolean {
  const words = splitWords(text);
  return (
    words.some((word) => FOREIGN_PARTICLES.has(word)) &&
    !words.some((word) => ENGLISH_PARTICLES.has(word) || ENGLISH_MARKERS.has(word) || word === 'in')
  );
}

/** The BCP 47 language tag of normalised text, or null if the text is inconclusive. */
export function identifyLanguage(text: string): string | null {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const plain = detectObviousLanguage(sample);
  if (plain) return plain;
  const words = splitWords(sample);
  if (words.length < FEWEST_WORDS) return null;
  if ((sample.match(RARER_CYRILLIC)?.length ?? 0) > RARER_CYRILLIC_SHARE * sample.length) return UNDETERMINED;
  const result = loadDetector().detect(sample);
  const detected = result.isReliable() || result.getScores()[result.language] >= SURE_SCORE ? result.language : null;
  const letters = sample.replace(/\P{L}+/gu, '');
  const nonLatinShare = letters.replace(/\p{Script=Latin}+/gu, '').length / letters.length;
  // A mostly non-Latin text must not count as English because of a few Latin terms in it.
  if (nonLatinShare > 0.5) return detected ?? UNDETERMINED;
  if (detected === 'en' || !(nonLatinShare < 0.1)) return detected;
  const checked = words.length <= SHORT_WORDS ? correctByParticles(detected, sample, words) : detected;
  return checked === 'en' ? checked : correctByLexicon(checked, words);
}
