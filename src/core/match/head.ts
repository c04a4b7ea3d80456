// The first 400 words of a document, and whether a bibliography's title stands there as the document's own.
import { hashOf } from '../text/hash.js';
import { lettersOf, plainWords, surnamesOf, type Work } from './names.js';

export interface Head {
  /** The letters of the title that it was given or that was found, which may be wrong. */
  title: string;
  surnames: string[];
  /** Plain words, with spaces between. */
  lines: string[];
  /** The lines that go on with the one above, as those of a wrapped title do. */
  continued: number[];
  /** How many lines stand before its running text. */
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
const ENDS_OPEN = new RegExp(`(?:[:,–—-]|\\s(?:${LINK}))$`, 'i');
const BEGINS_OPEN = new RegExp(`^(?!by\\s|in:? proc)(?:${LINK})\\s`, 'i');
const RUNNING_TEXT = /^(?:\d+ |i )?(?:abstract|introduction)\b/;
const SENTENCE = /(?:\s\p{Ll}+,?){8}[^.]*\.(?:\s|$)/u;
const VENUE =
  /\b(?:[Pp]roceedings|Proc\.|[Cc]onference|[Jj]ournal|[Ww]orkshop|[Ss]ymposium|Transactions|[A-Z]{3,} ?['’]?(?:19|20)?\d\d\b)/;

export function headOf(work: Work, text: string, venue = ''): Head {
  const head: Head = {
    title: lettersOf(work.title ?? ''),
    surnames: surnamesOf(work),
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
      if (above && (ENDS_OPEN.test(above) || BEGINS_OPEN.test(line))) head.continued.push(at);
      if (at < head.front && (RUNNING_TEXT.test(head.lines[at]) || SENTENCE.test(line.slice(0, 1000)))) head.front = at;
      head.namesVenue ||= at < head.front && VENUE.test(line);
    }
    left -= words.length;
    if (left === 0) break;
    above = line;
  }
  return head;
}

export function titleKey(letters: string): number {
  return hashOf(letters);
}

export function openingKey(letters: string): number {
  return hashOf(letters.slice(0, OPENING_LETTERS), 1);
}

export function nameKey(surname: string): number {
  return hashOf(surname, 2);
}

/** What a head is found by: each run of whole lines, each place where a title may begin inside one, and its names. */
export function keysOf({ title, surnames, lines, front }: Head): number[] {
  const keys = [titleKey(title), ...surnames.map(nameKey)];
  const letters = lines.map((line) => line.replaceAll(' ', ''));
  for (let first = 0; first < lines.length; first++) {
    let [key, length] = [titleKey(''), 0];
    for (const more of letters.slice(first, first + MOST_TITLE_LINES)) {
      length += more.length;
      if (length > MOST_TITLE_LETTERS) break;
      key = hashOf(more, key);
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

/** The runs of words, each from its first to after its last, that spell these letters. */
export function spansOf(words: readonly string[], letters: string): [number, number][] {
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
 * Zhou takes any occurrence, and so takes the start of a longer title (Table 5) and a title that is only cited. Here it
 * must fill its lines in the front matter, or have its authors right after it. `names` is all the words of their names.
 */
export function hasTitle(head: Head, letters: string, names: ReadonlySet<string>): boolean {
  if (head.title === letters) return true;
  const words: string[] = [];
  const lineAt = new Map(head.lines.map((line, i) => [words.push(...line.split(' ')) - line.split(' ').length, i]));
  const isBreak = (at: number): boolean =>
    at === words.length || (lineAt.has(at) && !head.continued.includes(lineAt.get(at) as number));
  const isName = (at: number): boolean => names.has(words[at]?.replace(/\d+$/, ''));
  return spansOf(words, letters).some(([start, end]) => {
    const first = end + Number(words[end] === 'by' && lineAt.has(end));
    const isSigned = isName(first) && (words[first].length > 1 || isName(first + 1) || isName(first + 2));
    const offset = head.title.indexOf(letters);
    if (offset > 0 && !isBreak(start)) return false;
    if (isSigned)
      return isBreak(start) || (start < RUN_ON_WORDS && !lineAt.has(end) && !LINK_WORD.test(words[start - 1]));
    return offset < 0 && isBreak(start) && isBreak(end) && (lineAt.get(start) as number) < head.front;
  });
}
