// Chooses, on held-out papers, the probability thresholds at which a model gives its labels.
import { f1, mean } from '../../metrics/figures.js';
import { type DecisionRule, decideAs, decideOne } from '../scoring/decision.js';

type HeldOutLabels = readonly (readonly number[])[];

/**
 * The base thresholds that are tried. With calibrated probabilities, the best threshold for F1 is at most a half
 * (Lipton, Elkan and Naryanaswamy 2014).
 */
const BASE_THRESHOLDS: readonly number[] = [0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2];
/**
 * A label's threshold is the base threshold times its relative frequency to one of these powers, so rarer labels get
 * lower thresholds. Fitting each label's threshold separately would fit noise.
 */
const FREQUENCY_POWERS: readonly number[] = [0, 0.1, 0.2];

/** The values that are tried for `leastProbability`, from always giving the likeliest label to never forcing it. */
const FLOORS: readonly number[] = [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5];
/** Fewer held-out papers cannot show whether forcing a label helps, so the likeliest label is then always given. */
const FEWEST_PAPERS = 40;

function labelCounts(heldOut: readonly Float64Array[], labelSets: HeldOutLabels): number[] {
  const counts = Array.from(heldOut[0], () => 0);
  for (const labels of labelSets) for (const label of labels) counts[label]++;
  return counts;
}

/** The rule with the best sum of micro-F1 and macro-F1. Ties go to the earlier rule. */
function bestRule(
  rules: readonly DecisionRule[],
  heldOut: readonly Float64Array[],
  labelSets: HeldOutLabels,
): DecisionRule {
  const counts = labelCounts(heldOut, labelSets);
  const figures = rules.map((rule) => {
    const tallies = counts.map((wanted) => ({ hits: 0, given: 0, wanted }));
    for (const [paper, probabilities] of heldOut.entries()) {
      for (const label of decideAs(rule, probabilities).labels) {
        tallies[label].given++;
        if (labelSets[paper].includes(label)) tallies[label].hits++;
      }
    }
    const total = (count: 'hits' | 'given' | 'wanted'): number => tallies.reduce((sum, tally) => sum + tally[count], 0);
    return f1({ hits: total('hits'), given: total('given'), wanted: total('wanted') }) + mean(tallies, f1);
  });
  return rules[figures.indexOf(Math.max(...figures))];
}

/** Chooses a threshold for each label of a multi-label model. */
function chooseThresholds(
  heldOut: readonly Float64Array[],
  labelSets: HeldOutLabels,
  isForced: boolean,
): number[] | null {
  const counts = labelCounts(heldOut, labelSets);
  const meanCount = mean(counts, (count) => count);
  const candidates = FREQUENCY_POWERS.flatMap((slope) =>
    BASE_THRESHOLDS.map((level) =>
      counts.map((count) => Number(Math.min(0.5, level * (Math.max(1, count) / meanCount) ** slope).toFixed(3))),
    ),
  );
  // The best thresholds are higher if the likeliest label is always given, so try them with and without that.
  const floors = isForced ? [0] : [1, 0];
  const rules = floors.flatMap((leastProbability) =>
    candidates.map((thresholds) => ({ multiLabel: true, thresholds, leastProbability })),
  );
  return bestRule(rules, heldOut, labelSets).thresholds;
}

/**
 * A label is rare if the commonest label has this many times as many papers. Without a rare label, no thresholds are
 * needed.
 */
const RARE_RATIO = 4;
/**
 * In a single-label model, each threshold is proportional to the label's share of the papers to one of these powers. At
 * 0 the likeliest label wins, and higher powers favour rare labels more.
 */
const SHARE_POWERS: readonly number[] = [0, 0.25, 0.5, 0.75];
/** The least gain in macro-F1 that justifies giving a label other than the likeliest. */
const LEAST_GAIN = 0.002;

/**
 * The expected macro-F1 of some thresholds, if each paper's label were drawn from its calibrated probabilities (Lewis
 * 1995). With only a dozen papers of a label, the macro-F1 on the true labels is too noisy to choose by.
 */
function expectedMacroF1(heldOut: readonly Float64Array[], thresholds: readonly number[]): number {
  const tallies = thresholds.map(() => ({ hits: 0, given: 0, wanted: 0 }));
  for (const probabilities of heldOut) {
    const [given] = decideOne(probabilities, thresholds).labels;
    tallies[given].given++;
    tallies[given].hits += probabilities[given];
    for (let label = 0; label < tallies.length; label++) tallies[label].wanted += probabilities[label];
  }
  return tallies.reduce((sum, tally) => sum + f1(tally), 0) / tallies.length;
}

/**
 * Thresholds for a single-label model, or null if giving the likeliest label does as well. A rare label is seldom the
 * likeliest, so without thresholds it would seldom be given.
 */
function chooseRareThresholds(
  heldOut: readonly Float64Array[],
  labelSets: readonly (readonly number[])[],
): number[] | null {
  const counts = Array.from(heldOut[0], () => 1);
  for (const [label] of labelSets) counts[label]++;
  if (Math.max(...counts) < RARE_RATIO * Math.min(...counts)) return null;
  const candidates = SHARE_POWERS.map((power) => {
    const total = counts.reduce((sum, count) => sum + count ** power, 0);
    return counts.map((count) => Number((count ** power / total).toPrecision(3)));
  });
  const figures = candidates.map((thresholds) => expectedMacroF1(heldOut, thresholds));
  const best = Math.max(...figures);
  return best - figures[0] < LEAST_GAIN ? null : candidates[figures.indexOf(best)];
}

interface RuleOptions {
  multiLabel: boolean;
  /** Affects only single-label models. */
  favoursRareLabels: boolean;
  forcesLabel?: boolean;
}

export function chooseRule(
  heldOut: readonly Float64Array[],
  labelSets: HeldOutLabels,
  { multiLabel, favoursRareLabels, forcesLabel = false }: RuleOptions,
): DecisionRule {
  // A yes-or-no model's only label is always the likeliest, so that must not be a reason to give it.
  if (heldOut[0].length === 1) {
    const levels = heldOut.length < FEWEST_PAPERS ? BASE_THRESHOLDS.slice(0, 1) : BASE_THRESHOLDS;
    return bestRule(
      levels.map((level) => ({ multiLabel: true, thresholds: [level], leastProbability: 1 })),
      heldOut,
      labelSets,
    );
  }
  const isForced = forcesLabel || heldOut.length < FEWEST_PAPERS;
  const choose = multiLabel ? chooseThresholds : chooseRareThresholds;
  const rule = {
    multiLabel,
    thresholds: multiLabel || favoursRareLabels ? choose(heldOut, labelSets, isForced) : null,
  };
  if (isForced || (!multiLabel && rule.thresholds)) return rule;
  // Ties go to the first floor. A multi-label model therefore forces a label only if that helps, and a single-label
  // model withholds the likeliest label only if that helps.
  const floors = multiLabel ? FLOORS.toReversed() : FLOORS;
  return bestRule(
    floors.map((leastProbability) => ({ ...rule, leastProbability })),
    heldOut,
    labelSets,
  );
}
