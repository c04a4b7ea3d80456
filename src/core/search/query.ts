// The queries that reviewers write: words, "phrases", prefix*, AND, OR, NOT or a minus, and brackets. Words side by side
// are all wanted, and OR binds more tightly than that, so `lawn rain OR dew` is `lawn (rain OR dew)`.
import { PapersiftError } from '../paper/errors.js';
import { normalise } from '../text/normalise.js';
import { wordsOf } from '../text/words.js';

export interface QueryWord {
  text: string;
  isPrefix: boolean;
}

/** One word, or several in a row. They match in any ending, unless one is a prefix: then the others match as written. */
export interface Phrase {
  kind: 'phrase';
  words: QueryWord[];
}

export type Query = Phrase | { kind: 'and' | 'or'; parts: Query[] } | { kind: 'not'; part: Query };

type Token = Phrase | '(' | ')' | 'AND' | 'OR' | 'NOT';

/** A word may hold brackets, as a DOI does in "10.1016/S0140-6736(20)30183-5". */
const TOKEN =
  /\s+|(?<mark>[()]|(?:AND|OR|NOT)(?=[\s()"“”]|$))|(?<minus>-)(?=[^\s)-])|["“”](?<quoted>[^"“”]*)(?<closed>["“”]\*?)?|(?<word>[^\s()"“”]+(?:\([^\s()"“”]+\)[^\s()"“”]*)*)/gy;
const DOI_PREFIX = /^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:)(?=10\.)/i;
/** The syntax of other databases. Read as plain words it would find too little, and say nothing. */
const UNSUPPORTED: readonly [RegExp, string][] = [
  [/^(?:NEAR(?:\/\d+)?|[WN]\/\d+|PRE\/\d+|ADJ\d*|adj\d+)$/, 'There is no search by nearness. Use AND or a "phrase".'],
  [
    /\[[a-z/:]+\]$|\.(?:ti|ab|kw|mp|tw)[a-z,]*\.$|^(?:title|abstract|authors?|keywords?|ti|ab|au):\S/i,
    'There is no search of one field. Leave out its name.',
  ],
  [/\p{L}[?#]\p{L}|\p{L}\$\d?$|\*[\p{L}\p{N}]/u, 'The only wildcard is a * at the end of a word.'],
];
const MOST_DEPTH = 50;

function unreadable(cause: string): PapersiftError {
  return new PapersiftError('invalid_request', `The search cannot be read. ${cause}`, { option: 'q' });
}

/** The words by which a text is indexed, and searched for. */
export function searchWords(text: string): string[] {
  // Otherwise the word "hash" would find every paper that stated no id.
  return wordsOf(normalise(text).replace(/^hash-(?=[\da-f]{16})/, 'hash'));
}

/** Undefined for punctuation alone. */
function phraseOf(text: string): Phrase | undefined {
  const words = text
    .replace(DOI_PREFIX, '')
    .split(/(?<=\*)/)
    .flatMap((piece) => {
      const found = searchWords(piece);
      if (piece.endsWith('*') && found.length === 0) throw unreadable('A * must follow the first letters of a word.');
      return found.map((word, at) => ({ text: word, isPrefix: piece.endsWith('*') && at === found.length - 1 }));
    });
  return words.length > 0 ? { kind: 'phrase', words } : undefined;
}

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].flatMap(({ groups: { mark, minus, quoted, closed, word } = {} }): Token | [] => {
    if (mark || minus) return (mark as Token | undefined) ?? 'NOT';
    if (quoted !== undefined && !closed) throw unreadable('A quotation mark is not closed.');
    const term = word ?? `${quoted ?? ''}${closed?.slice(1) ?? ''}`;
    const [, cause] = (word ? UNSUPPORTED : UNSUPPORTED.slice(-1)).find(([pattern]) => pattern.test(term)) ?? [];
    if (cause) throw unreadable(`It has "${term}". ${cause}`);
    return phraseOf(term) ?? [];
  });
}

class Parser {
  readonly #tokens: Token[];
  #at = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  whole(): Query {
    const query = this.#all(0);
    if (this.#at < this.#tokens.length) throw unreadable('A bracket closes that was not opened.');
    return query;
  }

  #take(token: Token): boolean {
    const isNext = this.#tokens[this.#at] === token;
    if (isNext) this.#at++;
    return isNext;
  }

  #all(depth: number): Query {
    const parts = [this.#any(depth)];
    while (this.#take('AND') || (this.#tokens[this.#at] ?? ')') !== ')') parts.push(this.#any(depth));
    return parts.length > 1 ? { kind: 'and', parts } : parts[0];
  }

  #any(depth: number): Query {
    const parts = [this.#term(depth)];
    while (this.#take('OR')) parts.push(this.#term(depth));
    return parts.length > 1 ? { kind: 'or', parts } : parts[0];
  }

  #term(depth: number): Query {
    if (depth > MOST_DEPTH) throw unreadable(`It is nested more than ${MOST_DEPTH} deep.`);
    if (this.#take('NOT')) return { kind: 'not', part: this.#term(depth + 1) };
    if (this.#take('(')) {
      const inner = this.#all(depth + 1);
      if (this.#take(')')) return inner;
      throw unreadable('A bracket is not closed.');
    }
    const token = this.#tokens[this.#at++];
    if (typeof token === 'object') return token;
    throw unreadable(`A word is missing ${token === undefined ? 'at its end' : `before "${token}"`}.`);
  }
}

export function parseQuery(text: string): Query {
  const tokens = tokensOf(text);
  if (tokens.length === 0) throw unreadable('It has no word.');
  return new Parser(tokens).whole();
}

/** The phrases that speak for a paper: those that are not under a NOT. */
export function wantedPhrases(query: Query, isNegated = false): Phrase[] {
  if (query.kind === 'phrase') return isNegated ? [] : [query];
  if (query.kind === 'not') return wantedPhrases(query.part, !isNegated);
  return query.parts.flatMap((part) => wantedPhrases(part, isNegated));
}

export function hasPrefix({ words }: Phrase): boolean {
  return words.some(({ isPrefix }) => isPrefix);
}
