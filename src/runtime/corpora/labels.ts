// The labels of a corpus and of a model, searched and a page at a time.
import { type Static, Type } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import { Label } from '../../core/learn/scoring/model.js';
import { LabelScores } from '../../core/metrics/figures.js';
import { commonest, commonestCounts, DescribedLabel, MOST_LISTED_LABELS } from '../../core/paper/label.js';
import { nullable } from '../../core/paper/schema.js';
import { Scheme } from '../../core/records/scheme.js';
import { LabelSearch } from '../../core/search/label-search.js';
import { type CorpusStore, CorpusSummary } from '../store/corpora.js';
import type { ModelStore } from '../store/models.js';
import { Next, Paging, pageOfRanking } from '../store/paging.js';
import { schemeOf } from './import.js';

export const LabelQuery = Type.Object({
  q: Type.Optional(
    Type.String({
      maxLength: 500,
      description: 'Words, or parts of words, of any of its names or of the label itself.',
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
    description: 'A label has figures if some held-out paper has it, or was given it.',
  }),
  ...paged,
});

export const CorpusDetail = Type.Object(
  {
    ...CorpusSummary.properties,
    labelCount: Type.Integer({ description: 'How many labels its scheme has, or with no scheme its papers.' }),
    labelCounts: Type.Record(Type.String(), Type.Integer()),
    notCounts: Type.Record(Type.String(), Type.Integer(), {
      description: 'The papers that are known to lack each label.',
    }),
    scheme: nullable(Scheme),
  },
  { description: `Each list has up to ${MOST_LISTED_LABELS} labels: those with the most papers.` },
);

/** A scheme as it is shown, with the labels that the most papers have. */
export function briefScheme(scheme: Scheme, counts: ReadonlyMap<string, number> = new Map()): Scheme {
  const listed = <Item extends { label: string }>(items: readonly Item[]): Item[] =>
    commonest(items, ({ label }) => counts.get(label) ?? 0);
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

/** A person who types asks again for each letter, so what was worked out for the last few lists is kept. */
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
        labels: schemeOf(this.#corpora, name)?.labels ?? [...papers.keys()].map((label) => ({ label })),
      };
      this.#counts.set(key, counted);
    }
    const papersOf = ({ label }: DescribedLabel): number => counted.papers.get(label) ?? 0;
    const { labels, ...page } = this.#page(counted.labels, query, papersOf);
    return { labels: labels.map((it) => ({ ...it, papers: papersOf(it) })), ...page };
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
    papersOf: (label: Item) => number,
  ): { labels: Item[]; total: number; next: number | null } {
    const search = this.#searches.get(labels) ?? new LabelSearch(labels);
    this.#searches.set(labels, search);
    const { items, ...page } = pageOfRanking(
      search.find(q, (place) => papersOf(labels[place])),
      () => true,
      paging,
    );
    return { labels: items.map((place) => labels[place]), ...page };
  }
}
