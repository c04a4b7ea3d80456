import type { Person } from '../paper/record.js';
import { type CitationEntry, guessWorkKind, oneLine, pageRange, type WorkKind } from './entry.js';

const TYPES: Record<WorkKind, string> = {
  article: 'JOUR',
  'conference-paper': 'CPAPER',
  chapter: 'CHAP',
  book: 'BOOK',
  other: 'GEN',
};

export function toRisRecord(entry: CitationEntry): string {
  const names = (people: readonly Person[]): string[] =>
    people.map(({ given, family }) => (given ? `${family}, ${given}` : family));
  const [SP, EP] = pageRange(entry.pages);
  const tags = {
    TY: TYPES[guessWorkKind(entry)],
    AU: names(entry.authors),
    A2: names(entry.editors),
    TI: entry.title,
    T2: entry.venue,
    PY: entry.year,
    VL: entry.volume,
    IS: entry.issue,
    SP,
    EP,
    PB: entry.publisher,
    CY: entry.place,
    DO: entry.doi,
    UR: entry.url ?? (entry.arxiv && `https://arxiv.org/abs/${entry.arxiv}`),
    AB: entry.abstract,
    KW: entry.keywords,
    N1: entry.title ? null : entry.text,
  };
  const lines = Object.entries(tags).flatMap(([tag, values]) =>
    [values].flat().flatMap((value) => (value ? `${tag}  - ${oneLine(String(value))}` : [])),
  );
  return `${[...lines, 'ER  - '].join('\r\n')}\r\n`;
}
