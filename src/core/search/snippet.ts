// The few words of a paper that show why a search found it.
import { stem } from '../text/stems.js';
import { hasPrefix, type Phrase, type Query, searchWords, wantedPhrases } from './query.js';

/** The parts of a paper that are searched. */
export interface Searchable {
  title: string;
  abstract: string;
  /** Its authors, keywords, ids and DOIs. No phrase runs from one into the next. */
  names: string[];
  body: string;
}

const CHARACTERS = { before: 60, all: 200 };
/** A text is looked through in pieces that end at white space, or are this long. */
const PIECE = /\S{1,40}/gu;

function beginsAt(phrase: Phrase, words: readonly string[], at: number): boolean {
  const isStemmed = !hasPrefix(phrase);
  return phrase.words.every(({ text, isPrefix }, offset) => {
    const word = words[at + offset];
    if (word?.[0] !== text[0]) return false;
    return isPrefix ? word.startsWith(text) : word === text || (isStemmed && stem(word) === stem(text));
  });
}

/** Where in a text the first of the phrases begins, or -1. */
function placeOf(phrases: readonly Phrase[], text: string): number {
  const [words, places] = [[] as string[], [] as number[]];
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    for (const word of searchWords(piece)) {
      words.push(word);
      places.push(index);
    }
  }
  return places[words.findIndex((_, at) => phrases.some((phrase) => beginsAt(phrase, words, at)))] ?? -1;
}

function around(text: string, place: number): string {
  const start =
    place <= CHARACTERS.before ? 0 : place - text.slice(place - CHARACTERS.before, place).replace(/^\S*/, '').length;
  const isCut = text.length > start + CHARACTERS.all;
  const shown = text.slice(start, start + CHARACTERS.all);
  const whole = (isCut ? shown.replace(/\s\S{0,30}$/, '') : shown).replace(/\s+/g, ' ').trim().toWellFormed();
  return `${start > 0 ? '…' : ''}${whole}${isCut ? '…' : ''}`;
}

/** The abstract comes first, since a list shows the title anyway. A paper that was found by what it lacks gives its start. */
export function snippetOf(query: Query, { title, abstract, names, body }: Searchable): string {
  const phrases = wantedPhrases(query);
  for (const text of phrases.length > 0 ? [abstract, title, ...names, body] : []) {
    const place = placeOf(phrases, text);
    if (place >= 0) return around(text, place);
  }
  return around(abstract || body || title, 0);
}
