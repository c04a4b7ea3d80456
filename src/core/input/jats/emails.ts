// Whose each email address in a JATS article is. Most stand in a note or an affiliation, apart from their authors.
import type { Person } from '../../paper/record.js';
import { childrenOf, findAll, type XmlElement } from './xml.js';

export interface Contributor {
  contrib: XmlElement;
  person: Person;
  /** The ids of the notes and affiliations that the author points to. */
  links: string[];
}

interface Mention {
  address: string;
  note: XmlElement;
  /** The words since the address before. */
  before: string[];
  /** The words in brackets after the address, which are its owner's initials or name. */
  after: string[];
}

const EMAIL = /[\p{L}\d][\p{L}\d._%+'-]{0,63}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,8}/gu;
const CONTACTS = new RegExp(
  String.raw`\b(?:e[-‐ ]?mails?(?: address)?|tel|(?:tele)?phone|fax)\.? ?:|${EMAIL.source}`,
  'iu',
);
/** Each address is compared with each author. */
const MOST_MENTIONS = 100;
const MOST_WORDS_BEFORE = 60;

/** An affiliation without the addresses and telephone numbers that end it. */
export function withoutContacts(text: string): string {
  return text.split(CONTACTS, 1)[0];
}

/** In lower case, without accents. */
function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

function mentionsIn(note: XmlElement): Mention[] {
  // Files leave the spaces around a tagged name or address to the publisher's style.
  const spaced = (node: XmlElement | string): string =>
    typeof node === 'string' ? node : node.name === 'collab' ? '' : ` ${node.children.map(spaced).join('')} `;
  const text = spaced(note);
  return [...text.matchAll(EMAIL)].map(({ 0: address, index }, i, all) => ({
    address,
    note,
    before: wordsOf(text.slice(i > 0 ? all[i - 1].index + all[i - 1][0].length : 0, index)).slice(0, MOST_WORDS_BEFORE),
    after: wordsOf(/^\s*\(([^()@]{2,60})\)/.exec(text.slice(index + address.length))?.[1] ?? ''),
  }));
}

/** Gives the weight of the signs that an address is this author's, which is 0 where there are none. */
function createEvidence({ contrib, person, links }: Contributor): (mention: Mention) => number {
  const [given, family] = [wordsOf(person.given ?? ''), wordsOf(person.family)];
  const initials = [...given, ...family].map(([letter]) => letter).join('');
  const linked = new Set<string | undefined>(links);
  const isNamedIn = (words: string[]): boolean =>
    family.every((word) => words.includes(word)) && words.some((word) => word === given[0] || word === given[0]?.[0]);
  return ({ address, note, before, after }) => {
    const mailbox = wordsOf(address.split('@')[0]);
    const spells = (name: string): boolean =>
      name.length > 2 ? mailbox.join('').includes(name) : name.length > 1 && mailbox.includes(name);
    const isCorresponding = note.name !== 'aff' && contrib.attributes.corresp === 'yes';
    return (
      4 * Number(after.join('') === initials || isNamedIn(after)) +
      3 * Number(note.name !== 'aff' && isNamedIn(before)) +
      2 * Number(linked.has(note.attributes.id) || isCorresponding) +
      2 * Number(family.some(spells)) +
      Number(given.some(spells))
    );
  };
}

/** An address for each author. One that fits several authors equally well is given to none. */
export function emailsOf(authors: readonly Contributor[], meta: XmlElement | undefined): (string | null)[] {
  const emails = authors.map(({ contrib }) => mentionsIn(contrib).at(0)?.address ?? null);
  const notes = [
    ...findAll(meta, 'author-notes').flatMap((all) => childrenOf(all, 'corresp', 'fn', 'p')),
    ...findAll(meta, 'aff', 'contrib').filter(({ name }) => name === 'aff'),
  ];
  const evidence = authors.map(createEvidence);
  for (const mention of notes.flatMap(mentionsIn).slice(0, MOST_MENTIONS)) {
    const weights = evidence.map((weigh) => weigh(mention));
    const best = weights.reduce((a, b) => Math.max(a, b), 0);
    const owner = weights.indexOf(best);
    const isClear = authors.length === 1 || (best > 0 && owner === weights.lastIndexOf(best));
    if (isClear && !emails.includes(mention.address)) emails[owner] ??= mention.address;
  }
  return emails;
}
