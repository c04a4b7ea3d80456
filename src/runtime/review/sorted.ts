// Sorts a corpus's papers under the labels of a model.
import { versionName } from '../../core/analyze/question.js';
import { paperFromRecord } from '../../core/input/paper-record.js';
import { labelProbability } from '../../core/learn/scoring/decision.js';
import type { Model } from '../../core/learn/scoring/model.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { keepCommonestLabels } from '../../core/paper/label.js';
import { isOpeningOnly } from '../../core/paper/paper.js';
import { Spellings } from '../../core/records/labels.js';
import { LEARNED_PARTS, WORD_VECTORS } from '../readers/learned-parts.js';
import type { ModelStore } from '../store/models.js';
import { paginateRanking } from '../store/paging.js';
import type { LoadedCorpus } from './loaded-corpus.js';
import type { ReviewAnswer, SortedQuery } from './schemas.js';

interface Guess {
  row: number;
  suggested: string[];
  probability: number | null;
}

/** Caches each corpus's predictions, for the version that last sorted it. */
const predictionCache = new WeakMap<
  LoadedCorpus,
  { digest: string; labels: Model['card']['labels']; guesses: Guess[] }
>();

/** Predicts the labels of every paper, and returns the most confident predictions first. */
function guessAll(corpus: LoadedCorpus, model: Model): Guess[] {
  const predict = createPredictor(model, WORD_VECTORS);
  const depth = isOpeningOnly(model.card.recipe.features.parts) ? 'opening' : 'whole';
  const guesses = corpus.keys.map((_, row): Guess => {
    const { decision, outOfScope } = predict(paperFromRecord(corpus.fieldsAt(row), depth, LEARNED_PARTS));
    const predicted = decision && !outOfScope ? decision.labels : [];
    const probability = decision && predicted.length > 0 ? labelProbability(decision, predicted[0]) : null;
    return { row, suggested: predicted.map((label) => model.card.labels[label].label), probability };
  });
  return guesses.sort((a, b) => (b.probability ?? 0) - (a.probability ?? 0));
}

export function sortPapers(
  models: ModelStore,
  name: string,
  corpus: LoadedCorpus,
  { model = name, label, unsorted, ...paging }: SortedQuery,
): ReviewAnswer<'sorted'> {
  const version = models.find(model);
  let sorting = predictionCache.get(corpus);
  if (sorting?.digest !== version.digest) {
    const loaded = models.load(version);
    sorting = { digest: version.digest, labels: loaded.card.labels, guesses: guessAll(corpus, loaded) };
    predictionCache.set(corpus, sorting);
  }
  const { labels, guesses } = sorting;
  const effectiveLabels = ({ row, suggested }: Guess): readonly string[] =>
    corpus.labels[row].length > 0 ? corpus.labels[row] : suggested.filter((it) => !corpus.lacking[row].includes(it));
  const counts = new Map<string, number>();
  for (const name of guesses.flatMap(effectiveLabels)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const [wanted] = new Spellings(labels.map((it) => it.label)).of(label ? [label] : []);
  const isWanted = (guess: Guess): boolean =>
    (!wanted || effectiveLabels(guess).includes(wanted)) && (!unsorted || effectiveLabels(guess).length === 0);
  const { items, total, next } = paginateRanking(guesses, isWanted, paging);
  return {
    model: versionName(version),
    labels: keepCommonestLabels(labels, (it) => counts.get(it.label) ?? 0).map((it) => ({
      ...it,
      papers: counts.get(it.label) ?? 0,
    })),
    unsorted: guesses.filter((guess) => effectiveLabels(guess).length === 0).length,
    papers: items.map(({ row, ...guess }) => ({ ...corpus.listed(row), ...guess })),
    total,
    next,
  };
}
