// All that the page remembers past a reload. What is in `sessionStorage` is this tab's, and goes when the tab closes.
import type { FileResult } from '../src/core/analyze/answer-row.js';
import type { ResponseOf } from '../src/http/schemas.js';

export type Offer = ResponseOf<'next'>['papers'][number];

/** What is known of a paper's labels. */
export interface Labelling {
  labels: string[];
  not: string[];
}

export interface Decision extends Partial<Labelling> {
  /** Tells it from all others, for the service too, and gives their order. */
  key: string;
  corpus: string;
  /** A paper and its copies. */
  ids: string[];
  note?: string;
  /** The paper as the person saw it, which shows whether somebody else has decided on it since. */
  seen?: Labelling & { title: string };
  /** Set once it has been sent, since the service may have stored it though no answer came. */
  wasSent?: boolean;
  isUndone?: boolean;
}

/** A paper that has been sifted. One that was skipped has no decision. */
export interface Sifted {
  paper: Offer;
  decision?: Decision;
  note?: string;
}

export interface ReadPaper {
  /** Names the paper in the page's address. */
  number: number;
  result: FileResult;
  pasted?: string;
}

interface Slot<Value> {
  get(): Value;
  set(value: Value): void;
}

function slot<Value>(storage: Storage, key: string, empty: Value): Slot<Value> {
  return {
    get: () => JSON.parse(storage.getItem(`papersift ${key}`) ?? 'null') ?? empty,
    set: (value) => storage.setItem(`papersift ${key}`, JSON.stringify(value)),
  };
}

/** Each decision has an entry of its own, so that two tabs never write over each other's. */
export const DECISION_PREFIX = 'decision ';

export const state = {
  token: slot<string | null>(sessionStorage, 'token', null),
  /** The corpus, the view and the label that the Review tab last showed. */
  review: slot<Record<string, string | undefined>>(sessionStorage, 'review', {}),
  /** The table of the Read tab. The files themselves are not kept. */
  readPapers: slot<ReadPaper[]>(sessionStorage, 'read', []),
  /** The corpus of the Sort tab. */
  sorting: slot<string | null>(sessionStorage, 'sorting', null),
  /** The jobs whose outcome this tab has been waiting for. */
  watchedJobs: slot<string[]>(sessionStorage, 'jobs', []),
  /** What can be undone in a corpus, oldest first. */
  sifted: (corpus: string): Slot<Sifted[]> => slot(sessionStorage, `sifted ${corpus}`, []),
  /** A corpus's labels in the order of their digit keys. */
  keyedLabels: (corpus: string): Slot<string[]> => slot(localStorage, `keys ${corpus}`, []),
  /** The decisions that the service does not have yet. */
  outbox: {
    /** Oldest first, those of other tabs too. */
    all: (): Decision[] =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(DECISION_PREFIX))
        .sort()
        .flatMap((key) => JSON.parse(localStorage.getItem(key) ?? '[]')),
    put: (decision: Decision): void => localStorage.setItem(decision.key, JSON.stringify(decision)),
    remove: ({ key }: Decision): void => localStorage.removeItem(key),
  },
};
