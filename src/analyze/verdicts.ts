// One model's word on one paper.
import { decide, passing, rank } from '../learn/decision.js';
import type { Model } from '../learn/model.js';
import { createPredictor, type Predictor } from '../learn/predictor.js';
import type { Paper, Warning } from '../paper/paper.js';
import type { CategorizeAnswer, ScoredLabel } from './answers.js';
import { type Version, versionName } from './question.js';
import { noUsableWords, unsupportedLanguage } from './warnings.js';

const predictors = new WeakMap<Model, Predictor>();

/** Building a model's look-up tables takes as long as a thousand verdicts, so they last as long as the model does. */
export function predictorFor(model: Model): Predictor {
  if (!predictors.has(model)) predictors.set(model, createPredictor(model));
  return predictors.get(model) as Predictor;
}

/** Null, with the reason added to `warnings`, when the model abstains. */
function predict(paper: Paper, version: Version, warnings: Warning[]): Float64Array | null {
  const prediction = predictorFor(version.model)(paper);
  const who = `The model ${versionName(version)}`;
  if (prediction.foreignLanguage)
    warnings.push(unsupportedLanguage(who, prediction.foreignLanguage, version.model.card.languages));
  if (prediction.noUsableWords) warnings.push(noUsableWords(who));
  return prediction.probabilities;
}

export function labelNumber({ card }: Model, label: string): number {
  return card.labels.findIndex((it) => it.label === label);
}

export function judgeCs(
  paper: Paper,
  version: Version,
  threshold: number | undefined,
  warnings: Warning[],
): { isCs: boolean | null; csProbability: number | null } {
  const csProbability = predict(paper, version, warnings)?.[labelNumber(version.model, 'cs')] ?? null;
  return { isCs: csProbability === null ? null : csProbability >= (threshold ?? 0.5), csProbability };
}

/** Input that has no layout is not judged, and that needs no warning. */
export function judgeResearchPaper(
  paper: Paper,
  version: Version,
  warnings: Warning[],
): { isResearchPaper: boolean | null; researchPaperProbability: number | null } {
  const hasLayout = Object.keys(paper.structure ?? {}).length > 0;
  const probability =
    (hasLayout ? predict(paper, version, warnings) : null)?.[labelNumber(version.model, 'paper')] ?? null;
  return { isResearchPaper: probability === null ? null : probability >= 0.5, researchPaperProbability: probability };
}

export function categorize(
  paper: Paper,
  version: Version,
  { limit, threshold }: { limit: number; threshold?: number },
  warnings: Warning[],
): Pick<CategorizeAnswer, 'labels' | 'ranking' | 'decidedBy'> {
  const probabilities = predict(paper, version, warnings);
  if (!probabilities) return { labels: [], ranking: [], decidedBy: null };
  const { card } = version.model;
  const scored = (label: number): ScoredLabel => ({ ...card.labels[label], probability: probabilities[label] });
  const { labels, decidedBy } =
    threshold === undefined ? decide(probabilities, card.threshold) : passing(probabilities, threshold);
  return { labels: labels.map(scored), ranking: rank(probabilities).slice(0, limit).map(scored), decidedBy };
}
