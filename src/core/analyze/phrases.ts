// Finds a paper's language and keyphrases. They need no model version, so the process that reads a PDF can find them.
import { keyphraseTexts, READ_CHARACTERS } from '../keyphrases/document.js';
import { extractKeyphrases, type KeyphraseMethod, type Keyphrases } from '../keyphrases/extract.js';
import type { KeyphraseRanker } from '../keyphrases/ranker.js';
import type { Paper, Warning } from '../paper/paper.js';
import { UNDETERMINED } from '../text/language.js';
import { documentLanguage, paperLanguage } from '../text/paper-language.js';
import type { Question } from './question.js';
import { noUsableWords, textTooLong, unsupportedLanguage } from './warnings.js';

export interface PhraseOptions {
  method: KeyphraseMethod;
  limit: number;
}

export interface PaperPhrases extends Keyphrases {
  language: string | null;
  warnings: Warning[];
}

/** A paper with the results that need no model version. */
export interface PaperWithPhrases {
  paper: Paper;
  phrases?: PaperPhrases;
}

export interface PhraseParts {
  ranker: KeyphraseRanker;
}

/** The keyphrase options that a question needs. Undefined if it needs no keyphrases. */
export function requiredPhraseOptions(question: Question): PhraseOptions | undefined {
  if (question.route === 'classify') return { method: 'auto', limit: 10 };
  return question.route === 'keyphrases' ? { method: question.method, limit: question.limit } : undefined;
}

function findPhrases(paper: Paper, { method, limit }: PhraseOptions, ranker: KeyphraseRanker): PaperPhrases {
  const warningSubject = 'The keyphrase finder';
  const [textLanguage, frontLanguage] = [documentLanguage(paper), paperLanguage(paper)];
  const language = textLanguage === UNDETERMINED ? null : textLanguage;
  const isForeign = textLanguage !== null && textLanguage !== 'en';
  if (isForeign && !(frontLanguage === 'en' && paper.abstract))
    return {
      language,
      keyphrases: [],
      subtopics: [],
      warnings: [unsupportedLanguage(warningSubject, textLanguage, ['en'])],
    };
  // If a paper in another language has an English abstract, its sections are ignored.
  const read = isForeign ? { ...paper, sections: [] } : paper;
  const found = extractKeyphrases(read, method, limit, ranker);
  const warnings = found.keyphrases.length === 0 ? [noUsableWords(warningSubject)] : [];
  for (const [part, text] of keyphraseTexts(read))
    if (text.length > READ_CHARACTERS) warnings.push(textTooLong(warningSubject, part, READ_CHARACTERS));
  return { language, ...found, warnings };
}

/** Adds a paper's language and keyphrases if `options` is given. It is called in the process that read the paper. */
export function withPhrases(paper: Paper, options: PhraseOptions | undefined, parts: PhraseParts): PaperWithPhrases {
  if (!options) return { paper };
  const withLanguage = { ...paper, language: paperLanguage(paper) };
  return { paper: withLanguage, phrases: findPhrases(withLanguage, options, parts.ranker) };
}
