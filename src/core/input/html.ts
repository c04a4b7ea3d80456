// A paper's landing page, read from its meta tags: those of Highwire, BE Press, Eprints, PRISM or Dublin Core.
import { Parser } from 'htmlparser2';
import { PapersiftError } from '../paper/errors.js';
import { emptyPaper, type Paper } from '../paper/paper.js';
import type { Publication } from '../paper/record.js';
import { splitAuthors } from '../records/exported-text.js';
import { withoutMarkup } from '../text/markup.js';
import { asPrinted } from '../text/normalise.js';

/** For each field, the meta tags that may hold it, best first. BE Press uses Highwire's names with a prefix. */
const TAGS = {
  title: 'citation_title eprints.title prism.title dc.title',
  authors: 'citation_author citation_authors eprints.creators_name dc.creator dc.creator.personalname',
  abstract: 'citation_abstract eprints.abstract dc.abstract dc.description.abstract dc.description prism.teaser',
  keywords: 'citation_keywords citation_keyword eprints.keywords prism.keyword dc.subject',
  doi: 'citation_doi prism.doi eprints.doi eprints.id_number dc.identifier.doi dc.identifier eprints.official_url',
  arxiv: 'citation_arxiv_id',
  references: 'citation_reference',
  venue:
    'citation_journal_title citation_conference_title citation_inbook_title prism.publicationname eprints.publication eprints.event_title',
  date: 'citation_publication_date citation_date citation_year prism.coverdate prism.publicationdate eprints.date dc.date.issued dc.issued dc.date',
  volume: 'citation_volume prism.volume eprints.volume',
  issue: 'citation_issue prism.number eprints.number',
  firstPage: 'citation_firstpage prism.startingpage eprints.pagerange',
  lastPage: 'citation_lastpage prism.endingpage',
};

/** Returns the values of the best meta tag that the page has for a field. */
type MetaTagLookup = (part: keyof typeof TAGS) => string[];

function readMetaTags(html: string): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  new Parser({
    onopentag(element, { name, property, content }): void {
      const key = (name ?? property)
        ?.toLowerCase()
        .replace(/^dc(?:terms)?[.:]/, 'dc.')
        .replace(/^bepress_/, '')
        .replace(/^prism:/, 'prism.');
      const value = element === 'meta' && asPrinted(withoutMarkup(content ?? '', 'abstract'));
      if (!key || !value) return;
      if (!tags.has(key)) tags.set(key, []);
      tags.get(key)?.push(value);
    },
  }).end(html);
  return tags;
}

/** Turns a catalogue's "Lovelace, Ada" into "Ada Lovelace". */
function toGivenNameFirst(name: string): string {
  const [family, given, ...more] = name.split(/, ?/);
  return given && more.length === 0 && !/^[JS]r\.?$/.test(given) ? `${given} ${family}` : name;
}

/**
 * Formats a Highwire reference such as "citation_title=A; citation_author=B" as text. Any other value is already a
 * printed reference, and is returned unchanged.
 */
function referenceText(value: string): string {
  const fields = value.split(/;? ?\bcitation_(?=\w+=)/).slice(1);
  const fieldValues = (name: string): string[] =>
    fields
      .filter((field) => field.startsWith(`${name}=`))
      .map((field) =>
        field
          .slice(name.length + 1)
          .replace(/;$/, '')
          .trim(),
      );
  const [volume, pages] = [
    fieldValues('volume')[0],
    fieldValues('pages')[0] ?? [...fieldValues('firstpage'), ...fieldValues('lastpage')].join('–'),
  ];
  const parts = [
    fieldValues('author').join(', '),
    ...['title', 'journal_title', 'conference_title', 'inbook_title', 'publisher'].flatMap(fieldValues),
    `${['publication_date', 'year', 'date'].flatMap(fieldValues)[0] ?? ''}${volume ? `;${volume}` : ''}${pages ? `:${pages}` : ''}`,
    ...['doi', 'id'].flatMap(fieldValues).filter((id) => id.startsWith('10.')),
  ];
  return (
    parts
      .filter(Boolean)
      .map((part) => part.replace(/\.$/, ''))
      .join('. ') || value
  );
}

function readPublicationTags(values: MetaTagLookup): Publication {
  const first = (part: keyof typeof TAGS): string | null => values(part)[0] ?? null;
  return {
    venue: first('venue'),
    year: Number(/\d{4}/.exec(first('date') ?? '')?.[0]) || null,
    volume: first('volume'),
    issue: first('issue'),
    pages: [first('firstPage'), first('lastPage')].filter(Boolean).join('–') || null,
  };
}

export function paperFromHtml(html: string): Paper {
  const tags = readMetaTags(html);
  const valuesByTag = (part: keyof typeof TAGS): string[][] =>
    TAGS[part].split(' ').map((name) => tags.get(name) ?? []);
  const values: MetaTagLookup = (part) => valuesByTag(part).find((found) => found.length > 0) ?? [];
  const [title] = values('title');
  if (!title) {
    throw new PapersiftError(
      'unsupported_type',
      'This is a web page with no paper: it has no citation_title or DC.title meta tag. If it was meant to be a PDF, the download gave an error or login page instead. Fetch the PDF again and send that.',
    );
  }
  const splitAtSemicolons = (value: string): string[] => value.split(/ ?; ?/).filter(Boolean);
  const [names, keywords] = [values('authors'), values('keywords')];
  return {
    ...emptyPaper(),
    title,
    authors: names
      .flatMap(names === tags.get('citation_authors') ? splitAuthors : splitAtSemicolons)
      .map(toGivenNameFirst),
    abstract: values('abstract')[0] ?? null,
    keywords: keywords.flatMap((value) =>
      splitAtSemicolons(
        keywords === tags.get('eprints.keywords') && !value.includes(';') ? value.replaceAll(',', ';') : value,
      ),
    ),
    identifiers: {
      doi: /\b10\.\d{4,9}\/\S+/.exec(valuesByTag('doi').flat().join(' '))?.[0] ?? null,
      arxiv: values('arxiv')[0] ?? null,
    },
    publication: readPublicationTags(values),
    references: values('references').map(referenceText),
  };
}
