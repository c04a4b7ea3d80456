// The labelled words of a byline to its people, groups and affiliations.
import type { Person } from '../../paper/record.js';
import type { Byline, BylineLabel } from '../labels/label-words.js';
import type { Joiner } from '../layout/joiner.js';
import { textOfWords, type Word } from '../layout/words.js';
import { bare, isCapitals, PARTICLE } from '../wording.js';

/** A person, a group or an affiliation. */
export interface BylineItem {
  kind: 'person' | 'group' | 'affiliation';
  words: (Word & { label: BylineLabel })[];
  /** The marks that follow a name, or that lead an affiliation. */
  marks: Word[];
}

function kindOf(label: BylineLabel): BylineItem['kind'] | undefined {
  if (/given|family/i.test(label)) return 'person';
  return /group/i.test(label) ? 'group' : /department|institution|address/i.test(label) ? 'affiliation' : undefined;
}

export function itemsOf({ words, labels }: Byline): BylineItem[] {
  const items: BylineItem[] = [];
  let leadingMarks: Word[] = [];
  for (const [at, word] of words.entries()) {
    const [label, open] = [labels[at], items.at(-1)];
    const kind = kindOf(label);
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

/** "ADA LOVELACE" is how the page is set, not how the name is spelt. `whole` is the name that the words are part of. */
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

function authorOf(item: BylineItem, join: Joiner): Author {
  const textOf = (words: readonly Word[]): string =>
    textOfWords(
      words.filter(({ text }) => text !== ','),
      join,
    ).replace(/^[^\p{L}]+|(?<=\p{L}{3})\.$/gu, '');
  const whole = textOf(item.words);
  const [given, family] = [/given/i, /family/i].map((part) =>
    inOrdinaryCase(textOf(item.words.filter(({ label }) => part.test(label))), whole),
  );
  const name = item.kind === 'group' ? whole : inOrdinaryCase(whole, whole);
  const isInverted = /family/i.test(item.words[0].label);
  if (given && family) return { name: isInverted ? `${given} ${family}` : name, given, family, item };
  return { name, given: null, family: name, item };
}

/** A title page and the first page of the text may both name the authors, and each is given once. */
export function authorsOf(items: readonly BylineItem[], join: Joiner): Author[] {
  const authors = items.flatMap((item) => (item.kind === 'affiliation' ? [] : authorOf(item, join)));
  const firstLines = new Map(authors.toReversed().map(({ name, item }) => [bare(name), item.words[0].line]));
  // Two people of one list may have the same name.
  const isRepeated = ({ name, item }: Author): boolean => {
    const [first, { line }] = [firstLines.get(bare(name)) ?? item.words[0].line, item.words[0]];
    return first.page !== line.page || first.size !== line.size || (first !== line && authors.length < 8);
  };
  return authors.filter((author) => /\p{L}.*\p{L}/u.test(author.name) && !isRepeated(author));
}
