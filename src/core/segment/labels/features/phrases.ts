// Detects the fixed phrases that a block starts with, or has near its start.
import type { LineBlock } from '../../layout/blocks.js';
import { splitNumber } from '../../numbering.js';
import * as wording from '../../wording.js';

const SAMPLE_CHARACTERS = 120;
const TABLE_NOTE = /^(?:notes?|sources?|abbreviations?)\s?[:.]|^\*+\s?p\s?[<≤]/i;
/** The heading of a box beside the text, such as "Key points". */
const BOX_HEADING =
  /^(?:key (?:points|messages|questions|findings)|what (?:is|was|this|are|do|does)\b|how (?:this|might)|research in context|highlights|strengths and limitations|significance(?: statement)?$|(?:impact|lay|plain language|author) (?:statement|summary))/i;

/**
 * The start of a block. `start` is empty for a block with hardly any letters, such as numbers in a table or part of a
 * formula. `heading` is the text without its number, and is empty unless the block is short.
 */
interface BlockStart {
  block: LineBlock;
  start: string;
  heading: string;
  isStandard: boolean;
}

const PHRASES = {
  abstractLabel: ({ start }) =>
    /^\P{Ll}|^a b|^\S+$/u.test(start) && (wording.ABSTRACT_LABEL.test(start) || wording.SUMMARY_LABEL.test(start)),
  partLabel: ({ start, block }) =>
    wording.PART_LABEL.test(block.lines[0].runs[0].bold ? block.lines[0].runs[0].text.trim() : start),
  keywordsLabel: ({ start }) => wording.KEYWORDS_LABEL.test(start),
  frontLabel: ({ start }) => wording.FRONT_LABEL.test(start),
  boxHeading: ({ start }) => BOX_HEADING.test(start),
  copyright: ({ start }) => wording.COPYRIGHT.test(start),
  editorial: ({ start }) => wording.EDITORIAL.test(start),
  masthead: ({ start, block }) => block.lines.length < 4 && wording.MASTHEAD.test(start),
  affiliation: ({ start }) => wording.AFFILIATION.test(start),
  caption: ({ start }) => wording.isCaption(start),
  tableNote: ({ start }) => TABLE_NOTE.test(start),
  contentsEntry: ({ block }) => /(?:\.\s?){4}|\p{L}\t\d{1,3}$/u.test(block.lines[0].text.slice(-30)),
  // Starts like a footnote: with a superscript, a number or a sign such as a dagger.
  marked: ({ start, block }) => block.lines[0].runs[0].raised || /^(?:[*∗⋆†‡§¶]|\d{1,3}\.?\s?\p{Lu})/u.test(start),
  standardHeading: ({ isStandard }) => isStandard,
  referencesHeading: ({ isStandard, heading }) => isStandard && wording.isReferencesHeading(heading),
  backMatter: ({ isStandard, heading }) => (isStandard || /^Ethic/i.test(heading)) && wording.isBackMatter(heading),
  finished: ({ block }) => wording.endsSentence(block.text),
} satisfies Record<string, (opening: BlockStart) => boolean>;

export type BlockPhrases = Record<keyof typeof PHRASES, boolean>;
export const PHRASE_NAMES = Object.keys(PHRASES) as (keyof BlockPhrases)[];
const NONE = Object.fromEntries(PHRASE_NAMES.map((name) => [name, false])) as BlockPhrases;

export function detectPhrases(block: LineBlock, hasWords: boolean): BlockPhrases {
  const start = hasWords ? block.text.slice(0, SAMPLE_CHARACTERS) : '';
  const heading = start && start.length < 60 ? splitNumber(start).words : '';
  const opening = { block, start, heading, isStandard: heading !== '' && wording.isStandardHeading(heading) };
  const phrases = { ...NONE };
  for (const name of PHRASE_NAMES) if (PHRASES[name](opening)) phrases[name] = true;
  return phrases;
}
