// A paper's landing page, read from its Highwire (`citation_*`) or Dublin Core meta tags.
import { Parser } from 'htmlparser2';
import { PapersiftError } from '../paper/errors.js';
import { emptyPaper, type Paper } from '../paper/paper.js';
import { asPrinted } from '../text/normalise.js';

function readMetaTags(html: string): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  new Parser({
    onopentag(element, { name, property, content }): void {
      const key = (name ?? property)?.toLowerCase().replace(/^dc(?:terms)?[.:]/, 'dc.');
      // Publishers leave their own markup in abstracts.
      const value = asPrinted(
        content
          ?.replace(/<\/?(?:jats:)?(?:p|br|h\d|div|sec|title)\b[^<>]{0,200}>/gi, ' ')
          .replace(/<\/?(?:jats:\w+|i|b|em|strong|su[bp]|span)\b[^<>]{0,200}>/gi, '') ?? '',
      );
      if (element !== 'meta' || !key || !value) return;
      if (!tags.has(key)) tags.set(key, []);
      tags.get(key)?.push(value);
    },
  }).end(html);
  return tags;
}

/** "Lovelace, Ada" is how catalogues write "Ada Lovelace". */
function inSpokenOrder(name: string): string {
  const [family, given, ...more] = name.split(/, ?/);
  return given && more.length === 0 && !/^[JS]r\.?$/.test(given) ? `${given} ${family}` : name;
}

export function paperFromHtml(html: string): Paper {
  const tags = readMetaTags(html);
  const first = (...names: string[]): string[] => names.map((name) => tags.get(name)).find(Boolean) ?? [];
  const listed = (...names: string[]): string[] =>
    first(...names).flatMap((value) => value.split(/ ?; ?/).filter(Boolean));
  const [title] = first('citation_title', 'dc.title');
  if (!title) {
    throw new PapersiftError(
      'unsupported_type',
      'This is a web page with no paper: it has no citation_title or DC.title meta tag. If it was meant to be a PDF, the download gave an error or login page instead. Fetch the PDF again and send that.',
    );
  }
  const identifiers = [...first('citation_doi'), ...first('dc.identifier.doi'), ...first('dc.identifier')];
  return {
    ...emptyPaper(),
    title,
    authors: listed('citation_author', 'citation_authors', 'dc.creator', 'dc.creator.personalname').map(inSpokenOrder),
    abstract: first('citation_abstract', 'dc.abstract', 'dc.description.abstract', 'dc.description')[0] ?? null,
    keywords: listed('citation_keywords', 'citation_keyword', 'dc.subject'),
    identifiers: {
      doi: identifiers.map((value) => /\b10\.\d{4,9}\/\S+/.exec(value)?.[0]).find(Boolean) ?? null,
      arxiv: first('citation_arxiv_id')[0] ?? null,
    },
    references: first('citation_reference'),
  };
}
