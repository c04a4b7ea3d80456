// Which of some papers with like text are safe to take for one. Cross-validation keeps all such papers together, which
// costs nothing if it is wrong. Removing a paper by mistake loses data, so here anything that tells two papers apart
// keeps them apart.
import { areSame, type Compared, type Copy, comparedOf } from './duplicates.js';
import { haveOtherAuthors, lettersOf } from './names.js';
import { compareTitles } from './titles.js';

export interface Suspect extends Copy {
  doi: string | null;
  /** Whether it has any text besides its title. */
  hasBody: boolean;
}

/** A preprint's DOI says nothing against that of the published paper. */
const PREPRINT_DOI = /^10\.48550\//;
/** Thousands of papers may share one boilerplate abstract, so each is compared with the latest of them alone. */
const MOST_COMPARED = 20;

function publishedDoi({ doi }: Suspect): string | undefined {
  return doi && !PREPRINT_DOI.test(doi) ? doi.toLowerCase() : undefined;
}

function isSamePaper(one: Suspect & Compared, other: Suspect & Compared): boolean {
  const dois = [publishedDoi(one), publishedDoi(other)];
  const haveDois = dois.every(Boolean);
  if ((haveDois && dois[0] !== dois[1]) || haveOtherAuthors(one, other)) return false;
  const titles = one.title && other.title ? compareTitles(one.title, other.title) : undefined;
  if (titles === 'unlike' || titles === 'siblings') return false;
  if (haveDois && titles === 'same') return true;
  // A title alone shows nothing: every landing page of a site may have the same one.
  const hasEvidence = (one.hasBody && other.hasBody) || (one.byline !== '' && one.byline === other.byline);
  return hasEvidence && areSame(one, other);
}

/** Groups of two or more. Each member is the same paper as the first of its group, which comes first in `items` too. */
export function samePapers<Item>(items: readonly Item[], suspectOf: (item: Item) => Suspect): Item[][] {
  type Group = { first: Suspect & Compared; members: Item[] };
  const groups: Group[] = [];
  const byTitle = new Map<string, Group[]>();
  for (const item of items) {
    const suspect = suspectOf(item);
    const own = { ...suspect, ...comparedOf(suspect) };
    const title = lettersOf(suspect.title ?? '');
    const sameTitle = byTitle.get(title) ?? [];
    const group = [...sameTitle.slice(-MOST_COMPARED), ...groups.slice(-MOST_COMPARED)].find(({ first }) =>
      isSamePaper(first, own),
    );
    if (group) {
      group.members.push(item);
      continue;
    }
    groups.push({ first: own, members: [item] });
    sameTitle.push(groups[groups.length - 1]);
    byTitle.set(title, sameTitle);
  }
  return groups.map(({ members }) => members).filter(({ length }) => length > 1);
}
