// Warnings that an import may have chosen the wrong columns. Each names the option that corrects the choice.
import type { Warning } from '../paper/paper.js';
import { type Columns, chooseColumns, listNames } from './columns.js';
import type { ReadOptions } from './read-options.js';

const LONG_TEXT = { characters: 80, words: 12 };
/** The names of columns that may hold long text but are not abstracts. */
const OTHER_TEXT = /auth|affil|address|fund|ref|keyword|note|source|journal|title|term|^[A-Z][A-Z\d]$/i;

export function warnAboutHeader(
  names: readonly string[],
  { parts }: Columns,
  options: ReadOptions,
  isTable: boolean,
): Warning[] {
  const guesses: Warning[] = [];
  if (isTable && !parts.has('title') && (parts.has('abstract') || parts.has('text')))
    guesses.push({
      code: 'no_title_column',
      message: `No column was taken as the title. If one of ${listNames(names)} holds it, name it as the column of titles.`,
      option: 'map',
    });
  const overridden = options.label === undefined ? [] : chooseColumns(names, options).labels;
  if (overridden.length > 0)
    guesses.push({
      code: 'labels_overridden',
      message: `Every paper got the label "${options.label}", and the column "${names[overridden[0]]}" was not used. To use it, give no label for all.`,
      option: 'label',
    });
  return guesses;
}

/** Warns if no column was chosen as the abstract or text, though an unused cell of this row reads like one. */
export function warnAboutUnusedText(
  names: readonly string[],
  values: readonly unknown[],
  { parts, labels }: Columns,
): Warning | undefined {
  if (parts.has('abstract') || parts.has('text')) return undefined;
  const at = values.findIndex(
    (value, index) =>
      typeof value === 'string' &&
      value.length >= LONG_TEXT.characters &&
      !OTHER_TEXT.test(names[index] ?? '') &&
      ![...parts.values(), labels].flat().includes(index) &&
      value.split(' ', LONG_TEXT.words).length === LONG_TEXT.words,
  );
  if (at < 0) return undefined;
  return {
    code: 'unused_text_column',
    message: `The column "${names[at]}" holds long text, and was not taken as the abstract. To take it, name it as the column of abstracts.`,
    option: 'map',
  };
}
