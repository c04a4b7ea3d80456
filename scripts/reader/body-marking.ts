// How much of a paper's body was read rightly, by the rules that docs/accuracy.md gives.
import { f1 } from '#src/core/metrics/figures.js';
import type { Paper } from '#src/core/paper/paper.js';
import { bare, captionLabel } from '#src/core/segment/wording.js';
import type { Gold } from './gold.js';
import { type Figure, hyphenatedKey, pairedF1, wordF1 } from './marking.js';

type Paragraph = NonNullable<Gold['paragraphs']>[number];

/** How many items two lists share, where each may have an item several times. */
function sharedCount(given: readonly string[], wanted: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const item of given) counts.set(item, (counts.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of wanted) {
    const left = counts.get(item) ?? 0;
    shared += Math.min(1, left);
    counts.set(item, Math.max(0, left - 1));
  }
  return shared;
}

function listF1(given: readonly string[], wanted: readonly string[]): number {
  return f1({ hits: sharedCount(given, wanted), given: given.length, wanted: wanted.length });
}

function fiveGrams(text: string): string[] {
  const letters = bare(text).replace(/\p{N}/gu, '');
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

/** The gold's paragraphs that were read whole and alone, each with the one that was read. */
function paragraphPairs(paper: Paper, gold: Gold): { given: Paragraph; wanted: Paragraph }[] {
  const read = paragraphsRead(paper).map((given) => ({ given, grams: fiveGrams(given.text) }));
  return (gold.paragraphs ?? []).flatMap((wanted) => {
    const own = fiveGrams(wanted.text);
    const same = read.find(({ grams }) => Math.abs(grams.length / own.length - 1) <= 0.1 && listF1(grams, own) >= 0.95);
    return same ? { given: same.given, wanted } : [];
  });
}

function spelling(paper: Paper, gold: Gold): number | undefined {
  const wordsIn = ({ text }: Paragraph): string[] =>
    (text.normalize('NFKC').match(/[\p{L}\p{M}\u00ad‐‑-]{3,}/gu) ?? []).map(hyphenatedKey);
  let [right, all] = [0, 0];
  for (const { given, wanted } of paragraphPairs(paper, gold)) {
    right += sharedCount(wordsIn(given), wordsIn(wanted));
    all += wordsIn(wanted).length;
  }
  return all > 0 ? right / all : undefined;
}

/** A cited work is known by its first author and its year. Those whose gold lacks either are left out. */
function citations(paper: Paper, gold: Gold): number | undefined {
  const links = { given: new Set<string>(), wanted: new Set<string>() };
  for (const [at, { given, wanted }] of paragraphPairs(paper, gold).entries()) {
    const unknown = new Set<number>();
    for (const index of wanted.cites) {
      const { firstAuthor, year } = gold.references?.[index] ?? {};
      if (firstAuthor && year) links.wanted.add([at, bare(firstAuthor), year].join());
      else unknown.add(index);
    }
    for (const index of given.cites.filter((it) => !unknown.has(it))) {
      const work = paper.full?.parsedReferences[index];
      links.given.add([at, bare(work?.authors[0]?.family ?? ''), work?.year].join());
    }
  }
  return links.wanted.size > 0 ? listF1([...links.given], [...links.wanted]) : undefined;
}

/** Each filled cell, paired with the filled cell before it in its row and with that above it in its column. */
function adjacencies(rows: readonly string[][]): string[] {
  const above: string[] = [];
  return rows.flatMap((row) => {
    let before = '';
    return row.map(bare).flatMap((cell, column) => {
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
    const [given, wanted] = [(full?.tables ?? []).map(({ rows }) => rows), tables ?? []].map((all) =>
      all.flatMap(adjacencies),
    );
    return tables && given.length + wanted.length > 0 ? listF1(given, wanted) : undefined;
  },
};
