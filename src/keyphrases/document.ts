// The preprocessing of Nguyen 2012, section 5.1: tags, and acronyms replaced by their definitions.
import { type Paper, type Part, textOf } from '../paper/paper.js';
import { sentencesOf } from '../text/sentences.js';
import { stem } from '../text/stems.js';
import { isStopWord } from '../text/stop-words.js';
import { tagSentence } from '../text/tags.js';
import { fold } from '../text/words.js';
import { acronymOf, findDefinitions } from './acronyms.js';

export interface Word {
  /** Its stem, which its other forms share. */
  key: string;
  tag: string;
  /** A noun or an adjective: the words that become vertices. */
  isContent: boolean;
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

/** The thesis reads title, abstract, introduction and conclusion. A text without the last two is read whole. */
export function keyphraseTexts(paper: Paper): [Part, string][] {
  const parts: Part[] =
    textOf(paper, 'introduction') || textOf(paper, 'conclusion') ? ['introduction', 'conclusion'] : ['body'];
  const unheaded = parts[0] === 'body' ? '' : paper.preamble;
  return [
    ['title', paper.title ?? ''],
    ['abstract', paper.abstract ?? unheaded],
    ...parts.map((part): [Part, string] => [part, textOf(paper, part)]),
  ];
}

function isContent(folded: string, tag: string): boolean {
  return /^(?:NN|JJ)/.test(tag) && folded.length > 1 && /\p{L}/u.test(folded) && !isStopWord(folded);
}

function replaceAcronyms(sentence: Sentence, definitions: ReadonlyMap<string, Word[]>): Sentence {
  const words = sentence.words.flatMap((word, i) => {
    const definition = definitions.get(acronymOf(sentence.source.slice(word.start, word.end)) ?? '');
    if (!definition) return word;
    // In "machine translation (MT)" the phrase is said once, not twice.
    if (sentence.words[i - 1]?.key === '(' && sentence.words[i + 1]?.key === ')') return [];
    return definition.map((part) => ({ ...part, start: word.start, end: word.end, fromAcronym: true }));
  });
  return { ...sentence, words };
}

export function readDocument(paper: Paper): Sentence[] {
  const definitions = new Map<string, Word[]>();
  const sentences = keyphraseTexts(paper).flatMap(([part, source]) =>
    sentencesOf(source).map((tokens): Sentence => {
      const tags = tagSentence(tokens.map(({ text }) => text));
      const words = tokens.map(({ text, start, end }, i): Word => {
        const folded = fold(text);
        return {
          key: stem(folded),
          tag: tags[i],
          isContent: isContent(folded, tags[i]),
          start,
          end,
          fromAcronym: false,
        };
      });
      for (const { acronym, start, end } of findDefinitions(tokens)) {
        const defining = words.slice(start, end);
        // A term that earns an acronym is one phrase, whatever the tagger made of its words.
        for (const word of defining) word.isContent = true;
        if (!definitions.has(acronym)) definitions.set(acronym, defining);
      }
      return { part, source, words };
    }),
  );
  return definitions.size === 0 ? sentences : sentences.map((sentence) => replaceAcronyms(sentence, definitions));
}
