// The labeller's second pass. It labels every line of the whole document that the first pass left.

import { bestLabels, chancesOf, type Sequence, type SequenceLabeller } from '../../learn/learners/sequence-labeller.js';
import type { Flow } from '../layout/flow.js';
import { commonest, type Layout, type Line } from '../layout/line.js';
import { numberOf, opensEntry } from '../references/entries.js';
import { isBackMatter } from '../wording.js';
import type { LineLabel } from './labels.js';
import { adviceOf } from './rules/advice.js';
import { type Candidate, STATEMENT } from './rules/heading-candidates.js';
import type { Text } from './rules/text.js';
import { blockStarts, type DescribedBlock, describeBlock, FAR, signalsOf } from './signals.js';

export const TEXT_LABELS = [
  'body',
  'heading',
  'subheading',
  'reference',
  'caption',
  'table',
  'formula',
  'footnote',
  'note',
] as const;

const MATHS_FONT = /CM(?:MI|SY|EX|BSY)|MS[AB]M|math|symbol|MT(?:MI|SY|EX)|[tp]x(?:mi|sy|ex)|EU[FS]M|rsfs/i;
const CANDIDATE_SIGNALS = 15;

/** For each candidate heading: its own form, what the rules made of it, and the same for all that are set like it. */
function candidateSignals({ candidates, headings, bookmarked }: Text): Map<number, number[]> {
  const levels = new Map(headings.map(({ at, level }) => [at, level]));
  const looks = new Map<string, Candidate[]>();
  for (const candidate of candidates)
    if (!looks.get(candidate.look)?.push(candidate)) looks.set(candidate.look, [candidate]);
  const top = headings.find(({ level, words }) => level === 1 && !isBackMatter(words));
  const shared = new Map(
    [...looks].map(([look, alike]) => {
      const count = (test: (candidate: Candidate) => boolean): number => alike.filter(test).length;
      return [
        look,
        [
          alike.length,
          count(({ standard, words }) => standard && !isBackMatter(words)),
          count(({ leadsText }) => leadsText) / alike.length,
          count(({ numbering }) => numbering !== null) / alike.length,
          count(({ at }) => levels.get(at) === 1) / alike.length,
          count(({ at }) => (levels.get(at) ?? 0) > 1) / alike.length,
        ],
      ];
    }),
  );
  return new Map(
    candidates.map((candidate) => {
      const { at, prominence, leadsText, numbering, look } = candidate;
      const own = [
        prominence,
        Number(leadsText),
        numbering ? numbering.label.split(/[.-]/).length : 0,
        numbering ? [numbering.arabic, numbering.roman, numbering.letter].findIndex(Boolean) : -1,
        levels.get(at) ?? 0,
        bookmarked.size > 0 ? (bookmarked.get(candidate) ?? 0) : -1,
        top ? prominence - top.prominence : FAR,
        top ? Number(look === top.look) : -1,
        top ? Number(top.numbering !== null) : -1,
      ];
      return [at, own.concat(shared.get(look) ?? [])];
    }),
  );
}

/** The stretches of a paper, in their usual order. */
const ZONES = { front: 0, unheaded: 1, text: 2, backMatter: 3, afterList: 4, list: 5 };

/** For each block: its zone by the rules, how far into its section it is, and how it compares with that section's text. */
function sectionSignals(blocks: readonly DescribedBlock[], { headings, lists, start }: Text): number[][] {
  const starts = [...new Set([0, start, ...headings.map(({ at }) => at), ...lists.map(([from]) => from)])].sort(
    (a, b) => a - b,
  );
  const headingAt = new Map(headings.map((heading) => [heading.at, heading]));
  const listStarts = new Set(lists.map(([from]) => from));
  const zoneAt = (from: number): number => {
    const heading = headingAt.get(from);
    if (listStarts.has(from)) return ZONES.list;
    if (!heading) return from < start ? ZONES.front : ZONES.unheaded;
    if (from > (lists[0]?.[0] ?? blocks.length)) return ZONES.afterList;
    return isBackMatter(heading.words) ? ZONES.backMatter : ZONES.text;
  };
  return starts.flatMap((from, i) => {
    const section = blocks.slice(from, starts[i + 1]);
    const zone = zoneAt(from);
    const first = section.find(({ tally }) => tally.words >= 8) ?? section[0];
    const size = commonest(
      section,
      (block) => block.size,
      ({ isParagraph, tally }) => (isParagraph ? tally.length : 0.1),
    );
    return section.map((block, at) => [
      zone,
      at,
      section.length - at,
      block.size / (size ?? 1),
      block.size / first.size,
      Number(block.font === first.font),
    ]);
  });
}

/** The share of the lines around each block that have a year in them, which is high only in a reference list. */
function datedShares(blocks: readonly DescribedBlock[], direction: 1 | -1): number[] {
  return blocks.map((_, at) => {
    let [years, lines] = [0, 0];
    for (let i = at + direction; blocks[i] && lines < 12; i += direction) {
      years += blocks[i].tally.years;
      lines += blocks[i].lines.length;
    }
    return lines > 0 ? years / lines : -1;
  });
}

export function textSequence(text: Text, flow: Flow, layout: Layout): Sequence {
  const blocks = text.blocks.map(describeBlock);
  const [candidates, sections] = [candidateSignals(text), sectionSignals(blocks, text)];
  const [datedBefore, datedAfter] = [datedShares(blocks, -1), datedShares(blocks, 1)];
  const noCandidate = Array(CANDIDATE_SIGNALS).fill(-1);
  const isMaths = new Map<string, boolean>();
  const mathsShare = ({ runs, text: all }: Line): number =>
    runs.reduce((sum, run) => {
      if (!isMaths.has(run.font)) isMaths.set(run.font, MATHS_FONT.test(run.font));
      return isMaths.get(run.font) ? sum + run.text.length / all.length : sum;
    }, 0);
  const rows = signalsOf(blocks, layout, flow.body, {
    ofBlock: ({ page, text: words }, at) =>
      [
        Math.min(3, page - flow.lines[0].page),
        Math.min(3, layout.pageCount - page),
        at / blocks.length,
        Math.min(FAR, at - text.start),
        text.lists.length,
        datedBefore[at],
        datedAfter[at],
        Number(STATEMENT.test(words.slice(0, 30))),
      ].concat(sections[at], candidates.get(at) ?? noCandidate),
    ofLine: (line) => [
      mathsShare(line),
      Number(numberOf(line) > 0),
      Number(opensEntry(line.text)),
      Number(/\(\d{1,3}[a-z]?\)$/.test(line.text.slice(-6))),
    ],
  });
  return { rows, boundaries: blockStarts(blocks) };
}

/** A label for each line of the blocks, in order. */
export function labelText(
  labeller: SequenceLabeller,
  text: Text,
  title: string,
  flow: Flow,
  layout: Layout,
): LineLabel[] {
  const { rows, boundaries } = textSequence(text, flow, layout);
  const chances = chancesOf(labeller, rows);
  const advice = adviceOf(text, title, flow.body.size);
  let start = 0;
  for (const [at, { lines }] of text.blocks.entries()) {
    for (const [label, factor] of Object.entries(advice[at]))
      for (let i = start; i < start + lines.length; i++)
        chances[i * TEXT_LABELS.length + TEXT_LABELS.indexOf(label as 'body')] *= factor;
    start += lines.length;
  }
  return Array.from(bestLabels(labeller, chances, boundaries), (label) => TEXT_LABELS[label]);
}
