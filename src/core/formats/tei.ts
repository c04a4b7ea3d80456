// TEI in the shape that GROBID writes, since that is what its readers look for. They take each `div` that repeats the
// namespace for a section, and want no white space between its children.
import type { FullRecord } from '../paper/paper.js';
import type { AuthorDetails, Caption, Person } from '../paper/record.js';
import { type Entry, kindOf, pageRange } from './entry.js';
import { element, textElement, xmlText } from './xml.js';

const xmlns = 'http://www.tei-c.org/ns/1.0';

export interface TeiOptions {
  /** Adds each reference as it was printed. */
  rawCitations?: boolean;
  rawAffiliations?: boolean;
}

export interface TeiPaper extends FullRecord {
  entry: Entry;
  authorDetails: readonly AuthorDetails[];
  /** The authors' own, and the labels that models gave. */
  keywords: readonly string[];
  labels: readonly string[];
}

function personName({ given, family }: Person): string {
  const [first, ...middle] = given?.split(' ') ?? [];
  return element(
    'persName',
    {},
    textElement('forename', { type: 'first' }, first),
    textElement('forename', { type: 'middle' }, middle.join(' ')),
    textElement('surname', {}, family),
  );
}

function authorsOf(authors: readonly AuthorDetails[], { rawAffiliations }: TeiOptions): string[] {
  const places = [...new Set(authors.flatMap(({ affiliations }) => affiliations))];
  const affiliation = (text: string): string =>
    element(
      'affiliation',
      { key: `aff${places.indexOf(text)}` },
      rawAffiliations ? textElement('note', { type: 'raw_affiliation' }, text) : '',
      textElement('orgName', { type: 'institution' }, text),
    );
  return authors.map((author) =>
    element(
      'author',
      {},
      personName(author),
      textElement('email', {}, author.email),
      textElement('idno', { type: 'ORCID' }, author.orcid),
      author.affiliations.map(affiliation),
    ),
  );
}

function dateOf({ year }: Entry): string {
  return textElement('date', { type: 'published', when: year }, year);
}

function identifiersOf({ doi, arxiv, url }: Entry): string[] {
  return [
    textElement('idno', { type: 'DOI' }, doi),
    textElement('idno', { type: 'arXiv' }, arxiv && `arXiv:${arxiv}`),
    url ? element('ptr', { target: url }) : '',
  ];
}

/** The journal or book, with `own` for a work that is the whole of it. */
function monographOf(entry: Entry, own: readonly string[] = []): string {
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
    own,
    textElement('title', { level: kindOf(entry) === 'article' ? 'j' : 'm' }, entry.venue),
    entry.editors.map((editor) => element('editor', {}, personName(editor))),
    element(
      'imprint',
      {},
      textElement('publisher', {}, entry.publisher),
      textElement('pubPlace', {}, entry.place),
      scope,
      dateOf(entry),
    ),
  );
}

export function biblStruct(entry: Entry, { rawCitations }: TeiOptions, id?: string): string {
  const own = [
    textElement('title', { level: entry.venue ? 'a' : 'm', type: 'main' }, entry.title),
    ...entry.authors.map((author) => element('author', {}, personName(author))),
    ...identifiersOf(entry),
  ];
  const parts = entry.venue ? [element('analytic', {}, own), monographOf(entry)] : [monographOf(entry, own)];
  return element(
    'biblStruct',
    { 'xml:id': id },
    parts,
    rawCitations ? textElement('note', { type: 'raw_reference' }, entry.text) : '',
  );
}

function listOf(references: readonly Entry[], options: TeiOptions): string {
  return element(
    'div',
    { type: 'references' },
    element(
      'listBibl',
      {},
      references.map((reference, i) => `\n${biblStruct(reference, options, `b${i}`)}`),
    ),
  );
}

function headerOf({ entry, authorDetails, keywords, labels }: TeiPaper, options: TeiOptions): string {
  const title = (level?: string): string => element('title', { level, type: 'main' }, xmlText(entry.title));
  const source = element(
    'biblStruct',
    {},
    element('analytic', {}, authorsOf(authorDetails, options), title('a')),
    monographOf(entry),
    identifiersOf(entry),
  );
  const terms = (scheme: string | undefined, all: readonly string[]): string =>
    all.length > 0
      ? element(
          'keywords',
          { scheme },
          all.map((term) => textElement('term', {}, term)),
        )
      : '';
  return element(
    'teiHeader',
    {},
    element(
      'fileDesc',
      {},
      element('titleStmt', {}, title('a')),
      element('publicationStmt', {}, element('publisher', {}), dateOf(entry)),
      element('sourceDesc', {}, source),
    ),
    element(
      'profileDesc',
      {},
      element('textClass', {}, terms(undefined, keywords), terms('papersift', labels)),
      element('abstract', {}, entry.abstract ? element('div', { xmlns }, textElement('p', {}, entry.abstract)) : ''),
    ),
  );
}

function divisionOf({ number, heading, text, citations }: FullRecord['sections'][number]): string {
  let xml = '';
  let at = 0;
  for (const { start, end, references } of citations) {
    // A mark for several works holds the first, and each of the others gets an empty element.
    const refs = references.map((index, i) =>
      element('ref', { type: 'bibr', target: `#b${index}` }, i === 0 ? xmlText(text.slice(start, end)) : ''),
    );
    xml += xmlText(text.slice(at, start)) + refs.join('');
    at = end;
  }
  const paragraphs = (xml + xmlText(text.slice(at))).split('\n\n').filter(Boolean);
  return element(
    'div',
    { xmlns },
    textElement('head', { n: number }, heading),
    paragraphs.map((paragraph) => element('p', {}, paragraph)),
  );
}

function figureOf({ kind, number, text }: Caption, index: number): string {
  const isTable = kind === 'table';
  return element(
    'figure',
    { xmlns, type: isTable ? 'table' : undefined, 'xml:id': `${isTable ? 'tab' : 'fig'}_${index}` },
    textElement('head', {}, `${isTable ? 'Table' : 'Figure'} ${number ?? ''}`.trim()),
    element('label', {}, xmlText(number)),
    textElement('figDesc', {}, text),
    isTable ? element('table', {}) : '',
  );
}

function documentOf(header: string, ...text: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('TEI', { xmlns }, `\n${header}\n`, element('text', {}, text), '\n')}\n`;
}

export function headerTei(paper: TeiPaper, options: TeiOptions): string {
  return documentOf(headerOf(paper, options));
}

export function referencesTei(references: readonly Entry[], options: TeiOptions): string {
  return documentOf(
    element('teiHeader', {}),
    element('front', {}),
    element('body', {}),
    element('back', {}, listOf(references, options)),
  );
}

export function fullTextTei(paper: TeiPaper, options: TeiOptions): string {
  const { sections, captions, footnotes, parsedReferences } = paper;
  const inBack = (type: string, role: string): string => {
    const divisions = sections.filter((section) => section.role === role).map(divisionOf);
    return divisions.length > 0 ? element('div', { type }, divisions) : '';
  };
  const body = [
    ...sections.filter(({ role }) => role !== 'acknowledgements' && role !== 'appendix').map(divisionOf),
    ...(['figure', 'table'] as const).flatMap((kind) =>
      captions.filter((caption) => caption.kind === kind).map(figureOf),
    ),
    ...footnotes.map(({ text }, i) =>
      element('note', { xmlns, place: 'foot', 'xml:id': `foot_${i}` }, textElement('p', {}, text)),
    ),
  ];
  const back = [
    inBack('acknowledgement', 'acknowledgements'),
    inBack('annex', 'appendix'),
    listOf(parsedReferences, options),
  ];
  return documentOf(headerOf(paper, options), element('body', {}, body.join('\n')), element('back', {}, back));
}
