// A corpus as the review process holds it between requests. Its papers are rows, in the order of their import. What is
// made of their text lasts until the next import, and their labels are read afresh for each request.
import { readFileSync } from 'node:fs';
import { buildPaperSpace, type Embedder, type PaperSpace } from '../../core/learn/review/paper-space.js';
import { createEmbedder } from '../../core/learn/scoring/embedder.js';
import { isShort, lettersOf } from '../../core/match/names.js';
import { emptyPaper, type Paper } from '../../core/paper/paper.js';
import { doiOf, type Fields, stringsOf, textIn } from '../../core/records/fields.js';
import { Spellings } from '../../core/records/labels.js';
import { agrees, compareRecords, haveLikeTexts } from '../../core/records/likeness.js';
import { packagePath } from '../package-files.js';
import type { CorpusStore } from '../store/corpora.js';
import { decodeModel } from '../store/model-file.js';
import type { CorpusRecord, PaperKey, PaperTable } from '../store/papers.js';
import { TextIndex } from '../store/text-index.js';
import type { ListedPaper } from './schemas.js';

const OPENING_CHARACTERS = 3000;
const KEY_CHARACTERS = 200;
/** Thousands of papers may share a title, as "Editorial" shows. */
const MOST_COMPARED = 10;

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

export class LoadedCorpus {
  readonly keys: PaperKey[];
  /** For each row: the latest decision's, or else the imports'. */
  labels: (readonly string[])[] = [];
  /** The rows whose labels a person gave, in the order of those decisions. */
  decided: number[] = [];
  /** The rows whose latest decision repeats the labels that they had. */
  confirmed = new Set<number>();
  readonly #imported: string[][];
  readonly #rows: Map<number, number>;
  #table: PaperTable;
  #index: TextIndex | undefined;
  #survey: Survey | undefined;

  constructor(table: PaperTable) {
    const papers = table.imported();
    this.keys = papers.map(({ number, id }) => ({ number, id }));
    this.#imported = papers.map(({ labels }) => labels);
    this.#rows = new Map(papers.map(({ number }, row) => [number, row]));
    this.#table = table;
  }

  /** To be called at the start of each request, with its connection. */
  refresh(corpora: CorpusStore, name: string): this {
    this.#table = corpora.papers(name);
    this.labels = [...this.#imported];
    this.confirmed = new Set();
    const decided = new Set<number>();
    for (const { paper, labels } of corpora.decisions(name).inOrder()) {
      const row = this.#rows.get(paper);
      if (row === undefined) continue;
      if (labels.join('\n') === this.labels[row].join('\n')) this.confirmed.add(row);
      else this.confirmed.delete(row);
      this.labels[row] = labels;
      decided.add(row);
    }
    this.decided = [...decided];
    return this;
  }

  rowOf(id: string): number | undefined {
    return this.#rows.get(this.#table.named(id)?.number ?? -1);
  }

  /** As the corpus spells it. */
  spelt(label: string): string {
    const known = new Set<string>();
    for (const labels of this.labels) for (const own of labels) known.add(own);
    return new Spellings([...known]).of([label.trim()])[0];
  }

  fieldsAt(row: number): Fields {
    return this.#record(row).fields;
  }

  listed(row: number): ListedPaper {
    const { id, fields, labels, note } = this.#record(row);
    const { title, abstract } = reviewedPaper(fields);
    return { id, title, abstract, authors: stringsOf(fields.authors), doi: doiOf(fields), labels, note: note ?? null };
  }

  search(query: string): number[] {
    const corpus = this;
    function* texts(): Generator<{ title: string; abstract: string }> {
      for (const row of corpus.keys.keys()) {
        const { title, abstract } = reviewedPaper(corpus.fieldsAt(row));
        yield { title: title ?? '', abstract: abstract ?? '' };
      }
    }
    this.#index ??= new TextIndex(texts());
    return this.#index.search(query);
  }

  /** Of all the rows, with dense features. */
  get survey(): Survey {
    this.#survey ??= this.surveyOf([...this.keys.keys()], embed);
    return this.#survey;
  }

  /** The survey numbers its rows by their places in `rows`. */
  surveyOf(rows: readonly number[], embedderOfPapers?: Embedder): Survey {
    const [firstCopies, isTitleAlone] = [new Int32Array(rows.length), new Uint8Array(rows.length)];
    const byKey = new Map<string, number[]>();
    const fieldsAt = (at: number): Fields => this.fieldsAt(rows[at]);
    function* papers(): Generator<Paper> {
      for (const at of rows.keys()) {
        const fields = fieldsAt(at);
        const paper = reviewedPaper(fields);
        const key = lettersOf((paper.title ?? paper.abstract ?? '').slice(0, KEY_CHARACTERS));
        const namesakes = byKey.get(key) ?? [];
        const copy = namesakes.find((other) => {
          const likeness = compareRecords(fieldsAt(other), fields);
          return agrees(likeness) && (haveLikeTexts(likeness) || !isShort(paper.title ?? ''));
        });
        if (copy === undefined) byKey.set(key, [...namesakes.slice(1 - MOST_COMPARED), at]);
        firstCopies[at] = copy ?? at;
        isTitleAlone[at] = Number(!paper.abstract);
        yield paper;
      }
    }
    return { space: buildPaperSpace(papers(), embedderOfPapers), firstCopies, isTitleAlone };
  }

  close(): void {
    this.#index?.close();
  }

  #record(row: number): CorpusRecord {
    return this.#table.recordOf(this.keys[row]) as CorpusRecord;
  }
}
