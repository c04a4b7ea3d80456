import type { Warning } from '../paper/paper.js';
import { UNDETERMINED } from '../text/language.js';

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });

export function unsupportedLanguage(who: string, language: string, known: readonly string[]): Warning {
  const names = known.map((tag) => LANGUAGE_NAMES.of(tag)).join(', ');
  const name = language === UNDETERMINED ? 'another language' : LANGUAGE_NAMES.of(language);
  return {
    code: 'unsupported_language',
    message: `${who} abstains: the paper seems to be in ${name}, and it knows only ${names}.`,
  };
}

export function noUsableWords(who: string): Warning {
  return {
    code: 'no_usable_words',
    message: `${who} abstains: it can use none of the paper's words. Send the title and the abstract.`,
  };
}
