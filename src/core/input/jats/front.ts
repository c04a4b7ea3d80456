// The front matter of a JATS article: its title, authors, abstract, keywords and publication details.
import type { Paper } from '../../paper/paper.js';
import type { Translation } from '../../paper/record.js';
import { readJatsAuthors } from './authors.js';
import { readPageRange, readPubId, readTextLine, readYearElement } from './text.js';
import { childrenNamed, find, findAll, type XmlElement } from './xml.js';

type FrontMatter = Pick<
  Paper,
  'title' | 'authors' | 'authorDetails' | 'abstract' | 'keywords' | 'identifiers' | 'publication'
> & { translations: Translation[] };

/** The types of secondary abstracts, such as teasers and summaries for lay readers. */
const SECONDARY_ABSTRACT = /graphic|highlight|teaser|toc|precis|short|summary|key-?points|video/i;

/** The primary subtag of the language that an element states: "pt" for "pt-BR". */
function readLanguage(element: XmlElement | undefined): string | null {
  return element?.attributes['xml:lang']?.split(/[-_]/)[0].toLowerCase() || null;
}

/**
 * The elements that state this language or no language. If there are none, the elements in the same language as the
 * first element.
 */
function inLanguage(elements: XmlElement[], language: string | null): XmlElement[] {
  const found = elements.filter((element) => (readLanguage(element) ?? language) === language);
  return found.length > 0 ? found : elements.filter((element) => readLanguage(element) === readLanguage(elements[0]));
}

function readTitle(group: XmlElement | undefined): string | null {
  const parts = childrenNamed(group, 'article-title', 'subtitle', 'trans-title', 'trans-subtitle');
  // Older files put a translated title beside the title, with no group around it.
  const sameLanguageParts = parts.filter(
    ({ name }) => name.startsWith('trans-') === parts[0].name.startsWith('trans-'),
  );
  const lines = sameLanguageParts.flatMap((part) => readTextLine(part) ?? []);
  return lines.map((line, i) => (i === lines.length - 1 || /[:.?!]$/.test(line) ? line : `${line}:`)).join(' ') || null;
}

/** Sorts abstracts with the main one first and secondary ones last. Empty abstracts are dropped. */
function rankAbstracts(abstracts: XmlElement[]): XmlElement[] {
  const rank = ({ attributes: { 'abstract-type': type } }: XmlElement): number =>
    type ? 1 + Number(SECONDARY_ABSTRACT.test(type)) : 0;
  return abstracts.filter(abstractText).sort((a, b) => rank(a) - rank(b));
}

function abstractText(abstract: XmlElement | undefined): string | null {
  const [heading] = childrenNamed(abstract, 'title');
  return readTextLine(abstract, (element) => {
    if (element === heading || element.name === 'kwd-group') return '';
    return element.name === 'title' ? ` ${readTextLine(element)?.replace(/[:.]?$/, ':') ?? ''} ` : undefined;
  });
}

function readKeywords(meta: XmlElement | undefined, language: string | null): string[] {
  const groups = findAll(meta, 'kwd-group').filter(
    (group) =>
      !/abbrev/i.test(`${group.attributes['kwd-group-type']} ${readTextLine(childrenNamed(group, 'title')[0])}`),
  );
  const keywords = inLanguage(groups, language).flatMap((group) => findAll(group, 'kwd'));
  return [...new Set(keywords.flatMap((keyword) => readTextLine(keyword) ?? []))];
}

/**
 * One translation for each language. `otherAbstracts` are the `abstract` elements that are not in the article's
 * language.
 */
function readTranslations(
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
  for (const group of findAll(childrenNamed(meta, 'title-group')[0], 'trans-title-group', 'trans-title')) {
    const title = group.name === 'trans-title' ? readTextLine(group) : readTitle(group);
    add(readLanguage(group) ?? readLanguage(find(group, 'trans-title')), title, null);
  }
  for (const abstract of rankAbstracts([...childrenNamed(meta, 'trans-abstract'), ...otherAbstracts]))
    add(readLanguage(abstract), null, abstractText(abstract));
  for (const version of childrenNamed(article, 'sub-article')) {
    if (version.attributes['article-type'] !== 'translation') continue;
    const stub = find(version, 'front-stub', 'article-meta');
    const [abstract] = rankAbstracts(childrenNamed(stub, 'abstract'));
    add(readLanguage(version) ?? readLanguage(abstract), readTitle(find(stub, 'title-group')), abstractText(abstract));
  }
  return [...byLanguage.values()];
}

/** A paper is cited by the year of its issue, which may follow the year in which it went online. */
function publicationYear(meta: XmlElement | undefined): number | null {
  const rank = ({ attributes }: XmlElement): number => {
    const kind = Object.values(attributes).join();
    return /release|preprint|submitted/.test(kind) ? 2 : Number(!/ppub|collection|print/.test(kind));
  };
  const dates = childrenNamed(meta, 'pub-date').filter(readYearElement);
  return readYearElement(dates.sort((a, b) => rank(a) - rank(b))[0]);
}

export function readJatsFrontMatter(article: XmlElement): FrontMatter {
  const [front] = childrenNamed(article, 'front');
  const meta = find(front, 'article-meta');
  const [titles] = childrenNamed(meta, 'title-group');
  const abstracts = rankAbstracts(childrenNamed(meta, 'abstract'));
  // JATS takes an article that states no language to be English.
  const language = readLanguage(find(titles, 'article-title')) ?? readLanguage(article) ?? 'en';
  const mainLanguageAbstracts = new Set(inLanguage(abstracts, language));
  const authorDetails = readJatsAuthors(meta);
  return {
    title: readTitle(titles),
    authors: authorDetails.map(({ name }) => name),
    authorDetails,
    abstract: abstractText([...mainLanguageAbstracts][0]),
    keywords: readKeywords(meta, language),
    translations: readTranslations(
      article,
      meta,
      abstracts.filter((abstract) => readLanguage(abstract) && !mainLanguageAbstracts.has(abstract)),
    ),
    identifiers: { doi: readPubId(meta, 'article-id', 'doi'), arxiv: readPubId(meta, 'article-id', 'arxiv') },
    publication: {
      venue: readTextLine(find(front, 'journal-title')),
      year: publicationYear(meta),
      volume: readTextLine(childrenNamed(meta, 'volume')[0]),
      issue: readTextLine(childrenNamed(meta, 'issue')[0]),
      pages: readPageRange(meta),
    },
  };
}
