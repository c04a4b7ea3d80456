// A document's head is its first 400 words. This module indexes heads, and tests whether a bibliography's title appears
// in a head as the title of that document.
import { fnv1aHash } from '../text/hash.js';
import { extractSurnames, plainWords, toLetterKey, type Work } from './names.js';

export interface Head {
  /** The letters of the document's stated or extracted title, which may be wrong. */
  title: string;
  surnames: string[];
  /** Each line as normalised words, separated by spaces. */
  lines: string[];
  /** The indexes of the lines that continue the line above, as in a wrapped title. */
  continued: number[];
  /** How many lines come before the running text. */
  front: number;
  namesVenue: boolean;
}

const HEAD_WORDS = 400;
const MOST_TITLE_LINES = 5;
const MOST_TITLE_LETTERS = 400;
/** Where the line breaks are lost, a title begins within this many words. */
const RUN_ON_WORDS = 40;
const OPENING_LETTERS = 12;
const LINK = 'a|an|and|as|at|by|for|from|in|of|on|over|the|through|to|towards?|under|using|via|with|without';
const LINK_WORD = new RegExp(`^(?:${LINK})$`);
const ENDS_MID_PHRASE = new RegExp(`(?:[:,–—-]|\\s(?:${LINK}))$`, 'i');
const BEGINS_MID_PHRASE = new RegExp(`^(?!by\\s|in:? proc)(?:${LINK})\\s`, 'i');
const RUNNING_TEXT = /^(?:\d+ |i )?(?:abstract|introduction)\b/;
const SENTENCE = /(?:\s\p{Ll}+,?){8}[^.]*\.(?:\s|$)/u;
const VENUE =
  /\b(?:[Pp]roceedings|Proc\.|[Cc]onference|[Jj]ournal|[Ww]orkshop|[Ss]ymposium|Transactions|[A-Z]{3,} ?['’]?(?:19|20)?\d\d\b)/;

export function buildDocumentHead(work: Work, text: string, venue = ''): Head {
  const head: Head = {
    title: toLetterKey(work.title ?? ''),
    surnames: extractSurnames(work),
    lines: [],
    continued: [],
    front: HEAD_WORDS,
    namesVenue: venue !== '',
  };
  let [left, above] = [HEAD_WORDS, ''];
  for (const written of `${venue}\n\n${text}`.slice(0, 20 * HEAD_WORDS).split(/\r\n?|[\n\f]/)) {
    const line = written.trim().replace(/^title\s*:\s*/i, '');
    const words = plainWords(line).slice(0, left);
    const at = head.lines.length;
    if (words.length > 0) {
      head.lines.push(words.join(' '));
      if (above && (ENDS_MID_PHRASE.test(above) || BEGINS_MID_PHRASE.test(line))) head.continued.push(at);
      if (at < head.front && (RUNNING_TEXT.test(head.lines[at]) || SENTENCE.test(line.slice(0, 1000)))) head.front = at;
      head.namesVenue ||= at < head.front && VENUE.test(line);
    }
    left -= words.length;
    if (left === 0) break;
    above = line;
  }
  return head;
}

/** The index key of a whole title. `openingKey` is the key of a title's first letters. */
export function titleKey(letters: string): number {
  return fnv1aHash(letters);
}

export function openingKey(letters: string): number {
  return fnv1aHash(letters.slice(0, OPENING_LETTERS), 1);
}

export function nameKey(surname: string): number {
  return fnv1aHash(surname, 2);
}

/**
 * The keys that a head is indexed under: its title, each run of whole lines, each position within a line where a title
 * may begin, and its names.
 */
export function headIndexKeys({ title, surnames, lines, front }: Head): number[] {
  const keys = [titleKey(title), ...surnames.map(nameKey)];
  const letters = lines.map((line) => line.replaceAll(' ', ''));
  for (let first = 0; first < lines.length; first++) {
    let [key, length] = [titleKey(''), 0];
    for (const more of letters.slice(first, first + MOST_TITLE_LINES)) {
      length += more.length;
      if (length > MOST_TITLE_LETTERS) break;
      key = fnv1aHash(more, key);
      keys.push(key);
    }
  }
  const words = lines
    .slice(0, front + 1)
    .join(' ')
    .split(' ');
  for (const [at, word] of words.slice(0, 3 * RUN_ON_WORDS).entries()) {
    keys.push(nameKey(word.replace(/\d+$/, '')));
    if (at < RUN_ON_WORDS) keys.push(openingKey(words.slice(at, at + OPENING_LETTERS).join('')));
  }
  return keys;
}

/** Finds the runs of words that spell these letters. Each run is [start, end), in indexes of words. */
export function findWordSpans(words: readonly string[], letters: string): [number, number][] {
  const spans: [number, number][] = [];
  for (let start = 0; start < words.length; start++) {
    let [end, spelt] = [start, 0];
    while (end < words.length && spelt < letters.length && letters.startsWith(words[end], spelt))
      spelt += words[end++].length;
    if (spelt === letters.length) spans.push([start, end]);
  }
  return spans;
}

/**
 * Whether the title with these letters is the document's title. Zhou accepts any occurrence, and so also matches the
 * start of a longer title (Table 5) or a title that is only cited. Here the title must fill whole lines in the front
 * matter, or be followed directly by its authors. `names` holds all the words of the authors' names.
 */
export function hasTitle(head: Head, letters: string, names: ReadonlySet<string>): boolean {
  if (head.title === letters) return true;
  const words: string[] = [];
  const lineAt = new Map(head.lines.map((line, i) => [words.push(...line.split(' ')) - line.split(' ').length, i]));
  const isBreak = (at: number): boolean =>
    at === words.length || (lineAt.has(at) && !head.continued.includes(lineAt.get(at) as number));
  const isName = (at: number): boolean => names.has(words[at]?.replace(/\d+$/, ''));
  return findWordSpans(words, letters).some(([start, end]) => {
    const first = end + Number(words[end] === 'by' && lineAt.has(end));
    const isFollowedByAuthor = isName(first) && (words[first].length > 1 || isName(first + 1) || isName(first + 2));
    const offset = head.title.indexOf(letters);
    if (offset > 0 && !isBreak(start)) return false;
    if (isFollowedByAuthor)
      return isBreak(start) || (start < RUN_ON_WORDS && !lineAt.has(end) && !LINK_WORD.test(words[start - 1]));
    return offset < 0 && isBreak(start) && isBreak(end) && (lineAt.get(start) as number) < head.front;
  });
}
