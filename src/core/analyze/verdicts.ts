// One model's verdict on one paper.

import { type Decision, passing, rank } from '../learn/scoring/decision.js';
import { type Explanation, explain } from '../learn/scoring/explanation.js';
import type { Model } from '../learn/scoring/model.js';
import { createPredictor, type Predictor } from '../learn/scoring/predictor.js';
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

/** What the models have to say besides their verdicts. */
export interface Notes {
  warnings: Warning[];
  /** By model name. Absent unless explanations were asked for. */
  explanations?: Map<string, Explanation>;
  explainsShippedOnly?: boolean;
}

/** Null, with a warning, when the model abstains. The label that is explained is the given one, or else the likeliest. */
function predict(
  paper: Paper,
  version: Version,
  { warnings, explanations, explainsShippedOnly }: Notes,
  explained?: number,
): Decision | null {
  const { model } = version;
  const { decision, evidence, foreignLanguage, noUsableWords: noWords } = predictorFor(model)(paper);
  const who = `The model ${versionName(version)}`;
  if (foreignLanguage) warnings.push(unsupportedLanguage(who, foreignLanguage, model.card.languages));
  if (noWords) warnings.push(noUsableWords(who));
  if (explanations) {
    const isPrivate = explainsShippedOnly && version.origin !== 'shipped';
    const explanation =
      decision && evidence && !isPrivate ? explain(paper, evidence, explained ?? decision.labels[0]) : undefined;
    const why = isPrivate
      ? 'explains itself only with the admin token, since its words tell of its corpus'
      : 'has no weight for each word, so it cannot explain itself';
    if (decision && !explanation) warnings.push({ code: 'no_explanation', message: `${who} ${why}.` });
    explanations.set(version.name, explanation ?? { for: [], against: [] });
  }
  return decision;
}

function probabilityOf(label: string, paper: Paper, version: Version, notes: Notes): number | null {
  const number = labelNumber(version.model, label);
  return predict(paper, version, notes, number)?.probabilities[number] ?? null;
}

export function labelNumber({ card }: Model, label: string): number {
  return card.labels.findIndex((it) => it.label === label);
}

export function judgeCs(
  paper: Paper,
  version: Version,
  threshold: number | undefined,
  notes: Notes,
): { isCs: boolean | null; csProbability: number | null } {
  const csProbability = probabilityOf('cs', paper, version, notes);
  return { isCs: csProbability === null ? null : csProbability >= (threshold ?? 0.5), csProbability };
}

/** Input that has no layout is not judged, and that needs no warning. */
export function judgeResearchPaper(
  paper: Paper,
  version: Version,
  notes: Notes,
): { isResearchPaper: boolean | null; researchPaperProbability: number | null } {
  const hasLayout = Object.keys(paper.structure ?? {}).length > 0;
  const probability = hasLayout ? probabilityOf('paper', paper, version, notes) : null;
  return { isResearchPaper: probability === null ? null : probability >= 0.5, researchPaperProbability: probability };
}

export function categorize(
  paper: Paper,
  version: Version,
  { limit, threshold }: { limit: number; threshold?: number },
  notes: Notes,
): Pick<CategorizeAnswer, 'labels' | 'ranking' | 'decidedBy'> {
  const decision = predict(paper, version, notes);
  if (!decision) return { labels: [], ranking: [], decidedBy: null };
  const { probabilities } = decision;
  const { card } = version.model;
  const scored = (label: number): ScoredLabel => ({ ...card.labels[label], probability: probabilities[label] });
  const { labels, decidedBy } = threshold === undefined ? decision : passing(probabilities, threshold);
  return { labels: labels.map(scored), ranking: rank(probabilities).slice(0, limit).map(scored), decidedBy };
}
