// A corpus as the review process caches it between requests. A paper's row is its index in the order of import. Data
// derived from the text is kept until the next import, but labels are read again for each request.
import { readFileSync } from 'node:fs';
import { buildPaperSpace, type Embedder, type PaperSpace } from '../../core/learn/review/paper-space.js';
import { createEmbedder } from '../../core/learn/scoring/embedder.js';
import { emptyPaper, type Paper } from '../../core/paper/paper.js';
import { CopyFinder } from '../../core/records/copies.js';
import { describeRecord } from '../../core/records/description.js';
import {
  type Fields,
  fieldText,
  findAccessionNumbers,
  findRecordDoi,
  KEYWORD_FIELD,
  LIST_SEPARATOR,
  toCellText,
  toStringList,
} from '../../core/records/fields.js';
import { afterDecision, type Labelling } from '../../core/records/labelling.js';
import { Spellings } from '../../core/records/labels.js';
import type { SearchQuery } from '../../core/search/query.js';
import type { Searchable } from '../../core/search/snippet.js';
import { packagePath } from '../package-files.js';
import type { CorpusStore } from '../store/corpora.js';
import type { OrderedDecision } from '../store/decisions.js';
import { decodeModel } from '../store/model-file.js';
import type { CorpusPapers, CorpusRecord, ImportedPaper } from '../store/papers.js';
import { TextIndex } from '../store/text-index.js';
import type { ListedPaper } from './schemas.js';

const OPENING_CHARACTERS = 3000;

let embedder: Embedder | undefined;

/** Embeds a paper with the shipped `fields` network, regardless of which version of that model is active. */
function embed(paper: Paper): Float32Array {
  embedder ??= createEmbedder(decodeModel(readFileSync(packagePath('models/fields.sqlite'))));
  return embedder(paper);
}

function abstractOrOpening(fields: Fields): string {
  const other = (): string =>
    ['opening', 'text', 'introduction', 'conclusion'].map((name) => fieldText(fields, name)).find(Boolean) ?? '';
  return fieldText(fields, 'abstract') || other().slice(0, OPENING_CHARACTERS).toWellFormed();
}

/**
 * The title and abstract of a record. They are all that a reviewer is shown, so they are all that a review learns from.
 */
export function reviewedPaper(fields: Fields): Paper {
  return { ...emptyPaper(), title: fieldText(fields, 'title') || null, abstract: abstractOrOpening(fields) || null };
}

/** The vectors of some papers, with their duplicates and which of them have no abstract. */
export interface ReviewSurvey {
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
  #table: CorpusPapers;
  #survey: ReviewSurvey | undefined;

  constructor(table: CorpusPapers) {
    this.keys = table.imported();
    this.#rows = new Map(this.keys.map(({ number }, row) => [number, row]));
    this.#index = new TextIndex(this.keys.length, (row) => this.searchable(row));
    this.#table = table;
  }

  /** Reloads the decisions and labels. Must be called at the start of each request, with that request's store. */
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

  /**
   * Applies the decisions with ids up to `last`, and returns each row's labels. `visit` is called for each decision.
   */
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

  findRow(id: string): number | undefined {
    return this.#rows.get(this.#table.named(id)?.number ?? -1);
  }

  /** Returns a label in the spelling that the corpus uses. */
  respell(label: string): string {
    const known = new Set<string>();
    for (const labels of this.labels) for (const name of labels) known.add(name);
    for (const { not } of this.decisions) for (const name of not) known.add(name);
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
      authors: toStringList(fields.authors),
      doi: findRecordDoi(fields),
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
      .flatMap((name) => toCellText(fields[name]).split(LIST_SEPARATOR));
    const ids = [
      id,
      fieldText(fields, 'statedId'),
      doi ?? '',
      ...findAccessionNumbers(fields),
      ...toStringList(fields.otherDois),
    ];
    const names = [...authors, ...keywords, ...(areKeywords ? labels : []), ...new Set(ids.filter(Boolean))];
    return { title: title ?? '', abstract, names, body };
  }

  search(query: SearchQuery): number[] {
    return this.#index.search(query);
  }

  /** The survey of all rows, with dense features. It is built on first use. */
  get survey(): ReviewSurvey {
    this.#survey ??= this.buildSurvey([...this.keys.keys()], embed);
    return this.#survey;
  }

  /** Builds a survey of some rows. It identifies each paper by its index in `rows`, not by its row in the corpus. */
  buildSurvey(rows: readonly number[], embedPaper?: Embedder): ReviewSurvey {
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
    const space = buildPaperSpace(papers(), embedPaper);
    return { space, firstCopies: copies.firstCopies(), isTitleAlone };
  }

  close(): void {
    this.#index.close();
  }

  #record(row: number): CorpusRecord {
    return this.#table.loadRecord(this.keys[row]) as CorpusRecord;
  }
}
