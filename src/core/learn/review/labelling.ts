// For a whole scheme of labels: the papers that would teach most, and the labels that look wrong.
import { rowOf } from '../../features/sparse.js';
import { sampleOf, seededRandom, shuffle } from '../../metrics/random.js';
import { bestRows, type Hyperplane, type PaperSpace, scoreOf, separate, towards } from './paper-space.js';

type LabelsOf = (row: number) => readonly string[];

export interface Suggestion {
  row: number;
  score: number;
  /** Best first. */
  labels: string[];
}

const COST = 0.3;
/** Papers are chosen among this many unlabelled ones, and then among the best few of those for their variety. */
const CANDIDATES = { all: 3000, best: 200 };
/** The labels together learn from this many of the papers that lack them, so that a round stays quick. */
const MOST_OTHERS = 60_000;
/** A label's papers together weigh as much as the rest, but one of them no more than this many others. */
const MOST_BALANCE = 10;
const FOLDS = 4;
/** A rival label that leads by less is a toss-up, and no doubt. */
const LEAST_LEAD = 0.25;

/** One SVM for each label. A rare label's papers weigh more, so that it is suggested at all. */
export function fitLabels(
  space: PaperSpace,
  rows: readonly number[],
  labelsOf: LabelsOf,
  mostOthers = Number.POSITIVE_INFINITY,
): Map<string, Hyperplane> {
  const labels = [...new Set(rows.flatMap(labelsOf))].sort();
  const fit = (label: string): Hyperplane => {
    const own = rows.filter((row) => labelsOf(row).includes(label));
    const others = rows.filter((row) => !labelsOf(row).includes(label));
    const sample = sampleOf(others, Math.ceil(mostOthers / labels.length));
    return separate(space, [
      { rows: own, sign: 1, cost: COST * Math.min(MOST_BALANCE, Math.max(1, others.length / own.length)) },
      { rows: sample, sign: -1, cost: (COST * others.length) / sample.length },
    ]);
  };
  return new Map(labels.map((label) => [label, fit(label)]));
}

function rankingOf(
  space: PaperSpace,
  models: ReadonlyMap<string, Hyperplane>,
  row: number,
): { label: string; score: number }[] {
  return Array.from(models, ([label, model]) => ({ label, score: scoreOf(space, model, row) })).sort(
    (a, b) => b.score - a.score,
  );
}

function givenOf(ranking: ReturnType<typeof rankingOf>, multiLabel: boolean): string[] {
  return ranking.filter(({ score }, at) => at === 0 || (multiLabel && score > 0)).map(({ label }) => label);
}

/** Takes the best row, lowers the scores of those like it, and repeats (Carbonell and Goldstein 1998). */
function varied(space: PaperSpace, rows: readonly number[], scores: Float32Array, count: number): number[] {
  const left = bestRows(rows, scores, Math.max(count, CANDIDATES.best));
  const [chosen, likeness] = [[] as number[], new Map<number, number>()];
  const worth = (row: number): number => scores[row] - (likeness.get(row) ?? 0);
  while (chosen.length < Math.min(count, CANDIDATES.best) && left.length > 0) {
    const [best] = left.sort((a, b) => worth(b) - worth(a)).splice(0, 1);
    chosen.push(best);
    const like = towards(space, [[rowOf(space.vectors, best), 1]]);
    for (const row of left) likeness.set(row, Math.max(likeness.get(row) ?? 0, scoreOf(space, like, row)));
  }
  return [...chosen, ...left].slice(0, count);
}

/**
 * The unlabelled papers whose two best labels are nearest to a tie (Scheffer, Decomain and Wrobel 2001). Before there are
 * two labels, `prior` ranks them.
 */
export function mostInstructive(
  space: PaperSpace,
  {
    labelled,
    unread,
    labelsOf,
    multiLabel,
  }: { labelled: readonly number[]; unread: readonly number[]; labelsOf: LabelsOf; multiLabel: boolean },
  prior: () => Hyperplane,
  count: number,
): { suggestions: Suggestion[]; models: Map<string, Hyperplane> } {
  const models = fitLabels(space, labelled, labelsOf, MOST_OTHERS);
  const start = models.size < 2 ? prior() : undefined;
  const rows = start ? unread : sampleOf(unread, Math.max(count, CANDIDATES.all));
  const scores = new Float32Array(space.squares.length);
  for (const row of rows) {
    if (start) scores[row] = scoreOf(space, start, row);
    else {
      const [best, second] = rankingOf(space, models, row);
      scores[row] = -(multiLabel ? Math.min(Math.abs(best.score), Math.abs(second.score)) : best.score - second.score);
    }
  }
  const suggestions = varied(space, rows, scores, count).map((row) => ({
    row,
    score: scores[row],
    labels: start ? [] : givenOf(rankingOf(space, models, row), multiLabel),
  }));
  return { suggestions, models };
}

/**
 * The papers for which a model that never saw them prefers another label to one of their own, by how much it does: the
 * margin of Northcutt, Jiang and Chuang 2021. `groupOf` keeps copies of a paper in one fold.
 */
export function doubtfulLabels(
  space: PaperSpace,
  labelsOf: LabelsOf,
  groupOf: (row: number) => number,
  multiLabel: boolean,
): Suggestion[] {
  const rows = [...space.squares.keys()];
  const order = shuffle([...rows], seededRandom(1));
  const foldOf = (row: number): number => order[groupOf(row)] % FOLDS;
  const doubts: Suggestion[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const models = fitLabels(
      space,
      rows.filter((row) => foldOf(row) !== fold),
      labelsOf,
    );
    for (const row of rows.filter((it) => foldOf(it) === fold)) {
      const ranking = rankingOf(space, models, row);
      const own = ranking.findLast(({ label }) => labelsOf(row).includes(label));
      const rival = ranking.find(({ label }) => !labelsOf(row).includes(label));
      if (own && rival && rival.score > own.score + LEAST_LEAD)
        doubts.push({ row, score: rival.score - own.score, labels: givenOf(ranking, multiLabel) });
    }
  }
  return doubts.sort((a, b) => b.score - a.score);
}
