// A JATS article's own record.
import type { Paper } from '../../paper/paper.js';
import type { Translation } from '../../paper/record.js';
import { authorsOf } from './authors.js';
import { identifierOf, lineOf, pagesOf, yearOf } from './text.js';
import { childrenOf, find, findAll, type XmlElement } from './xml.js';

type FrontMatter = Pick<
  Paper,
  'title' | 'authors' | 'authorDetails' | 'abstract' | 'keywords' | 'identifiers' | 'publication'
> & { translations: Translation[] };

/** The types of abstract that stand beside the true one: teasers, and summaries for lay readers. */
const SIDE_ABSTRACT = /graphic|highlight|teaser|toc|precis|short|summary|key-?points|video/i;

/** The primary subtag of the language that an element states: "pt" for "pt-BR". */
function languageOf(element: XmlElement | undefined): string | null {
  return element?.attributes['xml:lang']?.split(/[-_]/)[0].toLowerCase() || null;
}

/** The elements that state this language or none. If there are no such, those in the language of the first. */
function inLanguage(elements: XmlElement[], language: string | null): XmlElement[] {
  const found = elements.filter((element) => (languageOf(element) ?? language) === language);
  return found.length > 0 ? found : elements.filter((element) => languageOf(element) === languageOf(elements[0]));
}

function titleOf(group: XmlElement | undefined): string | null {
  const parts = childrenOf(group, 'article-title', 'subtitle', 'trans-title', 'trans-subtitle');
  // Older files put a translated title beside the title, with no group around it.
  const own = parts.filter(({ name }) => name.startsWith('trans-') === parts[0].name.startsWith('trans-'));
  const lines = own.flatMap((part) => lineOf(part) ?? []);
  return lines.map((line, i) => (i === lines.length - 1 || /[:.?!]$/.test(line) ? line : `${line}:`)).join(' ') || null;
}

/** The true abstract first, and those that stand beside it last. */
function ranked(abstracts: XmlElement[]): XmlElement[] {
  const rank = ({ attributes: { 'abstract-type': type } }: XmlElement): number =>
    type ? 1 + Number(SIDE_ABSTRACT.test(type)) : 0;
  return abstracts.filter(abstractText).sort((a, b) => rank(a) - rank(b));
}

function abstractText(abstract: XmlElement | undefined): string | null {
  const [heading] = childrenOf(abstract, 'title');
  return lineOf(abstract, (element) => {
    if (element === heading || element.name === 'kwd-group') return '';
    return element.name === 'title' ? ` ${lineOf(element)?.replace(/[:.]?$/, ':') ?? ''} ` : undefined;
  });
}

function keywordsOf(meta: XmlElement | undefined, language: string | null): string[] {
  const groups = findAll(meta, 'kwd-group').filter(
    (group) => !/abbrev/i.test(`${group.attributes['kwd-group-type']} ${lineOf(childrenOf(group, 'title')[0])}`),
  );
  const keywords = inLanguage(groups, language).flatMap((group) => findAll(group, 'kwd'));
  return [...new Set(keywords.flatMap((keyword) => lineOf(keyword) ?? []))];
}

/** One for each language. `otherAbstracts` are the further `abstract` elements that are not in the article's own. */
function translationsOf(
  article: XmlElement,
  meta: XmlElement | undefined,
  otherAbstracts: XmlElement[],
): Translation[] {
  const byLanguage = new Map<string | null, Translation>();
  const add = (language: string | null, title: string | null, abstract: string | null): void => {
    const known = byLanguage.get(language);
    if (title || abstract)
      byLanguage.set(language, { language, title: known?.title ?? title, abstract: known?.abstract ?? abstract });
  };
  for (const group of findAll(childrenOf(meta, 'title-group')[0], 'trans-title-group', 'trans-title')) {
    const title = group.name === 'trans-title' ? lineOf(group) : titleOf(group);
    add(languageOf(group) ?? languageOf(find(group, 'trans-title')), title, null);
  }
  for (const abstract of ranked([...childrenOf(meta, 'trans-abstract'), ...otherAbstracts]))
    add(languageOf(abstract), null, abstractText(abstract));
  for (const version of childrenOf(article, 'sub-article')) {
    if (version.attributes['article-type'] !== 'translation') continue;
    const stub = find(version, 'front-stub', 'article-meta');
    const [abstract] = ranked(childrenOf(stub, 'abstract'));
    add(languageOf(version) ?? languageOf(abstract), titleOf(find(stub, 'title-group')), abstractText(abstract));
  }
  return [...byLanguage.values()];
}

/** A paper is cited by the year of its issue, which may follow the year in which it went online. */
function publicationYear(meta: XmlElement | undefined): number | null {
  const rank = ({ attributes }: XmlElement): number => {
    const kind = Object.values(attributes).join();
    return /release|preprint|submitted/.test(kind) ? 2 : Number(!/ppub|collection|print/.test(kind));
  };
  const dates = childrenOf(meta, 'pub-date').filter(yearOf);
  return yearOf(dates.sort((a, b) => rank(a) - rank(b))[0]);
}

export function frontMatterOf(article: XmlElement): FrontMatter {
  const [front] = childrenOf(article, 'front');
  const meta = find(front, 'article-meta');
  const [titles] = childrenOf(meta, 'title-group');
  const abstracts = ranked(childrenOf(meta, 'abstract'));
  // JATS takes an article that states no language to be English.
  const language = languageOf(find(titles, 'article-title')) ?? languageOf(article) ?? 'en';
  const ownAbstracts = new Set(inLanguage(abstracts, language));
  const authorDetails = authorsOf(meta);
  return {
    title: titleOf(titles),
    authors: authorDetails.map(({ name }) => name),
    authorDetails,
    abstract: abstractText([...ownAbstracts][0]),
    keywords: keywordsOf(meta, language),
    translations: translationsOf(
      article,
      meta,
      abstracts.filter((abstract) => languageOf(abstract) && !ownAbstracts.has(abstract)),
    ),
    identifiers: { doi: identifierOf(meta, 'article-id', 'doi'), arxiv: identifierOf(meta, 'article-id', 'arxiv') },
    publication: {
      venue: lineOf(find(front, 'journal-title')),
      year: publicationYear(meta),
      volume: lineOf(childrenOf(meta, 'volume')[0]),
      issue: lineOf(childrenOf(meta, 'issue')[0]),
      pages: pagesOf(meta),
    },
  };
}
