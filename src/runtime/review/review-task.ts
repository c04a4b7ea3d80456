// The operations that a review process runs. It only reads the database, and caches the most recently used corpora.
import { LRUCache } from 'lru-cache';
import type { Fields } from '../../core/records/fields.js';
import type { Stores } from '../jobs/version-history.js';
import { CorpusStore } from '../store/corpora.js';
import { Database } from '../store/database.js';
import { ModelStore } from '../store/models.js';
import type { Paging } from '../store/paging.js';
import { compareVersions } from './compare.js';
import { findDoubts } from './doubts.js';
import { findCopies } from './find-copies.js';
import { LoadedCorpus } from './loaded-corpus.js';
import { nextPapers, rankPapers } from './next.js';
import type { NextQuery, PapersQuery, SortedQuery } from './schemas.js';
import { findPapers } from './search.js';
import { sortPapers } from './sorted.js';

const loaded = new LRUCache<string, { state: string; corpus: LoadedCorpus }>({
  max: 3,
  dispose: ({ corpus }): void => corpus.close(),
});

function load({ corpora }: Stores, name: string): LoadedCorpus {
  const state = corpora.papersFingerprint(name);
  const cached = loaded.get(name);
  const corpus = cached?.state === state ? cached.corpus : new LoadedCorpus(corpora.papers(name));
  if (corpus !== cached?.corpus) loaded.set(name, { state, corpus });
  return corpus.refresh(corpora, name);
}

interface ReviewTask<Query> {
  databasePath: string;
  /** The name of a corpus, or for `compare` the name of a model. */
  name: string;
  query: Query;
}

/** The store of the latest task. It is kept for its cache of parsed schemes, which the next task is likely to need. */
let latest: CorpusStore | undefined;

function onSnapshot<Query, Answer>(
  work: (stores: Stores, name: string, query: Query) => Answer | Promise<Answer>,
): (task: ReviewTask<Query>) => Promise<Answer> {
  return async ({ databasePath, name, query }) => {
    const database = Database.snapshot(databasePath);
    latest = new CorpusStore(database, latest);
    try {
      return await work({ corpora: latest, models: new ModelStore(database) }, name, query);
    } finally {
      database.close();
    }
  };
}

export const papers = onSnapshot((stores, name, query: PapersQuery) =>
  findPapers(stores.corpora, name, load(stores, name), query),
);
export const copies = onSnapshot(({ corpora }, name, query: { papers: Fields[] }) =>
  findCopies(corpora.papers(name), query.papers),
);
export const next = onSnapshot((stores, name, query: NextQuery) =>
  nextPapers(load(stores, name), { scheme: stores.corpora.scheme(name), models: stores.models, name }, query),
);
export const sorted = onSnapshot((stores, name, query: SortedQuery) =>
  sortPapers(stores.models, name, load(stores, name), query),
);
export const rank = onSnapshot((stores, name, query: { label: string; q?: string }) =>
  rankPapers(load(stores, name), query),
);
export const doubts = onSnapshot((stores, name, query: Paging) =>
  findDoubts(load(stores, name), stores.corpora.scheme(name), query),
);
export const compare = onSnapshot(compareVersions);
