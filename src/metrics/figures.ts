import { type Static, Type } from '@sinclair/typebox';

export const Metrics = Type.Object({
  papers: Type.Integer({ description: 'How many papers the figures rest on.' }),
  top1: Type.Number({ description: 'The share of papers whose likeliest label is right.' }),
  exactMatch: Type.Number(),
  microF1: Type.Number(),
  macroF1: Type.Number({ description: 'Over the labels that the papers truly have.' }),
});
export type Metrics = Static<typeof Metrics>;

/** The labels given to one paper, best first, and those that it truly has. */
export interface Outcome {
  given: readonly string[];
  wanted: readonly string[];
}

interface Tally {
  hits: number;
  given: number;
  wanted: number;
}

/** A figure of nothing is zero. */
function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function f1({ hits, given, wanted }: Tally): number {
  return ratio(2 * hits, given + wanted);
}

/** Nguyen 2012, equations 6.1, 6.7 and 6.10, and top-1 accuracy. An abstention counts as wrong. */
export function metricsOf(outcomes: readonly Outcome[]): Metrics {
  const total: Tally = { hits: 0, given: 0, wanted: 0 };
  const byLabel = new Map<string, Tally>();
  const count = (label: string, kind: keyof Tally): void => {
    const tally = byLabel.get(label) ?? { hits: 0, given: 0, wanted: 0 };
    byLabel.set(label, tally);
    tally[kind]++;
    total[kind]++;
  };
  let exact = 0;
  let top = 0;
  for (const { given, wanted } of outcomes) {
    const hits = given.filter((label) => wanted.includes(label));
    for (const label of hits) count(label, 'hits');
    for (const label of given) count(label, 'given');
    for (const label of wanted) count(label, 'wanted');
    if (hits.length === given.length && hits.length === wanted.length) exact++;
    if (wanted.includes(given[0])) top++;
  }
  const present = [...byLabel.values()].filter(({ wanted }) => wanted > 0);
  return {
    papers: outcomes.length,
    top1: ratio(top, outcomes.length),
    exactMatch: ratio(exact, outcomes.length),
    microF1: f1(total),
    macroF1: ratio(
      present.reduce((sum, tally) => sum + f1(tally), 0),
      present.length,
    ),
  };
}
