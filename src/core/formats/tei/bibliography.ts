// Works as TEI's `biblStruct`.
import { type CitationEntry, guessWorkKind, pageRange } from '../entry.js';
import { element, textElement } from '../xml.js';
import type { TeiOptions } from './options.js';
import { personName } from './people.js';

export function publicationDate({ year }: CitationEntry): string {
  return textElement('date', { type: 'published', when: year }, year);
}

export function identifiers({ doi, arxiv, url }: CitationEntry): string[] {
  return [
    textElement('idno', { type: 'DOI' }, doi),
    textElement('idno', { type: 'arXiv' }, arxiv && `arXiv:${arxiv}`),
    url ? element('ptr', { target: url }) : '',
  ];
}

/**
 * The `monogr` element: the journal or book that holds a work. For a work that is a whole book, `description` gives its
 * title and authors.
 */
export function monograph(entry: CitationEntry, description: readonly string[] = []): string {
  const [from, to] = pageRange(entry.pages);
  const pages = to
    ? element('biblScope', { unit: 'page', from, to })
    : textElement('biblScope', { unit: 'page' }, from);
  const scope = [
    textElement('biblScope', { unit: 'volume' }, entry.volume),
    textElement('biblScope', { unit: 'issue' }, entry.issue),
    pages,
  ];
  return element(
    'monogr',
    {},
    description,
    textElement('title', { level: guessWorkKind(entry) === 'article' ? 'j' : 'm' }, entry.venue),
    entry.editors.map((editor) => element('editor', {}, personName(editor))),
    element(
      'imprint',
      {},
      textElement('publisher', {}, entry.publisher),
      textElement('pubPlace', {}, entry.place),
      scope,
      publicationDate(entry),
    ),
  );
}

export function biblStruct(entry: CitationEntry, { rawCitations }: TeiOptions, id?: string, coords?: string): string {
  const description = [
    textElement('title', { level: entry.venue ? 'a' : 'm', type: 'main' }, entry.title),
    ...entry.authors.map((author) => element('author', {}, personName(author))),
    ...identifiers(entry),
  ];
  const parts = entry.venue
    ? [element('analytic', {}, description), monograph(entry)]
    : [monograph(entry, description)];
  return element(
    'biblStruct',
    { coords, 'xml:id': id },
    parts,
    rawCitations ? textElement('note', { type: 'raw_reference' }, entry.text) : '',
  );
}

export function referenceId(index: number): string {
  return `b${index}`;
}

/** `places` has the `coords` of each reference, by its index. */
export function referenceList(
  references: readonly CitationEntry[],
  options: TeiOptions,
  places?: ReadonlyMap<number, string | undefined>,
): string {
  return element(
    'div',
    { type: 'references' },
    element(
      'listBibl',
      {},
      references.map((reference, i) => `\n${biblStruct(reference, options, referenceId(i), places?.get(i))}`),
    ),
  );
}
