// Chooses, on held-out papers, the probabilities at which a model gives its labels.
import { f1, mean } from '../../metrics/figures.js';
import { type DecisionRule, decideAs, decideOne } from '../scoring/decision.js';

type LabelSets = readonly (readonly number[])[];

/** With calibrated probabilities the best threshold for F1 is at most a half (Lipton, Elkan and Naryanaswamy 2014). */
const LEVELS: readonly number[] = [0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2];
/** How fast a label's threshold falls with its rarity. A threshold fitted to each label alone would fit noise. */
const SLOPES: readonly number[] = [0, 0.1, 0.2];

/** The values that are tried for `leastProbability`, from always giving the likeliest label to never forcing it. */
const FLOORS: readonly number[] = [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5];
/** Fewer held-out papers cannot show what a forced label is worth, so the likeliest label is always given. */
const FEWEST_PAPERS = 40;

function labelCounts(heldOut: readonly Float64Array[], labelSets: LabelSets): number[] {
  const counts = Array.from(heldOut[0], () => 0);
  for (const labels of labelSets) for (const label of labels) counts[label]++;
  return counts;
}

/** The first of the rules that has the best sum of micro-F1 and macro-F1. */
function bestRule(
  rules: readonly DecisionRule[],
  heldOut: readonly Float64Array[],
  labelSets: LabelSets,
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

/** A threshold for each label of a model that may give a paper several. */
function chooseThresholds(heldOut: readonly Float64Array[], labelSets: LabelSets, isForced: boolean): number[] | null {
  const counts = labelCounts(heldOut, labelSets);
  const usual = mean(counts, (count) => count);
  const candidates = SLOPES.flatMap((slope) =>
    LEVELS.map((level) =>
      counts.map((count) => Number(Math.min(0.5, level * (Math.max(1, count) / usual) ** slope).toFixed(3))),
    ),
  );
  // The best thresholds are higher where the likeliest label is forced, so they are tried both ways.
  const floors = isForced ? [0] : [1, 0];
  const rules = floors.flatMap((leastProbability) =>
    candidates.map((thresholds) => ({ multiLabel: true, thresholds, leastProbability })),
  );
  return bestRule(rules, heldOut, labelSets).thresholds;
}

/** A label is rare if the commonest has this many times its papers. */
const RARE_RATIO = 4;
/** Each label's threshold is its share of the papers to one of these powers. At 0 the likeliest label wins. */
const POWERS: readonly number[] = [0, 0.25, 0.5, 0.75];
/** The gain in macro-F1 that is worth giving a label that is not the likeliest. */
const LEAST_GAIN = 0.002;

/**
 * The macro-F1 that some thresholds would have if each paper's label were drawn by its calibrated probabilities (Lewis
 * 1995). With a dozen papers of a label, the figure on their true labels is too noisy to choose by.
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
 * Thresholds for a model that gives a paper one label, or null where the likeliest label does as well. A rare label is
 * seldom the likeliest, so with none it would seldom be given.
 */
function chooseRareThresholds(
  heldOut: readonly Float64Array[],
  labelSets: readonly (readonly number[])[],
): number[] | null {
  const counts = Array.from(heldOut[0], () => 1);
  for (const [label] of labelSets) counts[label]++;
  if (Math.max(...counts) < RARE_RATIO * Math.min(...counts)) return null;
  const candidates = POWERS.map((power) => {
    const total = counts.reduce((sum, count) => sum + count ** power, 0);
    return counts.map((count) => Number((count ** power / total).toPrecision(3)));
  });
  const figures = candidates.map((thresholds) => expectedMacroF1(heldOut, thresholds));
  const best = Math.max(...figures);
  return best - figures[0] < LEAST_GAIN ? null : candidates[figures.indexOf(best)];
}

interface RuleOptions {
  multiLabel: boolean;
  /** Matters only for a model that gives a paper one label. */
  favoursRareLabels: boolean;
  forcesLabel?: boolean;
}

export function chooseRule(
  heldOut: readonly Float64Array[],
  labelSets: LabelSets,
  { multiLabel, favoursRareLabels, forcesLabel = false }: RuleOptions,
): DecisionRule {
  // A yes-or-no model's one label is always the likeliest, and must never be given for that.
  if (heldOut[0].length === 1) {
    const levels = heldOut.length < FEWEST_PAPERS ? LEVELS.slice(0, 1) : LEVELS;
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
  // A label under its threshold must show that it helps. With no thresholds, withholding the likeliest label must.
  const floors = multiLabel ? FLOORS.toReversed() : FLOORS;
  return bestRule(
    floors.map((leastProbability) => ({ ...rule, leastProbability })),
    heldOut,
    labelSets,
  );
}
