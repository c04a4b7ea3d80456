// Sends the work of a review to child processes, off the event loop.
import { PapersiftError } from '../../core/paper/errors.js';
import { createSchemeSpellings, displayNames, type Scheme, schemeProblem } from '../../core/records/scheme.js';
import { resolveScheme } from '../corpora/import.js';
import type { Stores } from '../jobs/version-history.js';
import type { InputOf, OperationName, OutputOf } from '../operations.js';
import { jobPolicy } from '../processes/policies.js';
import { ProcessPool } from '../processes/process-pool.js';
import { IN_MEMORY } from '../store/database.js';
import type { ListedPaper } from './schemas.js';

/**
 * Idle timeouts. The quick process outlasts a reviewer's break, since loading a large corpus again takes half a minute.
 */
const IDLE_SECONDS = { quick: 1800, slow: 120 };
const MOST_WAITING = 100;
const TIMEOUT_SECONDS = 3600;

type ReviewOperation<Name = OperationName> = Name extends `review.${infer Operation}` ? Operation : never;

const SLOW_OPERATIONS: ReadonlySet<ReviewOperation> = new Set(['doubts', 'sorted', 'compare']);

function createPool(idleSeconds: number): ProcessPool {
  const explain = (): PapersiftError =>
    new PapersiftError('too_large', 'The corpus takes too much memory or time for a review. Review a part of it.');
  return new ProcessPool(jobPolicy(TIMEOUT_SECONDS, explain), { size: 1, mostWaiting: MOST_WAITING, idleSeconds });
}

/** Adds display names to listed papers, since a vocabulary's labels are URIs, which mean nothing to a person. */
function addLabelNames(papers: (ListedPaper & { suggested?: string[] })[], scheme: Scheme | null): void {
  for (const paper of scheme ? papers : []) {
    const names = displayNames(scheme as Scheme, [...paper.labels, ...paper.not, ...(paper.suggested ?? [])]);
    if (Object.keys(names).length > 0) paper.labelNames = names;
  }
}

export class Reviewer {
  readonly #databasePath: string;
  readonly #stores: Stores;
  /** Slow operations have a separate process, so that a reviewer never waits a minute for the next paper. */
  readonly #pools = { quick: createPool(IDLE_SECONDS.quick), slow: createPool(IDLE_SECONDS.slow) };

  constructor(databasePath: string, stores: Stores) {
    this.#databasePath = databasePath;
    this.#stores = stores;
  }

  async ask<Operation extends ReviewOperation>(
    operation: Operation,
    name: string,
    query: InputOf<`review.${Operation}`> extends { query: infer Query extends object } ? Query : never,
  ): Promise<OutputOf<`review.${Operation}`>> {
    const { corpora, models } = this.#stores;
    if (operation === 'compare') models.find(name);
    else corpora.createdAt(name);
    if (this.#databasePath === IN_MEMORY)
      throw new PapersiftError('not_found', 'There is no data folder yet. Check its name.', { option: 'dataDir' });
    if ((operation === 'next' || operation === 'rank') && 'label' in query && query.label)
      this.#checkLabel(name, String(query.label));
    const needsGraph = ('cites' in query && query.cites) || ('citedBy' in query && query.citedBy);
    const pool = SLOW_OPERATIONS.has(operation) || needsGraph ? this.#pools.slow : this.#pools.quick;
    const task = { databasePath: this.#databasePath, name, query: { ...query } };
    const answer: object = await pool.run<`review.${ReviewOperation}`>(`review.${operation}`, task as never);
    if (operation !== 'compare' && 'papers' in answer)
      addLabelNames(answer.papers as ListedPaper[], corpora.scheme(name));
    return answer as OutputOf<`review.${Operation}`>;
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#pools).map((pool) => pool.close()));
  }

  /** Rejects a label that the scheme does not allow, since no paper could ever have it. */
  #checkLabel(corpus: string, label: string): void {
    const scheme = resolveScheme(this.#stores.corpora, corpus);
    const problem = schemeProblem(scheme, createSchemeSpellings(scheme).of([label]));
    if (problem) throw new PapersiftError('invalid_request', problem, { option: 'label' });
  }
}
