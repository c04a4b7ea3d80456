// Of abstracts and keywords in several languages, the paper's own are those in the language of its text.
import { looksEnglish } from '../../text/language.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { ABSTRACT_LABEL, KEYWORDS_LABEL, wordCount } from '../wording.js';
import { type Labels, labelAll, linesLabelled, type Passage, passagesOf } from './labels.js';

/** Fewer words do not show their language. */
const FEWEST_WORDS = 30;

function textOf(passages: readonly Passage[]): string {
  return passages.map(({ text }) => text).join(' ');
}

/** A new abstract starts at a label, or where long paragraphs change between English and another language. */
function abstractsOf(passages: readonly Passage[]): Passage[][] {
  const abstracts: Passage[][] = [];
  for (const passage of passages) {
    const before = textOf(abstracts.at(-1) ?? []);
    const isLong = (text: string): boolean => wordCount(text) >= FEWEST_WORDS;
    const isNew =
      ABSTRACT_LABEL.test(passage.text) ||
      (isLong(passage.text) && looksEnglish(passage.text) !== looksEnglish(before));
    if (abstracts.length === 0 || (isNew && isLong(before))) abstracts.push([]);
    abstracts[abstracts.length - 1].push(passage);
  }
  return abstracts;
}

/** Relabels all but one abstract and one list of keywords as translations. */
export function markTranslations(labels: Labels, { blocks, lines }: Flow, isTextEnglish: boolean): void {
  const opening = blocks.filter((block) => block.lines.some((line) => labels.get(line) === 'abstract'));
  const abstracts = abstractsOf(passagesOf(opening, labels).filter(({ label }) => label === 'abstract'));
  const own = abstracts.find((abstract) => looksEnglish(textOf(abstract)) === isTextEnglish) ?? abstracts[0];
  for (const abstract of abstracts.filter((other) => other !== own))
    labelAll(
      labels,
      abstract.flatMap((passage) => passage.lines),
      'translation',
    );

  const lists: Line[][] = [];
  for (const line of linesLabelled(lines, labels, 'keywords')) {
    if (lists.length === 0 || KEYWORDS_LABEL.test(line.text)) lists.push([]);
    lists[lists.length - 1].push(line);
  }
  const ownList = lists.length === abstracts.length ? lists[abstracts.indexOf(own)] : lists[0];
  for (const list of lists.filter((other) => other !== ownList)) labelAll(labels, list, 'translation');
}
