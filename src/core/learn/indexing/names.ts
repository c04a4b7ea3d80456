// Finds the names and synonyms of subjects in a text, as Maui does (Medelyan 2009).

import { groupIndexesByValue, ListBuilder, type Lists, listAt, listHas } from '../../features/lists.js';
import { GrowingArray } from '../../features/sparse.js';
import { joinWords, type TokenisedText, type Words } from './reading.js';

/**
 * Every name of every subject, as word numbers. A name has one entry for each distinct way that the languages stem it.
 */
export interface NameTable {
  /** The names of subject `s` are numbered from `firstNames[s]` up to `firstNames[s + 1]`. */
  firstNames: Uint32Array;
  stems: Lists;
  /** The parts of the compounds among those stems. */
  parts: Lists;
  /** The words in brackets after a name, which distinguish it from homonyms. */
  qualifiers: Lists;
  isSynonym: Uint8Array;
}

export interface ReadName {
  words: Words;
  qualifier: Words;
  isSynonym: boolean;
}

/** Splits off a bracketed qualifier, as in "Mercury (planet)" and "Netz <Informatik>". */
export function splitQualifier(name: string): [name: string, qualifier: string] {
  const start = name.search(/\s[(<]/);
  return start > 0 && /[)>]$/.test(name) ? [name.slice(0, start), name.slice(start)] : [name, ''];
}

export function buildNameTable(subjectCount: number, namesAt: (subject: number) => readonly ReadName[]): NameTable {
  const [firstNames, isSynonym] = [new Uint32Array(subjectCount + 1), new GrowingArray(Uint8Array)];
  const [stems, parts, qualifiers] = [new ListBuilder(), new ListBuilder(), new ListBuilder()];
  const withoutBreaks = (words: ArrayLike<number>): number[] => Array.from(words).filter((word) => word >= 0);
  for (let subject = 0; subject < subjectCount; subject++) {
    // The empty key skips a name that is all stop words, which has no stems to look for.
    const seen = new Set(['']);
    for (const name of namesAt(subject)) {
      const key = Array.from(name.words.stems).join();
      if (seen.has(key)) continue;
      seen.add(key);
      stems.add(name.words.stems);
      parts.add(withoutBreaks(name.words.parts));
      qualifiers.add(withoutBreaks(joinWords(name.qualifier)));
      isSynonym.push(Number(name.isSynonym));
    }
    firstNames[subject + 1] = isSynonym.length;
  }
  return {
    firstNames,
    stems: stems.result(),
    parts: parts.result(),
    qualifiers: qualifiers.result(),
    isSynonym: isSynonym.view(),
  };
}

/** Whether every word of name `inner` is a word, or part of a compound, in name `outer`. False if either is -1. */
export function isNameInside({ stems, parts }: NameTable, inner: number, outer: number): boolean {
  if (inner < 0 || outer < 0) return false;
  for (let at = stems.starts[inner]; at < stems.starts[inner + 1]; at++)
    if (!listHas(stems, outer, stems.items[at]) && !listHas(parts, outer, stems.items[at])) return false;
  return true;
}

/** How well one name matches the text that was last passed to `NameMatcher.find`. */
export interface NameMatch {
  /** The IDF-weighted share of the name's words that are in the text, and in the title. */
  inText: number;
  inTitle: number;
  /** The same for the parts of the name's compounds. If it has none, these equal `inText` and `inTitle`. */
  partsInText: number;
  partsInTitle: number;
  /** The same for the name's qualifier, or -1 if it has none. */
  qualifierInText: number;
  /** How often the name occurs as an exact phrase, not counting parts of compounds. */
  occurrences: number;
  /** The word position at which all of the name's words have occurred, or -1 if some never do. */
  firstPlace: number;
  /** The sum of its words' inverse document frequencies. */
  rarity: number;
}

export class NameMatcher {
  readonly subjectOfName: Int32Array;
  readonly #table: NameTable;
  readonly #rarities: Float32Array;
  /** For each word, the names whose rarest word it is. */
  readonly #namesByWord: Lists;
  /** For each word, its first position in the text plus one, or zero if it is absent. */
  readonly #places: Int32Array;
  #text: Int32Array = new Int32Array();
  #titleLength = 0;
  /** The ranges of `#text` that hold the title's and the body's stems, and not the parts of compounds. */
  #stemRanges: [start: number, end: number][] = [];

  /** `rarities` has each word's inverse document frequency. */
  constructor(table: NameTable, rarities: Float32Array) {
    const { firstNames, stems, isSynonym } = table;
    this.#table = table;
    this.#rarities = rarities;
    this.#places = new Int32Array(rarities.length);
    this.subjectOfName = new Int32Array(isSynonym.length);
    for (let subject = 0; subject + 1 < firstNames.length; subject++)
      this.subjectOfName.fill(subject, firstNames[subject], firstNames[subject + 1]);
    const rarest = this.subjectOfName.map((_, name) =>
      listAt(stems, name).reduce((best, word) => (rarities[word] > rarities[best] ? word : best)),
    );
    this.#namesByWord = groupIndexesByValue(rarest, rarities.length);
  }

  /** Sets the text that the other methods refer to, and returns the names whose words are all in it. */
  find({ title, body }: TokenisedText): number[] {
    const places = this.#places;
    for (const word of this.#text) if (word >= 0) places[word] = 0;
    const text = joinWords(title, body);
    this.#text = text;
    this.#titleLength = title.stems.length + title.parts.length + 1;
    this.#stemRanges = [
      [0, title.stems.length],
      [this.#titleLength, this.#titleLength + body.stems.length],
    ];
    for (let at = text.length - 1; at >= 0; at--) if (text[at] >= 0) places[text[at]] = at + 1;
    const found: number[] = [];
    const { starts, items } = this.#namesByWord;
    for (let at = 0; at < text.length; at++) {
      const word = text[at];
      if (word < 0 || places[word] !== at + 1) continue;
      for (let i = starts[word]; i < starts[word + 1]; i++)
        if (this.#hasAll(items[i], text.length)) found.push(items[i]);
    }
    return found;
  }

  isInTitle(name: number): boolean {
    return this.#hasAll(name, this.#titleLength);
  }

  /** The subject's name that best matches the text, or -1 if the subject has no name. */
  bestName(subject: number): number {
    const { firstNames, stems, parts } = this.#table;
    const [first, end, length] = [firstNames[subject], firstNames[subject + 1], this.#text.length];
    if (end - first < 2) return end > first ? first : -1;
    let [best, bestShare] = [first, -1];
    for (let name = first; name < end; name++) {
      const share =
        4 * this.#share(stems, name, length) +
        2 * this.#share(stems, name, this.#titleLength) +
        Math.max(0, this.#share(parts, name, length));
      if (share > bestShare) [best, bestShare] = [name, share];
    }
    return best;
  }

  match(name: number): NameMatch {
    const { stems, parts, qualifiers } = this.#table;
    const [length, titleLength] = [this.#text.length, this.#titleLength];
    const [inText, inTitle] = [this.#share(stems, name, length), this.#share(stems, name, titleLength)];
    const hasParts = parts.starts[name + 1] > parts.starts[name];
    let [rarity, lastPlace] = [0, 0];
    for (let at = stems.starts[name]; at < stems.starts[name + 1]; at++) {
      rarity += this.#rarities[stems.items[at]];
      lastPlace = Math.max(lastPlace, this.#places[stems.items[at]]);
    }
    return {
      inText,
      inTitle,
      partsInText: hasParts ? this.#share(parts, name, length) : inText,
      partsInTitle: hasParts ? this.#share(parts, name, titleLength) : inTitle,
      qualifierInText: this.#share(qualifiers, name, length),
      occurrences: inText === 1 ? this.#occurrences(listAt(stems, name)) : 0,
      firstPlace: inText === 1 ? lastPlace - 1 : -1,
      rarity,
    };
  }

  #hasAll(name: number, length: number): boolean {
    const { starts, items } = this.#table.stems;
    for (let at = starts[name]; at < starts[name + 1]; at++) {
      const place = this.#places[items[at]];
      if (place === 0 || place > length) return false;
    }
    return true;
  }

  /** The IDF-weighted share of a list's words that are in the text's first `length` words, or -1 for an empty list. */
  #share({ starts, items }: Lists, list: number, length: number): number {
    let found = 0;
    let all = 0;
    for (let at = starts[list]; at < starts[list + 1]; at++) {
      const place = this.#places[items[at]];
      all += this.#rarities[items[at]];
      if (place > 0 && place <= length) found += this.#rarities[items[at]];
    }
    return all > 0 ? found / all : -1;
  }

  #occurrences(words: Int32Array): number {
    const text = this.#text;
    let count = 0;
    for (const [start, end] of this.#stemRanges) {
      for (let at = start; at + words.length <= end; at++) {
        let same = 0;
        while (same < words.length && text[at + same] === words[same]) same++;
        if (same === words.length) count++;
      }
    }
    return count;
  }
}
