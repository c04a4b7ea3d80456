// Parses BibTeX as real exporters write it: keys with spaces and commas, field names such as "Early Access Date", and
// values with an unescaped "%" or "$". The BibTeX libraries refuse such entries or truncate their text.
import { PapersiftError } from '../../../core/paper/errors.js';

export interface BibtexEntry {
  type: string;
  key: string;
  /** Names in lower case, and values as TeX. A name may occur more than once. */
  fields: [name: string, tex: string][];
}

const OPENING = /@\s*(\w+)\s*[{(]/y;
/** An entry's key, which is everything before the first field's name. */
const KEY = /((?:[^={}\n]|\{[^{}=\n]*\}){0,300})(?:\s*,|(?=\s*[})\n]))/y;
const NAME = /([^\s={}",][^={}",\n]{0,80})=\s*/y;
const BETWEEN = /(?:[\s,]|%.*)*/y;
const UNQUOTED_VALUE = /[^\s,#})][^,#})\n]*/y;
const AFTER_QUOTE = /\s*(?:#|[})]\s*(?:$|@|\n)|,\s*(?:[})%]|[^={}",\n]+=)|\n\s*[\w-]+\s*=)/y;
/** Free text that is followed by an entry on the same line. */
const BEFORE_ENTRY = /[^@\n%]+(?=@\w+\s*\{[^\s,{}]*,)/y;
/** A value is followed by a comma or the entry's end. Some exporters leave out the comma at the end of a line. */
const AFTER_VALUE = /[^\S\n]*(?:[,})%]|$|\n\s*(?:[,})%]|$|[\w -]{1,40}=\s*[{"\w])|[\w-]+\s*=\s*[{"])|\s*$/y;
const STRAY_FIELD = /^[^%\n=]{1,300}=\s*[{"]/m;
/** Caps a `@string`. Each may repeat earlier strings, so their length could otherwise grow exponentially. */
const LONGEST_STRING = 10_000;

function malformed(cause: string): PapersiftError {
  return new PapersiftError(
    'invalid_request',
    `The BibTeX entry is malformed: ${cause}. Check its braces, quotes and commas.`,
  );
}

export class BibtexScanner {
  readonly #text: string;
  readonly #strings: Map<string, string>;
  #at = 0;

  /** `strings` holds the file's `@string` definitions so far. Definitions in this text are added to it. */
  constructor(text: string, strings: Map<string, string>) {
    this.#text = text;
    this.#strings = strings;
  }

  /** The number of lines before the entry that was read last, or that failed to parse. */
  linesBefore = 0;
  #counted = 0;

  /** Reads the next entry. Undefined if there are no more. */
  next(): BibtexEntry | undefined {
    for (;;) {
      this.#take(BETWEEN);
      this.linesBefore += this.#text.slice(this.#counted, this.#at).split('\n').length - 1;
      this.#counted = this.#at;
      const type = this.#take(OPENING)?.[1].toLowerCase();
      if (type === undefined && STRAY_FIELD.test(this.#text.slice(this.#at)))
        throw malformed('its first line is missing');
      if (type === undefined && this.#take(BEFORE_ENTRY)) continue;
      if (type === undefined) return undefined;
      if (type === 'comment' || type === 'preamble') {
        this.#skipGroup();
        continue;
      }
      const key =
        type === 'string' ? '' : (this.#take(/\s*/y) && this.#take(KEY)?.[1].replace(/,\s*$/, '').trim()) || '';
      const fields = this.#fieldsEitherWay();
      if (type !== 'string') return { type, key, fields };
      for (const [name, tex] of fields) this.#strings.set(name, tex.slice(0, LONGEST_STRING));
    }
  }

  /** The text that has not been consumed. */
  get rest(): string {
    return this.#text.slice(this.#at);
  }

  /** Skips past the brace or parenthesis that closes the one just consumed, or to the end if there is none. */
  #skipGroup(): void {
    this.#at--;
    const end = this.#text[this.#at] === '{' ? this.#closingBrace(false) : this.#text.indexOf(')', this.#at);
    this.#at = end === undefined || end < 0 ? this.#text.length : end + 1;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  /**
   * Parses the fields with backslashes as escapes, and if that fails, without. BibTeX counts `\{` and `\}` as braces
   * but some exporters do not, and a Windows path may end in a backslash.
   */
  #fieldsEitherWay(): BibtexEntry['fields'] {
    const start = this.#at;
    try {
      return this.#fields(true);
    } catch {
      this.#at = start;
      return this.#fields(false);
    }
  }

  #fields(heedsBackslash: boolean): BibtexEntry['fields'] {
    const fields: BibtexEntry['fields'] = [];
    while (this.#take(BETWEEN) && !this.#take(/[})]/y)) {
      const name = this.#take(NAME)?.[1]
        .replace(/[\\\s]+/g, ' ')
        .trim()
        .toLowerCase();
      if (name === undefined) {
        const rest = this.#text.slice(this.#at, this.#at + 30).split('\n')[0];
        throw malformed(rest ? `"${rest}" is no field` : 'it is not closed');
      }
      let tex = this.#value(name, heedsBackslash);
      while (this.#take(/\s*#\s*/y)) {
        tex += this.#value(name, heedsBackslash);
        if (tex.length > this.#text.length + 10 * LONGEST_STRING) throw malformed(`its "${name}" has too many strings`);
      }
      if (!this.#matchesAhead(AFTER_VALUE)) throw malformed(`a brace closes its "${name}" too soon`);
      fields.push([name, tex]);
    }
    // An extra closing brace ends an entry early. Report that, so that the rest of the entry is not silently lost.
    if (this.#take(/,\s*[\w -]+=/y) || this.#hasUnopenedBrace()) throw malformed('a brace closes it too soon');
    return fields;
  }

  #matchesAhead(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  /**
   * Whether the entry is followed by some text and then an unmatched closing brace. An unmatched brace with no text
   * before it is harmless, since no text is lost.
   */
  #hasUnopenedBrace(): boolean {
    // If the entry's closing brace is on a line by itself, or a blank line follows, later text belongs to another
    // entry.
    if (
      /\n[^\S\n]*.$/.test(this.#text.slice(Math.max(0, this.#at - 20), this.#at)) ||
      this.#matchesAhead(/[^\S\n]*\n\s*\n/y)
    )
      return false;
    let [depth, hasText] = [0, false];
    for (const [token] of this.rest.matchAll(/^\s*%.*|@\w+\s*[{(]|[{}]|[^\s{},@%]+/gm)) {
      if (token.startsWith('@')) return false;
      if (token === '{') depth++;
      else if (token !== '}') hasText ||= !token.trimStart().startsWith('%');
      else if (depth > 0) depth--;
      else if (hasText) return true;
    }
    return false;
  }

  #value(name: string, heedsBackslash: boolean): string {
    const opening = this.#text[this.#at];
    if (opening !== '{' && opening !== '"') {
      const word = this.#take(UNQUOTED_VALUE)?.[0].trim() ?? '';
      return this.#strings.get(word.toLowerCase()) ?? word;
    }
    const end = opening === '"' ? this.#closingQuote() : this.#closingBrace(heedsBackslash);
    if (end === undefined) throw malformed(`the value of "${name}" is not closed`);
    const tex = this.#text.slice(this.#at + 1, end);
    this.#at = end + 1;
    return tex;
  }

  #closingBrace(heedsBackslash: boolean): number | undefined {
    for (let at = this.#at, depth = 0; at < this.#text.length; at++) {
      const character = this.#text[at];
      if (character === '\\' && heedsBackslash) at++;
      else if (character === '{') depth++;
      else if (character === '}' && --depth === 0) return at;
    }
    return undefined;
  }

  /** A quote closes a value only where another field or the entry's end follows. */
  #closingQuote(): number | undefined {
    for (let at = this.#text.indexOf('"', this.#at + 1); at > 0; at = this.#text.indexOf('"', at + 1)) {
      AFTER_QUOTE.lastIndex = at + 1;
      if (this.#text[at - 1] !== '\\' && AFTER_QUOTE.test(this.#text)) return at;
    }
    return undefined;
  }
}

/** Splits a value at each separator that is outside all braces. */
export function splitOutsideBraces(tex: string, separator: RegExp): string[] {
  const pieces: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of tex.matchAll(new RegExp(String.raw`\\.|[{}]|${separator.source}`, 'gi'))) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (depth === 0 && !token.startsWith('\\')) {
      pieces.push(tex.slice(start, index));
      start = index + token.length;
    }
  }
  return [...pieces, tex.slice(start)];
}
