// How much of a text is in each of some languages.
import { detectorScores, languageOf } from './language.js';

/** A text is judged in stretches of whole sentences, each at least this long, since the detector needs some words. */
const STRETCH_CHARACTERS = 120;
const MOST_CHARACTERS = 5000;

function stretchesOf(text: string): string[] {
  const stretches = [''];
  for (const sentence of text.slice(0, MOST_CHARACTERS).split(/(?<=[.!?]\s|[\n。])/u)) {
    if (stretches[stretches.length - 1].length >= STRETCH_CHARACTERS) stretches.push('');
    stretches[stretches.length - 1] += sentence;
  }
  return stretches.filter((stretch) => /\p{L}/u.test(stretch));
}

/** Where a few words leave the language open, the likeliest of the candidates is taken. */
function languageAmong(text: string, candidates: readonly string[]): string | null {
  const sure = languageOf(text);
  if (sure !== null) return candidates.includes(sure) ? sure : null;
  const scores = detectorScores(text);
  return candidates.filter((language) => scores[language] > 0).sort((a, b) => scores[b] - scores[a])[0] ?? null;
}

/** The shares add up to one. That of null is the text in other languages, or in none. */
export function languageShares(text: string, candidates: readonly string[]): Map<string | null, number> {
  const stretches = stretchesOf(text);
  const total = stretches.reduce((sum, { length }) => sum + length, 0);
  const lengths = new Map([...candidates, null].map((language) => [language, 0]));
  for (const stretch of stretches) {
    const language = languageAmong(stretch, candidates);
    lengths.set(language, (lengths.get(language) as number) + stretch.length);
  }
  return new Map(
    [...lengths].map(([language, length]) => [language, total > 0 ? length / total : Number(language === null)]),
  );
}
