import Sqlite from 'better-sqlite3';
import { hasPrefix, type Phrase, type SearchQuery, searchWords, wantedPhrases } from '../../core/search/query.js';
import type { Searchable } from '../../core/search/snippet.js';
import { stem } from '../../core/text/stems.js';

/** The BM25 weights of the columns: title, abstract, names and body. */
const WEIGHTS = '3, 1, 1, 0.3';
/** A separator token that no query contains, so that a phrase cannot match across two names. */
const BETWEEN_NAMES = ' § ';

/** Prefix queries need a table of unstemmed words, since a word's prefix may be longer than its stem. */
type FtsTable = 'stems' | 'words';

/** A full-text index of a corpus's papers. It is kept in memory, so that no file holds the words of a deleted paper. */
export class TextIndex {
  readonly #database = new Sqlite(':memory:');
  readonly #tables = new Set<FtsTable>();
  readonly #count: number;
  readonly #paperAt: (index: number) => Searchable;

  constructor(count: number, paperAt: (index: number) => Searchable) {
    this.#count = count;
    this.#paperAt = paperAt;
  }

  /**
   * Returns the indices of the matching papers, best first by the sum of BM25 over the phrases that are not negated.
   */
  search(query: SearchQuery): number[] {
    const [scores, wanted] = [new Float64Array(this.#count), new Set(wantedPhrases(query))];
    const matching = (part: SearchQuery): Uint8Array => {
      if (part.kind === 'not') return matching(part.part).map((matches) => 1 - matches);
      if (part.kind === 'phrase') return this.#find(part, wanted.has(part) ? scores : undefined);
      const all = new Uint8Array(this.#count).fill(Number(part.kind === 'and'));
      for (const child of part.parts) {
        const found = matching(child);
        for (let index = 0; index < all.length; index++)
          all[index] = part.kind === 'and' ? all[index] & found[index] : all[index] | found[index];
      }
      return all;
    };
    const found = matching(query);
    return [...found.keys()].filter((index) => found[index]).sort((a, b) => scores[b] - scores[a]);
  }

  close(): void {
    this.#database.close();
  }

  /** Returns a mask of the papers that contain a phrase, and adds the phrase's BM25 score in each paper to `scores`. */
  #find(phrase: Phrase, scores: Float64Array | undefined): Uint8Array {
    const table = this.#ensureTable(hasPrefix(phrase) ? 'words' : 'stems');
    const match = phrase.words
      .map(({ text, isPrefix }) => `"${table === 'stems' ? stem(text) : text}"${isPrefix ? '*' : ''}`)
      .join(' + ');
    const select = `SELECT rowid, ${scores ? `-bm25(${table}, ${WEIGHTS})` : 0} FROM ${table} WHERE ${table} MATCH ?`;
    const found = new Uint8Array(this.#count);
    for (const [index, score] of this.#database.prepare<[string], [number, number]>(select).raw().all(match)) {
      found[index] = 1;
      if (scores) scores[index] += score;
    }
    return found;
  }

  /** Builds a table if it does not exist yet, and returns its name. */
  #ensureTable(table: FtsTable): FtsTable {
    if (this.#tables.has(table)) return table;
    const stems = new Map<string, string>();
    const cachedStem = (word: string): string => stems.get(word) ?? (stems.set(word, stem(word)).get(word) as string);
    const tokens = (text: string): string =>
      (table === 'stems' ? searchWords(text).map(cachedStem) : searchWords(text)).join(' ');
    this.#database.transaction(() => {
      this.#database.exec(
        `CREATE VIRTUAL TABLE ${table} USING fts5 (title, abstract, names, body, content = '', tokenize = ascii)`,
      );
      const insert = this.#database.prepare(
        `INSERT INTO ${table} (rowid, title, abstract, names, body) VALUES (?, ?, ?, ?, ?)`,
      );
      for (let index = 0; index < this.#count; index++) {
        const { title, abstract, names, body } = this.#paperAt(index);
        insert.run(index, tokens(title), tokens(abstract), names.map(tokens).join(BETWEEN_NAMES), tokens(body));
      }
    })();
    this.#tables.add(table);
    return table;
  }
}
