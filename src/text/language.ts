import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { wordsOf } from './words.js';

type Detector = typeof import('eld/extrasmall').eld;

/** Words that are common in English and rare in every other language. */
const ENGLISH_MARKERS: ReadonlySet<string> = new Set(
  'the and that this with which are from these their were been have has our its between using'.split(' '),
);
/** English prose has about twice this share of marker words; a foreign text that quotes some English has far less. */
const ENGLISH_SHARE = 0.07;
/** A word or two may belong to many languages. */
const FEWEST_WORDS = 3;
const SAMPLE_CHARACTERS = 2000;

let detector: Detector | undefined;

/** The detector takes 0.3 s and 60 MB to load, so plainly English text does without it. */
function loadDetector(): Detector {
  detector ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall'))).eld as Detector;
  return detector;
}

/** The BCP 47 tag of normalised text, or null where the text does not settle it. */
export function languageOf(text: string): string | null {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const words = wordsOf(sample);
  if (words.length < FEWEST_WORDS) return null;
  if (words.filter((word) => ENGLISH_MARKERS.has(word)).length >= words.length * ENGLISH_SHARE) return 'en';
  const result = loadDetector().detect(sample);
  return result.isReliable() ? result.language : null;
}
