// How well papers are read by a labeller that has seen nothing of their publisher, beside the rules alone.
import type { Table } from '#src/core/evaluate/tables.js';
import { f1, mean } from '#src/core/metrics/figures.js';
import type { Paper } from '#src/core/paper/paper.js';
import type { LearnedParts } from '#src/core/segment/parts.js';
import { segment } from '#src/core/segment/segment.js';
import { bare, isBackMatter } from '#src/core/segment/wording.js';
import { hashOf } from '#src/core/text/hash.js';
import { wordsOf } from '#src/core/text/words.js';
import { fitLabellers, type TaughtDocument } from './fit.js';
import type { Gold, GoldDocument } from './gold.js';

const FOLDS = 5;

function listF1(given: readonly string[], wanted: readonly string[]): number {
  const left = [...wanted];
  const hits = given.filter((item) => left.includes(item) && left.splice(left.indexOf(item), 1)).length;
  return given.length + wanted.length === 0 ? 1 : f1({ hits, given: given.length, wanted: wanted.length });
}

/** First initial and last name. */
function personKey(name: string): string {
  const words = wordsOf(name.replace(/,? (?:Jr|Sr|II+)\.?$/, '').replaceAll('.', ' '));
  return `${bare(name)[0]} ${words.at(-1)}`;
}

function headingKeys(headings: readonly string[]): string[] {
  return headings.filter((heading) => heading && !isBackMatter(heading)).map(bare);
}

/** Each is undefined where the gold does not say. docs/accuracy.md has the rules. */
const FIGURES: Record<string, (paper: Paper, gold: Gold) => number | boolean | undefined> = {
  title: (paper, { title }) => bare(paper.title ?? '') === bare(title),
  authors: (paper, { authors }) => authors && listF1(paper.authors.map(personKey), authors.map(personKey)),
  abstract: (paper, { abstract }) =>
    abstract ? listF1(wordsOf(paper.abstract ?? ''), wordsOf(abstract)) >= 0.9 : undefined,
  headings: ({ sections }, { headings }) =>
    headings &&
    listF1(
      headingKeys(
        sections.filter(({ level, role }) => level === 1 && role !== 'appendix').map(({ heading }) => heading),
      ),
      headingKeys(headings),
    ),
  body({ abstract, sections }, { bodyPhrases }) {
    const text = bare([abstract, ...sections.map((section) => section.text)].join(' '));
    return bodyPhrases && mean(bodyPhrases, (phrase) => Number(text.includes(bare(phrase))));
  },
  DOI: ({ identifiers }, { doi }) => (doi ? identifiers.doi?.toLowerCase() === doi.toLowerCase() : undefined),
  references({ references }, gold) {
    const count = gold.referenceCount ?? gold.references?.length;
    return count && Math.abs(references.length - count) <= 0.05 * count;
  },
};

export function foldFigures(
  documents: readonly GoldDocument[],
  taught: readonly TaughtDocument[],
  parts: LearnedParts,
): Table {
  const foldOf = ({ publisher }: { publisher: string }): number => (hashOf(publisher) >>> 4) % FOLDS;
  const labellers = Array.from({ length: FOLDS }, (_, fold) =>
    fitLabellers(taught.filter((document) => foldOf(document) !== fold)),
  );
  const rows = [...new Set(documents.map(({ source }) => source))].flatMap((source) =>
    ['labeller', 'rules'].map((method) => {
      const read = documents
        .filter((document) => document.source === source)
        .map((document) => ({
          gold: document.gold,
          paper: segment(document.layout, 'whole', {
            ...parts,
            labellers: method === 'rules' ? null : labellers[foldOf(document)],
          }),
        }));
      const figures = Object.values(FIGURES).map((figure) =>
        read.flatMap(({ paper, gold }) => figure(paper, gold) ?? []),
      );
      return [source, method, ...figures.map((scores) => (scores.length > 0 ? mean(scores, Number).toFixed(3) : ''))];
    }),
  );
  return [['papers', 'labels by', ...Object.keys(FIGURES)], ...rows];
}
