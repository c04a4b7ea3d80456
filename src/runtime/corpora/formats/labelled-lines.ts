// The training files of fastText and of Annif: a text and its labels on each line.
import { byLine, type Format, objectToCells } from './format.js';

const FASTTEXT_LABEL = /(?<!\S)__label__(\S+)/g;

export const fastText: Format = {
  isExport: true,
  rows: byLine((line) =>
    objectToCells({
      text: line.replace(FASTTEXT_LABEL, '').trim(),
      labels: Array.from(line.matchAll(FASTTEXT_LABEL), ([, label]) => label),
    }),
  ),
};

/** The subjects follow a tab, as URIs in angle brackets. Their names may follow. */
export const annif: Format = {
  isExport: true,
  rows: byLine((line) => {
    const [text, ...subjects] = line.split(/\t(?=\s*<)/);
    return objectToCells({
      text: text.trim(),
      labels: subjects
        .join(' ')
        .match(/<[^<>\s]+>/g)
        ?.join(' '),
    });
  }),
};
