// Features for the pass that finds the lines of a reference list that start an entry.
import { FeatureTable, featuresOfPart } from '../../../learn/learners/feature-table.js';
import type { Sequence } from '../../../learn/learners/sequence-labeller.js';
import { isBelow } from '../../layout/blocks.js';
import type { Line } from '../../layout/line.js';
import { ENTRY_KEY, endsSentence } from '../../wording.js';
import { numberedStarts, opensEntry, parseEntryNumber } from '../rules/entry-starts.js';
import { kindsByMargin, type LineWithNeighbours, NEIGHBOUR_FEATURES } from './line-features.js';
import { TALLY_FEATURES, type TextTally, tallyText } from './tallies.js';

/** For each way in which a list may mark the starts of its entries, the lines that are marked in that way. */
interface StartCues {
  numbered: Set<Line>;
  keyed: Set<Line>;
  outdented: Set<Line>;
  named: Set<Line>;
  spaced: Set<Line>;
}

interface ListLineContext extends LineWithNeighbours {
  lines: readonly Line[];
  at: number;
  tallies: TextTally[];
  starts: StartCues;
  /** The width of the list's full lines. */
  measure: number;
}

function findStartCues(lines: readonly Line[]): StartCues {
  const steps = lines.map((line, i) =>
    i > 0 && isBelow(line, lines[i - 1]) ? line.baseline - lines[i - 1].baseline : 0,
  );
  const sorted = steps.filter(Boolean).sort((a, b) => a - b);
  const tight = sorted[Math.floor(0.15 * sorted.length)];
  return {
    numbered: numberedStarts(lines),
    keyed: new Set(lines.filter(({ text }) => ENTRY_KEY.test(text))),
    outdented: new Set(
      lines.filter((line, i) =>
        lines
          .slice(Math.max(0, i - 4), i + 5)
          .some(
            ({ left, page }) =>
              page === line.page && left > line.left + 0.4 * line.size && left < line.left + 6 * line.size,
          ),
      ),
    ),
    named: new Set(lines.filter(({ text }) => opensEntry(text))),
    spaced: new Set(lines.filter((_, i) => steps[i] > 1.12 * tight)),
  };
}

const WAYS = ['numbered', 'keyed', 'outdented', 'named', 'spaced'] as const;

export const ENTRY_FEATURES = new FeatureTable<ListLineContext>({
  ...NEIGHBOUR_FEATURES,
  ...Object.fromEntries(
    WAYS.flatMap((way) => [
      [way, ({ starts, line }: ListLineContext) => starts[way].has(line)],
      [`list.${way}`, ({ starts, lines }: ListLineContext) => starts[way].size / lines.length],
    ]),
  ),
  ...featuresOfPart('line', ({ tallies, at }: ListLineContext) => tallies[at], TALLY_FEATURES),
  ...featuresOfPart('previous', ({ tallies, at }: ListLineContext) => tallies[at - 1], TALLY_FEATURES),
  hasNumber: ({ line }) => parseEntryNumber(line) > 0,
  bullet: ({ line }) => /^(?:[-*•▪] |[—–_]{2}|—\.)/.test(line.text),
  width: ({ line, measure }) => (line.right - line.left) / measure,
  'previous.width': ({ previous, measure }) => (previous ? (previous.right - previous.left) / measure : -1),
  'previous.finished': ({ previous }) =>
    previous !== undefined && endsSentence(previous.text) && !/\s\p{Lu}\.$/u.test(previous.text.slice(-3)),
  'previous.endsInAddress': ({ previous }) => /(?:https?:|doi)\S* ?\S*$/i.test(previous?.text.slice(-120) ?? ''),
  typeset: ({ line }) => line.font !== 'plain',
});

export function entrySequence(lines: readonly Line[]): Sequence {
  const [starts, tallies] = [findStartCues(lines), lines.map(({ text }) => tallyText(text))];
  const measure =
    lines.map(({ left, right }) => right - left).sort((a, b) => a - b)[Math.floor(0.8 * lines.length)] || 1;
  const rows = lines.map((line, at) =>
    ENTRY_FEATURES.toRow({ line, previous: lines[at - 1], next: lines[at + 1], lines, at, tallies, starts, measure }),
  );
  return { rows, kinds: kindsByMargin(lines), boundaries: new Uint8Array(lines.length).fill(1) };
}
