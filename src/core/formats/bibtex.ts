// Citation.js is not used for writing: it reads a title as HTML, and so loses whatever follows a "<".
import type { Person } from '../paper/record.js';
import { personNamed } from '../segment/references/people.js';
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
  return escapedPiece(oneLine(text));
}

function escapedPiece(text: string): string {
  return text
    .replace(/[\\{}~^<>&%$#_]/g, (character) =>
      character in COMMANDS ? `{\\${COMMANDS[character]}}` : `\\${character}`,
    )
    .replace(/([-'`])(?=\1)/g, '$1{}');
}

/** A style sets a title in small letters, but for the words in braces. Only a first word's first letter needs none. */
export function escapedTitle(title: string): string {
  return oneLine(title)
    .split(/([\p{L}\p{M}\p{N}]+)/u)
    .map((piece, at, pieces) => {
      if (at % 2 === 0) return escapedPiece(piece);
      return /\p{Lu}/u.test(at === 1 && !pieces[0] ? piece.slice(1) : piece) ? `{${piece}}` : piece;
    })
    .join('');
}

const INITIALS_LAST = /^([^,]*\p{Ll}) ((?:\p{Lu}\.?-?){1,3})$/u;
const GROUP_WORD = /\b(?:for|on|the|Grp|Collaborators?|Collaborative|Initiative|Study|Trial)\b|\d/;

function isGroup(name: string): boolean {
  const [family] = name.split(',');
  return family.includes(' ') && (GROUP_WORD.test(family) || personNamed(family).given === null);
}

/** BibTeX would take the initials of "Doe JA" for the family name. */
export function bibtexName(name: string): string {
  const [, family, initials] = (!isGroup(name) && INITIALS_LAST.exec(name)) || [];
  return family
    ? `${family}, ${initials.replace(/(\p{Lu})\.?(-?)/gu, (_, letter, hyphen) => `${letter}.${hyphen || ' '}`).trim()}`
    : name;
}

/** Authors of whom only the names are known. In braces BibTeX takes a name whole, as a group's must be taken. */
export function escapedNames(authors: readonly string[]): string {
  const isWhole = (name: string): boolean => isGroup(name) || /\band\b|^others$|^,|,$|,.*,.*,/i.test(name);
  return authors.map((name) => (isWhole(name) ? `{${escaped(name)}}` : escaped(name))).join(' and ');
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
    title: escapedTitle(entry.title ?? ''),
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
