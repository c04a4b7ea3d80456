// Every change to a corpus but a decision is an import, which can be undone.
import { type Static, Type } from '@sinclair/typebox';
import type { Fields } from '../../core/records/fields.js';
import type { MatchablePaper, PaperIndex } from '../../core/records/identity.js';
import { isRemark, withId } from '../../core/records/ids.js';
import { combinePatches, type Edit, mergeEdits } from '../../core/records/merge.js';
import { type CorpusLock, inSteps } from './corpus-lock.js';
import { type Database, now } from './database.js';
import { reattachDecisions } from './decisions.js';
import { type PaperKey, PaperTable, type StoredEdit } from './papers.js';

const count = Type.Optional(Type.Integer());

export const ImportSummary = Type.Object({
  command: Type.Optional(Type.String({ examples: ['import', 'dedupe', 'label', 'sample'] })),
  files: Type.Optional(Type.Array(Type.String(), { description: 'The first of them.' })),
  papers: Type.Integer({ description: 'How many papers it named.' }),
  added: count,
  updated: count,
  relabelled: count,
  skipped: count,
  removed: count,
});
export type ImportSummary = Static<typeof ImportSummary>;

/** A paper with the rows that the import under way has staged so far. */
export interface StagedPaper extends MatchablePaper, PaperKey {
  edits: StoredEdit[];
}

/** Deletes the imports of a locked corpus that are unfinished or were undone. False if there were none. */
export async function sweepImports(database: Database, corpus: string, lock: CorpusLock): Promise<boolean> {
  const papers = new PaperTable(database, corpus);
  const dead = database
    .prepare<[string], number>('SELECT id FROM imports WHERE corpus = ? AND finished_at IS NULL')
    .pluck()
    .all(corpus);
  for (const importId of dead) {
    await inSteps(database, lock, () => {
      const paper = database
        .prepare<[number], PaperKey>(
          'SELECT number, id FROM edits CROSS JOIN papers ON number = paper WHERE import_id = ? LIMIT 1',
        )
        .get(importId);
      if (paper) papers.dropEdit(paper, importId);
      else database.prepare('DELETE FROM imports WHERE id = ?').run(importId);
      return paper !== undefined;
    });
  }
  return dead.length > 0;
}

/** An import under way, in a locked corpus. It writes in short transactions, and nobody sees them until it finishes. */
export class StagedImport implements PaperIndex<StagedPaper> {
  readonly id: number;
  /** The corpus without this import. */
  readonly papers: PaperTable;
  readonly #database: Database;
  readonly #corpus: string;
  readonly #lock: CorpusLock;
  readonly #labels = new Set<string>();

  /** To be called in a transaction. */
  constructor(database: Database, corpus: string, lock: CorpusLock) {
    this.#database = database;
    this.#corpus = corpus;
    this.#lock = lock;
    this.papers = new PaperTable(database, corpus);
    this.id = Number(database.prepare('INSERT INTO imports (corpus) VALUES (?)').run(corpus).lastInsertRowid);
  }

  withId(id: string): StagedPaper | undefined {
    const key = this.papers.withId(id);
    return key && this.#load(key);
  }

  withAlias(alias: string): StagedPaper[] {
    return this.papers.withAlias(alias).map((key) => this.#load(key));
  }

  onlyWithPrefix(prefix: string): StagedPaper[] {
    const keys = this.papers.withPrefix(prefix);
    return keys.length === 1 ? [this.#load(keys[0])] : [];
  }

  /** A new paper, which needs an edit with its text. */
  add(id: string, fields: Fields): StagedPaper {
    const key = this.papers.add(id);
    reattachDecisions(this.#database, this.#corpus, key, fields);
    return { ...key, fields: {}, isInImport: false, edits: [] };
  }

  /** Stages an edit, on top of any that this import has for the paper. A removal names the paper that is `kept`. */
  edit(paper: StagedPaper, given: Edit, kept?: PaperKey): void {
    const own = paper.edits.find(({ importId }) => importId === this.id);
    const earlier = paper.edits.filter((edit) => edit !== own);
    const edit: Edit = own
      ? {
          kind: own.kind === 'text' ? 'text' : given.kind,
          fields: combinePatches(own.fields, given.fields),
          labels: given.labels ?? own.labels,
        }
      : given;
    const json = JSON.stringify(edit.fields);
    const record =
      paper.edits.find(({ fields }) => JSON.stringify(fields) === json)?.record ??
      this.#database.prepare('INSERT INTO records (fields) VALUES (?)').run(json).lastInsertRowid;
    this.#database
      .prepare('INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?)')
      .run(paper.number, this.id, edit.kind, record, edit.labels && JSON.stringify(edit.labels), kept?.number ?? null);
    if (own) this.papers.releaseRecord(paper, own.record);
    if (record !== paper.edits.at(-1)?.record && !(given.kind === 'patch' && isRemark(given.fields)))
      this.papers.addAliases(paper, [...earlier, edit]);
    for (const label of edit.labels ?? []) this.#labels.add(label);
  }

  /** Calls `stage` for each item, a few in each transaction. */
  each<Item>(items: Iterable<Item>, stage: (item: Item) => void): Promise<void> {
    const iterator = items[Symbol.iterator]();
    return inSteps(this.#database, this.#lock, () => {
      const { done, value } = iterator.next();
      if (!done) stage(value);
      return !done;
    });
  }

  /** Makes all that is staged count at once, creating the corpus if need be. */
  finish(summary: Omit<ImportSummary, 'papers'>): Promise<void> {
    return this.#database.write(() => {
      const papers = this.#database.prepare('SELECT count(*) FROM edits WHERE import_id = ?').pluck().get(this.id);
      this.#database.prepare('INSERT OR IGNORE INTO corpora (name, created_at) VALUES (?, ?)').run(this.#corpus, now());
      this.#database
        .prepare('UPDATE imports SET finished_at = ?, labels = ?, summary = ? WHERE id = ?')
        .run(now(), JSON.stringify([...this.#labels]), JSON.stringify({ ...summary, papers }), this.id);
    });
  }

  #load(key: PaperKey): StagedPaper {
    const edits = this.papers.edits(key.number, this.id);
    const fields = withId(mergeEdits(edits).fields, key.id);
    return { ...key, edits, fields, isInImport: edits.at(-1)?.importId === this.id };
  }
}
