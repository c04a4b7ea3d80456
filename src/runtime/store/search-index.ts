import Sqlite from 'better-sqlite3';

/** An AND of ORs: an item matches if it has at least one key from every inner list. */
export type KeyQuery = readonly (readonly number[])[];

/** Clears a key's sign bit, since FTS5 would treat a minus sign as a separator. */
function toTerm(key: number): number {
  return key & 0x7fffffff;
}

/**
 * An inverted index from hashed keys to items. It uses FTS5 where Zhou uses Lucene, in a temporary file that is deleted
 * on `close`. Its terms are hashes of whole phrases, since a search for a title's separate words would read the posting
 * lists of "of" and "the", which grow with the corpus.
 */
export class SearchIndex<Item> {
  readonly #database = new Sqlite('');
  readonly #addItem: Sqlite.Statement<[string]>;
  readonly #addKeys: Sqlite.Statement<[number | bigint, string]>;
  readonly #search: Sqlite.Statement<[string, number], string>;

  constructor() {
    this.#database.pragma('journal_mode = OFF');
    this.#database.exec(`CREATE TABLE items (item TEXT NOT NULL) STRICT;
      CREATE VIRTUAL TABLE keys USING fts5 (terms, content = '', columnsize = 0, detail = none, tokenize = ascii);
      BEGIN`);
    this.#addItem = this.#database.prepare('INSERT INTO items VALUES (?)');
    this.#addKeys = this.#database.prepare('INSERT INTO keys (rowid, terms) VALUES (?, ?)');
    this.#search = this.#database
      .prepare<[string, number], string>(
        'SELECT item FROM keys CROSS JOIN items ON items.rowid = keys.rowid WHERE keys MATCH ? LIMIT ?',
      )
      .pluck();
  }

  add(item: Item, keys: readonly number[]): void {
    this.#addKeys.run(this.#addItem.run(JSON.stringify(item)).lastInsertRowid, keys.map(toTerm).join(' '));
  }

  search(query: KeyQuery, limit = -1): Item[] {
    if (query.some((keys) => keys.length === 0)) return [];
    if (this.#database.inTransaction) this.#database.exec("INSERT INTO keys (keys) VALUES ('optimize'); COMMIT");
    const match = query.map((keys) => `(${keys.map(toTerm).join(' OR ')})`).join(' AND ');
    return this.#search.all(match, limit).map((item) => JSON.parse(item));
  }

  close(): void {
    this.#database.close();
  }
}
