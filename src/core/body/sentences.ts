// Where the sentences of a block end, by Unicode's rules (UAX 29), which know no abbreviations and no citations.
import type { LinkedBlock } from '../paper/body.js';
import { countLeading } from './stretches.js';

/** The full stop of an initial, of a word that scholars abbreviate inside a sentence, or of a list's marker. */
const ABBREVIATION_STOP =
  /\.(?<=(?<![\p{L}\d°])(?:\p{Lu}|al|approx|ca|cf|e\.g|i\.e|viz|vs?|pp?|spp?|resp|[Nn]os?|[Vv]ol|Drs?|Mrs?|Ms|Prof|St|Inc|Ltd|Co|[Ff]igs?|FIGS?|[Tt]ab|[Ee]qn?s?|[Rr]efs?|[Ss]ect?|[Cc]h|[Ss]uppl|Thm|Def)\.)|\.(?<=^(?:\d{1,3}|[a-z]|[ivxIVX]{1,4})\.)/gu;
/** The citations that follow a full stop, as in "dry.¹⁻³" and "dry.[4]". */
const TRAILING_CITATION = /(?<=[.!?][”’)]?)(?:[⁰¹²³⁴-⁹⁻˒]+|\[[\d,– -]{1,40}\])/g;
/** The segmenter copies its text for each sentence, so it is given no more than this at once. */
const WINDOW = 4000;

let segmenter: Intl.Segmenter | undefined;

/** Text of the same length, in which an abbreviation has no stop, and a trailing citation is closing brackets. */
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
