import type { Warning } from '../paper/paper.js';
import { UNDETERMINED } from '../text/language.js';

const languageNames = new Map<string, string>();

/** Cached, because a call to `Intl` takes as long as classifying a paper. */
function languageName(tag: string): string {
  if (!languageNames.has(tag)) languageNames.set(tag, new Intl.DisplayNames('en', { type: 'language' }).of(tag) ?? tag);
  return languageNames.get(tag) as string;
}

export function unsupportedLanguage(subject: string, language: string, known: readonly string[]): Warning {
  const names = known.map(languageName).join(', ');
  const name = language === UNDETERMINED ? 'another language' : languageName(language);
  return {
    code: 'unsupported_language',
    message: `${subject} abstains: the paper seems to be in ${name}, and it knows only ${names}.`,
  };
}

export function otherLanguage(subject: string, language: string): Warning {
  return {
    code: 'other_language',
    message: `${subject} did not learn from papers in ${languageName(language)}, so it answers through word vectors, and is less often right.`,
  };
}

export function uncheckedModel(subject: string): Warning {
  return {
    code: 'unchecked_model',
    message: `${subject} learned from too few labelled papers to be checked. Label some more, and retrain it.`,
  };
}

export function noUsableWords(subject: string): Warning {
  return {
    code: 'no_usable_words',
    message: `${subject} abstains: the paper has too few words that it can use. Send the title and the abstract.`,
  };
}

export function outOfScope(subject: string): Warning {
  return {
    code: 'out_of_scope',
    message: `${subject} gives no label: the paper is unlike those that it learned from.`,
  };
}

export function noLabelFits(subject: string): Warning {
  return { code: 'no_label_fits', message: `${subject} gives no label: none of its labels is likely enough.` };
}

export function textTooLong(subject: string, part: string, characters: number): Warning {
  const message = `${subject} read only the first ${characters.toLocaleString('en')} characters of the ${part}.`;
  return { code: 'text_too_long', message };
}
