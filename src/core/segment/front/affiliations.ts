// Assigns affiliations to authors: by the marks after each name, or else by which affiliations follow the name.
import type { Joiner } from '../layout/joiner.js';
import { joinPrintedWords, type PrintedWord } from '../layout/words.js';
import type { Author, BylineItem } from './authors.js';

const MARK = /\d{1,2}|[IVX]{1,4}|[a-z]|[*∗⋆†‡§¶‖#♠♣♦♥◦]/g;
/** The label before a list of affiliations, and that of an email address after one. */
const LABELS = /^(?:author )?affiliations?:|\be-?mails?(?: address(?:es)?)?\W{0,3}$/gi;
const LONGEST_RANGE = 20;

/** The separate marks that some words print. "1–3" is three marks. */
function parseMarks(words: readonly PrintedWord[]): string[] {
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
function writeAffiliations(affiliations: readonly BylineItem[], join: Joiner): Map<BylineItem, string> {
  const toText = (words: readonly PrintedWord[]): string =>
    joinPrintedWords(words, join)
      .replace(LABELS, '')
      .replace(/^[\s,;:(]+|(?:[\s,;.]|\band$)+$/g, '');
  const texts = new Map<BylineItem, string>();
  let shared = '';
  for (const item of affiliations.toReversed()) {
    const end = item.words.findIndex((word) => !isDepartment(word));
    texts.set(
      item,
      end < 0 && shared && item.marks.length > 0 ? `${toText(item.words)}, ${shared}` : toText(item.words),
    );
    if (end >= 0) shared = end > 0 ? toText(item.words.slice(end)) : '';
  }
  return texts;
}

/** The first run of consecutive affiliations after a name. */
function affiliationsAfter(item: BylineItem, items: readonly BylineItem[]): BylineItem[] {
  const rest = items.slice(items.indexOf(item) + 1);
  const start = rest.findIndex(({ kind }) => kind === 'affiliation');
  const end = rest.findIndex(({ kind }, at) => at > start && kind !== 'affiliation');
  const after = start < 0 ? [] : rest.slice(start, end < 0 ? undefined : end);
  // Stop at a large gap: further down, an address for correspondence may repeat the affiliations.
  const distant = after.findIndex(({ words: [{ line }] }, at) => {
    const above = after[at - 1]?.words.at(-1)?.line;
    return above && (above.page !== line.page || Math.abs(line.baseline - above.baseline) > 4 * line.size);
  });
  return distant < 0 ? after : after.slice(0, distant);
}

/** For each author, the text of each of their affiliations. */
export function assignAffiliations(authors: readonly Author[], items: readonly BylineItem[], join: Joiner): string[][] {
  const affiliations = items.filter(({ kind }) => kind === 'affiliation');
  const texts = writeAffiliations(affiliations, join);
  const marked = new Map(
    affiliations.toReversed().flatMap((item) => parseMarks(item.marks).map((mark) => [mark, item])),
  );
  const byMark = authors.map(({ item }) => parseMarks(item.marks).flatMap((mark) => marked.get(mark) ?? []));
  const hasMarks = byMark.some(({ length }) => length > 0);
  return authors.map(({ item }, i) => {
    const unmarked = (): BylineItem[] =>
      affiliationsAfter(item, items).filter(({ marks }) => !hasMarks || marks.length === 0);
    return [...new Set((byMark[i].length > 0 ? byMark[i] : unmarked()).flatMap((it) => texts.get(it) || []))];
  });
}
