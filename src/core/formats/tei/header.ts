// A paper's own record as TEI's header.
import { unplacedBlock } from '../../paper/body.js';
import type { AuthorDetails } from '../../paper/record.js';
import type { Affiliation } from '../../segment/front/parse-byline.js';
import type { CitationEntry } from '../entry.js';
import { element, textElement, xmlText } from '../xml.js';
import { identifiers, monograph, publicationDate } from './bibliography.js';
import { type TeiOptions, xmlns } from './options.js';
import { affiliation, personName } from './people.js';
import { paragraph } from './running-text.js';

export interface TeiHeader {
  entry: CitationEntry;
  authorDetails: readonly AuthorDetails[];
  parseAffiliation(text: string): Affiliation;
  /** The authors' keywords. `labels` are the labels that models gave. */
  keywords: readonly string[];
  labels: readonly string[];
  /** The release that writes the document, and the time in ISO 8601. */
  application: { version: string; when: string };
}

const NO_ANCHORS = { references: [], captions: [], footnotes: [] };

function authors({ authorDetails, parseAffiliation }: TeiHeader, { rawAffiliations }: TeiOptions): string[] {
  const distinct = [...new Set(authorDetails.flatMap(({ affiliations }) => affiliations))];
  const written = new Map(
    distinct.map((text, i) => [
      text,
      affiliation(parseAffiliation(text), `aff${i}`, rawAffiliations ? text : undefined),
    ]),
  );
  return authorDetails.map((author) =>
    element(
      'author',
      {},
      personName(author),
      textElement('email', {}, author.email),
      textElement('idno', { type: 'ORCID' }, author.orcid),
      author.affiliations.map((text) => written.get(text) as string),
    ),
  );
}

export function teiHeader(header: TeiHeader, options: TeiOptions): string {
  const { entry, keywords, labels, application } = header;
  const summary =
    entry.abstract && paragraph(unplacedBlock('paragraph', entry.abstract, null), { ...options, anchors: NO_ANCHORS });
  const title = (level?: string): string => element('title', { level, type: 'main' }, xmlText(entry.title));
  const source = element(
    'biblStruct',
    {},
    element('analytic', {}, authors(header, options), title('a')),
    monograph(entry),
    identifiers(entry),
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
      element('publicationStmt', {}, element('publisher', {}), publicationDate(entry)),
      element('sourceDesc', {}, source),
    ),
    element(
      'encodingDesc',
      {},
      element(
        'appInfo',
        {},
        element('application', { ident: 'papersift', ...application }, textElement('label', {}, 'papersift')),
      ),
    ),
    element(
      'profileDesc',
      {},
      element('textClass', {}, terms(undefined, keywords), terms('papersift', labels)),
      element('abstract', {}, summary ? element('div', { xmlns }, summary) : ''),
    ),
  );
}
