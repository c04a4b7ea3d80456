// Makes up references by printing the values of marked references in other styles. The marked collections have few
// chapters, theses, web pages, keys and footnotes, and few of the styles that journals of medicine and the humanities
// use.
import type { Random } from '#src/core/metrics/random.js';
import type { Person } from '#src/core/paper/record.js';
import { peopleIn } from '#src/core/segment/references/people.js';
import { houseStyle } from './house-styles.js';
import { wordsInScript } from './other-scripts.js';
import { TEMPLATES, TEMPLATES_BY_SCRIPT } from './templates.js';

/** A string with the ranges of its fields marked. */
export interface MarkedString {
  text: string;
  spans: [start: number, end: number, field: string][];
  source: string;
  unscored?: string[];
}

/** The share of made-up references that are in Chinese, Korean or Russian. */
const OTHER_SCRIPTS = 0.06;
/** The share of the other made-up references that are in a random house style. */
const HOUSE_STYLES = 0.55;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
/** The fixed wording of the styles. */
const PHRASES: Record<string, string[]> = {
  month: MONTHS.map((month) => month.slice(0, 3)),
  fullMonth: MONTHS,
  letter: ['', '', '', '', 'a', 'b'],
  gap: ['', '', ' '],
  comma: ['', ','],
  stop: ['.', '.', ','],
  colon: ['', ':'],
  editors: ['eds', 'Eds.', 'ed.', 'Ed.', 'Hrsg.', 'dir.'],
  editedBy: ['Edited by', 'edited by', 'Ed.', 'Eds.', 'ed. by'],
  forthcoming: ['Forthcoming', 'In press', 'Epub ahead of print'],
  archive: ['arXiv'],
  in: ['', '', 'In '],
  bookLetter: ['M', 'M', 'D', 'R', 'S'],
  signal: ['', '', '', 'See ', 'See also ', 'Cf. ', 'See, e.g., '],
  edition: ['2nd ed.', '3rd ed.', '5th edition.'],
  translated: ['Trans. Jane Doe', 'Translated by John K. Roe', 'Trad. M. Major'],
  series: ['Technical Report 133', 'Report No. 12', 'Working Paper 2041'],
  thesis: ['PhD thesis', 'Doctoral dissertation', "Master's thesis", 'Ph.D. diss.'],
  noDate: ['n.d.', 'n.d.', 'n.d.-a', 'no date', 's.f.'],
  available: ['', '', 'Available at: ', 'Available from: ', 'Available online: ', 'URL: '],
  inventors: ['inventor', 'inventors'],
  server: ['bioRxiv', 'medRxiv', 'PsyArXiv', 'SSRN', 'Research Square', 'Preprints'],
  reporter: ['U.S.', 'U.S.', 'F.2d', 'F.3d', 'S. Ct.', 'F. Supp.', 'F. Supp. 2d', 'N.E.2d', 'P.2d', 'A.2d'],
  court: ['', '', '', '2d Cir. ', '9th Cir. ', 'S.D.N.Y. ', 'Cal. ', 'D.C. Cir. '],
};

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
    vancouverCapitals: list((person) => `${person.family.toUpperCase()} ${initials(person, '')}`, ', '),
    ellipsis: list(
      (person) => `${person.family}, ${initials(person, '. ')}`,
      ', ',
      people.length % 2 ? ', . . . ' : ', … ',
    ),
    suffix: list((person, i) => `${person.family}, ${i % 3 ? '' : 'Jr., '}${initials(person, '. ')}`, ', ', ', & '),
    slashes: list(({ given, family }) => `${family}, ${given}`, people.length % 3 ? ' / ' : '/'),
    dotted: list((person) => `${person.family} ${initials(person, '.')}`, ', '),
    undotted: list((person) => `${person.family}, ${initials(person, '')}`, ', ', ' and '),
    apa: list((person) => `${person.family}, ${initials(person, '. ')}`, ', ', ', & '),
    semicolons: list((person) => `${person.family}, ${initials(person, '.')}`, '; '),
    capitals: list((person) => `${person.family.toUpperCase()}, ${initials(person, '. ')}`, '; '),
    initials: list((person) => `${initials(person, '. ')} ${person.family}`, ', ', ' and '),
    full: list(({ given, family }) => `${given} ${family}`, ', ', ' and '),
    chicago: list(({ given, family }, i) => (i === 0 ? `${family}, ${given}` : `${given} ${family}`), ', ', ', and '),
  };
}

/**
 * Collects the field values of real references, keyed by their names in the templates, and the authors of those works.
 */
function collectValues(
  marked: readonly MarkedString[],
  moreTitles: readonly string[],
): { pools: Record<string, string[]>; people: Person[] } {
  const clean = marked.filter(({ source, unscored }) => !source.includes('spacing') && !unscored);
  const has = ({ spans }: MarkedString, field: string): boolean => spans.some(([, , label]) => label === field);
  const fieldValues = (field: string, test: (reference: MarkedString) => boolean = () => true): string[] =>
    clean
      .filter(test)
      .flatMap(({ text, spans }) =>
        spans.flatMap(([start, end, label]) => (label === field ? text.slice(start, end) : [])),
      );
  const titles = [...fieldValues('title'), ...moreTitles];
  const [publishers, people] = [fieldValues('publisher'), fieldValues('author').flatMap(peopleIn)];
  const journals = fieldValues('venue', (reference) => has(reference, 'volume'));
  const groups = people.flatMap(({ given, family }) =>
    given === null && /^\p{Lu}[\w ]{11,80}(?:\(\w+\))?$/u.test(family) && family.includes(' ') ? family : [],
  );
  const pools = {
    title: titles,
    short: titles.filter((title) => title.length < 25),
    punctuated: titles.filter((title) => /[.,?] /.test(title)),
    question: titles.filter((title) => title.endsWith('?')),
    twoSentences: titles.flatMap((title) =>
      /\w{4}: \w/.test(title) ? title.replace(/: (\w)/, (_, letter) => `. ${letter.toUpperCase()}`) : [],
    ),
    book: fieldValues('title', (reference) => has(reference, 'publisher') && !has(reference, 'venue')),
    report: fieldValues('title', (reference) => !has(reference, 'venue')),
    // Listing each distinct journal once more makes rare journals likelier to be drawn than they are to be cited.
    venue: [...new Set(journals), ...journals.filter((_, i) => i % 2 === 0)],
    proceedings: fieldValues('venue').filter((venue) => /^Proceedings of .*(?:Conference|Workshop|Sympos)/.test(venue)),
    place: fieldValues('place'),
    publisher: publishers,
    university: publishers.filter((name) => /universi|institut/i.test(name) && !/press/i.test(name)),
    organisation: [...new Set(groups)],
    group: groups.filter((name) => /group|team|committee|consortium|network|investigators|society/i.test(name)),
    doi: fieldValues('doi').filter((doi) => /^10\.\S+$/.test(doi)),
    url: fieldValues('url').filter((url) => /^http\S+$/.test(url) && !url.includes('doi.org')),
  };
  return {
    pools: { ...PHRASES, ...pools },
    people: people.filter(({ given, family }) => /^\p{Lu}/u.test(given ?? '') && /^\p{L}[\p{L} -]+$/u.test(family)),
  };
}

function filled(template: string, valueNamed: (name: string) => string): MarkedString {
  const reference: MarkedString = { text: '', spans: [], source: 'restyled' };
  for (const [i, piece] of template.split(/[{}]/).entries()) {
    const [field, name = field] = i % 2 === 0 ? [] : piece.split(':');
    const printed = name ? valueNamed(name) : piece;
    const text = /[.?]$/.test(reference.text) ? printed.replace(/^\./, '') : printed;
    const [start, last] = [reference.text.length, reference.spans.at(-1)];
    // A group that follows the people is in the same list of authors.
    if (field === 'author' && last?.[2] === field) last[1] = start + text.length;
    else if (field) reference.spans.push([start, start + text.length, field]);
    reference.text += text;
  }
  return reference;
}

/** Makes up `count` references from the names, titles and other values of the marked references. */
export function restyled(
  marked: readonly MarkedString[],
  count: number,
  random: Random,
  moreTitles: readonly string[] = [],
): MarkedString[] {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const upTo = (most: number): number => 1 + Math.floor(random() * most);
  const { pools, people } = collectValues(marked, moreTitles);
  const inFull = people.filter(({ given }) => /^\p{Lu}\p{Ll}{2}/u.test(given ?? ''));
  const family = (): string => pick(people).family;
  const capitals = (length: number): string => String.fromCharCode(...Array.from({ length }, () => 64 + upTo(26)));
  const company = (): string => `${family()} ${pick(['Corp', 'Inc', 'Co.', 'GmbH', 'Ltd', 'Laboratories'])}`;
  const party = (): string => pick([family(), family(), company(), 'United States', 'State', pick(pools.organisation)]);

  const madeValues = (template: string): Record<string, string> => {
    const pickPeople = (most: number): Person[] =>
      Array.from({ length: upTo(most) }, () =>
        pick(/(?:author|editor):(?:full|chicago|slashes)/.test(template) ? inFull : people),
      );
    const [first, day, month, year] = [upTo(pick([20, 1500, 1500])), upTo(28), pick(MONTHS), 2005 + upTo(20)];
    const editors = Object.entries(nameForms(pickPeople(2), false)).map(([form, names]) => [`${form}Editors`, names]);
    const date = pick([`${day} ${month} ${year}`, `${day} ${month.slice(0, 3)} ${year}`, `${month} ${day}, ${year}`]);
    const updated = pick(['', `updated ${year - 1} ${pick(pools.month)}${pick(['', ` ${upTo(28)}`])}; `]);
    const patentNumber = (4e6 + upTo(7e6)).toLocaleString('en', { useGrouping: random() < 0.7 });
    return {
      ...nameForms(pickPeople(pick([2, 3, 6])), random() < (template.includes('collaboration') ? 0.8 : 0.15)),
      ...Object.fromEntries(editors),
      year: `${2025 - upTo(pick([15, 80]))}`,
      volume: `${upTo(pick([40, 40, 400, 900]))}`,
      issue: `${upTo(12)}`,
      day: `${day}`,
      pages: `${first}${pick(['–', '-'])}${pick([first + upTo(30), upTo(99)])}`,
      first: `${first}`,
      citedPage: `${first + upTo(40)}${pick(['', '', `–${10 + upTo(89)}`])}`,
      article: `${pick(['e', 'e0', ''])}${upTo(200_000)}`,
      pmid: `PMID: ${upTo(3e7)}`,
      arxiv: `arXiv preprint arXiv:${1500 + upTo(900)}.${10_000 + upTo(9999)}`,
      arxivId: `arXiv:${1500 + upTo(900)}.${10_000 + upTo(9999)}`,
      key: `[${pickPeople(3)
        .map((person) => person.family.slice(0, pick([1, 1, 3])))
        .join('')}${10 + upTo(89)}]`,
      accessed: `${pick(['Accessed', 'accessed', 'accessed on', 'Last accessed', 'Visited:'])} ${date}`,
      retrieved: `Retrieved ${date}`,
      cited: `${updated}cited ${year} ${month.slice(0, 3)} ${day}`,
      version: `Version ${upTo(9)}.${upTo(20)}${pick(['', '.0', '.2'])}`,
      acronym: pick(['', family().slice(0, 2 + upTo(3))]) + capitals(2 + upTo(4)),
      collaboration: `${pick([capitals(1 + upTo(4)), family()])} Collaboration`,
      lawReview: `${pick([family(), `${family().slice(0, 4)}.`])} ${pick(['L. Rev.', 'L. Rev.', 'L.J.', "J. Int'l L."])}`,
      parties: `${party()} ${pick(['v.', 'v.', 'v'])} ${party()}`,
      company: company(),
      patent: `${pick(['United States patent US', 'U.S. Patent No.', 'US Patent', 'European patent EP'])} ${patentNumber}`,
    };
  };

  return Array.from({ length: count }, () => {
    const script = random() < OTHER_SCRIPTS && pick(['chinese', 'korean', 'russian'] as const);
    const latin = random() < HOUSE_STYLES ? houseStyle(random) : pick(TEMPLATES);
    const template = script ? pick(TEMPLATES_BY_SCRIPT[script]) : latin;
    const values = { ...madeValues(template), ...(script && wordsInScript(script, random)) };
    const number = /^\{(?!:key)/.test(template) ? pick(['', '', '', '', '[#] ', '#. ', '# ']) : '';
    return filled(number.replace('#', `${upTo(90)}`) + template, (name) => values[name] ?? pick(pools[name]));
  });
}
