// The candidates for a paper's venue, year, volume, issue and pages. Each is a value with all the places that mention it.
import { FeatureTable } from '../../learn/learners/feature-table.js';
import type { ValueCandidate } from '../../learn/scoring/chooser.js';
import { groupedBy, highest, total } from '../../metrics/sums.js';
import type { NoticeLabel } from '../labels/label-words.js';
import type { Notice } from '../labels/notices.js';
import { joinPrintedWords } from '../layout/words.js';
import { comparisonKey, isCapitals, JOURNAL_WORD, wordCount } from '../wording.js';
import { type FieldCandidates, PUBLICATION_FIELDS, type PublicationField } from './fields.js';
import type { RecordEvidence } from './stretches.js';
import { abbreviateWords, venueKey } from './venue-names.js';

export interface LabelledNotice extends Notice {
  chances: Record<NoticeLabel, number[]>;
}

/** The words of a notice from `start` up to `end`, or a value from the file's metadata, which has no `notice`. */
interface FieldMention {
  text: string;
  notice?: LabelledNotice;
  start: number;
  end: number;
  /**
   * The mean of the words' probabilities of being in the field. `least` is their minimum, and `beside` is the higher
   * probability of the word before and the word after.
   */
  chance: number;
  least: number;
  beside: number;
}

/** A word whose probability of being in a field is lower than this starts no candidate. */
const LEAST_CHANCE = 0.01;
/**
 * The ends of a venue's name are often uncertain, so each of these thresholds gives candidates: the runs of words above
 * it.
 */
const VENUE_CHANCES = [LEAST_CHANCE, 0.08, 0.3, 0.6, 0.85];
const MOST_CANDIDATES = 12;
const YEAR = /(?<!\d)(?:1[6-9]\d|20[0-3])\d(?!\d)/g;
const LINKING_WORD = /^(?:the|of|and|for|in|on|de|da|do|et|&)$/i;

/** The ranges of a notice's words that may be a field's value. */
function findSpans(
  field: PublicationField,
  { words, chances }: LabelledNotice,
  families: readonly string[],
): [start: number, end: number][] {
  const chance = chances[field];
  if (field !== 'venue')
    return words.flatMap(({ text }, at): [number, number][] => {
      if (field === 'year') return text.length === 4 && text.match(YEAR) ? [[at, at + 1]] : [];
      const isDash = (next: number): boolean => /^[-‐–—−]$/.test(words[at + next]?.text ?? '');
      if (chance[at] < LEAST_CHANCE || !/^(?:[A-Za-z]{0,6}0*[1-9]\d*|[IVXLC]+)$/.test(text)) return [];
      const isRange = field !== 'volume' && isDash(1) && /\d$/.test(words[at + 2]?.text ?? '');
      return field === 'pages' && isDash(-1) && chance[at - 2] > LEAST_CHANCE ? [] : [[at, at + (isRange ? 3 : 1)]];
    });
  const spans = new Map<string, [number, number]>();
  // A venue's name does not start or end with punctuation, a number, a linking word, a placeholder for the volume, or
  // an author's name.
  const isEdge = (at: number): boolean =>
    /^(?:\P{L}+|x+|Vol(?:ume)?|al|org|of|and|AND|for|in|on|de|et)$/u.test(words[at].text) ||
    families.includes(words[at].text);
  for (const least of VENUE_CHANCES) {
    for (let from = 0, to = 1; from < words.length; from = to++) {
      if (chance[from] < least) continue;
      while (to < words.length && chance[to] >= least && words[to].gap !== 'cell') to++;
      let [start, end] = [from, to];
      while (start < end && isEdge(start)) start++;
      while (start < end && isEdge(end - 1)) end--;
      if (start < end) spans.set(`${start} ${end}`, [start, end]);
    }
  }
  return [...spans.values()];
}

function findMentions(
  field: PublicationField,
  notices: readonly LabelledNotice[],
  { document: { flow }, authors, layout: { metadata } }: RecordEvidence,
): FieldMention[] {
  const families = authors.map(({ family }) => family);
  const stated = field === 'year' ? metadata.date?.match(YEAR)?.[0] : metadata[field];
  const printed = notices.flatMap((notice) =>
    findSpans(field, notice, families).map(([start, end]): FieldMention => {
      const all = notice.chances[field];
      const chances = all.slice(start, end);
      // Some fonts give a minus sign for the dash of a range.
      const words = joinPrintedWords(notice.words.slice(start, end), flow.join).replace('−', '–');
      // A final full stop belongs to the name only if the name's other words have full stops too, as in "Phys. Rev."
      const text = field === 'venue' && words.includes('.') && notice.words[end]?.text === '.' ? `${words}.` : words;
      const beside = Math.max(all[start - 1] ?? 0, all[end] ?? 0);
      return {
        text,
        notice,
        start,
        end,
        chance: total(chances, Number) / chances.length,
        least: Math.min(...chances),
        beside,
      };
    }),
  );
  return stated && stated.length < 200
    ? [...printed, { text: stated, start: 0, end: 0, chance: 0, least: 0, beside: 0 }]
    : printed;
}

/** Whether `short` abbreviates `full`, as "Phys. Rev." does "Physical Review". */
export function spellsOut(full: string, short: string): boolean {
  const [long, brief] = [full, short].map((name) =>
    name
      .split(/[ .]+/)
      .filter((word) => word && !LINKING_WORD.test(word))
      .map(comparisonKey),
  );
  const isAcronym = brief.length === 1 && long.length > 2 && brief[0] === long.map(([initial]) => initial).join('');
  // An abbreviation may leave letters out of the middle, as "Jpn" does.
  const shortens = (word: string, i: number): boolean =>
    word[0] === long[i][0] &&
    [...long[i]].reduce((found, letter) => found + Number(letter === word[found]), 0) === word.length;
  return isAcronym || (long.length === brief.length && brief.every(shortens));
}

/** A candidate value with its mentions, the most probable first. */
interface FieldValue {
  field: PublicationField;
  text: string;
  key: string;
  mentions: FieldMention[];
  best: FieldMention;
  /** The other values of the field. */
  rivals: FieldValue[];
  evidence: RecordEvidence;
  /** The abbreviated text of the paper's references (see `abbreviateWords`). */
  cited: string;
  /** The comparison keys of the suffixes of the first two DOI candidates. */
  dois: string;
  /** The year of the latest work that the paper cites. */
  latestCited: number | undefined;
  notices: readonly LabelledNotice[];
  firstPageNumber: number | undefined;
}

/** A feature: the highest probability that any word in the same notice as a mention belongs to `field`. */
function chanceInSameNotice(field: NoticeLabel): (value: FieldValue) => number {
  return ({ mentions }) => highest(mentions, ({ notice }) => highest(notice?.chances[field] ?? [], Number));
}

/** A feature: the highest probability that the same number belongs to `field`, wherever it is printed. */
function chanceAs(field: NoticeLabel): (value: FieldValue) => number {
  return ({ key, notices }) =>
    /^\d+$/.test(key)
      ? highest(notices, ({ words, chances }) =>
          highest([...words.keys()], (at) => (words[at].text === key ? chances[field][at] : 0)),
        )
      : -1;
}

/**
 * The printed page number of the title's page, inferred from numbers in the margins that count up from page to page.
 */
function firstPageNumber({ document, layout }: RecordEvidence): number | undefined {
  if (!layout.typeset) return undefined;
  const { furniture, lines } = document.flow;
  const starts = furniture
    .slice(0, 60)
    .flatMap(({ text, page }) =>
      (text.match(/\b\d{1,5}\b/g) ?? []).map((number) => ({ first: Number(number) - page + lines[0].page, page })),
    );
  const pageCounts = groupedBy(starts, ({ first }) => first).map((sameStart) => ({
    first: sameStart[0].first,
    pages: new Set(sameStart.map(({ page }) => page)).size,
  }));
  const [best] = pageCounts.sort((a, b) => b.pages - a.pages);
  return best?.pages > 1 ? best.first : undefined;
}

function countIn(label: Notice['label']): (value: FieldValue) => number {
  return ({ mentions }) => total(mentions, ({ notice }) => notice?.label === label);
}

/** A feature: how many mentions have a word that matches the pattern among the seven words before them. */
function countAfter(pattern: RegExp): (value: FieldValue) => number {
  return ({ mentions }) =>
    total(
      mentions,
      ({ notice, start }) =>
        notice?.words.slice(Math.max(0, start - 7), start).some(({ text }) => pattern.test(text)) ?? false,
    );
}

function isAlike(a: FieldValue, b: FieldValue): boolean {
  return a.field === 'venue' && (spellsOut(a.text, b.text) || spellsOut(b.text, a.text));
}

const NO_DIFFERENCE = -99;

function yearsAfter({ field, key }: FieldValue, year: number | undefined): number {
  return field === 'year' && year ? Number(key) - year : NO_DIFFERENCE;
}

export const PUBLICATION_FEATURES = new FeatureTable<FieldValue>({
  chance: ({ best }) => best.chance,
  leastChance: ({ best }) => best.least,
  chanceBeside: ({ best }) => best.beside,
  summedChance: ({ mentions }) => total(mentions, ({ chance }) => chance),
  mentions: ({ mentions }) => mentions.length,
  rivalChance: (value) => highest(value.rivals, (rival) => (isAlike(value, rival) ? 0 : rival.best.chance)),
  // How far this value's summed probability is ahead of the best rival's.
  lead: ({ mentions, rivals }) =>
    total(mentions, ({ chance }) => chance) - highest(rivals, (rival) => total(rival.mentions, ({ chance }) => chance)),
  alikeChance: (value) => total(value.rivals, (rival) => (isAlike(value, rival) ? rival.best.chance : 0)),
  longerChance: ({ key, rivals }) => highest(rivals, (rival) => (rival.key.includes(key) ? rival.best.chance : 0)),
  shorterChance: ({ key, rivals }) => highest(rivals, (rival) => (key.includes(rival.key) ? rival.best.chance : 0)),
  inRunningHeads: countIn('furniture'),
  inNotes: countIn('note'),
  onCover: countIn('cover'),
  inSubject: countIn('metadata'),
  inMetadata: ({ mentions }) => mentions.some(({ notice }) => !notice),
  rivalInMetadata: ({ rivals }) => rivals.some(({ mentions }) => mentions.some(({ notice }) => !notice)),
  page: ({ best }) => Math.min(3, best.notice?.page ?? -3),
  size: ({ mentions, evidence }) =>
    highest(mentions, ({ notice, start }) => (notice?.words[start].run.size ?? 0) / evidence.document.flow.body.size),
  standsAlone: ({ mentions }) =>
    total(mentions, ({ notice, start, end }) =>
      [start, end].every((at) => !['space', 'none'].includes(notice?.words[at]?.gap ?? 'line')),
    ),
  withVenue: chanceInSameNotice('venue'),
  withYear: chanceInSameNotice('year'),
  withVolume: chanceInSameNotice('volume'),
  withPages: chanceInSameNotice('pages'),
  asVolume: chanceAs('volume'),
  asIssue: chanceAs('issue'),
  asPages: chanceAs('pages'),
  afterCopyright: countAfter(/^(?:©|copyright)$/i),
  afterPublished: countAfter(/^(?:published|online)$/i),
  afterOtherDate: countAfter(/^(?:received|revised|submitted|accepted|download(?:ed)?|accessed)$/i),
  number: ({ key }) => Number(key) || 0,
  isOne: ({ key }) => key === '1',
  afterFirstPageNumber: ({ key, firstPageNumber }) =>
    firstPageNumber === undefined ? NO_DIFFERENCE : Math.min(20, Math.abs((Number(key) || 0) - firstPageNumber)),
  countsFromOne: ({ firstPageNumber }) => (firstPageNumber === undefined ? -1 : Number(firstPageNumber <= 1)),
  knownVenue: ({ text, evidence }) => evidence.isVenue(venueKey(text)),
  knownRival: ({ field, rivals, evidence }) =>
    field === 'venue'
      ? highest(rivals, (rival) => (evidence.isVenue(venueKey(rival.text)) ? wordCount(rival.text) : 0))
      : -1,
  words: ({ text }) => wordCount(text),
  capitals: ({ text }) => isCapitals(text),
  englishWords: ({ text, evidence }) =>
    total(text.toLowerCase().split(' '), (word) => word.length < 4 || evidence.isCommonWord(word)) / wordCount(text),
  journalWord: ({ text }) => JOURNAL_WORD.test(text),
  wordsInTitle: ({ text, evidence }) =>
    total(text.toLowerCase().split(' '), (word) => evidence.paper.title?.toLowerCase().includes(word) ?? false) /
    wordCount(text),
  inReferences: ({ text, cited }) => (cited ? Math.min(5, cited.split(abbreviateWords(text), 6).length - 1) : -1),
  inDoi: ({ key, text, dois }) =>
    dois
      ? Number(
          dois.includes(key) || (wordCount(text) > 2 && dois.includes(comparisonKey(text.replace(/\p{Ll}+/gu, '')))),
        )
      : -1,
  afterLatestCited: (value) => yearsAfter(value, value.latestCited),
  afterFileWasMade: (value) => yearsAfter(value, Number(value.evidence.layout.metadata.created?.match(/\d{4}/)?.[0])),
  afterLatestRival: (value) =>
    yearsAfter(
      value,
      highest(value.rivals, ({ key }) => Number(key)),
    ),
  afterBestRival: (value) => yearsAfter(value, Number(value.rivals[0]?.key)),
  // How far the length of a page range is from the file's number of pages.
  rangeOverLength: ({ text, evidence }) => {
    const [first, last] = text.match(/\d+/g)?.map(Number) ?? [];
    return last > first ? Math.abs(last - first + 1 - evidence.layout.pageCount) : -1;
  },
});

/** Ranks the printed forms of a value. A page range is preferred to its first page, and ordinary case to capitals. */
function fullness({ text, notice }: FieldMention): number {
  return (
    4 * Number(/\d\W+\w*\d/.test(text)) +
    2 * Number(!isCapitals(text)) +
    Number(notice !== undefined && /^\P{Ll}/u.test(text))
  );
}

export function publicationCandidates(
  notices: readonly LabelledNotice[],
  evidence: RecordEvidence,
  dois: readonly ValueCandidate[],
): FieldCandidates {
  const references = evidence.paper.references.slice(0, 100).map((text) => text.slice(0, 400));
  const years = references.flatMap((text) => Number(text.replace(/\d+[–-]\d+|\S*\/\S*/g, '').match(YEAR)?.[0]) || []);
  const shared = {
    evidence,
    notices,
    firstPageNumber: firstPageNumber(evidence),
    cited: abbreviateWords(references.map((text) => text.slice(-110)).join(' ')),
    dois: dois
      .slice(0, 2)
      .map(({ value: doi }) => comparisonKey(doi.slice(doi.indexOf('/'))))
      .join(' '),
    latestCited: highest(years, Number) || undefined,
  };
  const entries = PUBLICATION_FIELDS.map((field) => {
    const valueKey = ({ text }: FieldMention): string =>
      comparisonKey(field === 'pages' ? text.split(/\p{Pd}/u)[0] : text);
    const mentioned = findMentions(field, notices, evidence)
      .filter(valueKey)
      .sort((a, b) => b.chance - a.chance);
    const groups = groupedBy(mentioned, valueKey).filter(
      (mentions, i) => i < MOST_CANDIDATES || mentions.some(({ notice }) => !notice),
    );
    const values = groups.map((mentions): FieldValue => {
      const { text } = mentions.reduce((a, b) => (fullness(b) > fullness(a) ? b : a));
      return { field, text, key: valueKey(mentions[0]), mentions, best: mentions[0], rivals: [], ...shared };
    });
    for (const value of values) value.rivals = values.filter((other) => other !== value);
    return [field, values.map((value) => ({ value: value.text, features: PUBLICATION_FEATURES.toRow(value) }))];
  });
  return Object.fromEntries(entries);
}
