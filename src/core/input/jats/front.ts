// A JATS article's own record.
import type { Paper } from '../../paper/paper.js';
import type { AuthorDetails } from '../../paper/record.js';
import { identifierOf, lineOf, pagesOf, personOf, yearOf } from './text.js';
import { childrenOf, find, findAll, type XmlElement } from './xml.js';

type FrontMatter = Pick<
  Paper,
  'title' | 'authors' | 'authorDetails' | 'abstract' | 'keywords' | 'identifiers' | 'publication'
>;

/** No real author has more. */
const MOST_AFFILIATIONS = 20;

function affiliationText(aff: XmlElement): string {
  const text = lineOf(aff, ({ name }) => (name === 'sup' || name === 'email' ? '' : undefined)) ?? '';
  return text.replace(/,(?: ?,)+/g, ',').replace(/^[ ,]|[ ,;]{1,9}$/g, '');
}

function authorsOf(meta: XmlElement | undefined): AuthorDetails[] {
  const byId = new Map(findAll(meta, 'aff').map((aff) => [aff.attributes.id, affiliationText(aff)]));
  const ofArticle = childrenOf(meta, 'aff').map(affiliationText);
  return childrenOf(meta, 'contrib-group').flatMap((group) => {
    const authors = childrenOf(group, 'contrib').filter(({ attributes }) =>
      /^authors?$/.test(attributes['contrib-type'] ?? 'author'),
    );
    const linked = authors.map((author) => [
      ...childrenOf(author, 'xref').flatMap(({ attributes: { rid = '' } }) =>
        rid.split(' ').flatMap((id) => byId.get(id) ?? []),
      ),
      ...childrenOf(author, 'aff').map(affiliationText),
    ]);
    // Affiliations that no author points to are those of all.
    const ofGroup = childrenOf(group, 'aff').map(affiliationText);
    const common = linked.some((own) => own.length > 0)
      ? []
      : (ofGroup.length > 0 ? ofGroup : ofArticle).slice(0, MOST_AFFILIATIONS);
    return authors.flatMap((author, i) => {
      const named = find(author, 'name', 'string-name', 'collab');
      const person = named && personOf(named);
      if (!person) return [];
      const ids = childrenOf(author, 'contrib-id').map((id) => lineOf(id));
      return {
        name: [person.given, person.family].filter(Boolean).join(' '),
        ...person,
        affiliations: [...linked[i].slice(0, MOST_AFFILIATIONS), ...common].filter(Boolean),
        email: lineOf(find(author, 'email')),
        orcid: /\d{4}-\d{4}-\d{4}-\d{3}[\dX]/.exec(ids.join())?.[0] ?? null,
      };
    });
  });
}

/** An abstract with a type is a teaser or a summary for lay readers. */
function abstractOf(meta: XmlElement | undefined): string | null {
  const all = childrenOf(meta, 'abstract');
  const abstract = all.find(({ attributes }) => !attributes['abstract-type']) ?? all[0];
  const [heading] = childrenOf(abstract, 'title');
  return lineOf(abstract, (element) => {
    if (element.name !== 'title') return undefined;
    return element === heading ? '' : ` ${lineOf(element)?.replace(/[:.]?$/, ':') ?? ''} `;
  });
}

export function frontMatterOf(front: XmlElement): FrontMatter {
  const meta = find(front, 'article-meta');
  const titles = childrenOf(meta, 'title-group')[0];
  const dates = childrenOf(meta, 'pub-date');
  // A paper is cited by the year of its issue, which may follow the year in which it went online.
  const date =
    dates.find(({ attributes }) => /ppub|collection|print/.test(Object.values(attributes).join())) ?? dates[0];
  const authorDetails = authorsOf(meta);
  return {
    title:
      childrenOf(titles, 'article-title', 'subtitle')
        .flatMap((part) => lineOf(part) ?? [])
        .join(': ') || null,
    authors: authorDetails.map(({ name }) => name),
    authorDetails,
    abstract: abstractOf(meta),
    keywords: findAll(meta, 'kwd').flatMap((keyword) => lineOf(keyword) ?? []),
    identifiers: { doi: identifierOf(meta, 'article-id', 'doi'), arxiv: identifierOf(meta, 'article-id', 'arxiv') },
    publication: {
      venue: lineOf(find(front, 'journal-title')),
      year: yearOf(date),
      volume: lineOf(childrenOf(meta, 'volume')[0]),
      issue: lineOf(childrenOf(meta, 'issue')[0]),
      pages: pagesOf(meta),
    },
  };
}
