// The entries of a JATS reference list. Most are tagged field by field, and the others are parsed as a PDF's are.
import { emptyReference, type Person, type Reference } from '../../paper/record.js';
import { identifierOf, lineOf, pagesOf, personOf, yearOf } from './text.js';
import { childrenOf, find, findAll, type XmlElement } from './xml.js';

const NAMES = ['name', 'string-name', 'collab'];

function peopleOf(citation: XmlElement, role: 'author' | 'editor'): Person[] {
  const groups = childrenOf(citation, 'person-group').filter(({ attributes }) =>
    (attributes['person-group-type'] ?? 'author').includes(role),
  );
  return [...groups, ...(role === 'author' ? [citation] : [])]
    .flatMap((group) => childrenOf(group, ...NAMES))
    .flatMap((name) => personOf(name) ?? []);
}

/** For an entry that has fields and no wording of its own. */
function wordingOf({ authors, title, venue, year, volume, issue, pages, publisher, doi, url }: Reference): string {
  const names = authors.map(({ given, family }) => `${family} ${given ?? ''}`.trim()).join(', ');
  const place = `${year ?? ''}${volume ? `;${volume}` : ''}${issue ? `(${issue})` : ''}${pages ? `:${pages}` : ''}`;
  const sentences = [names, title, venue, publisher, place].flatMap((part) => part?.replace(/(?<=[^.?!])$/, '.') || []);
  return [...sentences, doi ? `doi:${doi}` : url].filter(Boolean).join(' ');
}

/** The text alone where the entry's fields are not tagged. */
export function referenceOf(ref: XmlElement): Reference | string {
  const citations = findAll(ref, 'element-citation', 'mixed-citation', 'citation', 'nlm-citation');
  const printed = citations.find(({ children }) => children.some((child) => typeof child === 'string' && child.trim()));
  const citation = citations.find((it) => find(it, 'source', 'article-title'));
  if (!citation) return lineOf(printed ?? ref) ?? '';
  const field = (...names: string[]): string | null => lineOf(childrenOf(citation, ...names)[0]);
  const [part, source] = [
    field('article-title', 'chapter-title', 'part-title', 'data-title'),
    field('source', 'conf-name'),
  ];
  const url = find(citation, 'ext-link', 'uri');
  const link = url?.attributes['xlink:href'] ?? lineOf(url);
  const doi = identifierOf(citation, 'pub-id', 'doi') ?? /10\.\d{4,9}\/\S+/.exec(link ?? '')?.[0] ?? null;
  // A book has a source and no other title, as has an article in the styles that print none.
  const isWhole = part === null && !field('volume');
  const reference = {
    ...emptyReference(''),
    authors: peopleOf(citation, 'author'),
    editors: peopleOf(citation, 'editor'),
    title: isWhole ? source : part,
    venue: isWhole ? null : source,
    year: yearOf(citation),
    volume: field('volume'),
    issue: field('issue'),
    pages: pagesOf(citation),
    publisher: field('publisher-name'),
    place: field('publisher-loc'),
    doi,
    arxiv: identifierOf(citation, 'pub-id', 'arxiv'),
    url: link && /^https?:/.test(link) && !link.includes('doi.org/') ? link : null,
  };
  const text = lineOf(printed, (element) => {
    if (element.name !== 'pub-id') return undefined;
    return element.attributes['pub-id-type'] === 'doi' ? ` ${lineOf(element)} ` : '';
  });
  return { ...reference, text: text ?? wordingOf(reference) };
}
