import Sqlite from 'better-sqlite3';

/** A word in the title counts as much as this many in the abstract. */
const TITLE_WEIGHT = 3;
const TERM = /(-?)(?:["“”]([^"“”]*)["“”]|([^\s"“”]+))/g;

/** FTS5 cannot find a word inside a script that has no spaces, so each of its characters is a word. */
function spaced(text: string): string {
  return text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' $& ');
}

/** A person's query in FTS5's syntax. Every term is quoted, so no text can be an error. Empty if it wants no word. */
function matchOf(query: string): string {
  const [wanted, unwanted] = [[] as string[], [] as string[]];
  let joiner = '';
  for (const [, minus, phrase, word] of query.matchAll(TERM)) {
    if (word === 'OR' || word === 'AND' || word === 'NOT') joiner = word;
    else if (/[\p{L}\p{N}]/u.test(phrase ?? word)) {
      const term = `"${spaced(phrase ?? word).replaceAll('\0', ' ')}"${word?.endsWith('*') ? '*' : ''}`;
      if (minus || joiner === 'NOT') unwanted.push(term);
      else wanted.push(joiner === 'OR' && wanted.length > 0 ? `${wanted.pop()} OR ${term}` : term);
      joiner = '';
    }
  }
  if (wanted.length === 0) return '';
  return `(${wanted.map((terms) => `(${terms})`).join(' AND ')})${unwanted.length > 0 ? ` NOT (${unwanted.join(' OR ')})` : ''}`;
}

/** A search of titles and abstracts. It is kept in memory, so a deleted paper's words are in no file. */
export class TextIndex {
  readonly #database = new Sqlite(':memory:');

  constructor(papers: Iterable<{ title: string; abstract: string }>) {
    this.#database.exec(
      "CREATE VIRTUAL TABLE papers USING fts5 (title, abstract, content = '', tokenize = 'porter unicode61 remove_diacritics 2')",
    );
    const insert = this.#database.prepare('INSERT INTO papers (rowid, title, abstract) VALUES (?, ?, ?)');
    this.#database.transaction(() => {
      let row = 0;
      for (const { title, abstract } of papers) insert.run(row++, spaced(title), spaced(abstract));
    })();
  }

  /** The places of the papers that match, in the order in which they were given, best first by BM25. */
  search(query: string): number[] {
    const match = matchOf(query);
    const select = `SELECT rowid FROM papers WHERE papers MATCH ? ORDER BY bm25(papers, ${TITLE_WEIGHT}, 1), rowid`;
    return match ? this.#database.prepare<[string], number>(select).pluck().all(match) : [];
  }

  close(): void {
    this.#database.close();
  }
}
