// Parses search queries: words, "phrases", prefix*, AND, OR, NOT or a minus, and brackets. Adjacent words are joined by
// an implicit AND. OR binds more tightly than AND, so `lawn rain OR dew` means `lawn (rain OR dew)`.
import { PapersiftError } from '../paper/errors.js';
import { normalise } from '../text/normalise.js';
import { splitWords } from '../text/words.js';

export interface QueryWord {
  text: string;
  isPrefix: boolean;
}

/** One word, or several in a row. Words match by their stems, unless one is a prefix: then the rest match exactly. */
export interface Phrase {
  kind: 'phrase';
  words: QueryWord[];
}

export type SearchQuery = Phrase | { kind: 'and' | 'or'; parts: SearchQuery[] } | { kind: 'not'; part: SearchQuery };

type QueryToken = Phrase | '(' | ')' | 'AND' | 'OR' | 'NOT';

/** A word may hold brackets, as a DOI does in "10.1016/S0140-6736(20)30183-5". */
const TOKEN =
  /\s+|(?<mark>[()]|(?:AND|OR|NOT)(?=[\s()"“”]|$))|(?<minus>-)(?=[^\s)-])|["“”](?<quoted>[^"“”]*)(?<closed>["“”]\*?)?|(?<word>[^\s()"“”]+(?:\([^\s()"“”]+\)[^\s()"“”]*)*)/gy;
const DOI_PREFIX = /^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:)(?=10\.)/i;
/** The syntax of other databases is refused. Searched as plain words, it would silently find too little. */
const UNSUPPORTED: readonly [RegExp, string][] = [
  [/^(?:NEAR(?:\/\d+)?|[WN]\/\d+|PRE\/\d+|ADJ\d*|adj\d+)$/, 'There is no search by nearness. Use AND or a "phrase".'],
  [
    /\[[a-z/:]+\]$|\.(?:ti|ab|kw|mp|tw)[a-z,]*\.$|^(?:title|abstract|authors?|keywords?|ti|ab|au):\S/i,
    'There is no search of one field. Leave out its name.',
  ],
  [/\p{L}[?#]\p{L}|\p{L}\$\d?$|\*[\p{L}\p{N}]/u, 'The only wildcard is a * at the end of a word.'],
];
const MOST_DEPTH = 50;

function queryError(cause: string): PapersiftError {
  return new PapersiftError('invalid_request', `The search cannot be read. ${cause}`, { option: 'q' });
}

/** Splits text into the words that are indexed and searched for. */
export function searchWords(text: string): string[] {
  // Keep a generated id ("hash-…") as one word, or a search for "hash" would find every paper that has such an id.
  return splitWords(normalise(text).replace(/^hash-(?=[\da-f]{16})/, 'hash'));
}

/** Returns undefined if the text is only punctuation. */
function parsePhrase(text: string): Phrase | undefined {
  const words = text
    .replace(DOI_PREFIX, '')
    .split(/(?<=\*)/)
    .flatMap((piece) => {
      const found = searchWords(piece);
      if (piece.endsWith('*') && found.length === 0) throw queryError('A * must follow the first letters of a word.');
      return found.map((word, at) => ({ text: word, isPrefix: piece.endsWith('*') && at === found.length - 1 }));
    });
  return words.length > 0 ? { kind: 'phrase', words } : undefined;
}

function tokeniseQuery(text: string): QueryToken[] {
  return [...text.matchAll(TOKEN)].flatMap(
    ({ groups: { mark, minus, quoted, closed, word } = {} }): QueryToken | [] => {
      if (mark || minus) return (mark as QueryToken | undefined) ?? 'NOT';
      if (quoted !== undefined && !closed) throw queryError('A quotation mark is not closed.');
      const term = word ?? `${quoted ?? ''}${closed?.slice(1) ?? ''}`;
      const [, cause] = (word ? UNSUPPORTED : UNSUPPORTED.slice(-1)).find(([pattern]) => pattern.test(term)) ?? [];
      if (cause) throw queryError(`It has "${term}". ${cause}`);
      return parsePhrase(term) ?? [];
    },
  );
}

/** A recursive-descent parser. `#all` parses AND, `#any` parses OR, and `#term` parses NOT, brackets and phrases. */
class Parser {
  readonly #tokens: QueryToken[];
  #at = 0;

  constructor(tokens: QueryToken[]) {
    this.#tokens = tokens;
  }

  whole(): SearchQuery {
    const query = this.#all(0);
    if (this.#at < this.#tokens.length) throw queryError('A bracket closes that was not opened.');
    return query;
  }

  #take(token: QueryToken): boolean {
    const isNext = this.#tokens[this.#at] === token;
    if (isNext) this.#at++;
    return isNext;
  }

  #all(depth: number): SearchQuery {
    const parts = [this.#any(depth)];
    while (this.#take('AND') || (this.#tokens[this.#at] ?? ')') !== ')') parts.push(this.#any(depth));
    return parts.length > 1 ? { kind: 'and', parts } : parts[0];
  }

  #any(depth: number): SearchQuery {
    const parts = [this.#term(depth)];
    while (this.#take('OR')) parts.push(this.#term(depth));
    return parts.length > 1 ? { kind: 'or', parts } : parts[0];
  }

  #term(depth: number): SearchQuery {
    if (depth > MOST_DEPTH) throw queryError(`It is nested more than ${MOST_DEPTH} deep.`);
    if (this.#take('NOT')) return { kind: 'not', part: this.#term(depth + 1) };
    if (this.#take('(')) {
      const inner = this.#all(depth + 1);
      if (this.#take(')')) return inner;
      throw queryError('A bracket is not closed.');
    }
    const token = this.#tokens[this.#at++];
    if (typeof token === 'object') return token;
    throw queryError(`A word is missing ${token === undefined ? 'at its end' : `before "${token}"`}.`);
  }
}

export function parseQuery(text: string): SearchQuery {
  const tokens = tokeniseQuery(text);
  if (tokens.length === 0) throw queryError('It has no word.');
  return new Parser(tokens).whole();
}

/** The phrases whose presence makes a paper match: those that are not negated. */
export function wantedPhrases(query: SearchQuery, isNegated = false): Phrase[] {
  if (query.kind === 'phrase') return isNegated ? [] : [query];
  if (query.kind === 'not') return wantedPhrases(query.part, !isNegated);
  return query.parts.flatMap((part) => wantedPhrases(part, isNegated));
}

export function hasPrefix({ words }: Phrase): boolean {
  return words.some(({ isPrefix }) => isPrefix);
}
