// A corpus as the review process holds it between requests. Its papers are rows, in the order of their import. What is
// made of their text lasts until the next import, and their labels are read afresh for each request.
import { readFileSync } from 'node:fs';
import { buildPaperSpace, type Embedder, type PaperSpace } from '../../core/learn/review/paper-space.js';
import { createEmbedder } from '../../core/learn/scoring/embedder.js';
import { emptyPaper, type Paper } from '../../core/paper/paper.js';
import { CopyFinder } from '../../core/records/copies.js';
import { describeRecord } from '../../core/records/description.js';
import {
  accessionsOf,
  cellOf,
  doiOf,
  type Fields,
  KEYWORD_FIELD,
  LIST_SEPARATOR,
  stringsOf,
  textIn,
} from '../../core/records/fields.js';
import { afterDecision, type Labelling } from '../../core/records/labelling.js';
import { Spellings } from '../../core/records/labels.js';
import type { Query } from '../../core/search/query.js';
import type { Searchable } from '../../core/search/snippet.js';
import { packagePath } from '../package-files.js';
import type { CorpusStore } from '../store/corpora.js';
import type { OrderedDecision } from '../store/decisions.js';
import { decodeModel } from '../store/model-file.js';
import type { CorpusRecord, ImportedPaper, PaperTable } from '../store/papers.js';
import { TextIndex } from '../store/text-index.js';
import type { ListedPaper } from './schemas.js';

const OPENING_CHARACTERS = 3000;

let embedder: Embedder | undefined;

/** The shipped `fields` network, whichever version of that model is active. */
function embed(paper: Paper): Float32Array {
  embedder ??= createEmbedder(decodeModel(readFileSync(packagePath('models/fields.sqlite'))));
  return embedder(paper);
}

function abstractOf(fields: Fields): string {
  const other = (): string =>
    ['opening', 'text', 'introduction', 'conclusion'].map((name) => textIn(fields, name)).find(Boolean) ?? '';
  return textIn(fields, 'abstract') || other().slice(0, OPENING_CHARACTERS).toWellFormed();
}

/** What a reviewer reads of a record, and so what is learned from. */
export function reviewedPaper(fields: Fields): Paper {
  return { ...emptyPaper(), title: textIn(fields, 'title') || null, abstract: abstractOf(fields) || null };
}

export interface Survey {
  space: PaperSpace;
  /** For each row, the first row that is the same paper. */
  firstCopies: Int32Array;
  isTitleAlone: Uint8Array;
}

/** A decision, with the row of its paper. */
export type RowDecision = OrderedDecision & { row: number };

export class LoadedCorpus {
  /** For each row, its paper and the labels that the imports gave it. */
  readonly keys: ImportedPaper[];
  /** For each row, its labels now. */
  labels: (readonly string[])[] = [];
  /** For each row, the labels that it is known to lack. */
  lacking: (readonly string[])[] = [];
  /** Oldest first. */
  decisions: RowDecision[] = [];
  readonly #rows: Map<number, number>;
  readonly #index: TextIndex;
  #table: PaperTable;
  #survey: Survey | undefined;

  constructor(table: PaperTable) {
    this.keys = table.imported();
    this.#rows = new Map(this.keys.map(({ number }, row) => [number, row]));
    this.#index = new TextIndex(this.keys.length, (row) => this.searchable(row));
    this.#table = table;
  }

  /** To be called at the start of each request, with its connection. */
  refresh(corpora: CorpusStore, name: string): this {
    this.#table = corpora.papers(name);
    this.decisions = corpora
      .decisions(name)
      .inOrder()
      .flatMap((decision) => {
        const row = this.#rows.get(decision.paper);
        return row === undefined ? [] : { ...decision, row };
      });
    const labellings = this.replay();
    this.labels = labellings.map(({ labels }) => labels);
    this.lacking = labellings.map(({ not }) => not);
    return this;
  }

  /** What is known of each row after the decisions up to a number. `visit` sees what each of them changes. */
  replay(
    last = Number.POSITIVE_INFINITY,
    visit?: (decision: RowDecision, before: Labelling, after: Labelling) => void,
  ): Labelling[] {
    const labellings: Labelling[] = [...this.keys];
    for (const decision of this.decisions) {
      if (decision.decisionId > last) break;
      const before = labellings[decision.row];
      labellings[decision.row] = afterDecision(before, decision);
      visit?.(decision, before, labellings[decision.row]);
    }
    return labellings;
  }

  rowOf(id: string): number | undefined {
    return this.#rows.get(this.#table.named(id)?.number ?? -1);
  }

  /** As the corpus spells it. */
  spelt(label: string): string {
    const known = new Set<string>();
    for (const labels of this.labels) for (const own of labels) known.add(own);
    for (const { not } of this.decisions) for (const own of not) known.add(own);
    return new Spellings([...known]).of([label.trim()])[0];
  }

  fieldsAt(row: number): Fields {
    return this.#record(row).fields;
  }

  listed(row: number): ListedPaper {
    const { id, fields, labels, not, note } = this.#record(row);
    const { title, abstract } = reviewedPaper(fields);
    return {
      id,
      title,
      abstract,
      authors: stringsOf(fields.authors),
      doi: doiOf(fields),
      labels,
      not,
      note: note ?? null,
    };
  }

  searchable(row: number): Searchable {
    const { id, fields } = this.#record(row);
    const { title, abstract, body, authors, doi } = describeRecord(fields);
    const { areKeywords, labels } = this.keys[row];
    const keywords = Object.keys(fields)
      .filter((name) => KEYWORD_FIELD.test(name))
      .flatMap((name) => cellOf(fields[name]).split(LIST_SEPARATOR));
    const ids = [id, textIn(fields, 'statedId'), doi ?? '', ...accessionsOf(fields), ...stringsOf(fields.otherDois)];
    const names = [...authors, ...keywords, ...(areKeywords ? labels : []), ...new Set(ids.filter(Boolean))];
    return { title: title ?? '', abstract, names, body };
  }

  search(query: Query): number[] {
    return this.#index.search(query);
  }

  /** Of all the rows, with dense features. */
  get survey(): Survey {
    this.#survey ??= this.surveyOf([...this.keys.keys()], embed);
    return this.#survey;
  }

  /** The survey numbers its rows by their places in `rows`. */
  surveyOf(rows: readonly number[], embedderOfPapers?: Embedder): Survey {
    const isTitleAlone = new Uint8Array(rows.length);
    const fieldsAt = (at: number): Fields => this.fieldsAt(rows[at]);
    const copies = new CopyFinder(fieldsAt);
    function* papers(): Generator<Paper> {
      for (const at of rows.keys()) {
        const fields = fieldsAt(at);
        const paper = reviewedPaper(fields);
        copies.add(fields);
        isTitleAlone[at] = Number(!paper.abstract);
        yield paper;
      }
    }
    const space = buildPaperSpace(papers(), embedderOfPapers);
    return { space, firstCopies: copies.firstCopies(), isTitleAlone };
  }

  close(): void {
    this.#index.close();
  }

  #record(row: number): CorpusRecord {
    return this.#table.recordOf(this.keys[row]) as CorpusRecord;
  }
}
