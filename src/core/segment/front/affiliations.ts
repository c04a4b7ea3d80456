// Which affiliations are each author's: by the marks after the name, or else by following it.
import type { Joiner } from '../layout/joiner.js';
import { textOfWords, type Word } from '../layout/words.js';
import type { Author, BylineItem } from './authors.js';

const MARK = /\d{1,2}|[IVX]{1,4}|[a-z]|[*∗⋆†‡§¶‖#♠♣♦♥◦]/g;
/** The label before a list of affiliations, and that of an email address after one. */
const LABELS = /^(?:author )?affiliations?:|\be-?mails?(?: address(?:es)?)?\W{0,3}$/gi;
const LONGEST_RANGE = 20;

/** "1–3" is three marks. */
function marksOf(words: readonly Word[]): string[] {
  const printed = words
    .map(({ text }) => text)
    .join(' ')
    .replace(/[iI]D/g, '');
  const spelt = printed.replace(/(\d+) [–-] (\d+)/g, (_, low, high) =>
    Array.from({ length: Math.min(LONGEST_RANGE, high - low + 1) }, (__, i) => Number(low) + i).join(),
  );
  return spelt.replaceAll('∗', '*').match(MARK) ?? [];
}

function isDepartment({ label }: BylineItem['words'][number]): boolean {
  return label === 'newDepartment' || label === 'department';
}

/** The text of each affiliation. In "Departments of ¹Botany and ²Zoology, Example University" both get the university. */
function textsOf(affiliations: readonly BylineItem[], join: Joiner): Map<BylineItem, string> {
  const textOf = (words: readonly Word[]): string =>
    textOfWords(words, join)
      .replace(LABELS, '')
      .replace(/^[\s,;:(]+|(?:[\s,;.]|\band$)+$/g, '');
  const texts = new Map<BylineItem, string>();
  let shared = '';
  for (const item of affiliations.toReversed()) {
    const end = item.words.findIndex((word) => !isDepartment(word));
    texts.set(
      item,
      end < 0 && shared && item.marks.length > 0 ? `${textOf(item.words)}, ${shared}` : textOf(item.words),
    );
    if (end >= 0) shared = end > 0 ? textOf(item.words.slice(end)) : '';
  }
  return texts;
}

/** The affiliations between a name and the next name that comes after some. */
function following(item: BylineItem, items: readonly BylineItem[]): BylineItem[] {
  const rest = items.slice(items.indexOf(item) + 1);
  const start = rest.findIndex(({ kind }) => kind === 'affiliation');
  const end = rest.findIndex(({ kind }, at) => at > start && kind !== 'affiliation');
  const after = start < 0 ? [] : rest.slice(start, end < 0 ? undefined : end);
  // Further on, an address for correspondence may repeat them.
  const distant = after.findIndex(({ words: [{ line }] }, at) => {
    const above = after[at - 1]?.words.at(-1)?.line;
    return above && (above.page !== line.page || Math.abs(line.baseline - above.baseline) > 4 * line.size);
  });
  return distant < 0 ? after : after.slice(0, distant);
}

/** For each author. */
export function affiliationsOf(authors: readonly Author[], items: readonly BylineItem[], join: Joiner): string[][] {
  const affiliations = items.filter(({ kind }) => kind === 'affiliation');
  const texts = textsOf(affiliations, join);
  const marked = new Map(affiliations.toReversed().flatMap((item) => marksOf(item.marks).map((mark) => [mark, item])));
  const byMark = authors.map(({ item }) => marksOf(item.marks).flatMap((mark) => marked.get(mark) ?? []));
  const hasMarks = byMark.some(({ length }) => length > 0);
  return authors.map(({ item }, i) => {
    const unmarked = (): BylineItem[] => following(item, items).filter(({ marks }) => !hasMarks || marks.length === 0);
    return [...new Set((byMark[i].length > 0 ? byMark[i] : unmarked()).flatMap((it) => texts.get(it) || []))];
  });
}
