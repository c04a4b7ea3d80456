// One model's verdict on one paper.

import { atThreshold, labelProbability, leadingLabel, rankLabels } from '../learn/scoring/decision.js';
import type { Explanation } from '../learn/scoring/explanation.js';
import type { Model } from '../learn/scoring/model.js';
import type { Prediction, SharedReading } from '../learn/scoring/prediction.js';
import type { PredictorCache } from '../learn/scoring/predictor-cache.js';
import { nameInLanguage } from '../paper/label.js';
import type { Paper, Warning } from '../paper/paper.js';
import type { CategorizeAnswer, ScoredLabel } from './answers.js';
import { type Version, versionName } from './question.js';
import {
  noLabelFits,
  noUsableWords,
  otherLanguage,
  outOfScope,
  uncheckedModel,
  unsupportedLanguage,
} from './warnings.js';

/** State that the models share while judging one paper. It also collects their warnings and explanations. */
export interface VerdictContext extends SharedReading {
  predictors: PredictorCache;
  warnings: Warning[];
  /** By model name. Absent unless explanations were asked for. */
  explanations?: Map<string, Explanation>;
  explainsShippedOnly?: boolean;
}

/** Runs a model and records its warnings. Any explanation is for the label `explained`, or else the likeliest label. */
function predict(paper: Paper, version: Version, context: VerdictContext, explained?: number): Prediction {
  const { warnings, explanations, explainsShippedOnly } = context;
  const { model } = version;
  const prediction = context.predictors.get(model)(paper, context);
  const { decision, foreignLanguage, noUsableWords: noWords } = prediction;
  const warningSubject = `The model ${versionName(version)}`;
  if (foreignLanguage)
    warnings.push(
      decision
        ? otherLanguage(warningSubject, foreignLanguage)
        : unsupportedLanguage(warningSubject, foreignLanguage, model.card.languages),
    );
  if (decision && !model.card.evaluation) warnings.push(uncheckedModel(warningSubject));
  if (noWords) warnings.push(noUsableWords(warningSubject));
  if (explanations) {
    const isPrivate = explainsShippedOnly && version.origin !== 'shipped';
    const explanation = decision && !isPrivate ? prediction.explain?.(explained ?? leadingLabel(decision)) : undefined;
    const why = isPrivate
      ? 'explains itself only with the admin token, since its words tell of its corpus'
      : `has no weight for each word${foreignLanguage ? ' of this language' : ''}, so it cannot explain itself`;
    if (decision && !explanation) warnings.push({ code: 'no_explanation', message: `${warningSubject} ${why}.` });
    explanations.set(version.name, explanation ?? { for: [], against: [] });
  }
  return prediction;
}

export function labelNumber({ card }: Model, label: string): number {
  return card.labels.findIndex((it) => it.label === label);
}

/** The share of `cs` among the papers that a prediction's probabilities were calibrated for. */
function calibratedShare(model: Model, { tableLogOdds }: Prediction): number {
  const { evaluation } = model.card;
  const stated = tableLogOdds && model.crossLingual?.shares?.[labelNumber(model, 'cs')];
  const papers = evaluation?.labels.find(({ label }) => label === 'cs')?.support ?? 0;
  return stated ?? (papers + 1) / ((evaluation?.metrics.papers ?? 0) + 2);
}

/** Bayes' rule for a change in the share of a class (Saerens, Latinne and Decaestecker 2002). */
function withPrior(probability: number, prior: number, calibrated: number): number {
  const weighted = (probability * prior * (1 - calibrated)) / ((1 - prior) * calibrated);
  return weighted / (weighted + 1 - probability);
}

/** `prior` is the share of CS in the stream that the paper comes from. */
export function judgeCs(
  paper: Paper,
  { model: version, threshold, prior }: { model: Version; threshold?: number; prior?: number },
  context: VerdictContext,
): { isCs: boolean | null; csProbability: number | null } {
  const cs = labelNumber(version.model, 'cs');
  const prediction = predict(paper, version, context, cs);
  const modelProbability = prediction.decision && labelProbability(prediction.decision, cs);
  const csProbability =
    modelProbability === null || prior === undefined
      ? modelProbability
      : withPrior(modelProbability, prior, calibratedShare(version.model, prediction));
  return { isCs: csProbability === null ? null : csProbability >= (threshold ?? 0.5), csProbability };
}

/** Whether a PDF is a research paper. Input that has no layout gets null, without a warning. */
export function judgeResearchPaper(
  paper: Paper,
  version: Version,
  context: VerdictContext,
): { isResearchPaper: boolean | null; researchPaperProbability: number | null } {
  const hasLayout = Object.keys(paper.structure ?? {}).length > 0;
  const label = labelNumber(version.model, 'paper');
  const decision = hasLayout ? predict(paper, version, context, label).decision : null;
  const probability = decision && labelProbability(decision, label);
  return { isResearchPaper: probability === null ? null : probability >= 0.5, researchPaperProbability: probability };
}

export function categorize(
  paper: Paper,
  version: Version,
  { limit, threshold, language }: { limit: number; threshold?: number; language?: string },
  context: VerdictContext,
): Pick<CategorizeAnswer, 'labels' | 'ranking' | 'decidedBy'> {
  const { decision, outOfScope: isOutside } = predict(paper, version, context);
  if (!decision) return { labels: [], ranking: [], decidedBy: null };
  const scored = (number: number): ScoredLabel => {
    const known = version.model.card.labels[number];
    const name = (language && nameInLanguage(known, language)) || known.name;
    const scoredLabel = { label: known.label, name, probability: labelProbability(decision, number) };
    return known.notation === undefined ? scoredLabel : { ...scoredLabel, notation: known.notation };
  };
  const ranking = limit > 0 ? rankLabels(decision, limit).map(scored) : [];
  const { labels, decidedBy } = threshold === undefined ? decision : atThreshold(decision, threshold);
  if (isOutside || labels.length === 0)
    context.warnings.push((isOutside ? outOfScope : noLabelFits)(`The model ${versionName(version)}`));
  return isOutside ? { labels: [], ranking, decidedBy: 'scope' } : { labels: labels.map(scored), ranking, decidedBy };
}
