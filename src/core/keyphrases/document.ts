// The preprocessing of Nguyen 2012, section 5.1: tags, and acronyms replaced by their definitions.

import { type Paper, type Part, textOf } from '../paper/paper.js';
import { sentencesOf, type Token } from '../text/sentences.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { lexiconTags, tagSentence } from '../text/tags.js';
import { fold } from '../text/words.js';
import { acronymOf, findDefinitions } from './acronyms.js';
import { isPraise } from './filler.js';
import { isNotice, noiseOf } from './noise.js';

export interface Word {
  /** Its stem, which its other forms share. */
  key: string;
  tag: string;
  /** A noun or an adjective: the words that become vertices. */
  isContent: boolean;
  /** Any word of the prose but a stop word, whatever its tag. */
  isOpen: boolean;
  /** Whether it can be a noun, though it may be tagged otherwise. */
  mayBeNoun: boolean;
  isPraise: boolean;
  /** Whether it is part of an acronym's definition. */
  defines: boolean;
  /** The words of a definition all stand where their acronym does. */
  start: number;
  end: number;
  fromAcronym: boolean;
}

export interface Sentence {
  part: Part;
  /** The text of the whole part, which `start` and `end` point into. */
  source: string;
  words: Word[];
}

/** So much of each part is read, which is a book of 400 pages. */
export const READ_CHARACTERS = 1_000_000;

/** The thesis reads title, abstract, introduction and conclusion. A text without the last two is read whole. */
export function keyphraseTexts(paper: Paper): [Part, string][] {
  const hasParts = paper.sections.some(
    ({ heading, role, text }) => heading && text && (role === 'introduction' || role === 'conclusion'),
  );
  const parts: Part[] = hasParts ? ['introduction', 'conclusion'] : ['body'];
  const unheaded = hasParts && paper.sections.find(({ heading, role }) => !heading && role === 'other');
  return [
    ['title', textOf(paper, 'title')],
    [
      'abstract',
      ((paper.abstractIsTranslated ? null : paper.abstract) ?? (unheaded ? unheaded.text : '')).normalize('NFKC'),
    ],
    ...parts.map((part): [Part, string] => [part, textOf(paper, part)]),
  ];
}

/** The stems of a word's hyphenated parts, with spaces between them. */
export function keyOf(word: string): string {
  const folded = fold(word);
  return /[-‐–]/.test(folded) ? folded.split(/[-‐–]/).map(stem).join(' ') : stem(folded);
}

/** Two letters together set a word apart from a number or a variable, and "3D" and "C++" are let through. */
const WORDLIKE = /[\p{sc=Latin}]{2}|^\d+[A-Z]$|^[A-Z][+#]/u;
/** The tagger takes these for nouns. */
const NO_TERM = /^(?:vs\.?|versus|ones|\p{L}+n['’]t)$/u;

/** What a token's spelling says of it, wherever it stands. */
interface Form {
  key: string;
  isTerm: boolean;
  mayBeNoun: boolean;
}

function formOf(text: string, known: Map<string, Form>): Form {
  let form = known.get(text);
  if (!form) {
    const lower = text.toLowerCase();
    const isTerm = WORDLIKE.test(text) && !isStopWord(lower) && !NO_TERM.test(lower);
    form = { key: keyOf(text), isTerm, mayBeNoun: lexiconTags(lower).some((tag) => tag.startsWith('NN')) };
    known.set(text, form);
  }
  return form;
}

function readWords(tokens: readonly Token[], source: string, noise: Uint8Array, known: Map<string, Form>): Word[] {
  const texts = tokens.map(({ text }) => text);
  const forms = texts.map((text) => formOf(text, known));
  const tags = tagSentence(texts);
  const isProse = !isNotice(source.slice(tokens[0].start, tokens[tokens.length - 1].end));
  return tokens.map(({ text, start, end }, i): Word => {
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

function replaceAcronyms(sentence: Sentence, definitions: ReadonlyMap<string, Word[]>): Sentence {
  const words = sentence.words.flatMap((word, i) => {
    const definition = definitions.get(acronymOf(sentence.source.slice(word.start, word.end)) ?? '');
    if (!definition || !word.isOpen) return word;
    // In "machine translation (MT)" the phrase is said once, not twice.
    if (sentence.words[i - 1]?.key === '(' && sentence.words[i + 1]?.key === ')') return [];
    return definition.map((part) => ({ ...part, start: word.start, end: word.end, fromAcronym: true }));
  });
  return { ...sentence, words };
}

export function readDocument(paper: Paper): Sentence[] {
  const definitions = new Map<string, Word[]>();
  const forms = new Map<string, Form>();
  const sentences = keyphraseTexts(paper).flatMap(([part, whole]) => {
    const source = whole.slice(0, READ_CHARACTERS);
    const noise = noiseOf(source, paper.authors);
    return sentencesOf(source).map((tokens): Sentence => {
      const words = readWords(tokens, source, noise, forms);
      for (const { acronym, start, end } of findDefinitions(tokens)) {
        const defining = words.slice(start, end);
        if (!defining[0].isOpen || !defining[defining.length - 1].isOpen) continue;
        // A term that earns an acronym is one phrase, whatever the tagger made of its words.
        for (const word of defining) Object.assign(word, { isContent: true, isPraise: false, defines: true });
        if (!definitions.has(acronym)) definitions.set(acronym, defining);
      }
      return { part, source, words };
    });
  });
  return definitions.size === 0 ? sentences : sentences.map((sentence) => replaceAcronyms(sentence, definitions));
}
