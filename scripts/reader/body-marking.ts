// Scores how much of a paper's body was read correctly, by the rules in docs/accuracy.md.
import { f1 } from '#src/core/metrics/figures.js';
import type { Paper } from '#src/core/paper/paper.js';
import { captionLabel, comparisonKey } from '#src/core/segment/wording.js';
import type { Gold } from './gold.js';
import { type Figure, hyphenatedKey, pairedF1, wordF1 } from './marking.js';

type Paragraph = NonNullable<Gold['paragraphs']>[number];

/** How many items two lists share, counting repeats (the size of their multiset intersection). */
function sharedCount(predicted: readonly string[], wanted: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const item of predicted) counts.set(item, (counts.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of wanted) {
    const left = counts.get(item) ?? 0;
    shared += Math.min(1, left);
    counts.set(item, Math.max(0, left - 1));
  }
  return shared;
}

function listF1(predicted: readonly string[], wanted: readonly string[]): number {
  return f1({ hits: sharedCount(predicted, wanted), given: predicted.length, wanted: wanted.length });
}

function fiveGrams(text: string): string[] {
  const letters = comparisonKey(text).replace(/\p{N}/gu, '');
  return [...letters.slice(4)].map((_, at) => letters.slice(at, at + 5));
}

function paragraphsRead({ full }: Paper): Paragraph[] {
  return (full?.sections ?? []).flatMap(({ text, citations }) => {
    let end = -2;
    return text.split('\n\n').map((paragraph) => {
      const start = end + 2;
      end = start + paragraph.length;
      const within = citations.filter((citation) => citation.start >= start && citation.start < end);
      return { text: paragraph, cites: within.flatMap(({ references }) => references) };
    });
  });
}

/**
 * Pairs each gold paragraph with the paragraph that was read for it, if it was read whole and not merged with another.
 */
function paragraphPairs(paper: Paper, gold: Gold): { predicted: Paragraph; wanted: Paragraph }[] {
  const read = paragraphsRead(paper).map((predicted) => ({ predicted, grams: fiveGrams(predicted.text) }));
  return (gold.paragraphs ?? []).flatMap((wanted) => {
    const goldGrams = fiveGrams(wanted.text);
    const same = read.find(
      ({ grams }) => Math.abs(grams.length / goldGrams.length - 1) <= 0.1 && listF1(grams, goldGrams) >= 0.95,
    );
    return same ? { predicted: same.predicted, wanted } : [];
  });
}

function spelling(paper: Paper, gold: Gold): number | undefined {
  const wordsIn = ({ text }: Paragraph): string[] =>
    (text.normalize('NFKC').match(/[\p{L}\p{M}\u00ad‐‑-]{3,}/gu) ?? []).map(hyphenatedKey);
  let [right, all] = [0, 0];
  for (const { predicted, wanted } of paragraphPairs(paper, gold)) {
    right += sharedCount(wordsIn(predicted), wordsIn(wanted));
    all += wordsIn(wanted).length;
  }
  return all > 0 ? right / all : undefined;
}

/**
 * F1 of the citations. A cited work is identified by its first author and year, and is ignored if the gold lacks
 * either.
 */
function citations(paper: Paper, gold: Gold): number | undefined {
  const links = { predicted: new Set<string>(), wanted: new Set<string>() };
  for (const [at, { predicted, wanted }] of paragraphPairs(paper, gold).entries()) {
    const unknown = new Set<number>();
    for (const index of wanted.cites) {
      const { firstAuthor, year } = gold.references?.[index] ?? {};
      if (firstAuthor && year) links.wanted.add([at, comparisonKey(firstAuthor), year].join());
      else unknown.add(index);
    }
    for (const index of predicted.cites.filter((it) => !unknown.has(it))) {
      const work = paper.full?.parsedReferences[index];
      links.predicted.add([at, comparisonKey(work?.authors[0]?.family ?? ''), work?.year].join());
    }
  }
  return links.wanted.size > 0 ? listF1([...links.predicted], [...links.wanted]) : undefined;
}

/** Each filled cell, paired with the filled cell to its left and with the filled cell above it. */
function adjacencies(rows: readonly string[][]): string[] {
  const above: string[] = [];
  return rows.flatMap((row) => {
    let before = '';
    return row.map(comparisonKey).flatMap((cell, column) => {
      if (!cell) return [];
      const pairs = [before && `${before} beside ${cell}`, above[column] && `${above[column]} over ${cell}`];
      [before, above[column]] = [cell, cell];
      return pairs.filter(Boolean);
    });
  });
}

export const BODY_FIGURES: Record<string, Figure> = {
  paragraphs: (paper, gold) =>
    gold.paragraphs?.length ? paragraphPairs(paper, gold).length / gold.paragraphs.length : undefined,
  spelling,
  citations,
  captions: ({ full }, { captions }) =>
    captions &&
    pairedF1(
      (full?.captions ?? []).map(({ text }) => text),
      captions.map((text) => text.slice(captionLabel(text)?.length)),
      (a, b) => wordF1(a, b) >= 0.8,
    ),
  tables({ full }, { tables }) {
    const [predicted, wanted] = [(full?.tables ?? []).map(({ rows }) => rows), tables ?? []].map((all) =>
      all.flatMap(adjacencies),
    );
    return tables && predicted.length + wanted.length > 0 ? listF1(predicted, wanted) : undefined;
  },
};
