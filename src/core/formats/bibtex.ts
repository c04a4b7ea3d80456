// Citation.js is not used for writing: it reads a title as HTML, and so loses whatever follows a "<".
import type { Person } from '../paper/record.js';
import { type Entry, type Kind, kindOf, oneLine, pageRange } from './entry.js';

const TYPES: Record<Kind, string> = {
  article: 'article',
  'conference-paper': 'inproceedings',
  chapter: 'incollection',
  book: 'book',
  other: 'misc',
};
/** BibTeX counts braces even after a backslash, so those are written as commands too. */
const COMMANDS: Record<string, string> = {
  '\\': 'textbackslash',
  '{': 'textbraceleft',
  '}': 'textbraceright',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
};

/** Text as TeX that gives the same text back. */
export function escaped(text: string): string {
  return oneLine(text)
    .replace(/[\\{}~^<>&%$#_]/g, (character) =>
      character in COMMANDS ? `{\\${COMMANDS[character]}}` : `\\${character}`,
    )
    .replace(/([-'`])(?=\1)/g, '$1{}');
}

function names(people: readonly Person[]): string {
  const guarded = (part: string): string => (/,|\band\b/i.test(part) ? `{${escaped(part)}}` : escaped(part));
  return people
    .map(({ given, family }) => (given ? `${guarded(family)}, ${guarded(given)}` : `{${escaped(family)}}`))
    .join(' and ');
}

export function bibtexOf(entry: Entry, key: string): string {
  const kind = kindOf(entry);
  const text = (value: string | number | null | undefined): string => escaped(String(value ?? ''));
  const verbatim = (value: string | null): string => (value ?? '').replace(/[{}\\\s]/g, encodeURIComponent);
  const fields = {
    author: names(entry.authors),
    editor: names(entry.editors),
    title: text(entry.title),
    [kind === 'article' ? 'journal' : 'booktitle']: text(entry.venue),
    year: text(entry.year),
    volume: text(entry.volume),
    number: text(entry.issue),
    pages: pageRange(entry.pages).map(text).join('--'),
    publisher: text(entry.publisher),
    address: text(entry.place),
    doi: verbatim(entry.doi),
    eprint: verbatim(entry.arxiv),
    archiveprefix: entry.arxiv && 'arXiv',
    url: verbatim(entry.url),
    abstract: text(entry.abstract),
    keywords: text(entry.keywords?.join(entry.keywords.some((keyword) => keyword.includes(',')) ? '; ' : ', ')),
    note: entry.title ? '' : text(entry.text),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []));
  return `@${TYPES[kind]}{${key},\n${lines.join(',\n')}\n}\n`;
}
