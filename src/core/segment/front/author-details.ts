// Each author with their affiliations, email address and ORCID iD.
import type { AuthorDetails } from '../../paper/record.js';
import type { LabelledDocument } from '../labels/label-lines.js';
import type { LineLabel } from '../labels/labels.js';
import type { Layout, PageLink } from '../layout/line.js';
import { personNamed } from '../references/people.js';
import { comparisonKey } from '../wording.js';
import { assignAffiliations } from './affiliations.js';
import type { Author, BylineItem } from './authors.js';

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

/**
 * Scores how well the part of an email address before the "@" matches an author's family name, given name or initials.
 */
function emailMatchScore(address: string, { given, family }: Author): number {
  const [user, first, last] = [address.split('@')[0], given?.split(' ')[0] ?? '', family].map((text) =>
    comparisonKey(text).replace(/\d/g, ''),
  );
  const hasFamily = last.length > 1 && user.includes(last.slice(0, 5));
  const hasGiven = first.length > 2 && user.includes(first.slice(0, 6));
  return 2 * Number(hasFamily) + 2 * Number(hasGiven) + Number(user[0] === first[0] && user.includes(last[0], 1));
}

function addressesIn(text: string): string[] {
  return [...text.matchAll(EMAILS)].flatMap(([, group, user, host]) =>
    (group ?? user).split(/[,;|\s]+/).flatMap((name) => (name ? `${name}@${host}` : [])),
  );
}

/** The author whose name, or whose marks, a link lies on or next to. */
function findLinkOwner(
  { left, right, middle }: PageLink,
  page: number,
  authors: readonly Author[],
): Author | undefined {
  const distances = authors.map(({ item: { words, marks } }) =>
    Math.min(
      ...[...words, ...marks].map(({ line, ...word }) =>
        line.page === page && Math.abs(line.baseline - 0.4 * line.size - middle) < 0.7 * line.size
          ? Math.max(0, left - word.right, word.left - right) / line.size
          : Number.POSITIVE_INFINITY,
      ),
    ),
  );
  const least = Math.min(...distances);
  return least < 1.5 ? authors[distances.indexOf(least)] : undefined;
}

export function collectAuthorDetails(
  authors: readonly Author[],
  items: readonly BylineItem[],
  { flow, labels }: LabelledDocument,
  layout: Layout,
): AuthorDetails[] {
  if (authors.length === 0) return [];
  const { page } = authors[0].item.words[0].line;
  const printed = flow.lines.filter(({ text }) => text.length <= LONGEST_LINE);
  const links = (layout.page(page).links ?? []).map((link) => ({ ...link, owner: findLinkOwner(link, page, authors) }));

  const emails = new Map<Author, string>();
  const contacts = printed.filter(
    (line) => line.page <= page + 1 && line.text.includes('@') && WITH_CONTACTS.includes(labels.get(line)),
  );
  const mailed = links.filter(({ address }) => address.startsWith('mailto:'));
  for (const address of [...contacts.map(({ text }) => text), ...mailed.map((link) => link.address)].flatMap(
    addressesIn,
  )) {
    const scores = authors.map((author) => emailMatchScore(address, author));
    const best = Math.max(...scores);
    // An address that matches two authors equally well is given to neither.
    const owner =
      best > 0 && scores.indexOf(best) === scores.lastIndexOf(best) ? authors[scores.indexOf(best)] : undefined;
    if (owner && !emails.has(owner)) emails.set(owner, address);
  }

  const withOrcids = printed.filter(({ text }) => text.includes('000') && ORCID.test(text));
  const findOrcid = (author: Author, i: number): string | null => {
    const { line, text } = author.item.words[author.item.words.length - 1];
    const next = authors[i + 1]?.item.words[0];
    const afterName = line.text.slice(line.text.indexOf(text));
    const places = [
      ...links.filter(({ owner }) => owner === author).map(({ address }) => address),
      next?.line === line ? afterName.slice(0, afterName.indexOf(next.text, text.length)) : afterName,
      ...withOrcids.flatMap((it) =>
        it.text.split(ORCID).length === 2 && comparisonKey(it.text).startsWith(comparisonKey(author.name))
          ? it.text
          : [],
      ),
    ];
    return ORCID.exec(places.join(' '))?.[0] ?? null;
  };

  const affiliations = assignAffiliations(authors, items, flow.join);
  return authors.map((author, i) => {
    const { name, given, family } = author;
    return {
      name,
      given,
      family,
      affiliations: affiliations[i],
      email: emails.get(author) ?? null,
      orcid: findOrcid(author, i),
    };
  });
}
