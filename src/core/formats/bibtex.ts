// Writes BibTeX. Citation.js is not used for this: it reads a title as HTML, and so loses whatever follows a "<".
import type { Person } from '../paper/record.js';
import { personNamed } from '../segment/references/people.js';
import { type CitationEntry, guessWorkKind, oneLine, pageRange, type WorkKind } from './entry.js';

const TYPES: Record<WorkKind, string> = {
  article: 'article',
  'conference-paper': 'inproceedings',
  chapter: 'incollection',
  book: 'book',
  other: 'misc',
};
/**
 * The TeX commands for special characters. BibTeX counts braces even after a backslash, so braces need commands too.
 */
const COMMANDS: Record<string, string> = {
  '\\': 'textbackslash',
  '{': 'textbraceleft',
  '}': 'textbraceright',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
};

/** Escapes text for TeX, on one line. */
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

/**
 * Escapes a title, and puts braces around words with capitals, which BibTeX styles would otherwise lower-case. The
 * title's first letter needs no braces.
 */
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

/** Rewrites "Doe JA" as "Doe, J. A.", since BibTeX would take the initials for the family name. */
export function bibtexName(name: string): string {
  const [, family, initials] = (!isGroup(name) && INITIALS_LAST.exec(name)) || [];
  return family
    ? `${family}, ${initials.replace(/(\p{Lu})\.?(-?)/gu, (_, letter, hyphen) => `${letter}.${hyphen || ' '}`).trim()}`
    : name;
}

/** An `author` field from unparsed names. A group's name goes in braces, so that BibTeX does not split it. */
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

export function toBibtexEntry(entry: CitationEntry, key: string): string {
  const kind = guessWorkKind(entry);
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
