// Scores whether a paper's record was read correctly, by the rules in docs/accuracy.md.
import { f1, mean } from '#src/core/metrics/figures.js';
import type { Paper } from '#src/core/paper/paper.js';
import type { ChosenField } from '#src/core/segment/record/fields.js';
import { comparisonKey, isBackMatter } from '#src/core/segment/wording.js';
import { fold } from '#src/core/text/words.js';
import type { Gold } from './gold.js';

function wordsIn(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** F1 of two lists, where each item can be paired with at most one item of the other list. */
export function pairedF1<Item>(
  predicted: readonly Item[],
  wanted: readonly Item[],
  isPair: (a: Item, b: Item) => boolean = Object.is,
): number {
  const left = [...wanted];
  for (const item of predicted) {
    const at = left.findIndex((other) => isPair(item, other));
    if (at >= 0) left.splice(at, 1);
  }
  return predicted.length + wanted.length === 0
    ? 1
    : f1({ hits: wanted.length - left.length, given: predicted.length, wanted: wanted.length });
}

export function wordF1(a: string, b: string): number {
  return pairedF1(wordsIn(a), wordsIn(b));
}

/** First initial and last name. */
function personKey(name: string): string {
  const words = wordsIn(name.replace(/,? (?:Jr|Sr|II+|IV)\.?$/i, ''));
  return `${words[0]?.[0]} ${words.at(-1)}`;
}

/** A comparison key that keeps the hyphens between letters. */
export function hyphenatedKey(title: string): string {
  return title
    .split(/(?<=\p{L})[-‐‑](?=[-\p{L}])/u)
    .map(comparisonKey)
    .join('-');
}

/**
 * Whether two names are of the same venue. One may abbreviate the other word by word, or lack the part after a colon.
 */
export function isSameVenue(a: string, b: string): boolean {
  const forms = (venue: string): string[][] =>
    [venue, venue.split(':')[0]].map((text) =>
      text
        .split(/[ .-]/)
        .map(comparisonKey)
        .filter((word) => !/^(?:the|of|and|for|in|on|de|)$/.test(word)),
    );
  const isShortened = (x: readonly string[], y: readonly string[]): boolean =>
    x.length > 0 && x.length === y.length && x.every((word, at) => word.startsWith(y[at]) || y[at].startsWith(word));
  return comparisonKey(a) === comparisonKey(b) || forms(a).some((x) => forms(b).some((y) => isShortened(x, y)));
}

function firstPage(range: string): string {
  return comparisonKey(range.split(/\p{Pd}/u)[0]);
}

function people({ authorDetails = [] }: Paper, { groups = [] }: Gold): NonNullable<Paper['authorDetails']> {
  return authorDetails.filter(({ name }) => !groups.some((group) => wordF1(name, group) >= 0.8));
}

function authorF1(paper: Paper, gold: Gold): number | undefined {
  return (
    gold.authors &&
    pairedF1(
      people(paper, gold).map(({ name }) => personKey(name)),
      gold.authors.map(personKey),
    )
  );
}

/**
 * Whether each field is right, or undefined if the gold does not say. `value` is the candidate to check, for fields
 * that have several.
 */
export const IS_RIGHT: Record<ChosenField, (value: string, paper: Paper, gold: Gold) => boolean | undefined> = {
  title: (_, paper, { title, titleAlso = [] }) =>
    title ? [title, ...titleAlso].map(hyphenatedKey).includes(hyphenatedKey(paper.title ?? '')) : undefined,
  authors: (_, paper, gold) => gold.authors && authorF1(paper, gold) === 1,
  abstract: (_, paper, { abstract }) => (abstract ? wordF1(paper.abstract ?? '', abstract) >= 0.9 : undefined),
  year: (value, _, { year, yearAlso = [] }) => (year ? [year, ...yearAlso].includes(Number(value)) : undefined),
  venue: (value, _, { venue, venueAlso = [] }) =>
    venue ? value !== '' && [venue, ...venueAlso].some((name) => isSameVenue(value, name)) : undefined,
  volume: (value, _, { locator }) =>
    locator?.volume ? comparisonKey(value) === comparisonKey(locator.volume) : undefined,
  issue: (value, _, { locator }) =>
    locator?.issue ? comparisonKey(value) === comparisonKey(locator.issue) : undefined,
  pages: (value, _, { locator }) =>
    locator?.pages.length ? locator.pages.map(firstPage).includes(firstPage(value)) : undefined,
  doi: (value, _, { doi }) => (doi ? value.toLowerCase() === doi.toLowerCase() : undefined),
  references(_, { references }, gold) {
    const count = gold.referenceCount ?? gold.references?.length;
    return count ? Math.abs(references.length - count) <= 0.05 * count : undefined;
  },
};

/**
 * The value that was read for each part of a citation, and whether it is right. A missing volume or page is not
 * counted.
 */
function citation(paper: Paper, gold: Gold): { value: string; isRight: boolean | undefined }[] {
  const { year, venue, volume, pages } = paper.publication ?? {};
  const values = {
    title: paper.title,
    authors: paper.authors[0],
    year,
    venue,
    doi: paper.identifiers.doi,
    volume,
    pages,
  };
  return Object.entries(values).flatMap(([field, predicted]) => {
    const value = `${predicted ?? ''}`;
    return value === '' && (field === 'volume' || field === 'pages')
      ? []
      : { value, isRight: IS_RIGHT[field as ChosenField](value, paper, gold) };
  });
}

function isDoubted({ warnings }: Paper): boolean {
  return warnings.some(({ code }) => code === 'doubtful_record');
}

function headingKeys(headings: readonly string[]): string[] {
  return headings.filter((heading) => heading && !isBackMatter(heading)).map(comparisonKey);
}

function referenceFields({ full }: Paper, { references }: Gold): number | undefined {
  const left = (full?.parsedReferences ?? []).map((it) =>
    [it.title, it.year, it.authors[0]?.family, it.venue].map((value) => comparisonKey(`${value ?? ''}`)),
  );
  const hits = references?.flatMap(({ title, year, firstAuthor, venue }) => {
    const wanted = [title, year, firstAuthor, venue].map((value) => comparisonKey(`${value ?? ''}`));
    const agreeing = left.map((fields) => wanted.filter((value, i) => value && value === fields[i]).length);
    const best = Math.max(0, ...agreeing);
    const count = wanted.filter(Boolean).length;
    const isFound = best >= Math.min(2, count) && best > 0;
    if (isFound) left.splice(agreeing.indexOf(best), 1);
    return Array.from({ length: count }, (_, i) => isFound && i < best);
  });
  return hits?.length ? mean(hits, Number) : undefined;
}

/** Scores a paper from 0 to 1. Returns undefined if the gold does not say. */
export type Figure = (paper: Paper, gold: Gold) => number | boolean | undefined;

export const RECORD_FIGURES: Record<string, Figure> = {
  citable: (paper, gold) => citation(paper, gold).every(({ isRight }) => isRight !== false),
  doubted: isDoubted,
  silentlyWrong: (paper, gold) =>
    !isDoubted(paper) && citation(paper, gold).some(({ value, isRight }) => value !== '' && isRight === false),
  title: (paper, gold) => IS_RIGHT.title('', paper, gold),
  authors: authorF1,
  abstract: (paper, gold) => IS_RIGHT.abstract('', paper, gold),
  headings: ({ sections }, { headings }) =>
    headings &&
    pairedF1(
      headingKeys(
        sections.filter(({ level, role }) => level === 1 && role !== 'appendix').map(({ heading }) => heading),
      ),
      headingKeys(headings),
    ),
  affiliations(paper, gold) {
    const predicted = people(paper, gold).flatMap(({ name, affiliations }) =>
      affiliations.map((text) => [personKey(name), text]),
    );
    const wanted = gold.affiliations?.flatMap((texts, i) =>
      texts.map((text) => [personKey(gold.authors?.[i] ?? ''), text]),
    );
    return wanted && pairedF1(predicted, wanted, (a, b) => a[0] === b[0] && wordF1(a[1], b[1]) >= 0.8);
  },
  referenceCount: (paper, gold) => IS_RIGHT.references('', paper, gold),
  referenceFields,
};
