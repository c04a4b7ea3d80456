// The preprocessing of Nguyen 2012, section 5.1: tags the words, and replaces acronyms with their definitions.

import { normalisedPartText, type Paper, type Part } from '../paper/paper.js';
import { type Token, tokeniseSentences } from '../text/sentences.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { lexiconTags, tagSentence } from '../text/tags.js';
import { fold } from '../text/words.js';
import { findDefinitions, parseAcronym } from './acronyms.js';
import { isPraise } from './filler.js';
import { isNotice, maskNoise } from './noise.js';

export interface TaggedWord {
  /** The word's stem. */
  key: string;
  tag: string;
  /** Whether the word is a noun or an adjective. Only these become vertices of the word graph. */
  isContent: boolean;
  /** Whether the word is open-class, whatever its tag: it is in prose, and is not a stop word, number or symbol. */
  isOpen: boolean;
  /** Whether the word can be a noun, even if it is tagged otherwise here. */
  mayBeNoun: boolean;
  /** Whether the word is a generic modifier, such as "novel" or "proposed". */
  isPraise: boolean;
  /** Whether the word is part of an acronym's definition. */
  defines: boolean;
  /** Offsets in the sentence's `source`. The words of an expanded acronym all have the acronym's offsets. */
  start: number;
  end: number;
  fromAcronym: boolean;
}

export interface Sentence {
  part: Part;
  /** The text of the whole part, which `start` and `end` point into. */
  source: string;
  words: TaggedWord[];
}

/** How much of each part is read: about a book of 400 pages. */
export const READ_CHARACTERS = 1_000_000;

/**
 * The texts that keyphrases come from. As in the thesis, they are the title, abstract, introduction and conclusion. If
 * a paper has neither of the last two, its whole body is read.
 */
export function keyphraseTexts(paper: Paper): [Part, string][] {
  const hasParts = paper.sections.some(
    ({ heading, role, text }) => heading && text && (role === 'introduction' || role === 'conclusion'),
  );
  const parts: Part[] = hasParts ? ['introduction', 'conclusion'] : ['body'];
  const unheaded = hasParts && paper.sections.find(({ heading, role }) => !heading && role === 'other');
  return [
    ['title', normalisedPartText(paper, 'title')],
    [
      'abstract',
      ((paper.abstractIsTranslated ? null : paper.abstract) ?? (unheaded ? unheaded.text : '')).normalize('NFKC'),
    ],
    ...parts.map((part): [Part, string] => [part, normalisedPartText(paper, part)]),
  ];
}

/** The stems of a word's hyphenated parts, with spaces between them. */
export function toStemKey(word: string): string {
  const folded = fold(word);
  return /[-‐–]/.test(folded) ? folded.split(/[-‐–]/).map(stem).join(' ') : stem(folded);
}

/** Two Latin letters in a row distinguish a word from a number or a variable. "3D" and "C++" also count as words. */
const WORDLIKE = /[\p{sc=Latin}]{2}|^\d+[A-Z]$|^[A-Z][+#]/u;
/** Words that the tagger mistakes for nouns. */
const NO_TERM = /^(?:vs\.?|versus|ones|\p{L}+n['’]t)$/u;

/** The properties of a token that depend only on its spelling, and so can be cached. */
interface WordProperties {
  key: string;
  isTerm: boolean;
  mayBeNoun: boolean;
}

function describeWord(text: string, cache: Map<string, WordProperties>): WordProperties {
  let properties = cache.get(text);
  if (!properties) {
    const lower = text.toLowerCase();
    const isTerm = WORDLIKE.test(text) && !isStopWord(lower) && !NO_TERM.test(lower);
    properties = { key: toStemKey(text), isTerm, mayBeNoun: lexiconTags(lower).some((tag) => tag.startsWith('NN')) };
    cache.set(text, properties);
  }
  return properties;
}

function readWords(
  tokens: readonly Token[],
  source: string,
  noise: Uint8Array,
  cache: Map<string, WordProperties>,
): TaggedWord[] {
  const texts = tokens.map(({ text }) => text);
  const forms = texts.map((text) => describeWord(text, cache));
  const tags = tagSentence(texts);
  const isProse = !isNotice(source.slice(tokens[0].start, tokens[tokens.length - 1].end));
  return tokens.map(({ text, start, end }, i): TaggedWord => {
    const isOpen = isProse && !noise[start] && !noise[end - 1] && forms[i].isTerm;
    return {
      key: forms[i].key,
      tag: tags[i],
      isContent: isOpen && /^(?:NN|JJ)/.test(tags[i]),
      isOpen,
      mayBeNoun: tags[i] === 'VBG' || forms[i].mayBeNoun,
      isPraise: isPraise(text, i === 0),
      defines: false,
      start,
      end,
      fromAcronym: false,
    };
  });
}

function replaceAcronyms(sentence: Sentence, definitions: ReadonlyMap<string, TaggedWord[]>): Sentence {
  const words = sentence.words.flatMap((word, i) => {
    const definition = definitions.get(parseAcronym(sentence.source.slice(word.start, word.end)) ?? '');
    if (!definition || !word.isOpen) return word;
    // Drop the acronym in "machine translation (MT)", so that the phrase counts once and not twice.
    if (sentence.words[i - 1]?.key === '(' && sentence.words[i + 1]?.key === ')') return [];
    return definition.map((part) => ({ ...part, start: word.start, end: word.end, fromAcronym: true }));
  });
  return { ...sentence, words };
}

/** Splits a paper into tagged sentences, with acronyms expanded. */
export function readDocument(paper: Paper): Sentence[] {
  const definitions = new Map<string, TaggedWord[]>();
  const forms = new Map<string, WordProperties>();
  const sentences = keyphraseTexts(paper).flatMap(([part, whole]) => {
    const source = whole.slice(0, READ_CHARACTERS);
    const noise = maskNoise(source, paper.authors);
    return tokeniseSentences(source).map((tokens): Sentence => {
      const words = readWords(tokens, source, noise, forms);
      for (const { acronym, start, end } of findDefinitions(tokens)) {
        const defining = words.slice(start, end);
        if (!defining[0].isOpen || !defining[defining.length - 1].isOpen) continue;
        // A term that has an acronym is one phrase, however its words were tagged.
        for (const word of defining) Object.assign(word, { isContent: true, isPraise: false, defines: true });
        if (!definitions.has(acronym)) definitions.set(acronym, defining);
      }
      return { part, source, words };
    });
  });
  return definitions.size === 0 ? sentences : sentences.map((sentence) => replaceAcronyms(sentence, definitions));
}
