// Labels the front matter word by word, with one CRF for the authors and their affiliations, and one for the notices
// that say where the paper was published.
import { type Crf, crfProbabilities, type Features, labelByCrf } from '../../learn/learners/crf.js';
import type { Paper } from '../../paper/paper.js';
import type { WordList } from '../layout/joiner.js';
import type { Layout, Line } from '../layout/line.js';
import { type PrintedWord, splitIntoWords } from '../layout/words.js';
import { WORD_FEATURES, type WordHints, wordFeatures } from './features/word-features.js';
import type { Labels } from './labels.js';
import type { Notice } from './notices.js';

export interface WordLabeller extends Crf {
  /** The names of the features that the CRF was trained on. */
  features: readonly string[];
}

/** A label that starts with "new" marks the first word of a person, a group or an affiliation. */
export const BYLINE_LABELS = [
  'other',
  'newGiven',
  'given',
  'newFamily',
  'family',
  'newGroup',
  'group',
  'degree',
  'nameMark',
  'email',
  'affiliationMark',
  'newDepartment',
  'department',
  'newInstitution',
  'institution',
  'address',
] as const;
export type BylineLabel = (typeof BYLINE_LABELS)[number];

export const NOTICE_LABELS = ['other', 'venue', 'year', 'volume', 'issue', 'pages'] as const;
export type NoticeLabel = (typeof NOTICE_LABELS)[number];

export const WORD_FEATURE_NAMES = WORD_FEATURES.names;
const MOST_FURNITURE = 60;
/** Even a list of a thousand authors has fewer words than this. */
const MOST_BYLINE_WORDS = 8000;

export function wordHints(
  furniture: readonly Line[],
  paper: Pick<Paper, 'title' | 'authors'>,
  layout: Layout,
  isCommonWord: WordList,
): WordHints {
  const { authors, venue, volume, pages, date, subject, doi } = layout.metadata;
  const running = furniture.slice(0, MOST_FURNITURE).map(({ text }) => text.slice(0, 200));
  const stated = [authors, venue, volume, pages, date?.match(/\d{4}/)?.[0], subject?.slice(0, 150), doi];
  const places = [...stated, paper.title ?? '', paper.authors.slice(0, 3).join(' '), running.join(' ')];
  const echoes = new Map<string, number>();
  for (const [bit, text = ''] of places.entries())
    for (const word of text.toLowerCase().match(/[\p{L}-]{2,}|\d+/gu) ?? [])
      echoes.set(word, (echoes.get(word) ?? 0) | (1 << bit));
  return { layout, isCommonWord, echoes };
}

function splitAuthorCells(words: readonly PrintedWord[]): PrintedWord[][] {
  const cells: PrintedWord[][] = [];
  for (const word of words) {
    if (word.gap === 'line' || word.gap === 'cell') cells.push([]);
    cells[cells.length - 1].push(word);
  }
  return cells;
}

/** Orders the words of authors who stand side by side, so that each name is followed by the text under that name. */
function wordsByColumn([names, ...under]: readonly Line[]): PrintedWord[] {
  const columns = splitAuthorCells(splitIntoWords([names]));
  if (columns.length < 2 || !under.some(({ text }) => text.includes('\t'))) return splitIntoWords([names, ...under]);
  const cellCentre = (cell: readonly PrintedWord[]): number => (cell[0].left + cell[cell.length - 1].right) / 2;
  const middles = columns.map(cellCentre);
  for (const cell of splitAuthorCells(splitIntoWords(under))) {
    const distances = middles.map((middle) => Math.abs(middle - cellCentre(cell)));
    columns[distances.indexOf(Math.min(...distances))].push(...cell.with(0, { ...cell[0], gap: 'line' }));
  }
  return columns.flat();
}

/** The words of the authors and their affiliations. */
export function bylineWords(lines: readonly Line[], labels: Labels): PrintedWord[] {
  const rows: Line[][] = [];
  for (const line of lines) {
    const label = labels.get(line);
    if (label === 'author' || (label === 'affiliation' && rows.length === 0)) rows.push([line]);
    else if (label === 'affiliation') rows[rows.length - 1].push(line);
  }
  return rows.flatMap(wordsByColumn).slice(0, MOST_BYLINE_WORDS);
}

export function bylineFeatures(words: readonly PrintedWord[], labels: Labels, hints: WordHints): Features {
  return wordFeatures(words, ({ line }) => labels.get(line) ?? 'note', hints);
}

/**
 * Of the line labels, only `furniture` is used, because it comes from layout. The learned labels may differ between
 * training and use.
 */
export function noticeFeatures({ words, label, page }: Notice, hints: WordHints): Features {
  return wordFeatures(words, () => (label === 'furniture' ? `furniture ${page > 0}` : 'note'), hints);
}

/** The words of the authors and their affiliations, each with its label. */
export interface Byline {
  words: PrintedWord[];
  labels: BylineLabel[];
  /** For each word, the probability of the label that it was given. */
  chances(): number[];
}

export function labelByline(crf: Crf, lines: readonly Line[], labels: Labels, hints: WordHints): Byline {
  const words = bylineWords(lines, labels);
  const features = bylineFeatures(words, labels, hints);
  const predicted = [...labelByCrf(crf, features)];
  return {
    words,
    labels: predicted.map((label) => BYLINE_LABELS[label]),
    chances(): number[] {
      const all = crfProbabilities(crf, features);
      return predicted.map((label, at) => all[at * crf.labels + label]);
    },
  };
}

/** For each label, the probability that each word has it. */
export function noticeChances(crf: Crf, notice: Notice, hints: WordHints): Record<NoticeLabel, number[]> {
  const { words } = notice;
  const all = crfProbabilities(crf, noticeFeatures(notice, hints));
  const entries = NOTICE_LABELS.map((name, label) => [name, words.map((_, at) => all[at * crf.labels + label])]);
  return Object.fromEntries(entries);
}
