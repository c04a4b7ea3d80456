// The phrases that the learned ranker chooses among: every stretch of a noun phrase that could stand alone.

import type { Sentence, Word } from './document.js';
import { isFiller } from './filler.js';
import { identityOf } from './phrases.js';

/** One place where a candidate stands: the words of a sentence from `start` up to `end`. */
export interface Occurrence {
  sentence: Sentence;
  start: number;
  end: number;
  /** How many words of the document come before it. */
  position: number;
  /** Whether the run of nouns and adjectives begins and ends with it. */
  opens: boolean;
  closes: boolean;
  /** Whether its tags are those of a noun phrase. Other stretches may be the tagger's slips. */
  regular: boolean;
}

export interface Candidate {
  identity: string;
  keys: string[];
  occurrences: Occurrence[];
}

const MOST_WORDS = 5;

function isModifier({ isContent, isOpen, tag }: Word): boolean {
  return isContent || (isOpen && (tag === 'VBN' || tag === 'VBG'));
}

/** The words that stand for one acronym share its place, and are never parted. */
function continues(words: readonly Word[], at: number): boolean {
  return words[at]?.fromAcronym && words[at - 1]?.start === words[at].start;
}

function* stretchesOf(sentence: Sentence, offset: number): Generator<Occurrence> {
  const { words } = sentence;
  for (let start = 0; start < words.length; start++) {
    if (!words[start].isOpen || words[start].isPraise || continues(words, start)) continue;
    if (/^VB[PZ]?$/.test(words[start].tag) && !words[start].mayBeNoun) continue;
    const opens = !words[start - 1]?.isContent || words[start - 1].isPraise;
    let regular = true;
    let links = 0;
    for (let end = start + 1, length = 1; end <= words.length && length <= MOST_WORDS; end++) {
      const last = words[end - 1];
      // "quality of service"
      if (!last.isOpen && !last.isContent && (last.key !== 'of' || ++links > 1)) break;
      regular &&= isModifier(last);
      if (continues(words, end)) continue;
      length++;
      const isNoun = last.isContent && !last.tag.startsWith('JJ');
      if (!last.isOpen || !(isNoun || last.mayBeNoun)) continue;
      const closes = !words[end]?.isContent;
      yield { sentence, start, end, position: offset + start, opens, closes, regular: regular && isNoun };
    }
  }
}

/** In order of first appearance. */
export function candidatesOf(document: readonly Sentence[]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  let offset = 0;
  for (const sentence of document) {
    for (const occurrence of stretchesOf(sentence, offset)) {
      const keys = sentence.words.slice(occurrence.start, occurrence.end).map(({ key }) => key);
      const identity = identityOf(keys);
      const known = candidates.get(identity);
      if (known) known.occurrences.push(occurrence);
      else candidates.set(identity, { identity, keys, occurrences: [occurrence] });
    }
    offset += sentence.words.length;
  }
  return [...candidates.values()];
}

/** "to train sentences" has the stems of "training sentences", so other papers would vouch for it. */
function opensWithInfinitive({ sentence: { words }, start }: Occurrence): boolean {
  return words[start].tag === 'VB' && words[start - 1]?.tag === 'TO';
}

/**
 * Whether a candidate can be a keyphrase at all. A candidate that never looks like a noun phrase must be `vouchedFor`
 * by other papers.
 */
export function isFit({ keys, occurrences }: Candidate, vouchedFor: () => boolean): boolean {
  if (isFiller(keys)) return false;
  if (occurrences.some(({ regular }) => regular)) return true;
  return keys.length > 1 && !occurrences.every(opensWithInfinitive) && vouchedFor();
}
