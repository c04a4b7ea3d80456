import { type PredictionOutcome, RANKING_CUTOFF } from '../../metrics/figures.js';

export interface Decision {
  /** Label numbers, best first. Empty where no label fits. */
  labels: number[];
  /** The name of the rule or of the back-off stage that decided. */
  decidedBy: string;
  /** Indexed by label number, or by position in `candidates` if that is present. */
  probabilities: Float64Array;
  /** The labels that a subject index considered. All other labels have probability zero. */
  candidates?: Int32Array;
}

export function labelProbability({ probabilities, candidates }: Decision, label: number): number {
  return probabilities[candidates ? candidates.indexOf(label) : label] ?? 0;
}

/** Up to `limit` label numbers, likeliest first. Ties go to the earlier label. */
export function rankLabels({ probabilities, candidates }: Decision, limit: number): number[] {
  const places = [...probabilities.keys()].sort((a, b) => probabilities[b] - probabilities[a]).slice(0, limit);
  return candidates ? places.map((place) => candidates[place]) : places;
}

/** The first label that the decision gives, or its likeliest label if it gives none. */
export function leadingLabel(decision: Decision): number {
  return decision.labels[0] ?? rankLabels(decision, 1)[0];
}

/** Converts a decision's labels from positions in `candidates` to label numbers. */
function amongCandidates(decision: Decision, candidates: Int32Array | undefined): Decision {
  return candidates ? { ...decision, labels: decision.labels.map((place) => candidates[place]), candidates } : decision;
}

/** Redoes a decision with a threshold that the caller has chosen. */
export function atThreshold({ probabilities, candidates }: Decision, threshold: number): Decision {
  return amongCandidates(decideByThreshold(probabilities, threshold), candidates);
}

/** Selects the labels that reach one common threshold, or their individual thresholds. There may be none. */
export function decideByThreshold(probabilities: Float64Array, threshold: number | readonly number[]): Decision {
  const labels: number[] = [];
  for (let label = 0; label < probabilities.length; label++) {
    if (probabilities[label] >= (typeof threshold === 'number' ? threshold : threshold[label])) labels.push(label);
  }
  return { labels: labels.sort((a, b) => probabilities[b] - probabilities[a]), decidedBy: 'threshold', probabilities };
}

export function likeliestLabel(probabilities: Float64Array): number {
  let best = 0;
  for (let label = 1; label < probabilities.length; label++)
    if (probabilities[label] > probabilities[best]) best = label;
  return best;
}

/**
 * The labels that reach their thresholds, and the likeliest label if it reaches `leastProbability`. Nguyen (2012,
 * section 4.5.2) always gives the likeliest.
 */
export function decide(
  probabilities: Float64Array,
  thresholds: number | readonly number[] | null,
  leastProbability = 0,
): Decision {
  const passed = thresholds === null ? [] : decideByThreshold(probabilities, thresholds).labels;
  const best = likeliestLabel(probabilities);
  return passed[0] === best || probabilities[best] < leastProbability
    ? { labels: passed, decidedBy: 'threshold', probabilities }
    : { labels: [best, ...passed], decidedBy: 'best-label', probabilities };
}

/** Picks the label with the highest ratio of probability to threshold. These thresholds sum to one. */
export function decideOne(probabilities: Float64Array, thresholds: readonly number[]): Decision {
  let best = 0;
  for (let label = 1; label < probabilities.length; label++)
    if (probabilities[label] * thresholds[best] > probabilities[best] * thresholds[label]) best = label;
  return { labels: [best], decidedBy: 'threshold', probabilities };
}

/** The fields of a model's card that turn probabilities into labels. The card's schema describes each field. */
export interface DecisionRule {
  multiLabel: boolean;
  thresholds: number[] | null;
  threshold?: number;
  leastProbability?: number;
}

/** Applies a card's decision rule. Back-off models and subject indexes decide in other ways. */
export function decideAs(
  { multiLabel, thresholds, leastProbability }: DecisionRule,
  probabilities: Float64Array,
): Decision {
  return thresholds && !multiLabel
    ? decideOne(probabilities, thresholds)
    : decide(probabilities, thresholds, leastProbability);
}

/**
 * The decision of a subject index. Mutually exclusive candidates are scaled to a total of at most one. The total may be
 * less, because all of them may be wrong.
 */
export function decideAmong(
  { multiLabel, threshold, leastProbability }: DecisionRule,
  candidates: Int32Array,
  rawProbabilities: Float64Array,
): Decision {
  const total = multiLabel ? 1 : rawProbabilities.reduce((sum, probability) => sum + probability, 0);
  const probabilities = total > 1 ? rawProbabilities.map((probability) => probability / total) : rawProbabilities;
  const decision =
    candidates.length > 0
      ? decide(probabilities, threshold ?? null, leastProbability)
      : decideByThreshold(probabilities, 1);
  return amongCandidates(decision, candidates);
}

/** Pairs a decision with the true labels, with all labels as names. A subject index's outcome also has its ranking. */
export function toOutcome(decision: Decision, wanted: readonly number[], names: readonly string[]): PredictionOutcome {
  const named = (labels: readonly number[]): string[] => labels.map((label) => names[label]);
  const outcome: PredictionOutcome = { given: named(decision.labels), wanted: named(wanted) };
  if (decision.labels.length === 0 && names.length > 1) outcome.likeliest = names[leadingLabel(decision)];
  if (decision.candidates) outcome.ranking = named(rankLabels(decision, RANKING_CUTOFF));
  return outcome;
}
