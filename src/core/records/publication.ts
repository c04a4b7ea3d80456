// Finds a record's publication details, whichever field names its file used for them.
import type { Publication } from '../paper/record.js';
import { plainName } from './columns.js';
import { type Fields, isBlank } from './fields.js';

export type PublicationFact = keyof Publication;

/**
 * The common field names for each detail, best first, as `plainName` normalises them. The two-letter names are the tags
 * of RIS, PubMed, Web of Science and RefWorks.
 */
const COMMON_NAMES = {
  year: 'year publicationyear pubyear py y1 yr dp date dcdateissued',
  venue: 'venue journal journaltitle booktitle conference sourcetitle publicationtitle periodicalfull jt jf t2 jo so',
  volume: 'volume vl vi vo',
  issue: 'issue number ip is',
  pages: 'pages pg sp bp pagestart startpage',
  lastPage: 'ep op pageend endpage',
};
const RANKS = new Map(
  Object.entries(COMMON_NAMES).flatMap(([fact, names]) =>
    names.split(' ').map((name, rank) => [name, { fact: fact as keyof typeof COMMON_NAMES, rank }] as const),
  ),
);

/** Whether a field with one of those names means something else in this record's format. */
function hasOtherMeaning(name: string, fields: Fields): boolean {
  const isPubmed = fields.DP !== undefined && fields.TY === undefined;
  // `pages` is a page count in a paper read from a file, as PG is in Web of Science. PubMed's IS is the ISSN.
  if (name === 'pages') return fields.opening !== undefined && typeof fields.pages === 'number';
  if (name === 'pg') return !isPubmed;
  if (name === 'is') return isPubmed;
  if (name === 'op') return fields.RT === undefined;
  // A column "Number" usually holds the row's number. Only the lower-case `number` is taken as the issue.
  return name === 'number' && fields.number === undefined;
}

export interface StatedFact {
  text: string;
  /** The fields that the value was read from. Empty if it comes from the `publication` read from a paper's file. */
  sources: string[];
}

/** Each publication detail as text, with the fields that it was read from. */
export function statedFacts(fields: Fields): Record<PublicationFact, StatedFact> {
  const best: Partial<Record<keyof typeof COMMON_NAMES, { name: string; rank: number }>> = {};
  for (const [name, value] of Object.entries(fields)) {
    const plain = plainName(name);
    const match = RANKS.get(plain);
    if (!match || isBlank(value) || typeof value === 'object' || hasOtherMeaning(plain, fields)) continue;
    if (match.rank < (best[match.fact]?.rank ?? Number.POSITIVE_INFINITY))
      best[match.fact] = { name, rank: match.rank };
  }
  const stated = (fact: PublicationFact): StatedFact => {
    const name = best[fact]?.name;
    const value = name === undefined ? (fields.publication as Partial<Publication> | undefined)?.[fact] : fields[name];
    return { text: String(value ?? ''), sources: name === undefined ? [] : [name] };
  };
  const [year, pages, last] = [stated('year'), stated('pages'), best.lastPage?.name];
  const lacksLastPage = last !== undefined && pages.sources.length > 0 && !/[-–]/.test(pages.text);
  return {
    year: { ...year, text: /\d{4}/.exec(year.text)?.[0] ?? '' },
    venue: stated('venue'),
    volume: stated('volume'),
    issue: stated('issue'),
    pages: lacksLastPage ? { text: `${pages.text}-${fields[last]}`, sources: [...pages.sources, last] } : pages,
  };
}

export function publicationFromFields(fields: Fields): Publication {
  const { venue, year, volume, issue, pages } = statedFacts(fields);
  return {
    venue: venue.text || null,
    year: Number(year.text) || null,
    volume: volume.text || null,
    issue: issue.text || null,
    pages: pages.text || null,
  };
}
