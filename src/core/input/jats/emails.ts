// Assigns the email addresses of a JATS article to its authors. Most addresses are in a note or an affiliation, not in
// the author's element.
import type { Person } from '../../paper/record.js';
import { childrenNamed, findAll, type XmlElement } from './xml.js';

export interface Contributor {
  contrib: XmlElement;
  person: Person;
  /** The ids of the notes and affiliations that the author points to. */
  links: string[];
}

interface EmailMention {
  address: string;
  note: XmlElement;
  /** The words between the previous address and this one. */
  before: string[];
  /** The words in brackets after the address, which are its owner's initials or name. */
  after: string[];
}

const EMAIL = /[\p{L}\d][\p{L}\d._%+'-]{0,63}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,8}/gu;
const CONTACTS = new RegExp(
  String.raw`\b(?:e[-‐ ]?mails?(?: address)?|tel|(?:tele)?phone|fax)\.? ?:|${EMAIL.source}`,
  'iu',
);
/** Limits on the work, since every address is compared with every author. */
const MOST_MENTIONS = 100;
const MOST_WORDS_BEFORE = 60;

/** Cuts off the email addresses and telephone numbers at the end of an affiliation. */
export function withoutContacts(text: string): string {
  return text.split(CONTACTS, 1)[0];
}

/** The words of a text, in lower case and without accents. */
function splitFoldedWords(text: string): string[] {
  return (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

function findEmailMentions(note: XmlElement): EmailMention[] {
  // Add spaces around tagged names and addresses, since files leave those to the publisher's style sheet.
  const spaced = (node: XmlElement | string): string =>
    typeof node === 'string' ? node : node.name === 'collab' ? '' : ` ${node.children.map(spaced).join('')} `;
  const text = spaced(note);
  return [...text.matchAll(EMAIL)].map(({ 0: address, index }, i, all) => ({
    address,
    note,
    before: splitFoldedWords(text.slice(i > 0 ? all[i - 1].index + all[i - 1][0].length : 0, index)).slice(
      0,
      MOST_WORDS_BEFORE,
    ),
    after: splitFoldedWords(/^\s*\(([^()@]{2,60})\)/.exec(text.slice(index + address.length))?.[1] ?? ''),
  }));
}

/** Returns a function that scores the evidence that an address belongs to this author. No evidence scores 0. */
function createOwnerScorer({ contrib, person, links }: Contributor): (mention: EmailMention) => number {
  const [given, family] = [splitFoldedWords(person.given ?? ''), splitFoldedWords(person.family)];
  const initials = [...given, ...family].map(([letter]) => letter).join('');
  const linked = new Set<string | undefined>(links);
  const isNamedIn = (words: string[]): boolean =>
    family.every((word) => words.includes(word)) && words.some((word) => word === given[0] || word === given[0]?.[0]);
  return ({ address, note, before, after }) => {
    const mailbox = splitFoldedWords(address.split('@')[0]);
    const isInMailbox = (name: string): boolean =>
      name.length > 2 ? mailbox.join('').includes(name) : name.length > 1 && mailbox.includes(name);
    const isCorresponding = note.name !== 'aff' && contrib.attributes.corresp === 'yes';
    return (
      4 * Number(after.join('') === initials || isNamedIn(after)) +
      3 * Number(note.name !== 'aff' && isNamedIn(before)) +
      2 * Number(linked.has(note.attributes.id) || isCorresponding) +
      2 * Number(family.some(isInMailbox)) +
      Number(given.some(isInMailbox))
    );
  };
}

/** Each author's email address, or null. An address that fits several authors equally well goes to none of them. */
export function assignAuthorEmails(authors: readonly Contributor[], meta: XmlElement | undefined): (string | null)[] {
  const emails = authors.map(({ contrib }) => findEmailMentions(contrib).at(0)?.address ?? null);
  const notes = [
    ...findAll(meta, 'author-notes').flatMap((all) => childrenNamed(all, 'corresp', 'fn', 'p')),
    ...findAll(meta, 'aff', 'contrib').filter(({ name }) => name === 'aff'),
  ];
  const scorers = authors.map(createOwnerScorer);
  for (const mention of notes.flatMap(findEmailMentions).slice(0, MOST_MENTIONS)) {
    const weights = scorers.map((weigh) => weigh(mention));
    const best = weights.reduce((a, b) => Math.max(a, b), 0);
    const owner = weights.indexOf(best);
    const isClear = authors.length === 1 || (best > 0 && owner === weights.lastIndexOf(best));
    if (isClear && !emails.includes(mention.address)) emails[owner] ??= mention.address;
  }
  return emails;
}
