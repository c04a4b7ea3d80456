// Remembers what was answered to a request that had an Idempotency-Key, so that sending it again changes nothing more.
import { PapersiftError } from '../../core/paper/errors.js';
import { type Database, now } from './database.js';

export interface Idempotency {
  key: string;
  /** A hash of what the request asks. */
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

  /** Undefined for a key that is new. It throws if the key came with another request. */
  answerTo<Answer>({ key, digest }: Idempotency): Answer | undefined {
    const known = this.#database
      .prepare<[string, string], { digest: string; answer: string }>(
        'SELECT digest, answer FROM requests WHERE corpus = ? AND key = ?',
      )
      .get(this.#corpus, key);
    if (!known || known.digest === digest) return known && JSON.parse(known.answer);
    throw new PapersiftError(
      'conflict',
      'This Idempotency-Key came before with another request. Give each request a key of its own.',
    );
  }

  /** To be called in the transaction that makes the change. */
  add({ key, digest }: Idempotency, answer: object): void {
    this.#database
      .prepare('DELETE FROM requests WHERE created_at < ?')
      .run(new Date(Date.now() - KEPT_MS).toISOString());
    this.#database
      .prepare('INSERT INTO requests VALUES (?, ?, ?, ?, ?)')
      .run(this.#corpus, key, digest, JSON.stringify(answer), now());
  }

  /** An import's report may quote a paper, and must not outlive it. */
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
