// A paper's language and keyphrases. They need no model version, so a PDF's reader can find them itself.
import { keyphraseTexts, READ_CHARACTERS } from '../keyphrases/document.js';
import { extractKeyphrases, type KeyphraseMethod, type Keyphrases } from '../keyphrases/extract.js';
import type { Ranker } from '../keyphrases/ranker.js';
import type { Paper, Warning } from '../paper/paper.js';
import { UNDETERMINED } from '../text/language.js';
import { documentLanguage, paperLanguage } from '../text/paper-language.js';
import type { Question } from './question.js';
import { noUsableWords, textTooLong, unsupportedLanguage } from './warnings.js';

export interface PhraseOptions {
  method: KeyphraseMethod;
  limit: number;
}

export interface Phrases extends Keyphrases {
  language: string | null;
  warnings: Warning[];
}

/** A paper with all that needs no model version. */
export interface Reading {
  paper: Paper;
  phrases?: Phrases;
}

export interface PhraseParts {
  ranker: Ranker;
}

/** Undefined for a question that needs no keyphrases. */
export function phraseOptionsOf(question: Question): PhraseOptions | undefined {
  if (question.route === 'classify') return { method: 'auto', limit: 10 };
  return question.route === 'keyphrases' ? { method: question.method, limit: question.limit } : undefined;
}

function findPhrases(paper: Paper, { method, limit }: PhraseOptions, ranker: Ranker): Phrases {
  const who = 'The keyphrase finder';
  const [ofText, ofFront] = [documentLanguage(paper), paperLanguage(paper)];
  const language = ofText === UNDETERMINED ? null : ofText;
  const isForeign = ofText !== null && ofText !== 'en';
  if (isForeign && !(ofFront === 'en' && paper.abstract))
    return { language, keyphrases: [], subtopics: [], warnings: [unsupportedLanguage(who, ofText, ['en'])] };
  // Of a foreign paper with an English abstract, only that is read.
  const read = isForeign ? { ...paper, sections: [] } : paper;
  const found = extractKeyphrases(read, method, limit, ranker);
  const warnings = found.keyphrases.length === 0 ? [noUsableWords(who)] : [];
  for (const [part, text] of keyphraseTexts(read))
    if (text.length > READ_CHARACTERS) warnings.push(textTooLong(who, part, READ_CHARACTERS));
  return { language, ...found, warnings };
}

/** Whoever has read a paper calls this, in whichever process that was. */
export function withPhrases(paper: Paper, options: PhraseOptions | undefined, parts: PhraseParts): Reading {
  if (!options) return { paper };
  const withLanguage = { ...paper, language: paperLanguage(paper) };
  return { paper: withLanguage, phrases: findPhrases(withLanguage, options, parts.ranker) };
}
