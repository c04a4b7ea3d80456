// Stores the answer to each request that has an Idempotency-Key, so that a retry gets that answer and changes nothing.
import { PapersiftError } from '../../core/paper/errors.js';
import { type Database, now } from './database.js';

export interface Idempotency {
  key: string;
  /** A hash of the request's content. */
  digest: string;
}

const KEPT_MS = 30 * 86_400_000;

export class RequestLog {
  readonly #database: Database;
  readonly #corpus: string;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
  }

  /** Returns the stored answer, or undefined for a new key. Throws if the key was used for a different request. */
  answerTo<Answer>({ key, digest }: Idempotency): Answer | undefined {
    const stored = this.#database
      .prepare<[string, string], { digest: string; answer: string }>(
        'SELECT digest, answer FROM requests WHERE corpus = ? AND key = ?',
      )
      .get(this.#corpus, key);
    if (!stored || stored.digest === digest) return stored && JSON.parse(stored.answer);
    throw new PapersiftError(
      'conflict',
      'This Idempotency-Key came before with another request. Give each request a key of its own.',
    );
  }

  /** Stores an answer, and deletes expired answers. Must be called in the transaction that makes the change. */
  add({ key, digest }: Idempotency, answer: object): void {
    this.#database
      .prepare('DELETE FROM requests WHERE created_at < ?')
      .run(new Date(Date.now() - KEPT_MS).toISOString());
    this.#database
      .prepare('INSERT INTO requests VALUES (?, ?, ?, ?, ?)')
      .run(this.#corpus, key, digest, JSON.stringify(answer), now());
  }

  /** Clears the warnings and problems of stored import reports, since they may quote a paper that is being deleted. */
  forgetQuotations(): void {
    this.#database
      .prepare(
        `UPDATE requests SET answer = json_set(answer, '$.warnings', json_array(), '$.problems', json_array())
         WHERE corpus = ? AND answer -> 'warnings' IS NOT NULL`,
      )
      .run(this.#corpus);
  }

  clear(): void {
    this.#database.prepare('DELETE FROM requests WHERE corpus = ?').run(this.#corpus);
  }
}
