// Lists of names, in the forms that citation styles print them, to given and family names.
import type { Person } from '../../paper/record.js';

const PARTICLE =
  /^(?:van|von|der|den|de|del|della|di|da|das|do|dos|du|des|la|le|el|al|ben|bin|ibn|ter|ten|zu|af|st\.?)$/i;
const SUFFIX = /^(?:Jr|Sr|II|III|IV|2nd|3rd)\.?$/;
/** "J.", "J.-P.", "JK", "Yu." */
const INITIALS = /^(?:(?:\p{Lu}|Yu|Ya|Th|Ch|Ph)\.[-‐]?|\p{Lu}[-‐]\p{Ll}\.?|[-‐]?\p{Lu}(?!\p{Ll})){1,4}$/u;
const ORGANISATION =
  /\b(?:organi[sz]ation|collaboration|consortium|committee|group|team|institut[eo]?|universi\w+|society|association|agency|ministry|department|council|cent(?:er|re)s?|commission|bureau|office|foundation|administration|project|network|nations|bank|inc|ltd|corporation|service|board|investigators)\b/i;
const OTHERS = /,?\s*(?:\bet\.? al\b\.?|\band others\b|\.{3}|…)/gi;
const CONJUNCTION = /\s(?:and|AND|und|et|[&–]|y(?= \p{Lu}\.))\s|^(?:and|&)\s?|&/u;

function isInitials(text: string): boolean {
  return text.split(' ').every((word) => INITIALS.test(word));
}

/** A name in the order "Jane van der Doe". */
export function personNamed(name: string): Person {
  const words = name.split(' ');
  if (words.length === 1 || ORGANISATION.test(name)) return { given: null, family: name };
  let start = words.length - (words.length > 2 && SUFFIX.test(words[words.length - 1]) ? 2 : 1);
  while (
    start > 1 &&
    PARTICLE.test(words[start - 1]) &&
    (/^\p{Ll}/u.test(words[start - 1]) || /^(?:van|von|de|del|di)$/i.test(words[start - 1]))
  )
    start--;
  return { given: words.slice(0, start).join(' '), family: words.slice(start).join(' ') };
}

/** One name with no comma in it. Its initials may come first or last. */
function personIn(piece: string): Person {
  if (ORGANISATION.test(piece)) return { given: null, family: piece };
  const words = piece.replace(/(?<=\p{Lu}\.)(?=\p{Lu}\p{Ll}{2})/gu, ' ').split(' ');
  const suffix = SUFFIX.test(words[words.length - 1]) && words.length > 2 ? words.splice(-1) : [];
  const [first, last] = [
    words.findIndex((word) => !INITIALS.test(word)),
    words.findLastIndex((word) => !INITIALS.test(word)),
  ];
  const parted = (given: string[], family: string[]): Person => ({
    given: given.join(' '),
    family: [...family, ...suffix].join(' '),
  });
  if (first === 0 && last < words.length - 1) return parted(words.slice(last + 1), words.slice(0, last + 1));
  if (first > 0 && words.slice(first).every((word) => !word.endsWith('.')))
    return parted(words.slice(0, first), words.slice(first));
  if (first < 0 && words.length === 2 && !words[0].includes('.') && words[0].length > words[1].length)
    return parted([words[1]], [words[0]]);
  return personNamed([...words, ...suffix].join(' '));
}

/** Whether a piece between commas is a family name alone, whose given names follow the comma. */
function isFamilyOf(piece: string, next: string, isOnlyPair: boolean): boolean {
  const words = piece.split(' ').filter((word) => !PARTICLE.test(word));
  if (ORGANISATION.test(piece) || ORGANISATION.test(next)) return false;
  if (isInitials(next.replace(/ (?:van|von|de|der)\b.*/, ''))) return !piece.includes('.') || words.length === 1;
  const hasInitials = words.some((word) => INITIALS.test(word));
  return (
    !hasInitials &&
    (words.length === 1 || (isOnlyPair && !next.includes(' '))) &&
    !/^\p{Lu}\. ?\p{Lu}\p{Ll}/u.test(next.replace(/^(?:\p{Lu}\. ?)+(?=\p{Lu}\.)/u, ''))
  );
}

export function peopleIn(list: string): Person[] {
  const text = list.replace(OTHERS, ',').replace(/\s+/g, ' ').trim();
  if (ORGANISATION.test(text) && !/[,;]/.test(text.replace(/,$/, '')))
    return [{ given: null, family: text.replace(/[\s,.]+$/, '') }];
  return text
    .split(';')
    .flatMap((part) => part.split(CONJUNCTION))
    .flatMap((group) => {
      const pieces = group
        .split(',')
        .map((piece) => piece.trim().replace(/(?<=\p{Ll}{3})\.$/u, ''))
        .filter((piece) => /\p{L}/u.test(piece));
      const people: Person[] = [];
      for (let i = 0; i < pieces.length; i++) {
        const last = people.at(-1);
        if (SUFFIX.test(pieces[i]) && last) last.family += ` ${pieces[i]}`;
        else if (
          i + 1 < pieces.length &&
          !SUFFIX.test(pieces[i + 1]) &&
          isFamilyOf(pieces[i], pieces[i + 1], pieces.length === 2)
        )
          people.push({ family: pieces[i], given: pieces[++i] });
        else people.push(personIn(pieces[i]));
      }
      return people;
    });
}
