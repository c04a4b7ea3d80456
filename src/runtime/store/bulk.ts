// The papers and the results of bulk jobs.
import { setImmediate } from 'node:timers/promises';
import { PapersiftError } from '../../core/paper/errors.js';
import type { Database } from './database.js';

/** A group of a bulk job's papers, which is answered as one unit of work. */
export interface StoredTask<Header> {
  /** How many of the job's papers come before this task. */
  start: number;
  header: Header;
  bytes: Uint8Array;
}

/** An upload that has added no task for this long is assumed to have lost its process, and is deleted. */
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;
const ROWS_PER_DELETE = 4;

export class BulkStore<Header> {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Stores a task of a job. Until `keep` is called, the job's tasks are an unfinished upload, which expires. */
  addTask(job: string, { start, header, bytes }: StoredTask<Header>): Promise<void> {
    return this.#database.write(() => {
      this.#database
        .prepare('INSERT INTO bulks VALUES (?, ?) ON CONFLICT DO UPDATE SET expires_at = excluded.expires_at')
        .run(job, Date.now() + ABANDONED_AFTER_MS);
      this.#database
        .prepare('INSERT INTO bulk_tasks VALUES (?, ?, ?, ?)')
        .run(job, start, JSON.stringify(header), bytes);
    });
  }

  /** Marks an upload as complete, so that it does not expire. `queue` adds the job, in the same transaction. */
  keep<Job>(job: string, queue: () => Job): Promise<Job> {
    return this.#database.write(() => {
      this.#database.prepare('UPDATE bulks SET expires_at = NULL WHERE job = ?').run(job);
      return queue();
    });
  }

  /** Marks an upload as expired, so that the next sweep deletes it. */
  async discard(job: string): Promise<void> {
    await this.#run('UPDATE bulks SET expires_at = 0 WHERE job = ?', job);
  }

  /** Yields the tasks that have no results yet, reading them from the database one at a time. */
  *tasks(job: string): Generator<StoredTask<Header>> {
    const next = this.#database.prepare<[string, number], StoredTask<string>>(
      'SELECT start, header, bytes FROM bulk_tasks WHERE job = ? AND start > ? ORDER BY start LIMIT 1',
    );
    for (let task = next.get(job, -1); task; task = next.get(job, task.start))
      yield { ...task, header: JSON.parse(task.header) };
  }

  /** Replaces a task with its results. If the task was run more than once, only the first results are stored. */
  saveResults(
    job: string,
    start: number,
    results: string,
    { papers, errors }: { papers: number; errors: number },
  ): Promise<void> {
    return this.#database.write(() => {
      if (this.#database.prepare('DELETE FROM bulk_tasks WHERE job = ? AND start = ?').run(job, start).changes === 0)
        return;
      this.#database
        .prepare('INSERT INTO bulk_results VALUES (?, ?, ?, ?, ?)')
        .run(job, start, papers, errors, results);
      // A job that makes progress is not the cause of earlier crashes, so they no longer count against it.
      this.#database.prepare('UPDATE jobs SET attempts = 1 WHERE id = ?').run(job);
    });
  }

  counts(job: string): { papers: number; errors: number } {
    return this.#database
      .prepare(
        'SELECT coalesce(sum(papers), 0) AS papers, coalesce(sum(errors), 0) AS errors FROM bulk_results WHERE job = ?',
      )
      .get(job) as { papers: number; errors: number };
  }

  /**
   * Returns NDJSON results in the order of the papers. Skips the first `after`, and stops at the first missing result.
   */
  results(job: string, after: number): Iterable<string> {
    const checkNotExpired = (): void => {
      if (
        this.#database.prepare('SELECT 1 FROM bulks WHERE job = ? AND coalesce(expires_at > ?, 1)').get(job, Date.now())
      )
        return;
      throw new PapersiftError(
        'not_found',
        'The results of this job have expired. Send its papers again, or have results kept for longer.',
        { option: 'resultsHours' },
      );
    };
    const selectChunk = this.#database.prepare<[string, number], { start: number; papers: number; results: string }>(
      'SELECT start, papers, results FROM bulk_results WHERE job = ? AND start <= ? ORDER BY start DESC LIMIT 1',
    );
    function* chunks(): Generator<string> {
      for (let offset = after; ; checkNotExpired()) {
        const row = selectChunk.get(job, offset);
        if (!row || row.start + row.papers <= offset) return;
        yield offset === row.start
          ? row.results
          : row.results
              .split('\n')
              .slice(offset - row.start)
              .join('\n');
        offset = row.start + row.papers;
      }
    }
    checkNotExpired();
    return chunks();
  }

  /**
   * Sets the expiry time of jobs that have ended, and deletes expired tasks and results. It deletes a few rows at a
   * time, so as not to block requests.
   */
  async sweep(keepMs: number, signal: AbortSignal): Promise<void> {
    const selectJobs = (where: string, ...values: number[]): string[] =>
      this.#database
        .prepare<number[], string>(`SELECT job FROM bulks WHERE ${where}`)
        .pluck()
        .all(...values);
    const ended = selectJobs(
      "expires_at IS NULL AND (SELECT state FROM jobs WHERE id = job) NOT IN ('queued', 'running')",
    );
    for (const job of ended)
      await this.#run('UPDATE bulks SET expires_at = ? WHERE job = ?', Math.round(Date.now() + keepMs), job);
    for (const job of selectJobs('expires_at < ?', Date.now())) {
      for (const table of ['bulk_tasks', 'bulk_results']) {
        const deleteRows = `DELETE FROM ${table} WHERE rowid IN (SELECT rowid FROM ${table} WHERE job = ? LIMIT ${ROWS_PER_DELETE})`;
        while ((await this.#run(deleteRows, job)) > 0) await setImmediate(undefined, { signal });
      }
      await this.#run('DELETE FROM bulks WHERE job = ?', job);
    }
  }

  /** Runs a statement in a non-durable write, and returns how many rows it changed. */
  #run(sql: string, ...values: unknown[]): Promise<number> {
    return this.#database.write(() => this.#database.prepare(sql).run(...values).changes, { durable: false });
  }
}
