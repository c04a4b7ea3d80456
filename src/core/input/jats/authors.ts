// The authors of a JATS article, with their affiliations and email addresses.
import type { AuthorDetails, Person } from '../../paper/record.js';
import { assignAuthorEmails, withoutContacts } from './emails.js';
import { readPersonName, readTextLine } from './text.js';
import { childrenNamed, find, findAll, linkTargetIds, type XmlElement } from './xml.js';

/** A bound against crafted files: no real author has more affiliations. */
const MOST_AFFILIATIONS = 20;
/** The types of `contrib-group` that list people who are not authors, such as the members of a consortium. */
const OTHER_PEOPLE = /editor|reviewer|translator|collab|investigator|member/i;
const EAST_ASIAN = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+$/u;

function affiliationText(aff: XmlElement): string {
  // Some files give the affiliation as it is printed, and then again part by part.
  const printed = childrenNamed(aff, 'institution').find(({ attributes }) => attributes['content-type'] === 'original');
  // A department may be tagged as `named-content`. Treat it as an institution, so that commas set it off.
  const children = aff.children.map((child) =>
    typeof child === 'object' && child.name === 'named-content' ? { ...child, name: 'institution' } : child,
  );
  const text = readTextLine(printed ?? { ...aff, children }, (element) => {
    if (element.name === 'email') return ` ${readTextLine(element)} `;
    return element.name === 'sup' && !/^(?:st|nd|rd|th)$/.test(readTextLine(element) ?? '') ? '' : undefined;
  });
  return withoutContacts(text ?? '')
    .replace(/ ?([,;])(?: ?,)*/g, '$1')
    .replace(/^[ ,]+|[ ,;(]{1,9}$/g, '');
}

/** A contributor's name. If the name is given in several scripts, the Latin form is preferred. */
function readContributorName(contrib: XmlElement): Person | undefined {
  const people = findAll(contrib, 'name', 'string-name', 'collab').flatMap((name) => readPersonName(name) ?? []);
  return people.find(({ family }) => /\p{sc=Latin}/u.test(family)) ?? people[0];
}

function fullName({ given, family }: Person): string {
  if (!given) return family;
  return EAST_ASIAN.test(family + given) ? family + given : `${given} ${family}`;
}

function findAuthorElements(group: XmlElement): XmlElement[] {
  if (OTHER_PEOPLE.test(group.attributes['content-type'] ?? '')) return [];
  return childrenNamed(group, 'contrib').filter(({ attributes }) =>
    /^authors?$/i.test(attributes['contrib-type'] ?? 'author'),
  );
}

export function readJatsAuthors(meta: XmlElement | undefined): AuthorDetails[] {
  const readAffiliations = (parent: XmlElement | undefined): string[] =>
    childrenNamed(parent, 'aff').map(affiliationText);
  const byId = new Map(
    findAll(meta, 'aff', 'aff-alternatives').flatMap((place) => {
      const forms = place.name === 'aff' ? [place] : childrenNamed(place, 'aff');
      const texts = forms.map(affiliationText);
      return [place, ...forms].map(({ attributes }, i) => [attributes.id, texts[Math.max(0, i - 1)]] as const);
    }),
  );
  const articleAffiliations = readAffiliations(meta);
  const groupNames = new Set<string>();
  const authors = childrenNamed(meta, 'contrib-group').flatMap((group) => {
    const listed = findAuthorElements(group).flatMap((contrib) => {
      const person = readContributorName(contrib);
      // A group author may be named a second time, above the list of its members.
      if (!person || groupNames.has(person.family)) return [];
      if (find(contrib, 'collab') && !person.given) groupNames.add(person.family);
      const links = [contrib, ...childrenNamed(contrib, 'xref')].flatMap(linkTargetIds);
      const affiliations = [...links.flatMap((id) => byId.get(id) ?? []), ...readAffiliations(contrib)];
      return { contrib, person, links, affiliations };
    });
    if (listed.some(({ affiliations }) => affiliations.length > 0)) return listed;
    // If no author of the group has an affiliation, the group's or the article's affiliations apply to all of them.
    const groupAffiliations = readAffiliations(group);
    const affiliations = (groupAffiliations.length > 0 ? groupAffiliations : articleAffiliations).slice(
      0,
      MOST_AFFILIATIONS,
    );
    return listed.map((author) => ({ ...author, affiliations }));
  });
  const emails = assignAuthorEmails(authors, meta);
  return authors.map(({ contrib, person, affiliations }, i) => {
    const ids = childrenNamed(contrib, 'contrib-id', 'uri', 'ext-link').map(
      (id) => `${readTextLine(id)} ${id.attributes['xlink:href']}`,
    );
    return {
      name: fullName(person),
      ...person,
      affiliations: [...new Set(affiliations)].filter(Boolean).slice(0, MOST_AFFILIATIONS),
      email: emails[i],
      orcid: /\d{4}-\d{4}-\d{4}-\d{3}[\dX]/.exec(ids.join())?.[0] ?? null,
    };
  });
}
