// Reviews a corpus that has too many labels to fit a model for each label.
import type { Suggestion } from '../../core/learn/review/labelling.js';
import { doubtfulSubjects } from '../../core/learn/review/subject-doubts.js';
import { labelProbability, rankLabels } from '../../core/learn/scoring/decision.js';
import type { Predictor } from '../../core/learn/scoring/prediction.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { MANY_LABELS, parseRecipe } from '../../core/learn/scoring/recipe.js';
import { indexLanguages } from '../../core/learn/training/index-languages.js';
import { readTrainingSet } from '../../core/learn/training/training-set.js';
import { seededSample } from '../../core/metrics/random.js';
import type { Paper } from '../../core/paper/paper.js';
import type { Scheme } from '../../core/records/scheme.js';
import { WORD_VECTORS } from '../readers/learned-parts.js';
import type { ModelStore } from '../store/models.js';
import { type LoadedCorpus, reviewedPaper } from './loaded-corpus.js';

type LabelsByRow = readonly (readonly string[])[];

/** The size of the sample of unread papers from which the next papers are chosen. */
const WEIGHED_PAPERS = 1000;

export function hasManyLabels(scheme: Scheme | null, labelSets: LabelsByRow): boolean {
  return (scheme?.labels.length ?? new Set(labelSets.flat()).size) > MANY_LABELS;
}

/**
 * Finds doubtful labels with a subject index. `rows` are the labelled rows, and each result's `row` is an index into
 * it.
 */
export function doubtsAmongMany(
  corpus: LoadedCorpus,
  scheme: Scheme | null,
  rows: readonly number[],
  labelSets: LabelsByRow,
): Suggestion[] {
  const recipe = parseRecipe('subject-index');
  const paperAt = (at: number): Paper => reviewedPaper(corpus.fieldsAt(rows[at]));
  function* papers(): Generator<{ paper: Paper; labels: readonly string[] }> {
    for (const [at, row] of rows.entries()) yield { paper: paperAt(at), labels: labelSets[row] };
  }
  if (rows.length === 0) return [];
  const described = new Map(scheme?.labels.map((it) => [it.label, it]));
  const set = readTrainingSet(papers(), recipe, { knownLabels: [...described.keys()] });
  const subjects = set.labels.map((label) => described.get(label) ?? { label });
  const languages = indexLanguages(set, subjects);
  const { features } = recipe;
  return doubtfulSubjects({
    labelSets: set.labelSets,
    paperCount: rows.length,
    paperAt,
    languages,
    subjects,
    table: WORD_VECTORS,
    features,
  });
}

let loaded: { digest: string; predict: Predictor; labels: string[] } | undefined;

/**
 * Finds the unread papers about which the model of the corpus's name is least sure. Undefined if there is no such
 * model.
 */
export function leastSure(
  models: ModelStore,
  name: string,
  corpus: LoadedCorpus,
  unread: readonly number[],
  count: number,
): Suggestion[] | undefined {
  const active = models.active(name);
  if (!active) return undefined;
  if (loaded?.digest !== active.digest) {
    const model = models.load(active);
    loaded = {
      digest: active.digest,
      predict: createPredictor(model, WORD_VECTORS),
      labels: model.card.labels.map(({ label }) => label),
    };
  }
  const { predict, labels } = loaded;
  const guesses = seededSample(unread, Math.max(count, WEIGHED_PAPERS)).map((row): Suggestion => {
    const { decision } = predict(reviewedPaper(corpus.fieldsAt(row)));
    // A paper that the model cannot read would teach it nothing.
    const chance = decision ? labelProbability(decision, rankLabels(decision, 1)[0]) : 1;
    const guessed = decision && (decision.labels.length > 0 ? decision.labels : rankLabels(decision, 1));
    return { row, score: Math.log((1 - chance) / chance), labels: guessed?.map((label) => labels[label]) ?? [] };
  });
  return guesses.sort((a, b) => b.score - a.score || 0).slice(0, count);
}
