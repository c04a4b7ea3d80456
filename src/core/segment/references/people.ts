// Parses lists of names, as citation styles print them, into given and family names.
import type { Person } from '../../paper/record.js';

const PARTICLE =
  /^(?:van|von|der|den|de|del|della|di|da|das|do|dos|du|des|la|le|el|al|ben|bin|ibn|ter|ten|zu|af|st\.?)$/i;
const SUFFIX = /^(?:Jr|Sr|II|III|IV|2nd|3rd)\.?$/;
/** "J.", "J.-P.", "JK", "Yu." */
const INITIALS = /^(?:(?:\p{Lu}|Yu|Ya|Th|Ch|Ph)\.[-‐]?|\p{Lu}[-‐]\p{Ll}\.?|[-‐]?\p{Lu}(?!\p{Ll})){1,4}$/u;
const ORGANISATION =
  /\b(?:organi[sz]ation|collaboration|consortium|committee|group|team|institut[eo]?|universi\w+|society|association|agency|ministry|department|council|cent(?:er|re)s?|commission|bureau|office|foundation|administration|project|network|nations|bank|inc|ltd|corporation|service|board|investigators|academy|college|authority|assembly|union|federation|programme|task force|laboratory|government|national|international|health|statistics)\b/i;
/** Text that is replaced by a comma: "et al." and other signs of omitted names, and the commas of other scripts. */
const AS_COMMA =
  /\bet\.? al\b\.?|\band others\b|\.{3}|…| \. \. \.|(?<=[ ,，、])(?:等|외|и др\.?)$|[，、]|(?<=[가-힣])·/gi;
/** "(ATLAS Collaboration)" after the people is one more author. */
const COLLABORATION = /[([]([^()[\]]{0,80}collaborations?)(?:[)\]]|$)/gi;
/**
 * Chinese and Korean names, and Japanese names in kanji, are not split, and a comma after one always separates two
 * people.
 */
const WHOLE_NAME = /^[\p{sc=Han}\p{sc=Hangul}]/u;
/** Separators that always stand between two people, unlike a comma, which may stand inside a name. */
const SEPARATOR = /\s(?:and|AND|und|et|[&–]|y(?= \p{Lu}\.))\s|(?:^|;)(?:and|&)\s?|[&/;]/u;

function isInitials(text: string): boolean {
  // "ROE R" is a name in capitals.
  return !/^\p{Lu}{2,} /u.test(text) && text.split(' ').every((word) => INITIALS.test(word));
}

/** Splits a name that is in the order "Jane van der Doe" into its given and family names. */
export function personNamed(name: string): Person {
  const words = name.split(' ');
  if (words.length === 1 || ORGANISATION.test(name)) return { given: null, family: name };
  let start = words.length - (words.length > 2 && SUFFIX.test(words[words.length - 1]) ? 2 : 1);
  // A capitalised "Ben" or "Le" may be a given name, but after an initial it is almost always a particle.
  const isParticle = (at: number): boolean =>
    PARTICLE.test(words[at]) &&
    (/^(?:\p{Ll}|(?:Van|Von|De|Del|Di|La|VAN|VON|DE|DEL|DI)$)/u.test(words[at]) || words[at - 1].endsWith('.'));
  while (start > 1 && isParticle(start - 1)) start--;
  return { given: words.slice(0, start).join(' '), family: words.slice(start).join(' ') };
}

/** One name with no comma in it. Its initials may come first or last. */
function personIn(piece: string): Person {
  if (ORGANISATION.test(piece) || WHOLE_NAME.test(piece)) return { given: null, family: piece };
  const words = piece.replace(/(?<=\p{Lu}\.)(?=\p{Lu}\p{Ll}{2})/gu, ' ').split(' ');
  const suffix = SUFFIX.test(words[words.length - 1]) && words.length > 2 ? words.splice(-1) : [];
  const areInitials = words.map((word) => INITIALS.test(word));
  const [first, last] = [areInitials.indexOf(false), areInitials.lastIndexOf(false)];
  const fromParts = (given: string[], family: string[]): Person => ({
    given: given.join(' '),
    family: [...family, ...suffix].join(' '),
  });
  if (first === 0 && last < words.length - 1) return fromParts(words.slice(last + 1), words.slice(0, last + 1));
  if (first > 0 && words.slice(first).every((word) => !word.endsWith('.')))
    return fromParts(words.slice(0, first), words.slice(first));
  if (first < 0 && words.length === 2 && !words[0].includes('.') && words[0].length >= words[1].length)
    return fromParts([words[1]], [words[0]]);
  return personNamed([...words, ...suffix].join(' '));
}

/** Whether a piece between commas is a family name alone, whose given names follow the comma. */
function isFamilyBefore(piece: string, next: string, isOnlyPair: boolean): boolean {
  // "Doe DA" already has its initials, so "DA" is not the particle "da".
  if (/\p{Ll} \p{Lu}{1,3}$/u.test(piece) && !isInitials(next)) return false;
  if (WHOLE_NAME.test(piece) || ORGANISATION.test(piece) || ORGANISATION.test(next)) return false;
  const words = piece.split(' ').filter((word, i, all) => i === all.length - 1 || !PARTICLE.test(word));
  if (isInitials(next.replace(/ (?:van|von|de|der|Jr|Sr)\b.*/, ''))) return !piece.includes('.') || words.length === 1;
  const hasInitials = words.some((word) => INITIALS.test(word));
  return (
    !hasInitials &&
    (words.length === 1 || (isOnlyPair && !next.includes(' '))) &&
    !/^\p{Lu}\. ?\p{Lu}\p{Ll}/u.test(next.replace(/^(?:\p{Lu}\. ?)+(?=\p{Lu}\.)/u, ''))
  );
}

/** A suffix stays with the family name, though "Doe, J. Jr." prints it after the initials. */
function toPerson(family: string, given: string): Person {
  const suffix = / [JS]r\.?$/.exec(given);
  return suffix ? { family: family + suffix[0], given: given.slice(0, suffix.index) } : { family, given };
}

/** Parses a list of names, such as "Doe, J., Roe, R. and Poe, E.". */
export function peopleIn(list: string): Person[] {
  const text = list.replace(COLLABORATION, ', $1').replace(AS_COMMA, ',').replace(/\s+/g, ' ').trim();
  if (ORGANISATION.test(text) && !/[,;]/.test(text.replace(/,$/, '')))
    return [{ given: null, family: text.replace(/[\s,.]+$/, '') }];
  const people: Person[] = [];
  for (const group of text.split(SEPARATOR)) {
    const pieces = group
      .split(',')
      .map((piece) => piece.trim().replace(/(?<=\p{Ll}{3})\.$/u, ''))
      .filter((piece) => /\p{L}/u.test(piece));
    for (let i = 0; i < pieces.length; i++) {
      const [last, piece, next = '', third] = [people.at(-1), pieces[i], pieces[i + 1], pieces[i + 2]];
      if (SUFFIX.test(piece) && last) last.family += ` ${piece}`;
      // "Doe, Jr., J." has its suffix before its initials.
      else if (SUFFIX.test(next) && third && isFamilyBefore(piece, third, false))
        people.push({ family: `${piece} ${pieces[++i]}`, given: pieces[++i] });
      else if (next && !SUFFIX.test(next) && isFamilyBefore(piece, next, pieces.length === 2))
        people.push(toPerson(piece, pieces[++i]));
      else people.push(personIn(piece));
    }
  }
  return people;
}
