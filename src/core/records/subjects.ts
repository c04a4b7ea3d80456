// Annif's lists of subjects: a vocabulary, or the subjects of the text file of the same name.
import { PapersiftError } from '../paper/errors.js';
import type { Scheme } from './scheme.js';

export type Subject = Scheme['labels'][number];

const SUBJECT_LINE = /^(?:<([^<>\s]+)>|(https?:\/\/[^<>\s]+))(?:\t([^\t]*).*)?$/;

export function isSubjectLine(line: string): boolean {
  return SUBJECT_LINE.test(line);
}

/** A line has a URI and perhaps its name, or as in `.key` files a label alone. */
export function subjectsIn(text: string): Subject[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const [, bracketed, bare, name] = SUBJECT_LINE.exec(line) ?? [];
    return { label: bracketed ?? bare ?? line, ...(name?.trim() && { name: name.trim() }) };
  });
}

/** For a file that was named as the vocabulary. It throws if the file is something else. */
export function vocabularyIn(text: string): Scheme {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const stray = lines.findIndex((line) => line && !isSubjectLine(line));
  const labels = subjectsIn(text);
  if (stray < 0 && labels.length > 1) return { labels };
  const cause = stray < 0 ? 'It has fewer than two subjects' : `Line ${stray + 1} is no subject`;
  throw new PapersiftError(
    'invalid_corpus',
    `The vocabulary cannot be read. ${cause}. Give each line a <URI>, a tab and a name.`,
    { option: 'vocabulary' },
  );
}
