// Finds where a block's sentences end. It uses Unicode's rules (UAX 29), after masking abbreviations and citations,
// which those rules do not know.
import type { LinkedBlock } from '../paper/body.js';
import { countLeading } from './stretches.js';

/** The full stop of an initial, of a word that scholars abbreviate inside a sentence, or of a list's marker. */
const ABBREVIATION_STOP =
  /\.(?<=(?<![\p{L}\d°])(?:\p{Lu}|al|approx|ca|cf|e\.g|i\.e|viz|vs?|pp?|spp?|resp|[Nn]os?|[Vv]ol|Drs?|Mrs?|Ms|Prof|St|Inc|Ltd|Co|[Ff]igs?|FIGS?|[Tt]ab|[Ee]qn?s?|[Rr]efs?|[Ss]ect?|[Cc]h|[Ss]uppl|Thm|Def)\.)|\.(?<=^(?:\d{1,3}|[a-z]|[ivxIVX]{1,4})\.)/gu;
/** The citations that follow a full stop, as in "dry.¹⁻³" and "dry.[4]". */
const TRAILING_CITATION = /(?<=[.!?][”’)]?)(?:[⁰¹²³⁴-⁹⁻˒]+|\[[\d,– -]{1,40}\])/g;
/** `Intl.Segmenter` copies its input for each sentence, so it is given at most this many characters at a time. */
const WINDOW = 4000;

let segmenter: Intl.Segmenter | undefined;

/**
 * Replaces the full stops of abbreviations with "_" and trailing citations with closing brackets. Offsets stay the
 * same.
 */
function masked(text: string): string {
  return text
    .replace(ABBREVIATION_STOP, '_')
    .replace(TRAILING_CITATION, ({ length }) => ')'.repeat(length))
    .replace(/\s/g, ' ');
}

/** The offset after each sentence and the space that follows it. No sentence ends inside a cross-reference. */
export function sentenceEnds({ text, crossReferences }: Pick<LinkedBlock, 'text' | 'crossReferences'>): number[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' });
  const plain = masked(text);
  const ends: number[] = [];
  for (let from = 0; from < plain.length; ) {
    const starts = Array.from(segmenter.segment(plain.slice(from, from + WINDOW)), ({ index }) => from + index).slice(
      1,
    );
    ends.push(...starts);
    from = from + WINDOW < plain.length && starts.length > 0 ? starts[starts.length - 1] : from + WINDOW;
  }
  const isInLink = (at: number): boolean =>
    crossReferences[countLeading(crossReferences, ({ start }) => start < at) - 1]?.end > at;
  // Only Chinese and Japanese start a sentence with no space before it.
  return [...ends.filter((at) => /[ 。！？」]/.test(plain[at - 1]) && !isInLink(at)), text.length];
}
