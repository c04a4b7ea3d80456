// Parses Annif's subject lists: a vocabulary, or the subject file that labels the text file with the same base name.
import { PapersiftError } from '../paper/errors.js';
import { asPrinted } from '../text/normalise.js';
import type { Scheme } from './scheme.js';
import { displayLanguages } from './skos.js';

export type Subject = Scheme['labels'][number];

const SUBJECT_LINE = /^(?:<([^<>\s]+)>|(https?:\/\/[^<>\s]+))(?:\t([^\t]*)(?:\t([^\t]*).*)?)?$/;

export function isSubjectLine(line: string): boolean {
  return SUBJECT_LINE.test(line);
}

/** Each line has a URI with an optional name and notation, or only a label, as in `.key` files. */
export function parseSubjectLines(text: string): Subject[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const [, bracketed, unbracketed, name, notation] = SUBJECT_LINE.exec(line) ?? [];
    return {
      label: bracketed ?? unbracketed ?? line,
      ...(name?.trim() && { name: name.trim() }),
      ...(notation?.trim() && { notation: notation.trim() }),
    };
  });
}

/** A limit on memory: a whole scheme is kept in memory, at up to a kilobyte for each subject. */
const MOST_SUBJECTS = 1_000_000;

export function checkSubjectCount(count: number): void {
  if (count <= MOST_SUBJECTS) return;
  const detail = `A vocabulary may have ${MOST_SUBJECTS.toLocaleString('en')} subjects at most. Leave out those that you never give.`;
  throw new PapersiftError('too_large', detail, { option: 'vocabulary' });
}

export function unreadableVocabulary(cause: string): PapersiftError {
  return new PapersiftError('invalid_corpus', `The vocabulary cannot be read. ${cause}`, { option: 'vocabulary' });
}

/** Merges subjects that share a URI. The first is kept, and the names of the others become its synonyms. */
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

/** Parses a vocabulary in Annif's TSV format. Throws if a line is not a subject. */
export function parseTsvVocabulary(text: string): Scheme {
  // A spreadsheet puts some cells in quotes.
  const unquote = (cell: string): string => asPrinted(/^\s*"(.*)"\s*$/.exec(cell)?.[1].replaceAll('""', '"') ?? cell);
  const lines = text.split(/\r\n?|\n/).map((line) => line.split('\t').map(unquote).join('\t').trim());
  const badLine = lines.findIndex((line) => line && !isSubjectLine(line));
  if (badLine < 0) return { labels: distinctSubjects(parseSubjectLines(lines.join('\n'))) };
  throw unreadableVocabulary(
    `Line ${badLine + 1} is no subject. Give each line a <URI>, a tab and a name, or use SKOS, or CSV with the columns uri and label_en.`,
  );
}

/**
 * Parses a vocabulary in Annif's CSV format: `uri`, an optional `notation`, and a column such as `label_de` for each
 * language.
 */
export function parseCsvVocabulary([header, ...rows]: readonly string[][]): Scheme {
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
