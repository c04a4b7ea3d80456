// Measures how much of a text is in each of the candidate languages.
import { detectorScores, identifyLanguage } from './language.js';

/** The detector needs several words, so the text is judged in chunks of whole sentences at least this long. */
const CHUNK_CHARACTERS = 120;
const MOST_CHARACTERS = 5000;

function splitIntoChunks(text: string): string[] {
  const chunks = [''];
  for (const sentence of text.slice(0, MOST_CHARACTERS).split(/(?<=[.!?]\s|[\n。])/u)) {
    if (chunks[chunks.length - 1].length >= CHUNK_CHARACTERS) chunks.push('');
    chunks[chunks.length - 1] += sentence;
  }
  return chunks.filter((chunk) => /\p{L}/u.test(chunk));
}

/** The text's language, or null if it is not a candidate. If detection is inconclusive, the best-scoring candidate. */
function detectAmongCandidates(text: string, candidates: readonly string[]): string | null {
  const detected = identifyLanguage(text);
  if (detected !== null) return candidates.includes(detected) ? detected : null;
  const scores = detectorScores(text);
  return candidates.filter((language) => scores[language] > 0).sort((a, b) => scores[b] - scores[a])[0] ?? null;
}

/** Each candidate's share of the text. The shares sum to one. The key null stands for other or unknown languages. */
export function languageShares(text: string, candidates: readonly string[]): Map<string | null, number> {
  const chunks = splitIntoChunks(text);
  const total = chunks.reduce((sum, { length }) => sum + length, 0);
  const lengths = new Map([...candidates, null].map((language) => [language, 0]));
  for (const chunk of chunks) {
    const language = detectAmongCandidates(chunk, candidates);
    lengths.set(language, (lengths.get(language) as number) + chunk.length);
  }
  return new Map(
    [...lengths].map(([language, length]) => [language, total > 0 ? length / total : Number(language === null)]),
  );
}
