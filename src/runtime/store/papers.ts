// The papers of one corpus, with their edits and the aliases by which they are looked up.
import type { Fields } from '../../core/records/fields.js';
import { fileNameAlias, idAlias, listRecordAliases, rowAlias, withId } from '../../core/records/ids.js';
import { afterDecision, type Labelling, reconcileLabelling } from '../../core/records/labelling.js';
import { type Edit, mergeEdits } from '../../core/records/merge.js';
import type { Database } from './database.js';
import { WaitingPapers } from './waiting.js';

/** A paper's current state: all its edits merged, and its decisions applied. */
export interface CorpusRecord extends PaperKey, Labelling {
  /** Every field but `labels`, with `id` among them. */
  fields: Fields;
  /** Whether the paper has any decision. */
  isDecided: boolean;
  /** The note of the latest decision. */
  note?: string;
}

/** A paper with the labels that the imports gave it. */
export interface ImportedPaper extends PaperKey, Labelling {
  areKeywords: boolean;
}

/** Identifies a paper: `number` is its row in the database, and `id` is the id that users see. */
export interface PaperKey {
  number: number;
  id: string;
}

export interface StoredEdit extends Edit {
  importId: number;
  record: number | null;
}

/** Rows are read as arrays, since building an object for a row takes as long as finding the row. */
const EDIT_COLUMNS = 'import_id, kind, record, fields, edits.labels, lacks, are_keywords, row_hash';
type NullableText = string | null;
type EditRow = [
  importId: number,
  kind: Edit['kind'],
  record: number | null,
  fields: NullableText,
  labels: NullableText,
  lacks: NullableText,
  areKeywords: number,
  rowHash: NullableText,
];

function parseEdit([importId, kind, record, fields, labels, lacks, areKeywords, rowHash]: EditRow): StoredEdit {
  return {
    importId,
    kind,
    record,
    fields: JSON.parse(fields ?? '{}'),
    labels: labels === null ? null : JSON.parse(labels),
    not: lacks === null ? null : JSON.parse(lacks),
    areKeywords: areKeywords === 1,
    rowHash,
  };
}

/** An SQL subquery for `column` of the paper's latest finished edit in which the column `filled` is not null. */
export function latestEdit(column: string, filled = column): string {
  return `(SELECT ${column} FROM finished_edits WHERE paper = number AND ${filled} IS NOT NULL ORDER BY import_id DESC LIMIT 1)`;
}

export function parseLabelling(labels: string | null, lacks: string | null): Labelling {
  return reconcileLabelling(JSON.parse(labels ?? '[]'), JSON.parse(lacks ?? '[]'));
}

const PAGE_ROWS = 100;
/**
 * Limits a lookup, since thousands of papers may share an alias, such as the title "Editorial", and each is compared.
 */
const MOST_PER_ALIAS = 20;

export class CorpusPapers {
  readonly waiting: WaitingPapers;
  readonly #database: Database;
  readonly #corpus: string;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
    this.waiting = new WaitingPapers(database, corpus);
  }

  /** Yields the current papers in the order of their ids, so that training does not depend on the order of import. */
  *records(exceptNumbers?: ReadonlySet<number>): Generator<CorpusRecord> {
    type Key = [number: number, id: string, isDecided: number];
    const after = (id: string): Key[] =>
      this.#database
        .prepare<[string, string], Key>(
          `SELECT number, id, EXISTS (SELECT 1 FROM decisions WHERE paper = number) FROM papers
           WHERE corpus = ? AND is_waiting = 0 AND id > ? ORDER BY id LIMIT ${PAGE_ROWS}`,
        )
        .raw()
        .all(this.#corpus, id);
    for (let page = after(''); page.length > 0; page = after(page[page.length - 1][1])) {
      for (const [number, id, isDecided] of page) {
        const record = !exceptNumbers?.has(number) && this.loadRecord({ number, id }, isDecided === 1);
        if (record) yield record;
      }
    }
  }

  /** The papers that the corpus has now, in the order of their import, with the labels that the imports gave them. */
  imported(): ImportedPaper[] {
    return this.#database
      .prepare<[string], PaperKey & Record<'labels' | 'lacks', string | null> & { areKeywords: number | null }>(
        `SELECT number, id, ${latestEdit('labels')} AS labels, ${latestEdit('lacks')} AS lacks,
           ${latestEdit('are_keywords', 'labels')} AS areKeywords
         FROM current_papers WHERE corpus = ? ORDER BY number`,
      )
      .all(this.#corpus)
      .map(({ number, id, labels, lacks, areKeywords }) => ({
        number,
        id,
        ...parseLabelling(labels, lacks),
        areKeywords: areKeywords === 1,
      }));
  }

  get isEmpty(): boolean {
    return !this.#database.prepare('SELECT 1 FROM current_papers WHERE corpus = ?').get(this.#corpus);
  }

  /** Whether the corpus has the paper now. */
  has({ number }: PaperKey): boolean {
    return this.#database.prepare('SELECT 1 FROM current_papers WHERE number = ?').get(number) !== undefined;
  }

  withNumber(number: number): PaperKey | undefined {
    return this.#database
      .prepare<[number, string], PaperKey>(
        'SELECT number, id FROM papers WHERE number = ? AND corpus = ? AND is_waiting = 0',
      )
      .get(number, this.#corpus);
  }

  numbered(number: number): CorpusRecord | undefined {
    const key = this.withNumber(number);
    return key && this.loadRecord(key);
  }

  record(id: string): CorpusRecord | undefined {
    const key = this.withId(id);
    return key && this.loadRecord(key);
  }

  /**
   * Builds a paper's record from its edits and decisions. Undefined if it was removed, or its imports are unfinished.
   */
  loadRecord({ number, id }: PaperKey, mayBeDecided = true): CorpusRecord | undefined {
    const { fields, state, labels, not } = mergeEdits(this.edits(number));
    if (state !== 'present') return undefined;
    const record = { number, id, fields: withId(fields, id), labels, not, isDecided: false };
    return mayBeDecided ? Object.assign(record, this.decided(number, { labels, not })) : record;
  }

  /**
   * Finds the paper with this id. Failing that, finds the paper that was imported with this id, DOI or file name, if
   * there is exactly one.
   */
  named(name: string): PaperKey | undefined {
    const owner = this.withId(name);
    if (owner && this.has(owner)) return owner;
    const others = [
      ...this.withAlias(idAlias(name)).filter((key) => this.has(key)),
      ...this.withAlias(fileNameAlias(name)).filter((key) => this.loadRecord(key)?.fields.file === name),
    ];
    return others.length === 1 ? others[0] : undefined;
  }

  withId(id: string): PaperKey | undefined {
    return this.#database
      .prepare<[string, string], PaperKey>(
        'SELECT number, id FROM papers WHERE corpus = ? AND is_waiting = 0 AND id = ?',
      )
      .get(this.#corpus, id);
  }

  withAlias(alias: string): PaperKey[] {
    return this.#database
      .prepare<[string, string], PaperKey>(
        `SELECT number, id FROM aliases CROSS JOIN papers ON number = paper
         WHERE aliases.corpus = ? AND alias = ? AND is_waiting = 0 LIMIT ${MOST_PER_ALIAS}`,
      )
      .all(this.#corpus, alias);
  }

  withPrefix(prefix: string, most = MOST_PER_ALIAS): PaperKey[] {
    return this.#database
      .prepare<[string, string, string, number], PaperKey>(
        `SELECT DISTINCT number, id FROM aliases CROSS JOIN papers ON number = paper
         WHERE aliases.corpus = ? AND alias >= ? AND alias < ? AND is_waiting = 0 LIMIT ?`,
      )
      .all(this.#corpus, prefix, `${prefix}~`, most);
  }

  /** A paper's edits from the finished imports and from the import `staged`, oldest first. */
  edits(paper: number, staged = 0): StoredEdit[] {
    return this.#database
      .prepare<[number, number], EditRow>(
        `SELECT ${EDIT_COLUMNS}
         FROM edits CROSS JOIN imports ON imports.id = import_id LEFT JOIN records ON records.id = record
         WHERE paper = ? AND (finished_at IS NOT NULL OR import_id = ?) ORDER BY import_id`,
      )
      .raw()
      .all(paper, staged)
      .map(parseEdit);
  }

  /** Applies a paper's decisions to the labels that the imports gave it. */
  decided(paper: number, imported: Labelling): Pick<CorpusRecord, 'labels' | 'not' | 'isDecided' | 'note'> {
    const rows = this.#database
      .prepare<[number, number], { labels: string | null; lacks: string; note: string | null }>(
        `SELECT labels, lacks, note FROM decisions WHERE paper = ?
         AND id >= coalesce((SELECT id FROM decisions WHERE paper = ? AND labels IS NOT NULL ORDER BY id DESC LIMIT 1), 0) ORDER BY id`,
      )
      .all(paper, paper);
    const { labels, not } = rows.reduce(
      (before, row) => afterDecision(before, { labels: JSON.parse(row.labels ?? 'null'), not: JSON.parse(row.lacks) }),
      imported,
    );
    const note = rows.at(-1)?.note;
    return { labels, not, isDecided: rows.length > 0, ...(note && { note }) };
  }

  add(id: string): PaperKey {
    const added = this.#database.prepare('INSERT INTO papers (corpus, id) VALUES (?, ?)').run(this.#corpus, id);
    return { number: Number(added.lastInsertRowid), id };
  }

  /** Adds aliases for the paper's merged fields, for each text that it has had, and for the hashes of its rows. */
  addAliases({ number, id }: PaperKey, edits: readonly Edit[]): void {
    const texts = edits.length > 1 ? edits.filter(({ kind }) => kind === 'text') : [];
    const insert = this.#database.prepare('INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)');
    for (const fields of new Set([mergeEdits(edits), ...texts].map((version) => version.fields)))
      for (const alias of listRecordAliases(fields, id)) insert.run(this.#corpus, alias, number);
    for (const { rowHash } of edits) if (rowHash) insert.run(this.#corpus, rowAlias(rowHash), number);
  }

  /**
   * Deletes an edit of an unfinished or undone import. If no edit with text is left, the paper becomes a waiting paper
   * or is deleted.
   */
  dropEdit(key: PaperKey, importId: number): void {
    const before = this.edits(key.number, importId);
    const dropped = before.find((edit) => edit.importId === importId);
    this.#database.prepare('DELETE FROM edits WHERE paper = ? AND import_id = ?').run(key.number, importId);
    this.releaseRecord(key, dropped?.record);
    const edits = before.filter((edit) => edit !== dropped);
    if (edits.some(({ kind }) => kind === 'text')) {
      this.#database.prepare('DELETE FROM aliases WHERE paper = ?').run(key.number);
      this.addAliases(key, edits);
    } else this.waiting.add(key.number, key.id, mergeEdits(before).fields);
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
  erase({ number }: Pick<PaperKey, 'number'>): void {
    const removed = this.#database
      .prepare<[number], PaperKey>('SELECT number, id FROM edits CROSS JOIN papers ON number = paper WHERE kept = ?')
      .all(number)
      .filter((copy) => !this.has(copy));
    // Blank the records first. Deleting a row moves its neighbours within the page, and SQLite may leave their old
    // bytes behind. Blanking a row moves nothing.
    this.#database
      .prepare("UPDATE records SET fields = '' WHERE id IN (SELECT record FROM edits WHERE paper = ?)")
      .run(number);
    this.#database.prepare('DELETE FROM papers WHERE number = ?').run(number);
    for (const copy of removed) this.erase(copy);
  }
}
