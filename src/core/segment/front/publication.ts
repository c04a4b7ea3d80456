// Where and when a paper was published, from its masthead, its running heads and its advice on how to cite it.
import { emptyPublication, type Publication } from '../../paper/record.js';
import { ARTICLE_TYPE, bare, isCapitals, isStandardHeading } from '../wording.js';

/** Text about the paper, and whether it stands in a page's margin. */
export interface Notice {
  text: string;
  isRunning: boolean;
}

const WORD = String.raw`(?:\p{Lu}|e(?=\p{Lu})|npj|bioR|medR)[\p{L}'’-]*\.?`;
const LINK = '(?:of|the|and|&|in|for|on|de|da|do|e|y|für|und|en|di)';
const NAME = new RegExp(String.raw`(?<![\p{L}\d/.@-])${WORD}(?::? (?:${LINK} ){0,2}${WORD}){0,13}`, 'gu');
const PROCEEDINGS = /\b(?:Proceedings|Findings) of (?:the )?[\p{Lu}\d][^,;]{5,150}?(?=[,;]|\. | \(|\.?$)/u;
/** What follows a journal's name in a citation of it. */
const NUMBERS = /^[®,.:]{0,2}\s?\(?(?:(?:Vol(?:ume)?|VOL(?:UME)?|vol|v|No|Number)\.? ?)?(?:\d|xxx)/;
const JOURNAL_WORD =
  /\b(?:journal|j|review|rev|letters|lett|annals|bulletin|transactions|reports|revista|archives|quarterly|communications|frontiers|plos|bmc|bmj)\b/i;
const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|fall|autumn|winter)\.?$/i;
const NO_VENUE =
  /\b(?:ltd|inc|llc|gmbh|publishing\w*|pre-proof|publishers?|publications|press|universi\w+|department|institut\w*|copyright|licen[cs]e\w*|commons|cc|authors?|received|accepted|revised|published|downloaded|available|page|pages|issn|isbn|doi|pii|id|grant|tel|fax|box|editor|citation|cite|elsevier|wiley|springer|crossmark|jstor|arxiv|figure|table|chapter|section|version|date|phone|room|suite|no|issue|article|volume|vol|number|keywords|contents|correspondence|funding|(?:the )?american \w+ society$)\b/i;
const YEAR = /(?<![\d./:–-])(?:1[89]|20)\d\d(?![\d/]|\.\d|[–-]\d{3})/;
const LEAST_SCORE = 3;

interface Mention {
  name: string;
  /** The rest of the notice, where that starts with the numbers of a citation. */
  numbers: string;
  score: number;
}

/** What is left of a run of capitalised words without the sentence before it, and the month or "Vol." after it. */
function trimmedName(words: string): string {
  const all = words.replace(/^.*(?:\p{L}{9}\.|(?:Citation|article|as|in):|APPEARED IN) (?=\p{Lu})/u, '').split(' ');
  while (
    all.length > 0 &&
    (MONTH.test(all[all.length - 1]) || /^(?:vol|volume|no|number)\.?$/i.test(all[all.length - 1]))
  )
    all.pop();
  return all.join(' ');
}

function mentionsIn({ text, isRunning }: Notice, isOwn: (name: string) => boolean): Mention[] {
  const proceedings = PROCEEDINGS.exec(text.replace(/(?<=\d) (?=(?:th|st|nd|rd) )/, ''));
  if (proceedings) return [{ name: proceedings[0], numbers: text.slice(proceedings.index), score: 5 }];
  return [...text.matchAll(NAME)].flatMap(({ 0: words, index }) => {
    // Some styles put the journal's city between its name and its volume.
    const name = trimmedName(words);
    const city =
      /^, \p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?(?=, (?:v\. |\d+[:(]))/u.exec(text.slice(index + words.length))?.[0] ?? '';
    if (
      name.length < 3 ||
      name.endsWith('-') ||
      NO_VENUE.test(name) ||
      ARTICLE_TYPE.test(name) ||
      isStandardHeading(name) ||
      isOwn(name)
    )
      return [];
    const start = index + words.lastIndexOf(name);
    const [before, after] = [text.slice(0, start), text.slice(start + name.length + city.length).slice(0, 80)];
    const isCited = NUMBERS.test(after) && YEAR.test(after.slice(0, 45)) && /\d\D+\d/.test(after.slice(0, 30));
    const isNumbered = NUMBERS.test(after) && (isRunning || /^\W{0,3}(?:vol|\d+ ?[(:])/i.test(after));
    const standsAlone =
      /(?:^|[\t|•·/] ?|\d |(?:in|org|et al\.) )$/.test(before) && /^(?:$|®|\s?[\t|•·]| - )/.test(after);
    if (!isCited && !isNumbered && !standsAlone) return [];
    const score =
      0.5 * Number(city !== '') +
      (isCited ? 3 : isNumbered ? 2.5 : 1) +
      Number(isRunning) +
      2 * Number(JOURNAL_WORD.test(name)) +
      2 * Number(standsAlone && /\bvol\b|www\./i.test(text));
    return { name, numbers: isCited || isNumbered ? after : '', score };
  });
}

/** Whether a name is another in full, as "Physical Review" is of "Phys. Rev." */
function spellsOut(full: string, short: string): boolean {
  const [long, brief] = [full, short].map((name) =>
    name
      .split(' ')
      .filter((word) => !new RegExp(`^${LINK}$`, 'i').test(word))
      .map(bare),
  );
  const isAcronym = brief.length === 1 && long.length > 2 && brief[0] === long.map(([initial]) => initial).join('');
  // An abbreviation may leave letters out of the middle, as "Jpn" does.
  const shortens = (word: string, i: number): boolean => new RegExp(`^${[...word].join('.*')}`, 'u').test(long[i]);
  return (
    isAcronym ||
    (long.length === brief.length && brief.every((word, i) => (word.length < 9 ? shortens(word, i) : word === long[i])))
  );
}

function numbersIn(cited: string, all: string): Pick<Publication, 'volume' | 'issue' | 'pages'> {
  const undated = cited
    .replace(/(?:https?:|doi|DOI|ISSN).*/, '')
    .replace(new RegExp(String.raw`\(?${YEAR.source}\)?`), ' ');
  const compact =
    /^[\s®,.;:]*(\d{1,4})(?:\s?\((\w{1,7})\)|:(\d{1,2})(?=[,(]))?(?:[\s,:(]+(?:pp?\. ?)?([A-Za-z]?\d+(?:[–-][A-Z]?\d+)?)(?![\d.]\d| [A-Z]))?/.exec(
      undated,
    );
  const labelled = (pattern: RegExp): string | undefined => (pattern.exec(cited) ?? pattern.exec(all))?.[1];
  return {
    volume: compact?.[1] ?? labelled(/\b(?:vol(?:ume)?\.?|v\.) ?(\d{1,4})\b/i) ?? null,
    issue: compact?.[2] ?? compact?.[3] ?? labelled(/\d\W{1,3}(?:no\.?|n\.|number|issue) ?(\d{1,3})\b/i) ?? null,
    pages: compact?.[4] ?? labelled(/\b(?:pp?\.?|pages) ?(\d+ ?[–-] ?\d+)/i) ?? null,
  };
}

/** The year beside the venue, or else of the volume, of publication or of the copyright. The day of a download is none. */
function yearIn(cited: readonly string[], notices: readonly Notice[]): number | null {
  const own = notices.filter(
    ({ text }) => !/download|muse\.jhu|GMT|accessed|retrieved|^on \w+ \d|since january/i.test(text),
  );
  const from = (pattern: RegExp): string[] => own.flatMap(({ text }) => pattern.exec(text)?.[0] ?? []);
  const texts = [
    ...cited.map((text) => text.slice(0, 45)),
    ...from(/^.{0,60}\bvol(?:ume)?\b.{0,60}/i),
    ...from(/\b(?:published|available online)\b.{0,40}/i),
    ...from(/(?:©|copyright).{0,50}/i),
    ...own.flatMap(({ text, isRunning }) => (isRunning ? text : [])),
    ...from(/\b(?:cite|citation)\b.{0,300}/i),
    ...from(/^(?:\d{1,2} )?\p{Lu}\p{Ll}{2,8},? (?:\d{1,2}, )?\d{4}$|^\d{4}$|^(?:this )?(?:version|draft)\b.{0,30}/iu),
  ];
  // A page number may look like a year, so the latest of a text's is taken.
  const year = texts
    .map((text) =>
      text
        .match(new RegExp(YEAR, 'g'))
        ?.filter((it) => it < '2040')
        .sort()
        .at(-1),
    )
    .find(Boolean);
  return year ? Number(year) : null;
}

/** `title` and `authors` are the paper's own, which running heads repeat and which name no venue. */
export function publicationIn(given: readonly Notice[], title: string, authors: readonly string[]): Publication {
  if (given.length === 0) return emptyPublication();
  const ending = title.split(' ').slice(-2).join(' ').toLowerCase();
  const notices = given.map(({ text, isRunning }) => {
    const at = ending.length > 6 ? text.toLowerCase().indexOf(`${ending}.`) : -1;
    return {
      isRunning,
      text:
        at < 0
          ? text.slice(0, 600)
          : `${/(?<=\()\d{4}(?=\))/.exec(text.slice(0, at))?.[0].concat(' © ') ?? ''}| ${text.slice(at + ending.length + 1, at + 300).trim()}`,
    };
  });
  const [titleKey, surnames] = [bare(title), new Set(authors.map((name) => bare(name.split(' ').at(-1) ?? '')))];
  const isOwn = (name: string): boolean =>
    (name.length > 15 && titleKey.includes(bare(name))) || name.split(' ').some((word) => surnames.has(bare(word)));
  const mentions = notices.flatMap((notice) => mentionsIn(notice, isOwn));
  const alike = ({ name }: Mention): Mention[] =>
    mentions.filter((other) => spellsOut(other.name, name) || spellsOut(name, other.name));
  const totals = mentions.slice(0, 60).map((mention) => mention.score + Math.min(2, 0.7 * (alike(mention).length - 1)));
  const best = Math.max(0, ...totals) >= LEAST_SCORE ? alike(mentions[totals.indexOf(Math.max(...totals))]) : [];
  const fullness = ({ name }: Mention): number =>
    bare(name).length + Number(!isCapitals(name)) / 2 + Number(/^\p{Lu}/u.test(name)) / 4;
  const name = best.toSorted((a, b) => fullness(b) - fullness(a))[0]?.name;
  const cited = best
    .toSorted((a, b) => b.score - a.score)
    .map(({ numbers }) => numbers)
    .filter(Boolean);
  const numbers = cited
    .map((text) => numbersIn(text, ''))
    .concat(
      name
        ? numbersIn(
            '',
            notices
              .filter(({ isRunning }) => isRunning)
              .map(({ text }) => text)
              .join(' '),
          )
        : [],
    );
  const first = (field: 'volume' | 'issue' | 'pages'): string | null =>
    numbers.find((it) => it[field])?.[field] ?? null;
  // The full stop after an abbreviation is the name's own only where its other words have one.
  const venue = name?.replace(/^([^.]*)\.$/, '$1') ?? null;
  return { venue, year: yearIn(cited, notices), volume: first('volume'), issue: first('issue'), pages: first('pages') };
}
