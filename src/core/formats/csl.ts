import type { Person } from '../paper/record.js';
import { type CitationEntry, guessWorkKind, pageRange, type WorkKind } from './entry.js';

const TYPES: Record<WorkKind, string> = {
  article: 'article-journal',
  'conference-paper': 'paper-conference',
  chapter: 'chapter',
  book: 'book',
  other: 'document',
};

/** An item of CSL JSON, as Zotero and Pandoc read it. */
export function toCslItem(entry: CitationEntry, id: string): object {
  const names = (people: readonly Person[]): object[] | null =>
    people.length > 0 ? people.map(({ given, family }) => (given ? { family, given } : { literal: family })) : null;
  const fields = {
    id,
    type: TYPES[guessWorkKind(entry)],
    title: entry.title,
    author: names(entry.authors),
    editor: names(entry.editors),
    'container-title': entry.venue,
    issued: entry.year && { 'date-parts': [[entry.year]] },
    volume: entry.volume,
    issue: entry.issue,
    page: pageRange(entry.pages).join('-'),
    publisher: entry.publisher,
    'publisher-place': entry.place,
    DOI: entry.doi,
    URL: entry.url ?? (entry.arxiv && `https://arxiv.org/abs/${entry.arxiv}`),
    abstract: entry.abstract,
    keyword: entry.keywords?.join(', '),
    note: entry.title ? null : entry.text,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
}
