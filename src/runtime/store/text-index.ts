import Sqlite from 'better-sqlite3';
import { hasPrefix, type Phrase, type Query, searchWords, wantedPhrases } from '../../core/search/query.js';
import type { Searchable } from '../../core/search/snippet.js';
import { stem } from '../../core/text/stems.js';

/** What a word counts for in the title, the abstract, the names and the body. */
const WEIGHTS = '3, 1, 1, 0.3';
/** A token that no query has, which keeps a phrase from running from one name into the next. */
const BETWEEN_NAMES = ' § ';

/** A stem does not begin with every prefix of its word, so prefixes need a table of the words as they are written. */
type Table = 'stems' | 'words';

/** A search of a corpus's papers. It is kept in memory, so a deleted paper's words are in no file. */
export class TextIndex {
  readonly #database = new Sqlite(':memory:');
  readonly #tables = new Set<Table>();
  readonly #count: number;
  readonly #paperAt: (place: number) => Searchable;

  constructor(count: number, paperAt: (place: number) => Searchable) {
    this.#count = count;
    this.#paperAt = paperAt;
  }

  /** The places of the papers that match, best first by the sum of BM25 over the wanted phrases. */
  search(query: Query): number[] {
    const [scores, wanted] = [new Float64Array(this.#count), new Set(wantedPhrases(query))];
    const matching = (part: Query): Uint8Array => {
      if (part.kind === 'not') return matching(part.part).map((matches) => 1 - matches);
      if (part.kind === 'phrase') return this.#find(part, wanted.has(part) ? scores : undefined);
      const all = new Uint8Array(this.#count).fill(Number(part.kind === 'and'));
      for (const one of part.parts) {
        const found = matching(one);
        for (let place = 0; place < all.length; place++)
          all[place] = part.kind === 'and' ? all[place] & found[place] : all[place] | found[place];
      }
      return all;
    };
    const found = matching(query);
    return [...found.keys()].filter((place) => found[place]).sort((a, b) => scores[b] - scores[a]);
  }

  close(): void {
    this.#database.close();
  }

  /** Marks the papers that have a phrase, and adds what it counts for in each to `scores`. */
  #find(phrase: Phrase, scores: Float64Array | undefined): Uint8Array {
    const table = this.#built(hasPrefix(phrase) ? 'words' : 'stems');
    const match = phrase.words
      .map(({ text, isPrefix }) => `"${table === 'stems' ? stem(text) : text}"${isPrefix ? '*' : ''}`)
      .join(' + ');
    const select = `SELECT rowid, ${scores ? `-bm25(${table}, ${WEIGHTS})` : 0} FROM ${table} WHERE ${table} MATCH ?`;
    const found = new Uint8Array(this.#count);
    for (const [place, score] of this.#database.prepare<[string], [number, number]>(select).raw().all(match)) {
      found[place] = 1;
      if (scores) scores[place] += score;
    }
    return found;
  }

  /** Each table is filled when it is first needed. */
  #built(table: Table): Table {
    if (this.#tables.has(table)) return table;
    const stems = new Map<string, string>();
    const stemOf = (word: string): string => stems.get(word) ?? (stems.set(word, stem(word)).get(word) as string);
    const tokens = (text: string): string =>
      (table === 'stems' ? searchWords(text).map(stemOf) : searchWords(text)).join(' ');
    this.#database.transaction(() => {
      this.#database.exec(
        `CREATE VIRTUAL TABLE ${table} USING fts5 (title, abstract, names, body, content = '', tokenize = ascii)`,
      );
      const insert = this.#database.prepare(
        `INSERT INTO ${table} (rowid, title, abstract, names, body) VALUES (?, ?, ?, ?, ?)`,
      );
      for (let place = 0; place < this.#count; place++) {
        const { title, abstract, names, body } = this.#paperAt(place);
        insert.run(place, tokens(title), tokens(abstract), names.map(tokens).join(BETWEEN_NAMES), tokens(body));
      }
    })();
    this.#tables.add(table);
    return table;
  }
}
