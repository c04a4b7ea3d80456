// A paper's language and keyphrases. They need no model version, so a PDF's reader can find them itself.
import { extractKeyphrases, type KeyphraseMethod, type Keyphrases } from '../keyphrases/extract.js';
import type { Ranker } from '../keyphrases/ranker.js';
import { paperLanguage } from '../learn/predictor.js';
import { type Paper, textOf, type Warning } from '../paper/paper.js';
import { UNDETERMINED } from '../text/language.js';
import { hasEnglishWords, hasNoEnglishWords } from '../text/tags.js';
import type { Question } from './question.js';
import { noUsableWords, unsupportedLanguage } from './warnings.js';

export interface PhraseOptions {
  method: KeyphraseMethod;
  limit: number;
}

export interface Phrases extends Keyphrases {
  language: string | null;
  warnings: Warning[];
}

/** A title of names and terms may have no word of the lexicon, but a text of this many words has some if it is English. */
const FEWEST_FOREIGN_WORDS = 12;

function openingOf(paper: Paper): string {
  return `${textOf(paper, 'title')} ${textOf(paper, 'abstract')}`;
}

/** Undefined for a question that needs no keyphrases. */
export function phraseOptionsOf(question: Question): PhraseOptions | undefined {
  if (question.route === 'classify') return { method: 'auto', limit: 10 };
  return question.route === 'keyphrases' ? { method: question.method, limit: question.limit } : undefined;
}

/** The detector takes some short English titles for other languages, which the tagger's lexicon shows them not to be. */
function languageOfPaper(paper: Paper): string | null {
  const language = paperLanguage(paper);
  return language !== 'en' && hasEnglishWords(openingOf(paper)) ? 'en' : language;
}

export function findPhrases(paper: Paper, { method, limit }: PhraseOptions, ranker: Ranker): Phrases {
  const who = 'The keyphrase finder';
  const language = languageOfPaper(paper);
  const foreign = language ?? (hasNoEnglishWords(openingOf(paper), FEWEST_FOREIGN_WORDS) ? UNDETERMINED : 'en');
  if (foreign !== 'en')
    return { language, keyphrases: [], subtopics: [], warnings: [unsupportedLanguage(who, foreign, ['en'])] };
  const found = extractKeyphrases(paper, method, limit, ranker);
  return { language, ...found, warnings: found.keyphrases.length === 0 ? [noUsableWords(who)] : [] };
}
