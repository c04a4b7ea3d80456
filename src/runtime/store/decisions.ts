// Decisions: the labels that a person gave a paper or ruled out for it. A decision overrides every import.
import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../../core/paper/errors.js';
import { nullable } from '../../core/paper/schema.js';
import { fieldText } from '../../core/records/fields.js';
import type { DecidedLabels } from '../../core/records/labelling.js';
import { type Database, now } from './database.js';
import { type Paging, readPageOfRows } from './paging.js';
import { CorpusPapers } from './papers.js';
import { type Idempotency, RequestLog } from './requests.js';

const DecisionLabels = Type.Object({
  decisionId: Type.Integer(),
  labels: Type.Array(Type.String(), { description: 'Empty for a decision that only rules labels out.' }),
  not: Type.Array(Type.String(), { description: 'The labels that the paper lacks.' }),
});
type DecisionLabels = Static<typeof DecisionLabels>;

const decisionProperties = {
  ...DecisionLabels.properties,
  id: Type.String({ description: "The paper's id." }),
  note: nullable(Type.String()),
  createdAt: Type.String(),
};

export const StoredDecision = Type.Object({
  ...decisionProperties,
  follows: nullable(DecisionLabels, 'The latest decision that the paper had before this one.'),
});
export type StoredDecision = Static<typeof StoredDecision>;

export const ListedDecision = Type.Object({
  ...decisionProperties,
  title: nullable(Type.String(), "The paper's title. Null if the import of its text has been undone."),
});
export type ListedDecision = Static<typeof ListedDecision>;

export interface NewDecision extends DecidedLabels {
  id: string;
  note?: string | null;
}

/** A decision as a review reads it. `paper` is the paper's number, and decisions sent together share a `request`. */
export interface OrderedDecision extends DecidedLabels {
  decisionId: number;
  paper: number;
  request: number;
}

interface DecisionLabelsRow {
  decisionId: number;
  labels: string | null;
  lacks: string;
}

const TITLE_CHARACTERS = 300;

function parseDecisionLabels({ decisionId, labels, lacks }: DecisionLabelsRow): DecisionLabels {
  return { decisionId, labels: JSON.parse(labels ?? '[]'), not: JSON.parse(lacks) };
}

export function noSuchPaper(corpus: string, id: string): PapersiftError {
  return new PapersiftError(
    'not_found',
    `The corpus "${corpus}" has no paper with the id "${id}". Its export shows the ids.`,
  );
}

/** The number of the latest decision that any corpus has had, or zero. */
export function lastDecisionNumber(database: Database): number {
  return database.prepare<[], number>("SELECT seq FROM sqlite_sequence WHERE name = 'decisions'").pluck().get() ?? 0;
}

export class DecisionTable {
  readonly #database: Database;
  readonly #corpus: string;
  readonly #papers: CorpusPapers;

  constructor(database: Database, corpus: string) {
    this.#database = database;
    this.#corpus = corpus;
    this.#papers = new CorpusPapers(database, corpus);
  }

  /** Stores the decisions in one transaction. A request that repeats an idempotency key gets the stored answer. */
  add(decisions: readonly NewDecision[], idempotency?: Idempotency): Promise<StoredDecision[]> {
    const requests = new RequestLog(this.#database, this.#corpus);
    return this.#database.write(() => {
      const earlier = idempotency && requests.answerTo<StoredDecision[]>(idempotency);
      if (earlier) return earlier.map((decision, at) => ({ ...decision, note: decisions[at].note ?? null }));
      const added = this.insert(decisions);
      // The logged answer omits the notes, so that deleting a paper leaves no copy of its note behind.
      if (idempotency)
        requests.add(
          idempotency,
          added.map(({ note: _, ...decision }) => decision),
        );
      return added;
    });
  }

  /** Stores decisions. Must be called in a transaction. */
  insert(decisions: readonly NewDecision[]): StoredDecision[] {
    const [request, createdAt] = [lastDecisionNumber(this.#database) + 1, now()];
    // Only a paper's first decision in a request reports `follows`. Otherwise many decisions on one paper could each
    // repeat a long list of labels in the answer.
    const seen = new Set<number>();
    return decisions.map(({ id, labels, not, note = null }) => {
      const paper = this.#papers.named(id);
      if (!paper) throw noSuchPaper(this.#corpus, id);
      const before =
        !seen.has(paper.number) &&
        this.#database
          .prepare<[number], DecisionLabelsRow>(
            'SELECT id AS decisionId, labels, lacks FROM decisions WHERE paper = ? ORDER BY id DESC LIMIT 1',
          )
          .get(paper.number);
      seen.add(paper.number);
      const { lastInsertRowid } = this.#database
        .prepare('INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)')
        .run(
          this.#corpus,
          paper.number,
          labels && JSON.stringify(labels),
          JSON.stringify(not),
          note,
          request,
          createdAt,
        );
      const follows = before ? parseDecisionLabels(before) : null;
      return { decisionId: Number(lastInsertRowid), id: paper.id, labels: labels ?? [], not, note, createdAt, follows };
    });
  }

  /** Lists a page of decisions, newest first. With an `id`, lists only the decisions on that paper. */
  list({ id, ...paging }: Paging & { id?: string }): { decisions: ListedDecision[]; next: number | null } {
    const paper = id === undefined ? undefined : (this.#papers.named(id)?.number ?? 0);
    const select = this.#database.prepare<
      [string | number, number, number],
      DecisionLabelsRow & Pick<ListedDecision, 'id' | 'note' | 'createdAt'> & { paper: number }
    >(
      `SELECT decisions.id AS decisionId, papers.id, paper, labels, lacks, note, created_at AS createdAt
       FROM decisions CROSS JOIN papers ON number = paper
       WHERE ${paper === undefined ? 'decisions.corpus' : 'paper'} = ? AND decisions.id < ? ORDER BY decisions.id DESC LIMIT ?`,
    );
    const { rows, next } = readPageOfRows(
      paging,
      (below, count) => select.all(paper ?? this.#corpus, below, count),
      ({ decisionId }) => decisionId,
    );
    const titles = new Map(
      [...new Set(rows.map((row) => row.paper))].map((number) => [number, this.#displayTitle(number)]),
    );
    const decisions = rows.map((row) => ({
      ...parseDecisionLabels(row),
      id: row.id,
      title: titles.get(row.paper) ?? null,
      note: row.note,
      createdAt: row.createdAt,
    }));
    return { decisions, next };
  }

  /** Lists all the corpus's decisions, oldest first. */
  inOrder(): OrderedDecision[] {
    return this.#database
      .prepare<[string], [number, number, string | null, string, number]>(
        'SELECT id, paper, labels, lacks, request FROM decisions WHERE corpus = ? ORDER BY id',
      )
      .raw()
      .all(this.#corpus)
      .map(([decisionId, paper, labels, lacks, request]) => ({
        decisionId,
        paper,
        labels: JSON.parse(labels ?? 'null'),
        not: JSON.parse(lacks),
        request,
      }));
  }

  /** The number of the corpus's latest decision, or null if it has none. */
  latest(): number | null {
    return this.#database.prepare('SELECT max(id) FROM decisions WHERE corpus = ?').pluck().get(this.#corpus) as
      | number
      | null;
  }

  /** Returns the number of the decision's paper. Throws if there is no such decision. */
  check(decisionId: number): number {
    const paper = this.#database
      .prepare<[number, string], number>('SELECT paper FROM decisions WHERE id = ? AND corpus = ?')
      .pluck()
      .get(decisionId, this.#corpus);
    if (paper !== undefined) return paper;
    throw new PapersiftError('not_found', `The corpus "${this.#corpus}" has no decision ${decisionId} to undo.`);
  }

  undo(decisionId: number): Promise<void> {
    return this.#database.write(() => {
      const paper = this.check(decisionId);
      this.#database.prepare('DELETE FROM decisions WHERE id = ?').run(decisionId);
      this.#papers.waiting.deleteIfEmpty(paper);
    });
  }

  /** The title to show for a paper. If it has no title, the start of its abstract or text is used. */
  #displayTitle(paper: number): string | null {
    const fields = this.#papers.numbered(paper)?.fields ?? {};
    const text = ['title', 'abstract', 'text'].map((name) => fieldText(fields, name)).find(Boolean);
    return text?.slice(0, TITLE_CHARACTERS).toWellFormed() ?? null;
  }
}
