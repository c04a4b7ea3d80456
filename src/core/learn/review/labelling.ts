// Active learning over all the labels of a scheme: which papers to label next, and which labels look wrong.
import { sparseRow } from '../../features/sparse.js';
import { seededRandom, seededSample, shuffle } from '../../metrics/random.js';
import {
  bestRows,
  fitHyperplane,
  type Hyperplane,
  type PaperSpace,
  scoreRow,
  similarityHyperplane,
} from './paper-space.js';

type RowLabels = (row: number) => readonly string[];

export interface Suggestion {
  row: number;
  score: number;
  /** Best first. */
  labels: string[];
}

/** The SVM's cost C. */
const COST = 0.3;
/** Suggestions come from a sample of `all` unlabelled papers. The `best` of those are then reranked for diversity. */
const CANDIDATES = { all: 3000, best: 200 };
/** The total number of negative examples, shared among the labels, so that each round stays fast. */
const MOST_OTHERS = 60_000;
/** A label's papers weigh as much in total as the rest, except that no paper gets more than this weight. */
const MOST_BALANCE = 10;
const FOLDS = 4;
/** A label is doubted only if a rival label outscores it by more than this. A smaller lead is a toss-up. */
const LEAST_LEAD = 0.25;

/** Fits one SVM for each label. A rare label's papers get more weight, or it would never be suggested. */
export function fitLabels(
  space: PaperSpace,
  rows: readonly number[],
  labelsAt: RowLabels,
  mostOthers = Number.POSITIVE_INFINITY,
): Map<string, Hyperplane> {
  const labels = [...new Set(rows.flatMap(labelsAt))].sort();
  const fit = (label: string): Hyperplane => {
    const positives = rows.filter((row) => labelsAt(row).includes(label));
    const others = rows.filter((row) => !labelsAt(row).includes(label));
    const sample = seededSample(others, Math.ceil(mostOthers / labels.length));
    return fitHyperplane(space, [
      { rows: positives, sign: 1, cost: COST * Math.min(MOST_BALANCE, Math.max(1, others.length / positives.length)) },
      { rows: sample, sign: -1, cost: (COST * others.length) / sample.length },
    ]);
  };
  return new Map(labels.map((label) => [label, fit(label)]));
}

function scoreLabels(
  space: PaperSpace,
  models: ReadonlyMap<string, Hyperplane>,
  row: number,
): { label: string; score: number }[] {
  return Array.from(models, ([label, model]) => ({ label, score: scoreRow(space, model, row) })).sort(
    (a, b) => b.score - a.score,
  );
}

function predictLabels(ranking: ReturnType<typeof scoreLabels>, multiLabel: boolean): string[] {
  return ranking.filter(({ score }, at) => at === 0 || (multiLabel && score > 0)).map(({ label }) => label);
}

/** Maximal marginal relevance (Carbonell and Goldstein 1998): picks the best row, penalises similar rows, repeats. */
function pickDiverse(space: PaperSpace, rows: readonly number[], scores: Float32Array, count: number): number[] {
  const remaining = bestRows(rows, scores, Math.max(count, CANDIDATES.best));
  const [chosen, similarity] = [[] as number[], new Map<number, number>()];
  const marginalScore = (row: number): number => scores[row] - (similarity.get(row) ?? 0);
  while (chosen.length < Math.min(count, CANDIDATES.best) && remaining.length > 0) {
    const [best] = remaining.sort((a, b) => marginalScore(b) - marginalScore(a)).splice(0, 1);
    chosen.push(best);
    const similarToBest = similarityHyperplane(space, [[sparseRow(space.vectors, best), 1]]);
    for (const row of remaining)
      similarity.set(row, Math.max(similarity.get(row) ?? 0, scoreRow(space, similarToBest, row)));
  }
  return [...chosen, ...remaining].slice(0, count);
}

/**
 * Margin sampling: the unlabelled papers whose two best labels are nearest to a tie (Scheffer, Decomain and Wrobel
 * 2001). Until there are two labels, the papers are ranked by `prior`.
 */
export function mostInstructive(
  space: PaperSpace,
  {
    labelled,
    unread,
    labelsAt,
    multiLabel,
  }: { labelled: readonly number[]; unread: readonly number[]; labelsAt: RowLabels; multiLabel: boolean },
  prior: () => Hyperplane,
  count: number,
): { suggestions: Suggestion[]; models: Map<string, Hyperplane> } {
  const models = fitLabels(space, labelled, labelsAt, MOST_OTHERS);
  const start = models.size < 2 ? prior() : undefined;
  const rows = start ? unread : seededSample(unread, Math.max(count, CANDIDATES.all));
  const scores = new Float32Array(space.squares.length);
  for (const row of rows) {
    if (start) scores[row] = scoreRow(space, start, row);
    else {
      const [best, second] = scoreLabels(space, models, row);
      scores[row] = -(multiLabel ? Math.min(Math.abs(best.score), Math.abs(second.score)) : best.score - second.score);
    }
  }
  const suggestions = pickDiverse(space, rows, scores, count).map((row) => ({
    row,
    score: scores[row],
    labels: start ? [] : predictLabels(scoreLabels(space, models, row), multiLabel),
  }));
  return { suggestions, models };
}

/**
 * Finds likely label errors by cross-validation: papers for which another label outscores one of their own. They are
 * ranked by that margin (Northcutt, Jiang and Chuang 2021). `groupAt` keeps the copies of a paper in one fold.
 */
export function doubtfulLabels(
  space: PaperSpace,
  labelsAt: RowLabels,
  groupAt: (row: number) => number,
  multiLabel: boolean,
): Suggestion[] {
  const rows = [...space.squares.keys()];
  const order = shuffle([...rows], seededRandom(1));
  const foldAt = (row: number): number => order[groupAt(row)] % FOLDS;
  const doubts: Suggestion[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const models = fitLabels(
      space,
      rows.filter((row) => foldAt(row) !== fold),
      labelsAt,
    );
    for (const row of rows.filter((it) => foldAt(it) === fold)) {
      const ranking = scoreLabels(space, models, row);
      const weakest = ranking.findLast(({ label }) => labelsAt(row).includes(label));
      const rival = ranking.find(({ label }) => !labelsAt(row).includes(label));
      if (weakest && rival && rival.score > weakest.score + LEAST_LEAD)
        doubts.push({ row, score: rival.score - weakest.score, labels: predictLabels(ranking, multiLabel) });
    }
  }
  return doubts.sort((a, b) => b.score - a.score);
}
