// The features of the pass that finds the lines of the running text that start a paragraph.
import { FeatureTable } from '../../../learn/learners/feature-table.js';
import type { Sequence } from '../../../learn/learners/sequence-labeller.js';
import { total } from '../../../metrics/sums.js';
import { type Body, isBelow } from '../../layout/blocks.js';
import type { Line } from '../../layout/line.js';
import { BULLET, ENUMERATOR, endsSentence } from '../../wording.js';
import type { LineLabel, Passage } from '../labels.js';
import { kindsByMargin, NEIGHBOUR_FEATURES, type Pair } from './line-features.js';
import { FAR } from './surroundings.js';

interface InText extends Pair {
  lines: readonly Line[];
  at: number;
  body: Body;
  passage: Passage;
  /** The passage before, of whatever label, if the line is the first of its own. */
  before: Passage | undefined;
  /** The shares of the longer passages that start with an indent, and after white space. */
  indented: number;
  spaced: number;
}

/** How many lines on each side show where the margins of a line's column are. */
const REACH = 4;
const INTERRUPTIONS: readonly LineLabel[] = ['body', 'subheading', 'heading', 'formula', 'code'];

/** The lines near one that are in its column, itself among them. */
function inColumnOf(lines: readonly Line[], at: number): Line[] {
  const { page, left, right } = lines[at];
  return lines
    .slice(Math.max(0, at - REACH), at + REACH + 1)
    .filter((it) => it.page === page && it.left <= right && it.right >= left);
}

function indentOf(lines: readonly Line[], at: number): number {
  return lines[at]
    ? (lines[at].left - Math.min(...inColumnOf(lines, at).map(({ left }) => left))) / lines[at].size
    : FAR;
}

function shortfallOf(lines: readonly Line[], at: number): number {
  return lines[at]
    ? (Math.max(...inColumnOf(lines, at).map(({ right }) => right)) - lines[at].right) / lines[at].size
    : FAR;
}

function markerOf(line: Line | undefined): number {
  return line ? [ENUMERATOR, BULLET].findIndex((pattern) => pattern.test(line.text)) : -1;
}

export const PARAGRAPH_FEATURES = new FeatureTable<InText>({
  ...NEIGHBOUR_FEATURES,
  typeset: ({ body }) => body.typeset,
  startsPassage: ({ line, passage }) => line === passage.lines[0],
  after: ({ before }) => (before ? INTERRUPTIONS.indexOf(before.label) + 1 || FAR : 0),
  indent: ({ lines, at }) => indentOf(lines, at),
  shortfall: ({ lines, at }) => shortfallOf(lines, at),
  marker: ({ line }) => markerOf(line),
  opensInOtherFont: ({ line: { runs, font }, previous }) =>
    runs[0].font !== font && runs[0].font !== previous?.runs.at(-1)?.font && runs[0].text.length > 3,
  gapOverLeading: ({ line, previous, body }) =>
    previous && isBelow(line, previous)
      ? ((line.baseline - previous.baseline) / body.leading) * (body.size / line.size)
      : FAR,
  gapOverLast({ lines, at, line, previous }) {
    const earlier = lines[at - 2];
    return earlier && previous && isBelow(line, previous) && isBelow(previous, earlier)
      ? (line.baseline - previous.baseline) / (previous.baseline - earlier.baseline)
      : -1;
  },
  'previous.finished': ({ previous }) => endsSentence(previous?.text ?? ''),
  'previous.endsRaised': ({ previous }) => previous?.runs.at(-1)?.raised ?? false,
  'previous.indentInColumn': ({ lines, at }) => indentOf(lines, at - 1),
  'previous.shortfallInColumn': ({ lines, at }) => shortfallOf(lines, at - 1),
  'previous.roomForWord': ({ lines, at, line }) =>
    shortfallOf(lines, at - 1) -
    ((line.right - line.left) * (`${line.text} `.indexOf(' ') + 1)) / line.text.length / line.size,
  'previous.marker': ({ previous }) => markerOf(previous),
  'previous.size': ({ line, previous }) => (previous?.size ?? 0) / line.size,
  'previous.length': ({ previous }) => previous?.text.length ?? 0,
  'earlier.shortfallInColumn': ({ lines, at }) => shortfallOf(lines, at - 2),
  indentedPassages: ({ indented }) => indented,
  spacedPassages: ({ spaced }) => spaced,
});

/** A row for each line of the passages that are labelled `body`. */
export function paragraphSequence(passages: readonly Passage[], body: Body): Sequence {
  const text = passages.filter(({ label }) => label === 'body');
  const lines = text.flatMap((passage) => passage.lines);
  const long = text.filter((passage) => passage.lines.length > 2);
  const indented =
    total(long, ({ lines: [first, second] }) => first.left > second.left + 0.4 * first.size) / (long.length || 1);
  const spaced = total(long, ({ spaceAbove }) => spaceAbove > 1.15 && Number.isFinite(spaceAbove)) / (long.length || 1);
  const sequence = {
    rows: [] as Float32Array[],
    kinds: kindsByMargin(lines),
    boundaries: new Uint8Array(lines.length).fill(1),
  };
  for (const [i, passage] of passages.entries())
    for (const line of passage.label === 'body' ? passage.lines : []) {
      const at = sequence.rows.length;
      const before = line === passage.lines[0] ? passages[i - 1] : undefined;
      const place = {
        line,
        previous: lines[at - 1],
        next: lines[at + 1],
        lines,
        at,
        body,
        passage,
        before,
        indented,
        spaced,
      };
      sequence.rows.push(PARAGRAPH_FEATURES.rowOf(place));
    }
  return sequence;
}
