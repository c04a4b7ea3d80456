// Finds the fields that a publisher tagged for a reference in the text that the PDF prints for it.
import type { Person, Reference } from '#src/core/paper/record.js';
import { type ReferenceToken, tokenizeReference } from '#src/core/segment/references/tokens.js';
import { comparisonKey } from '#src/core/segment/wording.js';
import type { MarkedString } from './styles.js';

type FieldSpan = MarkedString['spans'][number];

const MONTH = String.raw`\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b\.?`;
const DAY = String.raw`\b\d\d?(?:st|nd|rd|th)?\b`;
const DATE = `(?:(?:${DAY}|${MONTH}|20\\d\\d|de|of)[ ,./-]{0,2}){2,5}(?<=\\w)`;
/** Notes such as dates of access and editions, which publishers seldom tag, or tag inconsistently. */
const NOTE = new RegExp(
  [
    String.raw`\b(?:(?:last |date )?(?:accessed|cited|updated|visited|retrieved)|acesso|epub)(?: on| em)?[:,]? ${DATE}`,
    String.raw`\b(?:pubmed )?(?:pmid|pmcid|isbn):? ?(?:pmc)?[\d-]+`,
    String.raw`\barxiv(?: preprint arxiv)?:? ?\d{4}\.\d+(?:v\d)?`,
    String.raw`\b(?:\d+(?:st|nd|rd|th)|second|third|fourth) ed(?:ition|n)?\b`,
    String.raw`\b(?:ph\.? ?d\.?|m\.?sc\.?|master['’]?s?|doctoral) (?:thesis|dissertation)`,
    String.raw`\b(?:in press|(?:epub|online) ahead of print|in (?:chinese|japanese|korean)|\d+ ?pp?\b(?!\.? ?\d))`,
  ].join('|'),
  'gi',
);
/** A URL or a DOI, including any parts that line breaks have split off. */
const ADDRESS = /(?:https? ?:\/\/|www\.|\b10\.\d{4,9}\/)(?:[^\s\0]* (?=[^\s\0]*[/=_%]|\d{5}))*[^\s\0]*[^\s\0.,;)\]]/g;
/** The words that may stand between fields. Any other leftover word belongs to a field that was not found. */
const FILLER = new RegExp(
  `${DAY}(?:[–-]${DAY})? ${MONTH}|${MONTH}(?: ${DAY}(?:[–-]${DAY})?)?|\\bsuppl(?:ement)?\\b\\.? ?\\d?|(?<=\\d{4})[a-f]\\b|` +
    String.raw`\b(?:in|eds?|editors?|edited|by|pp?|pages?|v|vol|volume|n|no|issue|article|id|doi|url|available|retrieved|from|at|online|internet|crossref|pubmed|medline|google scholar|preprint|disponível em)\b`,
  'gi',
);
const BETWEEN_NAMES = /^(?:\p{Lu}{1,4}|and|et|al|others|Jr|[^\p{L}\d()[\]:“"])$/u;
/** Replaces each character that has been assigned to a field. */
const TAKEN = '\0';

/** The range of `text` that has the same letters and digits as `value`, and does not start or end inside a word. */
function findValue(value: string, text: string): [start: number, end: number] | undefined {
  const [key, letters] = [comparisonKey(value), text.split('').map((it) => (it === TAKEN ? it : comparisonKey(it)))];
  const places = letters.flatMap((it, at) => Array<number>(it.length).fill(at));
  const all = letters.join('');
  for (let at = all.indexOf(key); key && at >= 0; at = all.indexOf(key, at + 1)) {
    const [start, end] = [places[at], places[at + key.length - 1] + 1];
    if (/\p{L}/u.test(text[start - 1] ?? '') || /\p{L}/u.test(text[end] ?? '')) continue;
    // A value keeps its own brackets, quotation marks and question mark.
    const opens = /^[[(“"‘]/.test(value) && /[[(“"‘]/.test(text[start - 1] ?? '');
    const closing = /[?!)\]”"’+.]*$/.exec(value.replace(/\.$/, ''))?.[0] ?? '';
    return [start - Number(opens), end + (text.startsWith(closing, end) ? closing.length : 0)];
  }
  return undefined;
}

/**
 * The range of a list of names. It grows from the first family name in both directions, for as long as the words are
 * names or initials.
 */
function findNameList(people: readonly Person[], text: string): [start: number, end: number] | undefined {
  const first = people.length > 0 && findValue(people[0].family, text);
  if (!first) return undefined;
  const names = people.map(({ given, family }) => `${given ?? ''} ${family}`).join(' ');
  const words = new Set(
    [...tokenizeReference(names), ...tokenizeReference(names.toUpperCase())].map((token) => comparisonKey(token.text)),
  );
  words.delete('');
  const tokens = tokenizeReference(text);
  const isName = ({ text: word }: ReferenceToken): boolean =>
    word !== TAKEN &&
    (words.has(comparisonKey(word)) || BETWEEN_NAMES.test(word) || (/[()]/.test(word) && names.includes(word)));
  let from = tokens.findIndex(({ end }) => end > first[0]);
  let to = from;
  while (from > 0 && isName(tokens[from - 1])) from--;
  while (to + 1 < tokens.length && isName(tokens[to + 1])) to++;
  const list = text.slice(tokens[from].start, tokens[to].end);
  const start = tokens[from].start + list.search(/[\p{L}\d]/u);
  const end = tokens[from].start + list.search(/[^\p{L}\d)]*$/u);
  // The full stop after "Doe, J." belongs to the initial, but the one after "Doe J." ends the sentence.
  return [start, end + Number(/(?:[,.] ?-?\p{Lu}| al)\.$/u.test(text.slice(start, end + 1)))];
}

function literal(value: string): string {
  return value.replace(/[^\p{L}\d]+/gu, '[^\\p{L}\\d\\0]{0,3}');
}

/** The span of each field in the printed text. Undefined unless the fields account for every word. */
export function alignedSpans(text: string, reference: Reference): FieldSpan[] | undefined {
  const spans: FieldSpan[] = [];
  let rest = text;
  const take = (field: string | null, [start, end]: readonly number[] = []): void => {
    if (start === undefined) return;
    if (field) spans.push([start, end, field]);
    rest = rest.slice(0, start) + TAKEN.repeat(end - start) + rest.slice(end);
  };
  const takeAll = (field: string | null, pattern: RegExp): void => {
    for (const { 0: match, index } of rest.matchAll(pattern)) take(field, [index, index + match.length]);
  };
  const takeNumber = (field: string, pattern: string): void => {
    const match = new RegExp(`(?<![\\p{L}\\d])${pattern}(?!\\d)`, 'iu').exec(rest);
    if (match) take(field, [match.index, match.index + match[0].length]);
  };
  const takeValue = (field: 'title' | 'venue' | 'url' | 'doi' | 'publisher' | 'place'): void =>
    take(field, findValue(reference[field] ?? '', rest));

  takeValue('url');
  takeValue('doi');
  takeAll(null, /https? ?:\/\/ ?(?:dx\. ?)?doi\. ?org\//g);
  takeAll('url', ADDRESS);
  takeValue('title');
  take('author', findNameList(reference.authors, rest));
  takeAll('note', NOTE);
  takeValue('venue');
  takeValue('publisher');
  takeValue('place');
  take('editor', findNameList(reference.editors, rest));
  const { year, volume, issue, pages } = reference;
  // Some journals number their volumes by the year.
  if (year) takeNumber('year', `(?<!vol\\. )${year}`);
  takeAll(null, FILLER);
  if (volume) takeNumber('volume', literal(volume));
  if (pages?.includes('–')) takeNumber('pages', `${literal(pages.split('–')[0])} ?[-‐–—−] ?[a-z]?\\d+`);
  takeNumber('issue', issue ? literal(issue) : String.raw`(?<=\0 ?\()\d{1,2}(?=\))`);
  if (pages && !pages.includes('–')) takeNumber('pages', `${literal(pages)}(?: ?[-‐–—−] ?[a-z]?\\d+)?`);

  const has = (field: string): boolean => spans.some(([, , name]) => name === field);
  const isWhole = !/[\p{L}\d]/u.test(rest) && (has('title') || has('venue'));
  return isWhole ? spans.sort(([a], [b]) => a - b) : undefined;
}
