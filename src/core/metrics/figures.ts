// Classification metrics. Zhou 2016, section 6.1, swaps the formulas of precision and recall. This file uses the
// standard ones.
import { type Static, Type } from '@sinclair/typebox';

export const Metrics = Type.Object({
  papers: Type.Integer({ description: 'How many papers the figures were measured on.' }),
  top1: Type.Number({ description: 'The share of papers whose likeliest label is right.' }),
  exactMatch: Type.Number(),
  microF1: Type.Number(),
  macroF1: Type.Number({ description: 'The mean F1 of the labels that at least one paper truly has.' }),
  ndcgAt5: Type.Optional(Type.Number({ description: "The nDCG of a subject index's five likeliest labels." })),
  precisionAt5: Type.Optional(Type.Number()),
  f1At5: Type.Optional(Type.Number()),
});
export type Metrics = Static<typeof Metrics>;

/** Adds the rest of the ten measures in Nguyen 2012, equations 6.1 to 6.10. The first three are means over papers. */
export interface AllMetrics extends Metrics {
  accuracy: number;
  precision: number;
  recall: number;
  microPrecision: number;
  microRecall: number;
  macroPrecision: number;
  macroRecall: number;
}

export const LabelScores = Type.Object({
  precision: Type.Number(),
  recall: Type.Number(),
  f1: Type.Number(),
  support: Type.Integer({ description: 'How many of the papers truly have the label.' }),
});

/** The figures of one label, treated as a binary problem against all the others. */
export interface LabelFigures extends Static<typeof LabelScores> {
  accuracy: number;
  specificity: number;
}

/** One paper's result: `given` holds the predicted labels, best first, and `wanted` holds the true labels. */
export interface PredictionOutcome {
  given: readonly string[];
  wanted: readonly string[];
  /** The likeliest label, for use when no label was predicted. */
  likeliest?: string;
  /** The `RANKING_CUTOFF` likeliest labels, best first. */
  ranking?: readonly string[];
}

/** The cut-off k of the ranking metrics, such as precision at k. */
export const RANKING_CUTOFF = 5;

/** Counts of true positives (`hits`), predicted labels (`given`) and true labels (`wanted`). */
interface MatchCounts {
  hits: number;
  given: number;
  wanted: number;
}

/** Division by zero gives zero. */
function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function mean<T>(items: readonly T[], figure: (item: T) => number): number {
  return ratio(
    items.reduce((sum, item) => sum + figure(item), 0),
    items.length,
  );
}

export function f1({ hits, given, wanted }: MatchCounts): number {
  return ratio(2 * hits, given + wanted);
}

/** Each label's figures, sorted by label. */
export function labelFigures(outcomes: readonly PredictionOutcome[]): Map<string, LabelFigures> {
  const tallies = new Map<string, MatchCounts>();
  const ensureTally = (label: string): MatchCounts =>
    tallies.get(label) ?? (tallies.set(label, { hits: 0, given: 0, wanted: 0 }).get(label) as MatchCounts);
  for (const { given, wanted } of outcomes) {
    for (const label of wanted) ensureTally(label).wanted++;
    for (const label of given) {
      ensureTally(label).given++;
      if (wanted.includes(label)) ensureTally(label).hits++;
    }
  }
  const computeFigures = ({ hits, given, wanted }: MatchCounts): LabelFigures => {
    const trueNegatives = outcomes.length - given - wanted + hits;
    return {
      precision: ratio(hits, given),
      recall: ratio(hits, wanted),
      f1: f1({ hits, given, wanted }),
      support: wanted,
      accuracy: ratio(hits + trueNegatives, outcomes.length),
      specificity: ratio(trueNegatives, outcomes.length - wanted),
    };
  };
  return new Map([...tallies.keys()].sort().map((label) => [label, computeFigures(ensureTally(label))]));
}

/** For a yes-or-no model, giving no label is right where the paper has none. */
function isLikeliestRight({ given, wanted, likeliest }: PredictionOutcome): boolean {
  return wanted.length > 0 ? wanted.includes(given[0] ?? likeliest) : given.length === 0;
}

/**
 * The nDCG (Järvelin and Kekäläinen 2002), precision and F1 of the ranked labels, each as a mean over papers. Empty
 * unless every outcome has a ranking.
 */
function rankingFigures(outcomes: readonly PredictionOutcome[]): Pick<Metrics, 'ndcgAt5' | 'precisionAt5' | 'f1At5'> {
  if (outcomes.length === 0 || outcomes.some(({ ranking }) => !ranking)) return {};
  const gain = (hits: readonly boolean[]): number =>
    hits.reduce((sum, hit, at) => sum + Number(hit) / Math.log2(at + 2), 0);
  const papers = outcomes.map(({ ranking = [], wanted }) => {
    const hits = ranking.map((label) => wanted.includes(label));
    const ndcg = ratio(gain(hits), gain(wanted.slice(0, RANKING_CUTOFF).map(() => true)));
    return { ndcg, hits: hits.filter(Boolean).length, given: ranking.length, wanted: wanted.length };
  });
  return {
    ndcgAt5: mean(papers, ({ ndcg }) => ndcg),
    precisionAt5: mean(papers, ({ hits, given }) => ratio(hits, given)),
    f1At5: mean(papers, f1),
  };
}

/** An abstention counts as wrong. */
export function computeAllMetrics(outcomes: readonly PredictionOutcome[]): AllMetrics {
  const papers = outcomes.map(({ given, wanted }) => ({
    hits: given.filter((label) => wanted.includes(label)).length,
    given: given.length,
    wanted: wanted.length,
  }));
  const [hits, given, wanted] = (['hits', 'given', 'wanted'] as const).map((count) =>
    papers.reduce((sum, paper) => sum + paper[count], 0),
  );
  const labels = [...labelFigures(outcomes).values()].filter(({ support }) => support > 0);
  return {
    papers: outcomes.length,
    top1: mean(outcomes, (outcome) => Number(isLikeliestRight(outcome))),
    exactMatch: mean(papers, (paper) => Number(paper.hits === paper.given && paper.hits === paper.wanted)),
    accuracy: mean(papers, (paper) => ratio(paper.hits, paper.given + paper.wanted - paper.hits)),
    precision: mean(papers, (paper) => ratio(paper.hits, paper.given)),
    recall: mean(papers, (paper) => ratio(paper.hits, paper.wanted)),
    microPrecision: ratio(hits, given),
    microRecall: ratio(hits, wanted),
    microF1: f1({ hits, given, wanted }),
    macroPrecision: mean(labels, (label) => label.precision),
    macroRecall: mean(labels, (label) => label.recall),
    macroF1: mean(labels, (label) => label.f1),
    ...rankingFigures(outcomes),
  };
}

/** The subset of the metrics that a model's card shows. */
export function computeMetrics(outcomes: readonly PredictionOutcome[]): Metrics {
  const { papers, top1, exactMatch, microF1, macroF1 } = computeAllMetrics(outcomes);
  return { papers, top1, exactMatch, microF1, macroF1, ...rankingFigures(outcomes) };
}

/** The overall metrics and the per-label scores, as a model's card shows them. */
export function evaluateOutcomes(outcomes: readonly PredictionOutcome[]): {
  metrics: Metrics;
  labels: ({ label: string } & Static<typeof LabelScores>)[];
} {
  const labels = [...labelFigures(outcomes)].map(([label, { precision, recall, f1, support }]) => ({
    label,
    precision,
    recall,
    f1,
    support,
  }));
  return { metrics: computeMetrics(outcomes), labels };
}

/** The label that makes up more than half of `total`, if any. Such a label must be the median of the sorted list. */
export function findMajorityLabel(labels: readonly (string | undefined)[], total = labels.length): string | undefined {
  const median = labels.toSorted()[labels.length >> 1];
  return 2 * labels.filter((label) => label === median).length > total ? median : undefined;
}
