// Features for the pass that finds the lines of running text that start a paragraph.
import { FeatureTable } from '../../../learn/learners/feature-table.js';
import type { Sequence } from '../../../learn/learners/sequence-labeller.js';
import { total } from '../../../metrics/sums.js';
import { isBelow, type RunningTextStyle } from '../../layout/blocks.js';
import type { Line } from '../../layout/line.js';
import { BULLET, ENUMERATOR, endsSentence } from '../../wording.js';
import type { LineLabel, Passage } from '../labels.js';
import { kindsByMargin, type LineWithNeighbours, NEIGHBOUR_FEATURES } from './line-features.js';
import { FAR } from './surroundings.js';

interface BodyLineContext extends LineWithNeighbours {
  lines: readonly Line[];
  at: number;
  body: RunningTextStyle;
  passage: Passage;
  /** The previous passage, whatever its label. Set only for the first line of a passage. */
  before: Passage | undefined;
  /** Of the passages with more than two lines, the shares that start with an indent, and after extra white space. */
  indented: number;
  spaced: number;
}

/** How many lines before and after a line are used to find the margins of its column. */
const REACH = 4;
const INTERRUPTIONS: readonly LineLabel[] = ['body', 'subheading', 'heading', 'formula', 'code'];

/** The nearby lines that are in the same column as the line at `at`, including that line. */
function linesInColumn(lines: readonly Line[], at: number): Line[] {
  const { page, left, right } = lines[at];
  return lines
    .slice(Math.max(0, at - REACH), at + REACH + 1)
    .filter((it) => it.page === page && it.left <= right && it.right >= left);
}

function measureIndent(lines: readonly Line[], at: number): number {
  return lines[at]
    ? (lines[at].left - Math.min(...linesInColumn(lines, at).map(({ left }) => left))) / lines[at].size
    : FAR;
}

/** How far a line ends before the right margin of its column, in ems. */
function measureShortfall(lines: readonly Line[], at: number): number {
  return lines[at]
    ? (Math.max(...linesInColumn(lines, at).map(({ right }) => right)) - lines[at].right) / lines[at].size
    : FAR;
}

/** 0 for a line that starts with an enumerator such as "(a)", 1 for a bullet, and otherwise -1. */
function listMarkerKind(line: Line | undefined): number {
  return line ? [ENUMERATOR, BULLET].findIndex((pattern) => pattern.test(line.text)) : -1;
}

export const PARAGRAPH_FEATURES = new FeatureTable<BodyLineContext>({
  ...NEIGHBOUR_FEATURES,
  typeset: ({ body }) => body.typeset,
  startsPassage: ({ line, passage }) => line === passage.lines[0],
  after: ({ before }) => (before ? INTERRUPTIONS.indexOf(before.label) + 1 || FAR : 0),
  indent: ({ lines, at }) => measureIndent(lines, at),
  shortfall: ({ lines, at }) => measureShortfall(lines, at),
  marker: ({ line }) => listMarkerKind(line),
  opensInOtherFont: ({ line: { runs, font }, previous }) =>
    runs[0].font !== font && runs[0].font !== previous?.runs.at(-1)?.font && runs[0].text.length > 3,
  gapOverLeading: ({ line, previous, body }) =>
    previous && isBelow(line, previous)
      ? ((line.baseline - previous.baseline) / body.leading) * (body.size / line.size)
      : FAR,
  // The gap above this line, divided by the gap above the previous line.
  gapOverLast({ lines, at, line, previous }) {
    const earlier = lines[at - 2];
    return earlier && previous && isBelow(line, previous) && isBelow(previous, earlier)
      ? (line.baseline - previous.baseline) / (previous.baseline - earlier.baseline)
      : -1;
  },
  'previous.finished': ({ previous }) => endsSentence(previous?.text ?? ''),
  'previous.endsRaised': ({ previous }) => previous?.runs.at(-1)?.raised ?? false,
  'previous.indentInColumn': ({ lines, at }) => measureIndent(lines, at - 1),
  'previous.shortfallInColumn': ({ lines, at }) => measureShortfall(lines, at - 1),
  // Positive if this line's first word would have fitted at the end of the previous line.
  'previous.roomForWord': ({ lines, at, line }) =>
    measureShortfall(lines, at - 1) -
    ((line.right - line.left) * (`${line.text} `.indexOf(' ') + 1)) / line.text.length / line.size,
  'previous.marker': ({ previous }) => listMarkerKind(previous),
  'previous.size': ({ line, previous }) => (previous?.size ?? 0) / line.size,
  'previous.length': ({ previous }) => previous?.text.length ?? 0,
  'earlier.shortfallInColumn': ({ lines, at }) => measureShortfall(lines, at - 2),
  indentedPassages: ({ indented }) => indented,
  spacedPassages: ({ spaced }) => spaced,
});

/** A row for each line of the passages that are labelled `body`. */
export function paragraphSequence(passages: readonly Passage[], body: RunningTextStyle): Sequence {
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
      sequence.rows.push(PARAGRAPH_FEATURES.toRow(place));
    }
  return sequence;
}
