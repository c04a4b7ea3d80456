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
    message: `${who} abstains: the paper has too few words that it can use. Send the title and the abstract.`,
  };
}

export function outOfScope(who: string): Warning {
  return { code: 'out_of_scope', message: `${who} gives no label: the paper is unlike those that it learned from.` };
}

export function noLabelFits(who: string): Warning {
  return { code: 'no_label_fits', message: `${who} gives no label: none of its labels is likely enough.` };
}

export function textTooLong(who: string, part: string, characters: number): Warning {
  const message = `${who} read only the first ${characters.toLocaleString('en')} characters of the ${part}.`;
  return { code: 'text_too_long', message };
}
