// Finding a corpus's papers, and those whose labels look wrong.
import { rowOf } from '../../core/features/sparse.js';
import { sigmoid } from '../../core/learn/learners/learner.js';
import { doubtfulLabels, type Suggestion } from '../../core/learn/review/labelling.js';
import { scoreOf, towards } from '../../core/learn/review/paper-space.js';
import { noSuchPaper } from '../store/decisions.js';
import { type Paging, pageByPlace, USUAL_LIMIT } from '../store/paging.js';
import type { LoadedCorpus } from './loaded-corpus.js';
import type { PapersQuery, ReviewAnswer } from './schemas.js';

function mostAlike(corpus: LoadedCorpus, rows: readonly number[], own: number): number[] {
  const { space } = corpus.survey;
  const like = towards(space, [[rowOf(space.vectors, own), 1]]);
  const scores = Float32Array.from(corpus.keys.keys(), (row) => scoreOf(space, like, row));
  return rows.filter((row) => row !== own).sort((a, b) => scores[b] - scores[a]);
}

export function findPapers(corpus: LoadedCorpus, name: string, query: PapersQuery): ReviewAnswer<'papers'> {
  const { q, label, unlabelled, id, like, limit = USUAL_LIMIT, after = 0 } = query;
  const [wanted, named, isSearch] = [label && corpus.spelt(label), id && corpus.rowOf(id), Boolean(q?.trim())];
  let rows = (isSearch ? corpus.search(q as string) : [...corpus.keys.keys()]).filter(
    (row) =>
      (!wanted || corpus.labels[row].includes(wanted)) &&
      (unlabelled === undefined || unlabelled === (corpus.labels[row].length === 0)) &&
      (!id || row === named),
  );
  if (like) {
    const own = corpus.rowOf(like);
    if (own === undefined) throw noSuchPaper(name, like);
    rows = mostAlike(corpus, rows, own);
  }
  const answer = (page: readonly number[], next: number | null): ReviewAnswer<'papers'> => ({
    papers: page.map((row) => corpus.listed(row)),
    total: rows.length,
    next,
  });
  if (like || isSearch) {
    const { items, next } = pageByPlace(rows, query);
    return answer(items, next);
  }
  // A page begins after a paper, so that labelling those of one page makes the next skip none.
  const rest = rows.filter((row) => corpus.keys[row].number > after);
  return answer(rest.slice(0, limit), rest.length > limit ? corpus.keys[rest[limit - 1]].number : null);
}

const remembered = new WeakMap<LoadedCorpus, { labels: string; doubts: Suggestion[] }>();

/** A paper whose labels a person has confirmed is not doubted again. */
export function findDoubts(corpus: LoadedCorpus, paging: Paging): ReviewAnswer<'doubts'> {
  const labels = JSON.stringify(corpus.labels);
  if (remembered.get(corpus)?.labels !== labels) {
    const rows = [...corpus.keys.keys()].filter((row) => corpus.labels[row].length > 0);
    const { space, firstCopies } = corpus.surveyOf(rows);
    const multiLabel = corpus.labels.some(({ length }) => length > 1);
    const found = doubtfulLabels(
      space,
      (at) => corpus.labels[rows[at]],
      (at) => firstCopies[at],
      multiLabel,
    );
    remembered.set(corpus, { labels, doubts: found.map((doubt) => ({ ...doubt, row: rows[doubt.row] })) });
  }
  const doubts = remembered.get(corpus)?.doubts.filter(({ row }) => !corpus.confirmed.has(row)) ?? [];
  const { items, next } = pageByPlace(doubts, paging);
  const papers = items.map(({ row, score, labels: suggested }) => ({
    ...corpus.listed(row),
    score: sigmoid(score),
    suggested,
  }));
  return { papers, total: doubts.length, next };
}
