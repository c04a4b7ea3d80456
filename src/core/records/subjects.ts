// Annif's lists of subjects: a vocabulary, or the subjects of the text file of the same name.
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
