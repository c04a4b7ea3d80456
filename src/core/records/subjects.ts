// Annif's lists of subjects: a vocabulary, or the subjects of the text file of the same name.
import { PapersiftError } from '../paper/errors.js';
import { asPrinted } from '../text/normalise.js';
import type { Scheme } from './scheme.js';
import { displayLanguages } from './skos.js';

export type Subject = Scheme['labels'][number];

const SUBJECT_LINE = /^(?:<([^<>\s]+)>|(https?:\/\/[^<>\s]+))(?:\t([^\t]*)(?:\t([^\t]*).*)?)?$/;

export function isSubjectLine(line: string): boolean {
  return SUBJECT_LINE.test(line);
}

/** A line has a URI and perhaps its name and notation, or as in `.key` files a label alone. */
export function subjectsIn(text: string): Subject[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const [, bracketed, bare, name, notation] = SUBJECT_LINE.exec(line) ?? [];
    return {
      label: bracketed ?? bare ?? line,
      ...(name?.trim() && { name: name.trim() }),
      ...(notation?.trim() && { notation: notation.trim() }),
    };
  });
}

/** A scheme is held in memory whole, at up to a kilobyte for each subject. */
const MOST_SUBJECTS = 1_000_000;

export function checkSubjectCount(count: number): void {
  if (count <= MOST_SUBJECTS) return;
  const detail = `A vocabulary may have ${MOST_SUBJECTS.toLocaleString('en')} subjects at most. Leave out those that you never give.`;
  throw new PapersiftError('too_large', detail, { option: 'vocabulary' });
}

export function unreadableVocabulary(cause: string): PapersiftError {
  return new PapersiftError('invalid_corpus', `The vocabulary cannot be read. ${cause}`, { option: 'vocabulary' });
}

/** Of the subjects that share a URI, the first stays, and the names of the others become its synonyms. */
export function distinctSubjects(subjects: readonly Subject[]): Subject[] {
  const first = new Map<string, Subject>();
  for (const subject of subjects) {
    const known = first.get(subject.label);
    if (!known) first.set(subject.label, subject);
    else if (subject.name && subject.name !== known.name)
      known.synonyms = [...new Set([...(known.synonyms ?? []), subject.name])];
  }
  return [...first.values()];
}

/** Annif's TSV. It throws if the text is something else. */
export function vocabularyInLines(text: string): Scheme {
  // A spreadsheet puts some cells in quotes.
  const bare = (cell: string): string => asPrinted(/^\s*"(.*)"\s*$/.exec(cell)?.[1].replaceAll('""', '"') ?? cell);
  const lines = text.split(/\r\n?|\n/).map((line) => line.split('\t').map(bare).join('\t').trim());
  const stray = lines.findIndex((line) => line && !isSubjectLine(line));
  if (stray < 0) return { labels: distinctSubjects(subjectsIn(lines.join('\n'))) };
  throw unreadableVocabulary(
    `Line ${stray + 1} is no subject. Give each line a <URI>, a tab and a name, or use SKOS, or CSV with the columns uri and label_en.`,
  );
}

/** Annif's CSV, with the columns `uri`, perhaps `notation`, and one such as `label_de` for each language. */
export function vocabularyInTable([header, ...rows]: readonly string[][]): Scheme {
  const columns = header.map((name) => name.trim().toLowerCase());
  if (!columns.includes('uri')) throw unreadableVocabulary('Its header has no column "uri".');
  const subjects = rows.flatMap((row, at): Subject[] => {
    const cells = row.map(asPrinted);
    if (!cells.some(Boolean)) return [];
    const label = cells[columns.indexOf('uri')]?.replace(/^<(.*)>$/, '$1');
    if (!label) throw unreadableVocabulary(`Row ${at + 2} has no uri.`);
    if (cells.slice(columns.length).some(Boolean))
      throw unreadableVocabulary(
        `Row ${at + 2} has more cells than the header. Put a name that has a comma in quotes.`,
      );
    const names = columns.flatMap((name, place) =>
      name.startsWith('label_') && cells[place] ? [[name.slice('label_'.length), cells[place]]] : [],
    );
    return [
      {
        label,
        names: names.length > 0 ? Object.fromEntries(names) : undefined,
        notation: cells[columns.indexOf('notation')] || undefined,
      },
    ];
  });
  const languages = displayLanguages(subjects);
  const labels = subjects.flatMap(({ label, names, notation }) =>
    names ? { label, name: names[languages.find((language) => names[language]) as string], names, notation } : [],
  );
  // Annif keeps a deprecated subject as a row with no name.
  const deprecated = subjects.filter(({ names }) => !names).map(({ label }) => ({ label, replacedBy: [] }));
  return { labels: distinctSubjects(labels), ...(deprecated.length > 0 && { deprecated }) };
}
