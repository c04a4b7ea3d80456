// The candidates that the learned ranker chooses among: every span of a noun phrase that could stand alone.

import type { Sentence, TaggedWord } from './document.js';
import { isFiller } from './filler.js';
import { phraseIdentity } from './phrases.js';

/** One occurrence of a candidate: the words of a sentence from `start` up to `end`. */
export interface Occurrence {
  sentence: Sentence;
  start: number;
  end: number;
  /** How many words of the document come before it. */
  position: number;
  /** `opens`: the span starts its run of nouns and adjectives. `closes`: the span ends that run. */
  opens: boolean;
  closes: boolean;
  /** Whether the span is tagged as a noun phrase. Other spans are kept because the tagger may be wrong. */
  regular: boolean;
}

/** A phrase with all its occurrences. `keys` are its words' stems, and `identity` is their `phraseIdentity`. */
export interface PhraseCandidate {
  identity: string;
  keys: string[];
  occurrences: Occurrence[];
}

const MOST_WORDS = 5;

function isModifier({ isContent, isOpen, tag }: TaggedWord): boolean {
  return isContent || (isOpen && (tag === 'VBN' || tag === 'VBG'));
}

/** Whether a word continues an expanded acronym. Such words share one offset, and a span must not split them. */
function continuesAcronym(words: readonly TaggedWord[], at: number): boolean {
  return words[at]?.fromAcronym && words[at - 1]?.start === words[at].start;
}

function* generateSpans(sentence: Sentence, offset: number): Generator<Occurrence> {
  const { words } = sentence;
  for (let start = 0; start < words.length; start++) {
    if (!words[start].isOpen || words[start].isPraise || continuesAcronym(words, start)) continue;
    if (/^VB[PZ]?$/.test(words[start].tag) && !words[start].mayBeNoun) continue;
    const opens = !words[start - 1]?.isContent || words[start - 1].isPraise;
    let regular = true;
    let links = 0;
    for (let end = start + 1, length = 1; end <= words.length && length <= MOST_WORDS; end++) {
      const last = words[end - 1];
      // A span may contain one "of", as in "quality of service", but no other stop word.
      if (!last.isOpen && !last.isContent && (last.key !== 'of' || ++links > 1)) break;
      regular &&= isModifier(last);
      if (continuesAcronym(words, end)) continue;
      length++;
      const isNoun = last.isContent && !last.tag.startsWith('JJ');
      if (!last.isOpen || !(isNoun || last.mayBeNoun)) continue;
      const closes = !words[end]?.isContent;
      yield { sentence, start, end, position: offset + start, opens, closes, regular: regular && isNoun };
    }
  }
}

/** The document's candidates, in order of first appearance. */
export function findPhraseCandidates(document: readonly Sentence[]): PhraseCandidate[] {
  const candidates = new Map<string, PhraseCandidate>();
  let offset = 0;
  for (const sentence of document) {
    for (const occurrence of generateSpans(sentence, offset)) {
      const keys = sentence.words.slice(occurrence.start, occurrence.end).map(({ key }) => key);
      const identity = phraseIdentity(keys);
      const known = candidates.get(identity);
      if (known) known.occurrences.push(occurrence);
      else candidates.set(identity, { identity, keys, occurrences: [occurrence] });
    }
    offset += sentence.words.length;
  }
  return [...candidates.values()];
}

/** "to train sentences" has the same stems as "training sentences", so the usage table would wrongly support it. */
function opensWithInfinitive({ sentence: { words }, start }: Occurrence): boolean {
  return words[start].tag === 'VB' && words[start - 1]?.tag === 'TO';
}

/**
 * Whether a candidate can be a keyphrase at all. A candidate that is never tagged as a noun phrase must be attested as
 * a phrase in other papers.
 */
export function canBeKeyphrase({ keys, occurrences }: PhraseCandidate, isAttested: () => boolean): boolean {
  if (isFiller(keys)) return false;
  if (occurrences.some(({ regular }) => regular)) return true;
  return keys.length > 1 && !occurrences.every(opensWithInfinitive) && isAttested();
}
