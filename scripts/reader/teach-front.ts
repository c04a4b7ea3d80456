// The labels that a document's gold gives the lines of its opening. Where the gold is silent, the rules teach.
import { FRONT_LABELS } from '#src/core/segment/labels/front-pass.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';
import type { FrontByRules } from '#src/core/segment/labels/rules/front.js';
import { type Block, fullSize } from '#src/core/segment/layout/blocks.js';
import type { Line } from '#src/core/segment/layout/line.js';
import {
  ABSTRACT_LABEL,
  AFFILIATION,
  EDITORIAL,
  KEYWORDS_LABEL,
  PART_LABEL,
  SUMMARY_LABEL,
} from '#src/core/segment/wording.js';
import { alignParts, findStretches, lettersOf, shareFound } from './alignment.js';
import type { Gold, Part } from './gold.js';

/** Several labels mean that it is not known which is right. Null is anything but front matter. */
export type Taught = Map<Line, (LineLabel | null)[]>;

/** The lines that name each author, near the title and in the largest type. */
function authorLines(lines: readonly Line[], title: readonly Line[], authors: readonly string[]): Set<Line> {
  const surnames = authors.map((name) =>
    lettersOf(name.split(' ').findLast((word) => !/^(?:Jr|Júnior|II+)\.?$/.test(word)) ?? name),
  );
  const all = lettersOf(authors.join(''));
  const at = lines.indexOf(title[0]);
  const near = lines.filter(
    (line) => line.page === title[0].page && !title.includes(line) && !EDITORIAL.test(line.text),
  );
  const found = surnames.flatMap((surname) => {
    const cost = (line: Line): number =>
      Math.abs(lines.indexOf(line) - at) * (lines.indexOf(line) < at ? 2 : 1) - 8 * fullSize(line);
    const naming = near.filter(({ text }) => {
      const letters = lettersOf(text.replace(/\S*@\S*/g, ''));
      return (
        letters.includes(surname) &&
        (shareFound(letters, all) > 0.3 ||
          shareFound(letters.slice(0, 9), all) > 0.6 ||
          letters.length < surname.length + 6)
      );
    });
    return naming.sort((a, b) => cost(a) - cost(b)).slice(0, 1);
  });
  return new Set(found);
}

function partsOf({ parts, abstract, affiliations = [], keywords }: Gold): Part[] {
  const known = (label: LineLabel, texts: readonly (string | undefined)[]): Part[] =>
    texts.flatMap((text) => (text ? { label, text } : []));
  return (
    parts ?? [
      ...known('abstract', [abstract]),
      ...known('affiliation', [...new Set(affiliations.flat())]),
      ...known('keywords', [keywords?.join(' ')]),
    ]
  );
}

/** An introduction often repeats sentences of the abstract. The abstract is the first blocks that are mostly found. */
function dropEchoes(aligned: Map<Line, Part>, blocks: readonly Block[], abstract: string): void {
  let missing = 0.99 * lettersOf(abstract).length;
  for (const { lines } of blocks) {
    const found = lines.filter((line) => aligned.get(line)?.label === 'abstract');
    if (missing > 0 && found.length >= lines.length / 2)
      missing -= found.reduce((sum, { text }) => sum + lettersOf(text).length, 0);
    else for (const line of found) aligned.delete(line);
  }
}

/** Undefined where the title is not found. */
export function teachFront({ blocks, labels: byRules }: FrontByRules, gold: Gold): Taught | undefined {
  const lines = blocks.flatMap((block) => block.lines);
  const titles = findStretches(lines, gold.title);
  const weight = ([line]: Line[]): number => fullSize(line) - 3 * line.page;
  const [title] = titles.toSorted((a, b) => weight(b) - weight(a));
  if (!title) return undefined;
  const aligned = alignParts(blocks, partsOf(gold));
  if (!gold.parts) dropEchoes(aligned, blocks, gold.abstract ?? '');
  const authors = authorLines(lines, title, gold.authors ?? []);
  const otherTitles = titles.filter(
    ([line]) => line.page !== title[0].page && fullSize(line) >= 0.8 * fullSize(title[0]),
  );
  const otherAuthors = new Set(otherTitles.flatMap((other) => [...authorLines(lines, other, gold.authors ?? [])]));
  const isLabel = ({ text }: Line): boolean =>
    [ABSTRACT_LABEL, SUMMARY_LABEL, PART_LABEL].some((label) => label.exec(text)?.[0] === text);
  const isFound = (label: LineLabel): boolean => lines.some((line) => aligned.get(line)?.label === label);
  const firstAbstract = lines.find((line) => aligned.get(line)?.label === 'abstract');

  const allowed = (line: Line, i: number): (LineLabel | null)[] => {
    if (title.includes(line)) return ['title'];
    if (authors.has(line)) return ['author'];
    if (otherTitles.flat().includes(line)) return [null, 'title'];
    if (otherAuthors.has(line)) return [null, 'author'];
    const [label, ruled] = [aligned.get(line)?.label, byRules.get(line)];
    if (label === 'abstract' || label === 'affiliation') return [label];
    if (
      label === 'keywords' &&
      (gold.parts || lines.slice(Math.max(0, i - 8), i + 1).some(({ text }) => KEYWORDS_LABEL.test(text)))
    )
      return [label];
    if (isLabel(line) && lines.slice(i + 1, i + 3).some((next) => aligned.get(next)?.label === 'abstract'))
      return ['abstract'];
    if (KEYWORDS_LABEL.test(line.text) && ruled === 'keywords') return [ruled];
    if (gold.parts) return label || line.text.length > 25 || !ruled ? [null] : [null, ruled];
    if (ruled === 'keywords' || (ruled === 'author' && !gold.authors)) return [ruled];
    if (ruled === 'affiliation') return isFound(ruled) ? [null, ruled] : [ruled];
    if (ruled === 'abstract' && !firstAbstract) return [null, ruled];
    const mayBePlace =
      line.page === title[0].page &&
      (AFFILIATION.test(line.text) || byRules.get(lines[i - 1]) === 'affiliation') &&
      !isFound('affiliation');
    return mayBePlace ? [null, 'affiliation'] : [null];
  };
  const taught: Taught = new Map(lines.map((line, i) => [line, allowed(line, i)]));

  for (const [at, block] of blocks.entries()) {
    const has = (line: Line): boolean => taught.get(line)?.[0] === 'abstract';
    const isOpen = (line: Line): boolean => taught.get(line)?.[0] === null;
    // Formulas keep some lines of an abstract from being found.
    const [first, last] = [block.lines.findIndex(has), block.lines.findLastIndex(has)];
    for (const line of first < 0 ? [] : block.lines.slice(first, last + 1)) taught.set(line, ['abstract']);
    // The gold has the abstract in one language only, and never a notice that ends it.
    const isLabelled = [block, blocks[at - 1]].some(
      (it, before) => it && ABSTRACT_LABEL.test(it.text) && (!before || it.text.length < 20),
    );
    if (gold.parts || !(isLabelled || first >= 0)) continue;
    for (const line of block.lines.filter(isOpen)) taught.set(line, [null, 'abstract']);
  }
  return taught;
}

export function frontNumbers(labels: readonly (LineLabel | null)[]): number[] {
  return labels.map((label) => FRONT_LABELS.indexOf(label as null));
}
