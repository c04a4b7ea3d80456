import type { AuthorDetails } from '../../paper/record.js';
import type { Labels, LineLabel } from '../labels/labels.js';
import type { Flow } from '../layout/flow.js';
import { personNamed } from '../references/people.js';
import { bare } from '../wording.js';
import { affiliationsOf, bylinesOf } from './affiliations.js';

const EMAILS = /(?:[{[]([\w.,;|\s-]{1,200})[}\]]\s?|([\w.+-]{1,64}))@([a-z\d-]+(?:\.[a-z\d-]+)+)/gi;
const ORCID = /\b000[09]-\d{4}-\d{4}-\d{3}[\dX]\b/;
/** A longer line is plain text that lost its line breaks. */
const LONGEST_LINE = 2000;
const WITH_CONTACTS: readonly (LineLabel | undefined)[] = ['author', 'affiliation', 'note', 'footnote'];

/** An author of whom only the name is known. */
export function authorNamed(name: string): AuthorDetails {
  const [family, given] = name.split(/, (?!Jr|Sr|II)/);
  return { name, ...(given ? { given, family } : personNamed(name)), affiliations: [], email: null, orcid: null };
}

/** How well an address's first part spells a name: by its family name, its given name or its initials. */
function likeness(address: string, { given, family }: AuthorDetails): number {
  const [user, first, last] = [address.split('@')[0], given?.split(' ')[0] ?? '', family].map((text) =>
    bare(text).replace(/\d/g, ''),
  );
  const hasFamily = last.length > 1 && user.includes(last.slice(0, 5));
  const hasGiven = first.length > 2 && user.includes(first.slice(0, 6));
  return 2 * Number(hasFamily) + 2 * Number(hasGiven) + Number(user[0] === first[0] && user.includes(last[0], 1));
}

export function authorDetailsOf(names: readonly string[], flow: Flow, labels: Labels): AuthorDetails[] {
  const page = flow.lines.find((line) => labels.get(line) === 'author')?.page ?? 0;
  const printed = flow.lines.filter(({ text }) => text.length <= LONGEST_LINE);
  const front = printed.filter((line) => ['author', 'affiliation'].includes(labels.get(line) ?? ''));
  const bylines = bylinesOf(
    names,
    front.filter((line) => labels.get(line) === 'author'),
  );
  const affiliations = affiliationsOf(bylines, front, labels, flow);
  const authors = names.map((name, i) => ({ ...authorNamed(name), affiliations: affiliations[i] }));

  const contacts = printed.filter((line) => WITH_CONTACTS.includes(labels.get(line)));
  const addresses = contacts
    .filter((line) => line.page <= page + 1 && line.text.includes('@'))
    .flatMap(({ text }) =>
      [...text.matchAll(EMAILS)].flatMap(([, group, user, host]) =>
        (group ?? user)
          .split(/[,;|\s]+/)
          .filter(Boolean)
          .map((one) => `${one}@${host}`),
      ),
    );
  for (const address of addresses) {
    const scores = authors.map((author) => likeness(address, author));
    const best = Math.max(...scores);
    // An address that fits two authors equally well is nobody's.
    if (best > 0 && scores.indexOf(best) === scores.lastIndexOf(best)) authors[scores.indexOf(best)].email ??= address;
  }
  const orcids = printed.filter(({ text }) => text.includes('000') && ORCID.test(text));
  for (const [i, author] of authors.entries()) {
    const listed = orcids.find(
      ({ text }) => text.split(ORCID).length === 2 && bare(text).startsWith(bare(author.name)),
    );
    author.orcid =
      ORCID.exec(bylines[i]?.after.replaceAll(' ', '') ?? '')?.[0] ?? ORCID.exec(listed?.text ?? '')?.[0] ?? null;
  }
  return authors;
}
