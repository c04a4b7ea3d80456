// The title, authors, abstract and references come straight from the labellers, so each of these fields has only one
// candidate. This file computes the features that say how far that candidate can be trusted.
import { FeatureTable } from '../../learn/learners/feature-table.js';
import { highest, sharePassing, total } from '../../metrics/sums.js';
import type { Paper } from '../../paper/paper.js';
import type { Author } from '../front/authors.js';
import type { LabelledDocument, Pass } from '../labels/label-lines.js';
import type { Byline } from '../labels/label-words.js';
import { repeatedText } from '../layout/flow.js';
import type { WordList } from '../layout/joiner.js';
import type { Layout, Line } from '../layout/line.js';
import type { ListEntry } from '../references/lists.js';
import { comparisonKey, endsMidPhrase, endsSentence, isCapitals, wordCount } from '../wording.js';
import type { FieldCandidates } from './fields.js';

/** Everything that has been read of a paper, from which the choosers' features are computed. */
export interface RecordEvidence {
  paper: Paper;
  opening: Pass;
  document: LabelledDocument;
  byline: Byline;
  authors: readonly Author[];
  entries: readonly ListEntry[];
  layout: Layout;
  isCommonWord: WordList;
  isVenue: WordList;
}

/** A field's text and lines. */
interface LabelledField extends RecordEvidence {
  text: string;
  /** The words of the first 500 characters, in lower case. */
  words: string[];
  lines: Line[];
  /**
   * The probability of the field's label on the field's lines. `outside` is the same for all other lines, and
   * `adjacent` for the lines next to the field.
   */
  inside: number[];
  outside: number[];
  adjacent: number[];
  /**
   * The probabilities of the finer decisions inside the field: the labels of the authors' words, or the starts of
   * entries.
   */
  within: number[];
  /** The comparison key of the field's value in the file's metadata. `repeated` is that of the running heads. */
  stated: string;
  repeated: string;
}

function lowest(chances: readonly number[]): number {
  return 1 - highest(chances, (chance) => 1 - chance);
}

export const STRETCH_FEATURES = new FeatureTable<LabelledField>({
  lowestInside: ({ inside }) => lowest(inside),
  meanInside: ({ inside }) => total(inside, Number) / inside.length,
  highestOutside: ({ outside }) => highest(outside, Number),
  highestAdjacent: ({ adjacent }) => highest(adjacent, Number),
  shareInDoubt: ({ inside, outside }) =>
    (total(inside, (chance) => 1 - chance) + total(outside, (chance) => (chance > 0.01 ? chance : 0))) / inside.length,
  lowestWithin: ({ within }) => lowest(within),
  doubtWithin: ({ within }) => total(within, (chance) => 1 - chance),
  shareInDoubtWithin: ({ within }) => total(within, (chance) => 1 - chance) / (within.length || 1),
  lines: ({ lines }) => lines.length,
  words: ({ text }) => wordCount(text),
  styles: ({ lines }) => new Set(lines.map(({ font, size }) => `${font} ${size}`)).size,
  size: ({ lines, document }) => lines[0].size / document.flow.body.size,
  page: ({ lines }) => lines[0].page,
  raisedRuns: ({ lines }) => total(lines, ({ runs }) => total(runs, ({ raised }) => raised)) / lines.length,
  brokenWords: ({ lines }) => sharePassing(lines, ({ text }) => text.endsWith('-')),
  englishWords: ({ words, isCommonWord }) => sharePassing(words, (word) => word.length < 4 || isCommonWord(word)),
  shortWords: ({ words }) => sharePassing(words, ({ length }) => length < 3),
  oddCharacters: ({ text }) => text.slice(0, 500).replace(/[\p{sc=Latin}\s,.:;?'’‘“”()–—-]+/gu, '').length,
  capitals: ({ text }) => isCapitals(text.slice(0, 200)),
  unfinished: ({ text }) => Number(endsMidPhrase(text)) - Number(endsSentence(text)),
  asInMetadata: ({ text, stated }) => (stated.length < 6 ? -1 : Number(comparisonKey(text.slice(0, 500)) === stated)),
  lengthOverMetadata: ({ text, stated }) =>
    stated.length < 6 ? -1 : comparisonKey(text.slice(0, 500)).length / stated.length,
  wordsInRunningHeads: ({ words, repeated }) => sharePassing(words, (word) => repeated.includes(comparisonKey(word))),
  authors: ({ authors }) => authors.length,
  oddNames: ({ authors }) =>
    total(authors, ({ given, family }) => given === null || wordCount(`${given} ${family}`) > 3 || family.length < 2),
  wordsLeftOut: ({ byline: { words, labels }, document }) =>
    total(
      [...words.keys()],
      (at) =>
        labels[at] === 'other' && /^\p{Lu}/u.test(words[at].text) && document.labels.get(words[at].line) === 'author',
    ),
  entries: ({ entries }) => entries.length,
  entriesPastLastNumber: ({ entries }) => Math.abs(entries.length - Number(entries.at(-1)?.mark)) + 1 || 0,
  longestEntry: ({ entries }) =>
    (highest(entries, ({ text }) => text.length) * entries.length) / (total(entries, ({ text }) => text.length) || 1),
  // A scan's text layer has many different font sizes.
  sizesInOpening: ({ opening }) => new Set(opening.lines.map(({ size }) => size)).size,
  hasMetadata: ({ layout: { metadata } }) =>
    Number(Boolean(metadata.title)) + Number(Boolean(metadata.authors)) + Number(Boolean(metadata.doi)),
  yearOfFile: ({ layout }) => Number(layout.metadata.created?.match(/\d{4}/)?.[0] ?? 0),
});

export function stretchCandidates(evidence: RecordEvidence): FieldCandidates {
  const { paper, opening, document, byline, layout } = evidence;
  const repeated = repeatedText(document.flow);
  const toCandidates = (
    pass: Pass,
    label: string,
    text: string,
    stated = '',
    within: number[] = [],
  ): FieldCandidates['title'] => {
    if (!text) return [];
    const chances = pass.labelChances(label);
    const isInside = (at: number): boolean => pass.predicted[at] === label;
    const stretch: LabelledField = {
      ...evidence,
      text,
      words:
        text
          .slice(0, 500)
          .toLowerCase()
          .match(/\p{L}+/gu) ?? [],
      lines: pass.lines.filter((_, at) => isInside(at)),
      inside: chances.filter((_, at) => isInside(at)),
      outside: chances.filter((_, at) => !isInside(at)),
      adjacent: chances.filter((_, at) => !isInside(at) && (isInside(at - 1) || isInside(at + 1))),
      within,
      stated: comparisonKey(stated),
      repeated,
    };
    return stretch.lines.length > 0 ? [{ value: '', features: STRETCH_FEATURES.toRow(stretch) }] : [];
  };
  const nameChances = byline
    .chances()
    .filter(
      (_, at) => document.labels.get(byline.words[at].line) === 'author' && /^\p{L}{2}/u.test(byline.words[at].text),
    );
  const startChances = document.lists.flatMap((list) =>
    list.labelChances('start').map((chance) => Math.max(chance, 1 - chance)),
  );
  return {
    title: toCandidates(opening, 'title', paper.title ?? '', layout.metadata.title),
    authors: toCandidates(
      opening.predicted.includes('author') ? opening : document.pass,
      'author',
      paper.authors.join(', '),
      layout.metadata.authors,
      nameChances,
    ),
    abstract: toCandidates(opening, 'abstract', paper.abstract ?? ''),
    references: toCandidates(document.pass, 'reference', paper.references.at(-1) ?? '', '', startChances),
  };
}
