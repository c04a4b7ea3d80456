// Title Bi-Gram and Title SigNoun (Nguyen 2012, section 4.2). The thesis parses the title. This code finds the noun
// phrases by chunking part-of-speech tags, and takes the first phrase with no preposition as Algorithm 2's head phrase.
import { tokeniseSentences } from '../text/sentences.js';
import { tagSentence } from '../text/tags.js';

interface NounPhrase {
  /** The nouns and their modifiers. The thesis's own example counts "Named" and "Clinical" among the nouns. */
  words: string[];
  preposition: string | undefined;
}

function nounPhrases(title: string): NounPhrase[] {
  const tokens = tokeniseSentences(title).flatMap((sentence) => sentence.map(({ text }) => text));
  const tags = tagSentence(tokens);
  const phrases: NounPhrase[] = [];
  let preposition: string | undefined;
  let start = 0;
  for (let end = 0; end <= tokens.length; end++) {
    const tag = tags[end] ?? '.';
    const modifies =
      /^(?:JJ|VB[ND])/.test(tag) || (tag === 'VBG' && end > start && !/^(?:NN|JJ|VB[ND]|DT)/.test(tags[end + 1] ?? ''));
    if (tag.startsWith('NN') || modifies) continue;
    const last = tags.slice(start, end).findLastIndex((it) => /^(?:NN|VBG)/.test(it));
    if (last >= 0) phrases.push({ words: tokens.slice(start, start + last + 1), preposition });
    if (tag === 'IN' || tag === 'TO') preposition = tokens[end].toLowerCase();
    else if (/^[:.]/.test(tag)) preposition = undefined;
    start = end + 1;
  }
  return phrases;
}

/** Every pair of adjacent words within a noun phrase of the title. */
export function titleBigrams(title: string): string[] {
  return nounPhrases(title).flatMap(({ words }) => words.slice(1).map((word, i) => `${words[i]} ${word}`));
}

/** The words of the head phrase, and each preposition with the head noun of its object. */
export function titleSigNouns(title: string): string[] {
  const phrases = nounPhrases(title);
  const head = phrases.find(({ preposition }) => preposition === undefined)?.words ?? [];
  return [
    ...head,
    ...phrases.flatMap(({ words, preposition }) => (preposition ? `${preposition}+${words.at(-1)}` : [])),
  ];
}
