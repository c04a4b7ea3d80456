// Decisions: the labels that a person gave a paper. They outrank every import.
import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../../core/paper/errors.js';
import { nullable } from '../../core/paper/schema.js';
import { doiOf, type Fields, textIn } from '../../core/records/fields.js';
import { agrees, compareRecords } from '../../core/records/likeness.js';
import { type Database, now } from './database.js';
import { type Paging, pageOf } from './paging.js';
import { type CorpusRecord, type PaperKey, PaperTable } from './papers.js';

export const StoredDecision = Type.Object({
  decisionId: Type.Integer(),
  id: Type.String({ description: "The paper's." }),
  labels: Type.Array(Type.String()),
  note: nullable(Type.String()),
  createdAt: Type.String(),
});
export type StoredDecision = Static<typeof StoredDecision>;

export interface NewDecision {
  id: string;
  labels: string[];
  note?: string | null;
}

const SUBJECT_CHARACTERS = 2000;

function subjectOf(fields: Fields): Fields {
  const abstract = textIn(fields, 'abstract');
  const text = abstract ? '' : textIn(fields, 'text').slice(0, SUBJECT_CHARACTERS);
  return { title: fields.title, abstract, text, doi: doiOf(fields) };
}

/** Gives a new paper the decisions that were made on it before its import was undone. */
export function reattachDecisions(database: Database, corpus: string, paper: PaperKey, fields: Fields): void {
  const dormant = database
    .prepare<[string, string], { id: number; subject: string }>(
      'SELECT id, subject FROM decisions WHERE corpus = ? AND paper_id = ? AND +paper IS NULL',
    )
    .all(corpus, paper.id);
  for (const { id, subject } of dormant)
    if (agrees(compareRecords(JSON.parse(subject), subjectOf(fields))))
      database.prepare('UPDATE decisions SET paper = ? WHERE id = ?').run(paper.number, id);
}

export function noSuchPaper(corpus: string, id: string): PapersiftError {
  return new PapersiftError(
    'not_found',
    `The corpus "${corpus}" has no paper with the id "${id}". Its export shows the ids.`,
  );
}

export class DecisionTable {
  readonly #database: Database;
  readonly #corpus: string;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
  }

  /** Stores all the decisions or none. */
  add(decisions: readonly NewDecision[]): Promise<StoredDecision[]> {
    const papers = new PaperTable(this.#database, this.#corpus);
    const addOne = ({ id, labels, note = null }: NewDecision): StoredDecision => {
      const paper = papers.named(id);
      if (!paper) throw noSuchPaper(this.#corpus, id);
      const subject = JSON.stringify(subjectOf((papers.recordOf(paper) as CorpusRecord).fields));
      const createdAt = now();
      const { lastInsertRowid } = this.#database
        .prepare('INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)')
        .run(this.#corpus, paper.id, paper.number, subject, JSON.stringify(labels), note, createdAt);
      return { decisionId: Number(lastInsertRowid), id: paper.id, labels, note, createdAt };
    };
    return this.#database.write(() => decisions.map(addOne));
  }

  list(paging: Paging): { decisions: StoredDecision[]; next: number | null } {
    const select = this.#database.prepare<
      [string, number, number],
      Omit<StoredDecision, 'labels'> & { labels: string }
    >(
      `SELECT id AS decisionId, paper_id AS id, labels, note, created_at AS createdAt FROM decisions
       WHERE +corpus = ? AND decisions.id < ? ORDER BY decisions.id DESC LIMIT ?`,
    );
    const { rows, next } = pageOf(
      paging,
      (below, count) => select.all(this.#corpus, below, count),
      ({ decisionId }) => decisionId,
    );
    return { decisions: rows.map((row) => ({ ...row, labels: JSON.parse(row.labels) })), next };
  }

  /** Oldest first, each with its paper's number. */
  inOrder(): { paper: number; labels: string[] }[] {
    return this.#database
      .prepare<[string], [number, string]>(
        'SELECT paper, labels FROM decisions WHERE corpus = ? AND paper IS NOT NULL ORDER BY id',
      )
      .raw()
      .all(this.#corpus)
      .map(([paper, labels]) => ({ paper, labels: JSON.parse(labels) }));
  }

  /** Throws if there is no such decision. */
  check(decisionId: number): void {
    if (!this.#database.prepare('SELECT 1 FROM decisions WHERE id = ? AND corpus = ?').get(decisionId, this.#corpus))
      throw new PapersiftError('not_found', `The corpus "${this.#corpus}" has no decision ${decisionId} to undo.`);
  }

  undo(decisionId: number): Promise<void> {
    return this.#database.write(() => {
      this.check(decisionId);
      this.#database.prepare('DELETE FROM decisions WHERE id = ?').run(decisionId);
    });
  }
}
