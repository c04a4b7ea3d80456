// The syntax of BibTeX as exporters write it: keys with spaces and commas, field names such as "Early Access Date", and
// values with a bare "%" or "$". The libraries for BibTeX refuse such entries or cut their text, so it is read here.
import { PapersiftError } from '../../../core/paper/errors.js';

export interface BibtexEntry {
  type: string;
  key: string;
  /** Names in lower case, and values as TeX. A name may come twice. */
  fields: [name: string, tex: string][];
}

const OPENING = /@\s*(\w+)\s*[{(]/y;
/** All that stands before the first field's name. */
const KEY = /((?:[^={}\n]|\{[^{}=\n]*\}){0,300})(?:\s*,|(?=\s*[})\n]))/y;
const NAME = /([^\s={}",][^={}",\n]{0,80})=\s*/y;
const BETWEEN = /(?:[\s,]|%.*)*/y;
const BARE_VALUE = /[^\s,#})][^,#})\n]*/y;
const AFTER_QUOTE = /\s*(?:#|[})]\s*(?:$|@|\n)|,\s*(?:[})%]|[^={}",\n]+=)|\n\s*[\w-]+\s*=)/y;
/** A remark that has an entry after it on its line. */
const BEFORE_ENTRY = /[^@\n%]+(?=@\w+\s*\{[^\s,{}]*,)/y;
/** A value is followed by a comma or the entry's end. Some exporters leave out the comma at the end of a line. */
const AFTER_VALUE = /[^\S\n]*(?:[,})%]|$|\n\s*(?:[,})%]|$|[\w -]{1,40}=\s*[{"\w])|[\w-]+\s*=\s*[{"])|\s*$/y;
const STRAY_FIELD = /^[^%\n=]{1,300}=\s*[{"]/m;
/** Each `@string` may repeat those before it, and so double in length without end. */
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

  /** `strings` holds the file's `@string`s so far, and gains those of this text. */
  constructor(text: string, strings: Map<string, string>) {
    this.#text = text;
    this.#strings = strings;
  }

  /** How many lines stand before the entry that was read last, or that failed. */
  linesBefore = 0;
  #counted = 0;

  /** Undefined once no entry follows. */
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
        this.#passOverGroup();
        continue;
      }
      const key =
        type === 'string' ? '' : (this.#take(/\s*/y) && this.#take(KEY)?.[1].replace(/,\s*$/, '').trim()) || '';
      const fields = this.#fieldsEitherWay();
      if (type !== 'string') return { type, key, fields };
      for (const [name, tex] of fields) this.#strings.set(name, tex.slice(0, LONGEST_STRING));
    }
  }

  /** What follows the last entry. */
  get rest(): string {
    return this.#text.slice(this.#at);
  }

  /** Goes past the brace or bracket that closes the one just taken, or else to the end. */
  #passOverGroup(): void {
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

  /** BibTeX counts a brace after a backslash, and some exporters do not. A Windows path may end in a backslash. */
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
      if (!this.#sees(AFTER_VALUE)) throw malformed(`a brace closes its "${name}" too soon`);
      fields.push([name, tex]);
    }
    // A brace too many ends an entry early, and the rest of it must not vanish.
    if (this.#take(/,\s*[\w -]+=/y) || this.#hasUnopenedBrace()) throw malformed('a brace closes it too soon');
    return fields;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  /** Whether some text and then a brace that nothing opened follow the entry. A brace alone takes no text with it. */
  #hasUnopenedBrace(): boolean {
    // After a brace on a line of its own, or a blank line, any such text is that of another entry.
    if (/\n[^\S\n]*.$/.test(this.#text.slice(Math.max(0, this.#at - 20), this.#at)) || this.#sees(/[^\S\n]*\n\s*\n/y))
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
      const word = this.#take(BARE_VALUE)?.[0].trim() ?? '';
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

/** The pieces of a value between separators that stand outside all braces. */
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
