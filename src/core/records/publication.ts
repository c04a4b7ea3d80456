// Where a record was published, from whichever fields its file had for that.
import type { Publication } from '../paper/record.js';
import { plainName } from './columns.js';
import { type Fields, isBlank } from './fields.js';

export type Fact = keyof Publication;

/** As `plainName` spells them, best first. The short ones are the tags of RIS, PubMed, Web of Science and RefWorks. */
const USUAL_NAMES = {
  year: 'year publicationyear pubyear py y1 yr dp date dcdateissued',
  venue: 'venue journal journaltitle booktitle conference sourcetitle publicationtitle periodicalfull jt jf t2 jo so',
  volume: 'volume vl vi vo',
  issue: 'issue number ip is',
  pages: 'pages pg sp bp pagestart startpage',
  lastPage: 'ep op pageend endpage',
};
const RANKS = new Map(
  Object.entries(USUAL_NAMES).flatMap(([fact, names]) =>
    names.split(' ').map((name, rank) => [name, { fact: fact as keyof typeof USUAL_NAMES, rank }] as const),
  ),
);

/** Some names mean something else in some files. */
function meansOtherThing(name: string, fields: Fields): boolean {
  const isPubmed = fields.DP !== undefined && fields.TY === undefined;
  // A paper's own file counts its pages, as Web of Science does under PG. PubMed has the ISSN under IS.
  if (name === 'pages') return fields.opening !== undefined && typeof fields.pages === 'number';
  if (name === 'pg') return !isPubmed;
  if (name === 'is') return isPubmed;
  if (name === 'op') return fields.RT === undefined;
  // A table's "Number" is mostly that of its row.
  return name === 'number' && fields.number === undefined;
}

export interface StatedFact {
  text: string;
  /** The fields that it was read from. None where it is from the `publication` of a paper's own file. */
  sources: string[];
}

export function statedFacts(fields: Fields): Record<Fact, StatedFact> {
  const best: Partial<Record<keyof typeof USUAL_NAMES, { name: string; rank: number }>> = {};
  for (const [name, value] of Object.entries(fields)) {
    const plain = plainName(name);
    const usual = RANKS.get(plain);
    if (!usual || isBlank(value) || typeof value === 'object' || meansOtherThing(plain, fields)) continue;
    if (usual.rank < (best[usual.fact]?.rank ?? Number.POSITIVE_INFINITY))
      best[usual.fact] = { name, rank: usual.rank };
  }
  const stated = (fact: Fact): StatedFact => {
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

export function publicationOf(fields: Fields): Publication {
  const { venue, year, volume, issue, pages } = statedFacts(fields);
  return {
    venue: venue.text || null,
    year: Number(year.text) || null,
    volume: volume.text || null,
    issue: issue.text || null,
    pages: pages.text || null,
  };
}
