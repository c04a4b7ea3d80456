// The papers of one corpus: their edits, and the names that they are found by.
import type { Fields } from '../../core/records/fields.js';
import { aliasesOf, fileNameAlias, idAlias, withId } from '../../core/records/ids.js';
import { type Edit, mergeEdits } from '../../core/records/merge.js';
import type { Database } from './database.js';

/** A paper as its corpus has it now. */
export interface CorpusRecord {
  id: string;
  labels: string[];
  /** Every field but `labels`, with `id` among them. */
  fields: Fields;
  /** Whether a decision gave the labels. */
  isDecided: boolean;
  /** That of the decision. */
  note?: string;
}

export interface PaperKey {
  number: number;
  id: string;
}

export interface StoredEdit extends Edit {
  importId: number;
  record: number | null;
}

type EditRow = Omit<StoredEdit, 'fields' | 'labels'> & { fields: string | null; labels: string | null };

const PAGE_ROWS = 100;
/** Thousands of papers may share an alias, as "Editorial" shows, and each that is found must be compared. */
const MOST_PER_ALIAS = 20;

export class PaperTable {
  readonly #database: Database;
  readonly #corpus: string;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
  }

  /** In the order of their ids, so that training does not depend on the order of import. */
  *records(exceptNumbers?: ReadonlySet<number>): Generator<CorpusRecord> {
    const after = (id: string): PaperKey[] =>
      this.#database
        .prepare<[string, string], PaperKey>(
          `SELECT number, id FROM papers WHERE corpus = ? AND id > ? ORDER BY id LIMIT ${PAGE_ROWS}`,
        )
        .all(this.#corpus, id);
    for (let page = after(''); page.length > 0; page = after(page[page.length - 1].id)) {
      for (const key of page) {
        const record = !exceptNumbers?.has(key.number) && this.recordOf(key);
        if (record) yield record;
      }
    }
  }

  /** The papers that the corpus has now, in the order of their import, with the labels that the imports gave them. */
  imported(): (PaperKey & { labels: string[] })[] {
    return this.#database
      .prepare<[string], PaperKey & { labels: string | null }>(
        `SELECT number, id,
           (SELECT labels FROM finished_edits WHERE paper = number AND labels IS NOT NULL ORDER BY import_id DESC LIMIT 1) AS labels
         FROM current_papers WHERE corpus = ? ORDER BY number`,
      )
      .all(this.#corpus)
      .map((row) => ({ ...row, labels: JSON.parse(row.labels ?? '[]') }));
  }

  numbered(number: number): CorpusRecord | undefined {
    const key = this.#database
      .prepare<[number], PaperKey>('SELECT number, id FROM papers WHERE number = ?')
      .get(number);
    return key && this.recordOf(key);
  }

  record(id: string): CorpusRecord | undefined {
    const key = this.withId(id);
    return key && this.recordOf(key);
  }

  /** Undefined for a paper that was removed, or whose imports are unfinished. */
  recordOf({ number, id }: PaperKey): CorpusRecord | undefined {
    const { fields, labels, state } = mergeEdits(this.edits(number));
    if (state !== 'present') return undefined;
    const decision = this.decision(number);
    return { id, labels, ...decision, fields: withId(fields, id), isDecided: decision !== undefined };
  }

  /** The paper with this id, or else the only one that came with it as its id, its DOI or its file's name. */
  named(name: string): PaperKey | undefined {
    const owner = this.withId(name);
    if (owner && this.recordOf(owner)) return owner;
    const others = [
      ...this.withAlias(idAlias(name)).filter((key) => this.recordOf(key)),
      ...this.withAlias(fileNameAlias(name)).filter((key) => this.recordOf(key)?.fields.file === name),
    ];
    return others.length === 1 ? others[0] : undefined;
  }

  withId(id: string): PaperKey | undefined {
    return this.#database
      .prepare<[string, string], PaperKey>('SELECT number, id FROM papers WHERE corpus = ? AND id = ?')
      .get(this.#corpus, id);
  }

  withAlias(alias: string): PaperKey[] {
    return this.#database
      .prepare<[string, string], PaperKey>(
        `SELECT number, id FROM aliases CROSS JOIN papers ON number = paper
         WHERE aliases.corpus = ? AND alias = ? LIMIT ${MOST_PER_ALIAS}`,
      )
      .all(this.#corpus, alias);
  }

  /** At most two papers, which is enough to tell one match from several. */
  withPrefix(prefix: string): PaperKey[] {
    return this.#database
      .prepare<[string, string, string], PaperKey>(
        `SELECT DISTINCT number, id FROM aliases CROSS JOIN papers ON number = paper
         WHERE aliases.corpus = ? AND alias >= ? AND alias < ? LIMIT 2`,
      )
      .all(this.#corpus, prefix, `${prefix}~`);
  }

  /** A paper's edits from the finished imports and from the import `staged`, oldest first. */
  edits(paper: number, staged = 0): StoredEdit[] {
    return this.#database
      .prepare<[number, number], EditRow>(
        `SELECT import_id AS importId, kind, record, fields, edits.labels
         FROM edits CROSS JOIN imports ON imports.id = import_id LEFT JOIN records ON records.id = record
         WHERE paper = ? AND (finished_at IS NOT NULL OR import_id = ?) ORDER BY import_id`,
      )
      .all(paper, staged)
      .map((row) => ({ ...row, fields: JSON.parse(row.fields ?? '{}'), labels: JSON.parse(row.labels ?? 'null') }));
  }

  /** The latest, if the paper has any. */
  decision(paper: number): { labels: string[]; note?: string } | undefined {
    const row = this.#database
      .prepare<[number], { labels: string; note: string | null }>(
        'SELECT labels, note FROM decisions WHERE paper = ? ORDER BY id DESC LIMIT 1',
      )
      .get(paper);
    return row && { labels: JSON.parse(row.labels), ...(row.note && { note: row.note }) };
  }

  add(id: string): PaperKey {
    const added = this.#database.prepare('INSERT INTO papers (corpus, id) VALUES (?, ?)').run(this.#corpus, id);
    return { number: Number(added.lastInsertRowid), id };
  }

  /** The paper becomes known by its present fields, and by each text that it has had. */
  addAliases({ number, id }: PaperKey, edits: readonly Edit[]): void {
    const texts = edits.length > 1 ? edits.filter(({ kind }) => kind === 'text') : [];
    const insert = this.#database.prepare('INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)');
    for (const fields of new Set([mergeEdits(edits), ...texts].map((version) => version.fields)))
      for (const alias of aliasesOf(fields, id)) insert.run(this.#corpus, alias, number);
  }

  /** Deletes an edit of an import that does not count, and the paper with it if no text is left. */
  dropEdit(key: PaperKey, importId: number): void {
    const record = this.#database
      .prepare<[number, number], number | null>('DELETE FROM edits WHERE paper = ? AND import_id = ? RETURNING record')
      .pluck()
      .get(key.number, importId);
    this.releaseRecord(key, record);
    const edits = this.edits(key.number);
    if (edits.some(({ kind }) => kind === 'text')) {
      this.#database.prepare('DELETE FROM aliases WHERE paper = ?').run(key.number);
      this.addAliases(key, edits);
      return;
    }
    this.#database
      .prepare('DELETE FROM records WHERE id IN (SELECT record FROM edits WHERE paper = ?)')
      .run(key.number);
    this.#database.prepare('DELETE FROM papers WHERE number = ?').run(key.number);
  }

  /** Deletes a record unless an edit of the paper still uses it. */
  releaseRecord({ number }: PaperKey, record: number | null | undefined): void {
    this.#database
      .prepare('DELETE FROM records WHERE id = ? AND NOT EXISTS (SELECT 1 FROM edits WHERE paper = ? AND record = id)')
      .run(record ?? null, number);
  }

  /**
   * Deletes a paper permanently, with its history, its decisions and the copies that `dedupe` removed in its favour.
   */
  erase({ number, id }: PaperKey): void {
    const removed = this.#database
      .prepare<[number], PaperKey>('SELECT number, id FROM edits CROSS JOIN papers ON number = paper WHERE kept = ?')
      .all(number)
      .filter((copy) => !this.recordOf(copy));
    // Deleting a row moves its neighbours, and SQLite may leave their old bytes behind. Emptying it moves nothing.
    this.#database
      .prepare("UPDATE records SET fields = '' WHERE id IN (SELECT record FROM edits WHERE paper = ?)")
      .run(number);
    this.#database.prepare('DELETE FROM decisions WHERE corpus = ? AND paper_id = ?').run(this.#corpus, id);
    this.#database.prepare('DELETE FROM papers WHERE number = ?').run(number);
    for (const copy of removed) this.erase(copy);
  }
}
