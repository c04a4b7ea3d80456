// Waiting papers. When the import that brought a paper's text is undone, the labels from later imports and decisions
// are kept, and apply again if the paper is imported again.
import type { Fields } from '../../core/records/fields.js';
import { deriveRecordId, idAlias, listRecordAliases, rowAlias } from '../../core/records/ids.js';
import { computeTraces, fitsTraces, withoutText } from '../../core/records/traces.js';
import type { Database } from './database.js';

const MOST_PER_ALIAS = 20;

export class WaitingPapers {
  readonly #database: Database;
  readonly #corpus: string;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
  }

  get isEmpty(): boolean {
    return !this.#database.prepare('SELECT 1 FROM papers WHERE corpus = ? AND is_waiting = 1').get(this.#corpus);
  }

  /**
   * Makes a paper wait after it has lost its last edit with text. `fields` are the fields that it had. A paper with no
   * other edits and no decisions is deleted instead.
   */
  add(paper: number, id: string, fields: Fields): void {
    const database = this.#database;
    const records = database
      .prepare<[number], { id: number; fields: string }>(
        'SELECT id, fields FROM records WHERE id IN (SELECT record FROM edits WHERE paper = ?)',
      )
      .all(paper);
    for (const record of records)
      database
        .prepare('UPDATE records SET fields = ? WHERE id = ?')
        .run(JSON.stringify(withoutText(JSON.parse(record.fields))), record.id);
    if (this.deleteIfEmpty(paper)) return;
    // Keep any earlier traces too: the paper may have been waiting already, and been restored by an import that then
    // failed.
    const earlier = database
      .prepare<[number], string | null>('SELECT traces FROM papers WHERE number = ?')
      .pluck()
      .get(paper);
    const traces = [...new Set([...JSON.parse(earlier ?? '[]'), ...computeTraces(fields)])];
    database
      .prepare('UPDATE papers SET is_waiting = 1, traces = ? WHERE number = ?')
      .run(JSON.stringify(traces), paper);
    database.prepare('INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)').run(this.#corpus, idAlias(id), paper);
  }

  /** Deletes a paper if it has no edits and no decisions. Returns whether it was deleted. */
  deleteIfEmpty(paper: number): boolean {
    return (
      this.#database
        .prepare(
          `DELETE FROM papers WHERE number = ? AND NOT EXISTS (SELECT 1 FROM edits WHERE paper = number)
         AND NOT EXISTS (SELECT 1 FROM decisions WHERE paper = number)`,
        )
        .run(paper).changes > 0
    );
  }

  /** The numbers of the waiting papers that had this id. */
  withId(id: string): number[] {
    return this.#withAlias(idAlias(id)).map(({ number }) => number);
  }

  /** Finds the waiting paper that matches a new record, restores it under `id`, and returns its number. */
  take(id: string, fields: Fields, rowHash: string | undefined): number | undefined {
    const [sameRow] = rowHash ? this.#withAlias(rowAlias(rowHash)) : [];
    const found =
      sameRow ??
      [idAlias(deriveRecordId(fields)), ...listRecordAliases(fields, id)]
        .flatMap((alias) => this.#withAlias(alias))
        .find(({ traces }) => fitsTraces(fields, JSON.parse(traces)));
    if (found)
      this.#database.prepare('UPDATE papers SET id = ?, is_waiting = 0 WHERE number = ?').run(id, found.number);
    return found?.number;
  }

  #withAlias(alias: string): { number: number; traces: string }[] {
    return this.#database
      .prepare<[string, string], { number: number; traces: string }>(
        `SELECT number, traces FROM aliases CROSS JOIN papers ON number = paper
         WHERE aliases.corpus = ? AND alias = ? AND is_waiting = 1 LIMIT ${MOST_PER_ALIAS}`,
      )
      .all(this.#corpus, alias);
  }
}
