// Finds the papers whose labels look wrong.
import { sigmoid } from '../../core/learn/learners/learner.js';
import { doubtfulLabels, type Suggestion } from '../../core/learn/review/labelling.js';
import { areSameLabels } from '../../core/records/merge.js';
import type { Scheme } from '../../core/records/scheme.js';
import { type Paging, paginateRanking } from '../store/paging.js';
import type { LoadedCorpus } from './loaded-corpus.js';
import { doubtsAmongMany, hasManyLabels } from './many-labels.js';
import type { ReviewAnswer } from './schemas.js';

/**
 * A page cursor is `decisionId * CURSOR_BASE + index`. `decisionId` was the latest decision when the first page was
 * made, and `index` is a position in the list as it was then.
 */
const CURSOR_BASE = 2 ** 24;

const doubtsCache = new WeakMap<LoadedCorpus, { key: string; doubts: Suggestion[] }>();

function doubtsAmongFew(
  corpus: LoadedCorpus,
  rows: readonly number[],
  labels: readonly (readonly string[])[],
): Suggestion[] {
  const { space, firstCopies } = corpus.buildSurvey(rows);
  const multiLabel = labels.some(({ length }) => length > 1);
  return doubtfulLabels(
    space,
    (at) => labels[rows[at]],
    (at) => firstCopies[at],
    multiLabel,
  );
}

function doubtsAbout(
  corpus: LoadedCorpus,
  scheme: Scheme | null,
  labels: readonly (readonly string[])[],
): Suggestion[] {
  const [key, cached] = [JSON.stringify(labels), doubtsCache.get(corpus)];
  if (cached?.key === key) return cached.doubts;
  const rows = [...labels.keys()].filter((row) => labels[row].length > 0);
  const found = hasManyLabels(scheme, labels)
    ? doubtsAmongMany(corpus, scheme, rows, labels)
    : doubtsAmongFew(corpus, rows, labels);
  const doubts = found.map((doubt) => ({ ...doubt, row: rows[doubt.row] }));
  doubtsCache.set(corpus, { key, doubts });
  return doubts;
}

/**
 * Lists a page of doubtful papers, leaving out any whose labels a person has confirmed. Later pages continue the list
 * as it was for the first page, so correcting the papers of one page does not make the next page skip any.
 */
export function findDoubts(
  corpus: LoadedCorpus,
  scheme: Scheme | null,
  { limit, after = 0 }: Paging,
): ReviewAnswer<'doubts'> {
  const asOf = after > 0 ? Math.floor(after / CURSOR_BASE) : (corpus.decisions.at(-1)?.decisionId ?? 0);
  const settled = new Set<number>();
  const labellings = corpus.replay(asOf, ({ row, labels }, before) => {
    if (labels && areSameLabels(labels, before.labels)) settled.add(row);
    else settled.delete(row);
  });
  for (const { row, decisionId } of corpus.decisions) if (decisionId > asOf) settled.add(row);
  const doubts = doubtsAbout(
    corpus,
    scheme,
    labellings.map(({ labels }) => labels),
  );
  const { items, total, next } = paginateRanking(doubts, ({ row }) => !settled.has(row), {
    limit,
    after: after % CURSOR_BASE,
  });
  const papers = items.map(({ row, score, labels: suggested }) => ({
    ...corpus.listed(row),
    score: sigmoid(score),
    suggested,
  }));
  return { papers, total, next: next && asOf * CURSOR_BASE + next };
}
