// Marked references set again in other styles. The marked collections have few chapters, theses, web pages, keys and
// footnotes, and few of the styles that journals of medicine and the humanities use.
import type { Random } from '#src/core/metrics/random.js';
import type { Person } from '#src/core/paper/record.js';
import { peopleIn } from '#src/core/segment/references/people.js';

export interface Marked {
  text: string;
  spans: [start: number, end: number, field: string][];
  source: string;
  unscored?: string[];
}

/** `{field:value}` prints a value and marks it. `{field}` is short for `{field:field}`, and the rest is printed as it is. */
const TEMPLATES = [
  '{author:vancouver}. {title}. {venue}. {year};{volume}({issue}):{pages}.',
  '{author:vancouver}. {title}. {venue} {year}; {volume}: {pages}. doi:{doi}',
  '{author:vancouver}. {title}. {venue}. {year} {month} {day};{volume}({issue}):{pages:article}. https://doi.org/{doi} {note:pmid}',
  '{author:vancouver}: {title}. {venue} {year}, {volume}:{pages}.',
  '{author:vancouver} ({year}) {title}. {venue} {volume}({issue}):{pages}. https://doi.org/{doi}',
  '{author:vancouver}. {title}. In: {editor:vancouverEditors}, editors. {venue:book}. {place}: {publisher}; {year}. p. {pages}.',
  '{author:vancouver}. {title:book}. {note:edition} {place}: {publisher}; {year}.',
  '{author:organisation}. {title}. {year}. Available: {url} [{note:accessed}].',
  '{author:organisation}. ({year}). {title}. Retrieved from {url}',
  '{title}. Available online: {url} ({note:accessed}).',
  '{author:apa} ({year}{letter}). {title}. {venue}, {volume}({issue}), {pages}. https://doi.org/{doi}',
  '{author:apa} ({year}). {title}. In {editor:initialsEditors} (Eds.), {venue:book} (pp. {pages}). {place}: {publisher}.',
  '{author:apa}, {year}. {title}. In: {editor:apaEditors} (Eds.), {venue:book}. {publisher}, {place}, pp. {pages}.',
  '{author:apa} ({year}). {title} [{note:thesis}]. {publisher:university}.',
  '{author:apa} {title}. {venue} {volume}, {pages} ({year}).',
  '{author:semicolons} {title}. {venue} {year}, {volume}, {pages}. [CrossRef] [PubMed]',
  '{author:initials}, “{title},” {venue}, vol. {volume}, no. {issue}, pp. {pages}, {year}.',
  '{key} {author:initials}. {title}. {venue}, {volume}({issue}):{pages}, {year}.',
  '{key} {author:full}. {title}. {note:thesis}, {publisher:university}, {year}.',
  '{author:full}. {year}{letter}. {title}. {note:arxiv}.',
  '{author:chicago}. {year}. “{title}.” {venue} {volume} ({issue}): {pages}.',
  '{author:chicago}. “{title}.” In {venue:book}, edited by {editor:fullEditors}, {pages}. {place}: {publisher}, {year}.',
  '{author:chicago}. {title:book}. {place}: {publisher}, {year}.',
  '———. {year}. “{title}.” {venue} {volume}: {pages}.',
  '{signal}{author:full}, “{title},” {venue} {volume}, no. {issue} ({year}): {pages}.',
  '{signal}{author:full}, {title:book} ({place}: {publisher}, {year}), {pages}.',
  '{signal}{author:full}, ‘{title}’, in {editor:fullEditors} (eds), {venue:book} ({place}, {year}), pp. {pages}.',
  '{signal}{author:full}, {title}, {volume} {venue} {pages:first} ({year}).',
  '{author:capitals} {title}. {venue}, v. {volume}, n. {issue}, p. {pages}, {year}.',
  '{author:initials}, {title:book}, {place} {year}.',
  '{author:initials}, ‘{title}’, in {editor:initialsEditors} (ed.), {venue:book}, {place} {year}, pp. {pages}.',
  '{author:initials}, {title:book}, {publisher}, {place}, {year}.',
  '{editor:apaEditors}, eds. ({year}) {title:book}. {place}: {publisher}.',
  '{author:chicago}. {title:book}. {note:translated}. {place}: {publisher}, {year}.',
  '{author:chicago}. "{title}." {venue}, vol. {volume}, no. {issue}, {year}, pp. {pages}.',
  '{author:chicago}. {year}. "{title}". {venue}, {day} {month}. {url}.',
  '{author:apa} ({year}) ‘{title}’, {venue}, {volume}({issue}), pp. {pages}.',
  '{author:apa} ({year}). {title:book} ({note:edition}). {publisher}.',
  '{author:organisation} ({year}). {title}. {note:report}, {publisher}, {place}.',
  '{author:full}. {title}. {venue}, pages {pages}, {year}.',
  '{venue} {volume} ({year}) {pages}',
  '{venue} ({year}) {volume}:{pages}',
  '{venue} {year}, {volume}({issue}), {pages}; doi:{doi}',
];

function nameForms(people: readonly Person[], hasOthers: boolean): Record<string, string> {
  const initials = ({ given }: Person, after: string): string =>
    (given?.match(/\p{Lu}/gu) ?? [])
      .map((letter) => letter + after)
      .join('')
      .trim();
  const list = (form: (person: Person, index: number) => string, between: string, last = between): string => {
    const names = people.map(form);
    if (hasOthers) return `${names.join(between)}${between.trimEnd() === ';' ? ';' : ','} et al`;
    return names.length > 1 ? names.slice(0, -1).join(between) + last + names.at(-1) : names[0];
  };
  return {
    vancouver: list((person) => `${person.family} ${initials(person, '')}`, ', '),
    apa: list((person) => `${person.family}, ${initials(person, '. ')}`, ', ', ', & '),
    semicolons: list((person) => `${person.family}, ${initials(person, '.')}`, '; '),
    capitals: list((person) => `${person.family.toUpperCase()}, ${initials(person, '. ')}`, '; '),
    initials: list((person) => `${initials(person, '. ')} ${person.family}`, ', ', ' and '),
    full: list(({ given, family }) => `${given} ${family}`, ', ', ' and '),
    chicago: list(({ given, family }, i) => (i === 0 ? `${family}, ${given}` : `${given} ${family}`), ', ', ', and '),
  };
}

export function restyled(marked: readonly Marked[], count: number, random: Random): Marked[] {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const upTo = (most: number): number => 1 + Math.floor(random() * most);
  const clean = marked.filter(({ source, unscored }) => !source.includes('spacing') && !unscored);
  const valuesOf = (field: string, test: (reference: Marked) => boolean = () => true): string[] =>
    clean
      .filter(test)
      .flatMap(({ text, spans }) =>
        spans.flatMap(([start, end, label]) => (label === field ? text.slice(start, end) : [])),
      );
  const has =
    (field: string) =>
    (reference: Marked): boolean =>
      reference.spans.some(([, , label]) => label === field);
  const people = valuesOf('author').flatMap(peopleIn);
  const named = people.filter(({ given, family }) => /^\p{Lu}/u.test(given ?? '') && /^\p{L}[\p{L} -]+$/u.test(family));
  const inFull = named.filter(({ given }) => /^\p{Lu}\p{Ll}{2}/u.test(given ?? ''));
  const publishers = valuesOf('publisher');
  const pools: Record<string, string[]> = {
    title: valuesOf('title'),
    venue: valuesOf('venue', has('volume')),
    book: valuesOf('title', (reference) => has('publisher')(reference) && !has('venue')(reference)),
    place: valuesOf('place'),
    publisher: publishers,
    university: publishers.filter((name) => /universi|institut/i.test(name) && !/press/i.test(name)),
    organisation: people.flatMap(({ given, family }) =>
      given === null && /^[\w ]{12,60}$/.test(family) && family.includes(' ') ? family : [],
    ),
    doi: valuesOf('doi').filter((doi) => /^10\.\S+$/.test(doi)),
    url: valuesOf('url').filter((url) => /^http\S+$/.test(url)),
    month: ['Jan', 'Mar', 'Jun', 'Sep', 'Dec'],
    letter: ['', '', '', '', 'a', 'b'],
    signal: ['', '', 'See ', 'See also ', 'Cf. ', 'See, e.g., '],
    edition: ['2nd ed.', '3rd ed.', '5th edition.'],
    translated: ['Trans. Jane Doe', 'Translated by John K. Roe', 'Trad. M. Major'],
    report: ['Technical Report 133', 'Report No. 12', 'Working Paper 2041'],
    thesis: ['PhD thesis', 'Doctoral dissertation', "Master's thesis", 'Ph.D. diss.'],
    accessed: ['Accessed 19 Jun 2020', 'accessed on 3 March 2019', 'cited 2021 May 4'],
  };
  return Array.from({ length: count }, () => {
    const template = pick(TEMPLATES);
    const some = (most: number): Person[] =>
      Array.from({ length: upTo(most) }, () => pick(/full|chicago/.test(template) ? inFull : named));
    const first = upTo(1500);
    const editors = Object.entries(nameForms(some(2), false)).map(([form, names]) => [`${form}Editors`, names]);
    const values: Record<string, string> = {
      ...nameForms(some(pick([2, 3, 6])), random() < 0.15),
      ...Object.fromEntries(editors),
      year: `${2025 - upTo(pick([15, 80]))}`,
      volume: `${upTo(pick([40, 400]))}`,
      issue: `${upTo(12)}`,
      day: `${upTo(28)}`,
      pages: `${first}${pick(['–', '-'])}${pick([first + upTo(30), upTo(99)])}`,
      first: `${first}`,
      article: `${pick(['e', 'e0', ''])}${upTo(200_000)}`,
      pmid: `PMID: ${upTo(3e7)}`,
      arxiv: `arXiv preprint arXiv:${1500 + upTo(900)}.${10_000 + upTo(9999)}`,
      key: `[${some(3)
        .map(({ family }) => family.slice(0, pick([1, 1, 3])))
        .join('')}${10 + upTo(89)}]`,
    };
    const number =
      /^[{]/.test(template) && !template.startsWith('{key')
        ? pick(['', '', '', '', `[${upTo(90)}] `, `${upTo(90)}. `, `${upTo(90)} `])
        : '';
    const reference: Marked = { text: number, spans: [], source: 'restyled' };
    for (const [i, piece] of template.split(/[{}]/).entries()) {
      const [field, name = field] = piece.split(':');
      const text = i % 2 === 0 ? piece : (values[name] ?? pick(pools[name]));
      const isField = i % 2 === 1 && !['month', 'day', 'letter', 'signal', 'key'].includes(field);
      if (isField) reference.spans.push([reference.text.length, reference.text.length + text.length, field]);
      reference.text += i % 2 === 0 && reference.text.endsWith('.') ? text.replace(/^\./, '') : text;
    }
    return reference;
  });
}
