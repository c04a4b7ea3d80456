// What a review process does. It only reads the database, and keeps the corpora that it was last asked about.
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
import type { NextQuery, PapersQuery, ReviewAnswer, SortedQuery } from './schemas.js';
import { findPapers } from './search.js';
import { sortPapers } from './sorted.js';

const loaded = new LRUCache<string, { state: string; corpus: LoadedCorpus }>({
  max: 3,
  dispose: ({ corpus }): void => corpus.close(),
});

function load({ corpora }: Stores, name: string): LoadedCorpus {
  const state = corpora.stateOfPapers(name);
  const known = loaded.get(name);
  const corpus = known?.state === state ? known.corpus : new LoadedCorpus(corpora.papers(name));
  if (corpus !== known?.corpus) loaded.set(name, { state, corpus });
  return corpus.refresh(corpora, name);
}

/** Each takes the name of a corpus, or `compare` that of a model. */
const OPERATIONS = {
  papers: (stores: Stores, name: string, query: PapersQuery): Promise<ReviewAnswer<'papers'>> =>
    findPapers(stores.corpora, name, load(stores, name), query),
  copies: ({ corpora }: Stores, name: string, query: { papers: Fields[] }): string[][] =>
    findCopies(corpora.papers(name), query.papers),
  next: (stores: Stores, name: string, query: NextQuery): ReviewAnswer<'next'> =>
    nextPapers(load(stores, name), { scheme: stores.corpora.scheme(name), models: stores.models, name }, query),
  sorted: (stores: Stores, name: string, query: SortedQuery): ReviewAnswer<'sorted'> =>
    sortPapers(stores.models, name, load(stores, name), query),
  rank: (stores: Stores, name: string, query: { label: string; q?: string }): ReturnType<typeof rankPapers> =>
    rankPapers(load(stores, name), query),
  doubts: (stores: Stores, name: string, query: Paging): ReviewAnswer<'doubts'> =>
    findDoubts(load(stores, name), stores.corpora.scheme(name), query),
  compare: compareVersions,
};
export type ReviewOperations = typeof OPERATIONS;

export interface ReviewTask {
  databasePath: string;
  operation: keyof ReviewOperations;
  name: string;
  query: object;
}

export async function runReviewTask({ databasePath, operation, name, query }: ReviewTask): Promise<unknown> {
  const database = Database.snapshot(databasePath);
  const stores = { corpora: new CorpusStore(database), models: new ModelStore(database) };
  try {
    return await OPERATIONS[operation](stores, name, query as never);
  } finally {
    database.close();
  }
}
