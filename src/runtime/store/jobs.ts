import { randomUUID } from 'node:crypto';
import { type Failure, PapersiftError } from '../../core/paper/errors.js';
import { type Database, now } from './database.js';

export const JOB_STATES = ['queued', 'running', 'succeeded', 'failed', 'cancelled'] as const;

export interface StoredJob<Result> {
  id: string;
  kind: string;
  state: (typeof JOB_STATES)[number];
  progress: number;
  createdAt: string;
  result?: Result;
  error?: Failure;
}

/** One attempt at a job. Its writes are ignored once the job is cancelled or taken over by another process. */
export interface JobAttempt<Request> {
  id: string;
  /** A random id for this attempt. */
  run: string;
  request: Request;
  attempts: number;
}

/** A running job with no heartbeat for this long is assumed to have lost its process, and may be claimed again. */
const LEASE_MS = 5000;
const LISTED_JOBS = 200;
const COLUMNS = 'id, kind, state, progress, created_at AS createdAt, result, error';
const HELD_BY_ATTEMPT = "id = @id AND run = @run AND state = 'running'";

type JobRow = Omit<StoredJob<never>, 'result' | 'error'> & { result: string | null; error: string | null };

function fromRow<Result>({ result, error, ...job }: JobRow): StoredJob<Result> {
  return { ...job, ...(result && { result: JSON.parse(result) }), ...(error && { error: JSON.parse(error) }) };
}

export class JobStore<Result> {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add(kind: string, request: object): Promise<StoredJob<Result>> {
    return this.#database.write(() => this.insert(kind, request, randomUUID()));
  }

  /** Like `add`, for a caller that is already in a transaction. */
  insert(kind: string, request: object, id: string): StoredJob<Result> {
    this.#database
      .prepare("INSERT INTO jobs (id, kind, state, request, created_at) VALUES (?, ?, 'queued', ?, ?)")
      .run(id, kind, JSON.stringify(request), now());
    return this.get(id);
  }

  get(id: string): StoredJob<Result> {
    const row = this.#database.prepare<[string], JobRow>(`SELECT ${COLUMNS} FROM jobs WHERE id = ?`).get(id);
    if (!row) throw new PapersiftError('not_found', `There is no job "${id}". GET /jobs lists the latest ones.`);
    return fromRow(row);
  }

  /** Lists the latest jobs, newest first. */
  list(): StoredJob<Result>[] {
    return this.#database
      .prepare<[], JobRow>(`SELECT ${COLUMNS} FROM jobs ORDER BY rowid DESC LIMIT ${LISTED_JOBS}`)
      .all()
      .map(fromRow<Result>);
  }

  /** Counts the jobs that are queued or running. */
  unfinished(): number {
    return this.#database
      .prepare("SELECT count(*) FROM jobs WHERE state IN ('queued', 'running')")
      .pluck()
      .get() as number;
  }

  async cancel(id: string): Promise<StoredJob<Result>> {
    await this.#database.write(() =>
      this.#database
        .prepare("UPDATE jobs SET state = 'cancelled' WHERE id = ? AND state IN ('queued', 'running')")
        .run(id),
    );
    const job = this.get(id);
    if (job.state !== 'cancelled')
      throw new PapersiftError('conflict', `The job has already ${job.state}, so there is nothing to cancel.`);
    return job;
  }

  /** Claims the oldest job of a kind that no process is running. If `only` is set, claims only the job with that id. */
  async claim<Request>(kind: string, only: string | null): Promise<JobAttempt<Request> | undefined> {
    const next = (): string | undefined =>
      this.#database
        .prepare<[string, string | null, number], string>(
          `SELECT id FROM jobs WHERE kind = ? AND id = coalesce(?, id) AND (state = 'queued' OR (state = 'running' AND heartbeat < ?))
         ORDER BY rowid LIMIT 1`,
        )
        .pluck()
        .get(kind, only, Date.now() - LEASE_MS);
    // The first query takes no lock, since there is usually nothing to do.
    if (!next()) return undefined;
    const row = await this.#database.write(() =>
      this.#database
        .prepare<unknown[], JobAttempt<string>>(
          `UPDATE jobs SET state = 'running', run = ?, heartbeat = ?, progress = 0, attempts = attempts + 1 WHERE id = ?
           RETURNING id, run, request, attempts`,
        )
        .get(randomUUID(), Date.now(), next() ?? null),
    );
    return row && { ...row, request: JSON.parse(row.request) };
  }

  /** Stores the progress and renews the lease. Returns false if the job has been cancelled or taken over. */
  report(run: JobAttempt<unknown>, progress: number): Promise<boolean> {
    return this.#database.write(() => this.#renew(run, progress), { durable: false });
  }

  /** Marks the job as succeeded. `commit` stores the job's output in the same transaction. */
  succeed(run: JobAttempt<unknown>, commit: () => Result): Promise<void> {
    return this.#database.write(() => {
      if (this.#renew(run, 1))
        this.#update(run, "state = 'succeeded', result = @result", { result: JSON.stringify(commit()) });
    });
  }

  async fail(run: JobAttempt<unknown>, failure: Failure): Promise<void> {
    await this.#database.write(() =>
      this.#update(run, "state = 'failed', error = @error", { error: JSON.stringify(failure) }),
    );
  }

  /** Puts a job back in the queue when its process shuts down. That does not count as an attempt. */
  async release(run: JobAttempt<unknown>): Promise<void> {
    await this.#database.write(() => this.#update(run, "state = 'queued', progress = 0, attempts = attempts - 1", {}));
  }

  #renew(run: JobAttempt<unknown>, progress: number): boolean {
    return this.#update(run, 'progress = @progress, heartbeat = @heartbeat', { progress, heartbeat: Date.now() });
  }

  #update({ id, run }: JobAttempt<unknown>, changes: string, values: object): boolean {
    return (
      this.#database.prepare(`UPDATE jobs SET ${changes} WHERE ${HELD_BY_ATTEMPT}`).run({ id, run, ...values })
        .changes > 0
    );
  }
}
