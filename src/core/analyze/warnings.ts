import type { Warning } from '../paper/paper.js';
import { UNDETERMINED } from '../text/language.js';

const languageNames = new Map<string, string>();

/** Asking `Intl` takes as long as a verdict. */
function languageName(tag: string): string {
  if (!languageNames.has(tag)) languageNames.set(tag, new Intl.DisplayNames('en', { type: 'language' }).of(tag) ?? tag);
  return languageNames.get(tag) as string;
}

export function unsupportedLanguage(who: string, language: string, known: readonly string[]): Warning {
  const names = known.map(languageName).join(', ');
  const name = language === UNDETERMINED ? 'another language' : languageName(language);
  return {
    code: 'unsupported_language',
    message: `${who} abstains: the paper seems to be in ${name}, and it knows only ${names}.`,
  };
}

export function otherLanguage(who: string, language: string): Warning {
  return {
    code: 'other_language',
    message: `${who} did not learn from papers in ${languageName(language)}, so it answers through word vectors, and is less often right.`,
  };
}

export function uncheckedModel(who: string): Warning {
  return {
    code: 'unchecked_model',
    message: `${who} learned from too few labelled papers to be checked. Label some more, and retrain it.`,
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
