// Makes the short excerpt of a paper that shows why a search found it.
import { stem } from '../text/stems.js';
import { hasPrefix, type Phrase, type SearchQuery, searchWords, wantedPhrases } from './query.js';

/** The parts of a paper that are searched. */
export interface Searchable {
  title: string;
  abstract: string;
  /** The authors, keywords, ids and DOIs. A phrase cannot match across two of them. */
  names: string[];
  body: string;
}

/** How many characters a snippet shows before the match, and in total. */
const CHARACTERS = { before: 60, all: 200 };
/** Text is searched in pieces that end at white space or after 40 characters. */
const PIECE = /\S{1,40}/gu;

function beginsAt(phrase: Phrase, words: readonly string[], at: number): boolean {
  const isStemmed = !hasPrefix(phrase);
  return phrase.words.every(({ text, isPrefix }, offset) => {
    const word = words[at + offset];
    if (word?.[0] !== text[0]) return false;
    return isPrefix ? word.startsWith(text) : word === text || (isStemmed && stem(word) === stem(text));
  });
}

/** The offset of the first match of any of the phrases, or -1. */
function findFirstMatch(phrases: readonly Phrase[], text: string): number {
  const [words, offsets] = [[] as string[], [] as number[]];
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    for (const word of searchWords(piece)) {
      words.push(word);
      offsets.push(index);
    }
  }
  return offsets[words.findIndex((_, at) => phrases.some((phrase) => beginsAt(phrase, words, at)))] ?? -1;
}

/** Cuts out the text around an offset, at word boundaries, with "…" wherever text is left out. */
function excerptAround(text: string, matchOffset: number): string {
  const start =
    matchOffset <= CHARACTERS.before
      ? 0
      : matchOffset - text.slice(matchOffset - CHARACTERS.before, matchOffset).replace(/^\S*/, '').length;
  const isCut = text.length > start + CHARACTERS.all;
  const shown = text.slice(start, start + CHARACTERS.all);
  const whole = (isCut ? shown.replace(/\s\S{0,30}$/, '') : shown).replace(/\s+/g, ' ').trim().toWellFormed();
  return `${start > 0 ? '…' : ''}${whole}${isCut ? '…' : ''}`;
}

/**
 * Looks in the abstract first, because a result list shows the title anyway. If no phrase is found, as when the query
 * has only negations, the snippet is the start of the paper.
 */
export function makeSnippet(query: SearchQuery, { title, abstract, names, body }: Searchable): string {
  const phrases = wantedPhrases(query);
  for (const text of phrases.length > 0 ? [abstract, title, ...names, body] : []) {
    const matchOffset = findFirstMatch(phrases, text);
    if (matchOffset >= 0) return excerptAround(text, matchOffset);
  }
  return excerptAround(abstract || body || title, 0);
}
