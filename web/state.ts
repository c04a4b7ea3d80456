// Everything that the page keeps across a reload. `sessionStorage` belongs to one browser tab, and is cleared when the
// tab closes. `localStorage` is shared by all tabs.
import type { FileResult } from '../src/core/analyze/answer-row.js';
import type { ResponseBody } from '../src/http/schemas.js';

/** A paper that the service suggests reading next. */
export type OfferedPaper = ResponseBody<'next'>['papers'][number];

/** What is known of a paper's labels. */
export interface ShownLabelling {
  labels: string[];
  not: string[];
}

export interface PendingDecision extends Partial<ShownLabelling> {
  /** A unique key, which is also the idempotency key for the service. Keys sort in the order of the decisions. */
  key: string;
  corpus: string;
  /** A paper and its copies. */
  ids: string[];
  note?: string;
  /** The paper as the user saw it, for detecting whether somebody else has decided on it since. */
  seen?: ShownLabelling & { title: string };
  /** Set once sending has begun, since the service may have stored the decision even if no answer came. */
  wasSent?: boolean;
  isUndone?: boolean;
}

/** A paper that has been sifted. A skipped paper has no decision. */
export interface Sifted {
  paper: OfferedPaper;
  decision?: PendingDecision;
  note?: string;
}

export interface ReadPaper {
  /** Identifies the paper in the page's URL. */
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

/** Each decision has its own storage entry, so that two tabs never overwrite each other's decisions. */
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
  /** The sifted papers of a corpus that can be undone, oldest first. */
  sifted: (corpus: string): Slot<Sifted[]> => slot(sessionStorage, `sifted ${corpus}`, []),
  /** A corpus's labels in the order of their digit keys. */
  keyedLabels: (corpus: string): Slot<string[]> => slot(localStorage, `keys ${corpus}`, []),
  /** The decisions that the service does not have yet. */
  outbox: {
    /** All waiting decisions, including those of other tabs, oldest first. */
    all: (): PendingDecision[] =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(DECISION_PREFIX))
        .sort()
        .flatMap((key) => JSON.parse(localStorage.getItem(key) ?? '[]')),
    put: (decision: PendingDecision): void => localStorage.setItem(decision.key, JSON.stringify(decision)),
    remove: ({ key }: PendingDecision): void => localStorage.removeItem(key),
  },
};
