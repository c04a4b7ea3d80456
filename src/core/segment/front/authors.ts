// Groups the labelled words of a byline into people, groups and affiliations.
import type { Person } from '../../paper/record.js';
import type { Byline, BylineLabel } from '../labels/label-words.js';
import type { Joiner } from '../layout/joiner.js';
import { joinPrintedWords, type PrintedWord } from '../layout/words.js';
import { comparisonKey, isCapitals, PARTICLE } from '../wording.js';

/** A person, a group or an affiliation. */
export interface BylineItem {
  kind: 'person' | 'group' | 'affiliation';
  words: (PrintedWord & { label: BylineLabel })[];
  /** The marks after a name, or before an affiliation. */
  marks: PrintedWord[];
}

function itemKind(label: BylineLabel): BylineItem['kind'] | undefined {
  if (/given|family/i.test(label)) return 'person';
  return /group/i.test(label) ? 'group' : /department|institution|address/i.test(label) ? 'affiliation' : undefined;
}

export function groupBylineItems({ words, labels }: Byline): BylineItem[] {
  const items: BylineItem[] = [];
  let leadingMarks: PrintedWord[] = [];
  for (const [at, word] of words.entries()) {
    const [label, open] = [labels[at], items.at(-1)];
    const kind = itemKind(label);
    if (label === 'nameMark') items.findLast((item) => item.kind !== 'affiliation')?.marks.push(word);
    if (label === 'affiliationMark') leadingMarks.push(word);
    if (!kind) continue;
    if (open?.kind === kind && !label.startsWith('new') && leadingMarks.length === 0)
      open.words.push({ ...word, label });
    else items.push({ kind, words: [{ ...word, label }], marks: leadingMarks });
    leadingMarks = [];
  }
  return items;
}

/** Converts a name in capitals ("ADA LOVELACE") to ordinary case. `whole` is the full name that `words` are part of. */
function inOrdinaryCase(words: string, whole: string): string {
  return words
    .split(' ')
    .map((word) => {
      const areInitials = word.length <= 2 && !isCapitals(whole);
      if (areInitials || !/^[\p{Lu}'’-]{2,}$/u.test(word) || /^(?:II|III|IV)$/.test(word)) return word;
      const lower = word.toLowerCase();
      return PARTICLE.test(lower) && !whole.startsWith(word) && !whole.endsWith(word)
        ? lower
        : lower.replace(/(?<=^|^mc|['’-])\p{L}/gu, (letter) => letter.toUpperCase());
    })
    .join(' ');
}

export interface Author extends Person {
  name: string;
  item: BylineItem;
}

function toAuthor(item: BylineItem, join: Joiner): Author {
  const toText = (words: readonly PrintedWord[]): string =>
    joinPrintedWords(
      words.filter(({ text }) => text !== ','),
      join,
    ).replace(/^[^\p{L}]+|(?<=\p{L}{3})\.$/gu, '');
  const whole = toText(item.words);
  const [given, family] = [/given/i, /family/i].map((part) =>
    inOrdinaryCase(toText(item.words.filter(({ label }) => part.test(label))), whole),
  );
  const name = item.kind === 'group' ? whole : inOrdinaryCase(whole, whole);
  const isInverted = /family/i.test(item.words[0].label);
  if (given && family) return { name: isInverted ? `${given} ${family}` : name, given, family, item };
  return { name, given: null, family: name, item };
}

/** The authors, without repeats. A title page and the first page of the text may both name them. */
export function extractAuthors(items: readonly BylineItem[], join: Joiner): Author[] {
  const authors = items.flatMap((item) => (item.kind === 'affiliation' ? [] : toAuthor(item, join)));
  const firstLines = new Map(authors.toReversed().map(({ name, item }) => [comparisonKey(name), item.words[0].line]));
  // Two different people in one long list may have the same name, and are both kept.
  const isRepeated = ({ name, item }: Author): boolean => {
    const [first, { line }] = [firstLines.get(comparisonKey(name)) ?? item.words[0].line, item.words[0]];
    return first.page !== line.page || first.size !== line.size || (first !== line && authors.length < 8);
  };
  return authors.filter((author) => /\p{L}.*\p{L}/u.test(author.name) && !isRepeated(author));
}
