// Searches and paginates the labels of a corpus or a model.
import { type Static, Type } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import { Label } from '../../core/learn/scoring/model.js';
import { LabelScores } from '../../core/metrics/figures.js';
import { commonestCounts, DescribedLabel, keepCommonestLabels, MOST_LISTED_LABELS } from '../../core/paper/label.js';
import { nullable } from '../../core/paper/schema.js';
import { Scheme } from '../../core/records/scheme.js';
import { LabelSearch } from '../../core/search/label-search.js';
import { type CorpusStore, CorpusSummary } from '../store/corpora.js';
import type { ModelStore } from '../store/models.js';
import { Next, Paging, paginateRanking } from '../store/paging.js';
import { resolveScheme } from './import.js';

export const LabelQuery = Type.Object({
  q: Type.Optional(
    Type.String({
      maxLength: 500,
      description: 'Words, or parts of words, to find in a label or in any of its names.',
    }),
  ),
  ...Paging.properties,
});
export type LabelQuery = Static<typeof LabelQuery>;

const paged = { total: Type.Integer(), next: Next };
export const CorpusLabels = Type.Object({
  labels: Type.Array(Type.Object({ ...DescribedLabel.properties, papers: Type.Integer() })),
  ...paged,
});
export const ModelLabels = Type.Object({
  labels: Type.Array(Type.Object({ ...Label.properties, ...Type.Partial(LabelScores).properties }), {
    description: 'A label has scores only if some held-out paper has it or was predicted to have it.',
  }),
  ...paged,
});

export const CorpusDetail = Type.Object(
  {
    ...CorpusSummary.properties,
    labelCount: Type.Integer({
      description: 'How many labels the scheme has. With no scheme, how many different labels the papers have.',
    }),
    labelCounts: Type.Record(Type.String(), Type.Integer()),
    notCounts: Type.Record(Type.String(), Type.Integer(), {
      description: 'How many papers are known to lack each label.',
    }),
    scheme: nullable(Scheme),
  },
  { description: `Each list has up to ${MOST_LISTED_LABELS} labels: those with the most papers.` },
);

/** Shortens a scheme for display, keeping the labels with the most papers. */
export function briefScheme(scheme: Scheme, counts: ReadonlyMap<string, number> = new Map()): Scheme {
  const listed = <Item extends { label: string }>(items: readonly Item[]): Item[] =>
    keepCommonestLabels(items, ({ label }) => counts.get(label) ?? 0);
  return { ...scheme, labels: listed(scheme.labels), deprecated: scheme.deprecated && listed(scheme.deprecated) };
}

export function describeCorpus(corpora: CorpusStore, name: string): Static<typeof CorpusDetail> {
  const [{ labelCounts, notCounts, ...summary }, scheme] = [corpora.summary(name), corpora.scheme(name)];
  return {
    ...summary,
    labelCount: (scheme?.labels ?? Object.keys(labelCounts)).length,
    labelCounts: commonestCounts(labelCounts),
    notCounts: commonestCounts(notCounts),
    scheme: scheme && briefScheme(scheme, new Map(Object.entries(labelCounts))),
  };
}

/**
 * Searches lists of labels. A search box sends a request for each keystroke, so recent counts and indexes are cached.
 */
export class LabelLists {
  readonly #searches = new WeakMap<readonly DescribedLabel[], LabelSearch>();
  readonly #counts = new LRUCache<string, { labels: DescribedLabel[]; papers: Map<string, number> }>({ max: 2 });
  readonly #corpora: CorpusStore;
  readonly #models: ModelStore;

  constructor(corpora: CorpusStore, models: ModelStore) {
    this.#corpora = corpora;
    this.#models = models;
  }

  ofCorpus(name: string, query: LabelQuery): Static<typeof CorpusLabels> {
    const key = `${name} ${this.#corpora.createdAt(name)} ${this.#corpora.revision(name)}`;
    let counted = this.#counts.get(key);
    if (!counted) {
      const papers = new Map(Object.entries(this.#corpora.summary(name).labelCounts));
      counted = {
        papers,
        labels: resolveScheme(this.#corpora, name)?.labels ?? [...papers.keys()].map((label) => ({ label })),
      };
      this.#counts.set(key, counted);
    }
    const countPapers = ({ label }: DescribedLabel): number => counted.papers.get(label) ?? 0;
    const { labels, ...page } = this.#page(counted.labels, query, countPapers);
    return { labels: labels.map((it) => ({ ...it, papers: countPapers(it) })), ...page };
  }

  ofModel(name: string, query: LabelQuery): Static<typeof ModelLabels> {
    const card = this.#models.wholeCard(this.#models.version(name));
    const figures = new Map(card.evaluation?.labels.map((it) => [it.label, it]));
    const { labels, ...page } = this.#page(card.labels, query, ({ label }) => figures.get(label)?.support ?? 0);
    return { labels: labels.map((it) => ({ ...it, ...figures.get(it.label) })), ...page };
  }

  #page<Item extends DescribedLabel>(
    labels: readonly Item[],
    { q = '', ...paging }: LabelQuery,
    countPapers: (label: Item) => number,
  ): { labels: Item[]; total: number; next: number | null } {
    const search = this.#searches.get(labels) ?? new LabelSearch(labels);
    this.#searches.set(labels, search);
    const { items, ...page } = paginateRanking(
      search.find(q, (index) => countPapers(labels[index])),
      () => true,
      paging,
    );
    return { labels: items.map((index) => labels[index]), ...page };
  }
}
