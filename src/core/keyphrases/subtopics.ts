// The post-processing of Nguyen 2012, section 5.3, which selects a paper's subtopics from its keyphrases.
import type { Part } from '../paper/paper.js';
import type { Sentence } from './document.js';
import type { RankedPhrase } from './phrases.js';

/** A row of Table 5.1. */
export interface CountedPhrase extends Pick<RankedPhrase, 'phrase' | 'keys'> {
  /** The part of the paper that each occurrence is in. Occurrences inside longer phrases count too. */
  occurrences: Part[];
}

const DOMINANT_SHARE = 0.3;
const FREQUENT = 5;

export function countPhrases(phrases: readonly RankedPhrase[], document: readonly Sentence[]): CountedPhrase[] {
  const counted = phrases.map(({ phrase, keys }): CountedPhrase => ({ phrase, keys, occurrences: [] }));
  const firstKeys = new Set(phrases.map(({ keys }) => keys[0]));
  for (const { part, words } of document) {
    for (let start = 0; start < words.length; start++) {
      if (!firstKeys.has(words[start].key)) continue;
      for (const { keys, occurrences } of counted)
        if (keys.every((key, i) => words[start + i]?.key === key)) occurrences.push(part);
    }
  }
  return counted;
}

function contains(longer: CountedPhrase, shorter: CountedPhrase): boolean {
  return ` ${longer.keys.join(' ')} `.includes(` ${shorter.keys.join(' ')} `);
}

/**
 * Rule 1 drops phrases that occur only in the conclusion. Rules 2 to 4 select phrases that are in the title, dominant
 * or frequent. Each selected phrase is replaced by the longest phrase that contains it.
 */
export function chooseSubtopics(phrases: readonly CountedPhrase[]): string[] {
  const total = phrases.reduce((sum, { occurrences }) => sum + occurrences.length, 0);
  const kept = phrases.filter(({ occurrences }) => occurrences.some((part) => part !== 'conclusion'));
  const chosen = kept.filter(
    ({ occurrences }) =>
      occurrences.includes('title') ||
      (occurrences.length > 1 && occurrences.length / total > DOMINANT_SHARE) ||
      occurrences.length >= FREQUENT,
  );
  const longestFirst = kept.toSorted((a, b) => b.keys.length - a.keys.length);
  return [...new Set(chosen.map((phrase) => (longestFirst.find((other) => contains(other, phrase)) ?? phrase).phrase))];
}
