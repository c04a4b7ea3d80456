// Training examples for the word labellers that do not come from whole documents: marked affiliations, and made-up
// bylines and notices.
import type { PartlyLabelledExample } from '#src/core/learn/learners/crf.js';
import { seededRandom } from '#src/core/metrics/random.js';
import {
  BYLINE_LABELS,
  type BylineLabel,
  bylineFeatures,
  NOTICE_LABELS,
  noticeFeatures,
  wordHints,
} from '#src/core/segment/labels/label-words.js';
import type { Labels } from '#src/core/segment/labels/labels.js';
import type { Line, TextRun } from '#src/core/segment/layout/line.js';
import { textLayout } from '#src/core/segment/layout/text-layout.js';
import { type PrintedWord, splitIntoWords } from '#src/core/segment/layout/words.js';
import type { Lexicon } from '#src/core/segment/lexicon.js';
import type { MarkedString } from '../references/styles.js';
import { type Lessons, toLabelMasks } from './lessons.js';
import { type LabelledPiece, madeByline, madeNotice } from './made-words.js';
import { Manuscript, type Stock } from './manuscript.js';

const MADE = { bylines: 2500, notices: 16_000 };
const EMPTY = textLayout('');
const CHARACTER_WIDTH = 5;

/** Lays pieces out as lines in a font, and returns their words with the labels that each word may have. */
function setPieces<Label extends string>(
  pieces: readonly LabelledPiece<Label>[],
  font: string,
  size: number,
): { lines: Line[]; words: PrintedWord[]; allowed: string[][] } {
  const rows: TextRun[][] = [[]];
  const pieceByRun = new Map<TextRun, LabelledPiece<Label>>();
  for (const piece of pieces) {
    const text = typeof piece === 'string' ? piece : piece[0];
    for (const [at, part] of text.replace(/^\^/, '').split('\n').entries()) {
      if (at > 0) rows.push([]);
      const [row, raised] = [rows[rows.length - 1], text[0] === '^'];
      const left = row.at(-1)?.right ?? 0;
      const run = {
        font,
        size: raised ? 0.7 * size : size,
        bold: false,
        italic: false,
        text: part,
        raised,
        left,
        right: left + CHARACTER_WIDTH * part.length,
        baseline: 0,
      };
      if (part) pieceByRun.set(row[row.push(run) - 1], piece);
    }
  }
  const lines = rows
    .filter(({ length }) => length > 0)
    .map(
      (runs, index): Line => ({
        ...runs[0],
        size,
        runs,
        text: runs.map(({ text }) => text).join(''),
        page: 1,
        index,
        right: runs[runs.length - 1].right,
        baseline: 1.2 * size * index,
        turned: false,
      }),
    );
  const words = splitIntoWords(lines);
  const allowed = words.map(({ run }, at) => {
    const piece = pieceByRun.get(run) as LabelledPiece<Label>;
    if (typeof piece === 'string') return ['other'];
    return [at > 0 && pieceByRun.get(words[at - 1].run) === piece ? (piece[2] ?? piece[1]) : piece[1]].flat();
  });
  return { lines, words, allowed };
}

/**
 * Splits an affiliation at the department and institution that people marked in it. The rest is labelled as the
 * address.
 */
function affiliationPieces({ text, spans }: MarkedString): LabelledPiece<BylineLabel>[] {
  const ends = [...spans.filter(([, , field]) => field !== 'country'), [text.length, text.length, 'address'] as const];
  const pieces = ends.flatMap(([start, end, field], i): [string, BylineLabel][] => {
    const between = text.slice(ends[i - 1]?.[1] ?? 0, start);
    const label = /\w/.test(between) || i === 0 ? 'address' : (ends[i - 1][2] as BylineLabel);
    return [
      [between.replace(/(?:[,.;]|,? and)$/, i === ends.length - 1 ? '' : '$&'), label],
      [text.slice(start, end), field as BylineLabel],
    ];
  });
  return pieces
    .filter(([part]) => part)
    .map(([part, label], i) =>
      i > 0 ? [part, label] : [part, label === 'department' ? 'newDepartment' : 'newInstitution', label],
    );
}

export function wordLessons(affiliations: readonly MarkedString[], stock: Stock, { isCommonWord }: Lexicon): Lessons[] {
  const random = seededRandom(1);
  const bylineExample = (
    authors: LabelledPiece<BylineLabel>[],
    places: LabelledPiece<BylineLabel>[],
  ): PartlyLabelledExample => {
    const parts = [
      setPieces(authors, 'names', 12),
      random() < 0.3 ? setPieces(places, 'names', 12) : setPieces(places, 'places', 9),
    ];
    const labels: Labels = new Map(
      parts.flatMap(({ lines }, i) => lines.map((line) => [line, i === 0 ? 'author' : 'affiliation'])),
    );
    const features = bylineFeatures(
      parts.flatMap(({ words }) => words),
      labels,
      { layout: EMPTY, isCommonWord, echoes: new Map() },
    );
    return {
      ...features,
      allowed: toLabelMasks(
        parts.flatMap(({ allowed }) => allowed),
        BYLINE_LABELS,
      ),
    };
  };
  const noticeExample = (paper: Manuscript): PartlyLabelledExample => {
    const { lines, words, allowed } = setPieces(madeNotice(paper), 'notice', 8);
    const isRunning = paper.chance(0.5);
    const running = isRunning ? lines : setPieces(madeNotice(paper), 'notice', 8).lines;
    const layout = { ...EMPTY, metadata: paper.chance(0.15) ? { subject: paper.publication.venue } : {} };
    const notice = { words, label: isRunning ? 'furniture' : 'note', page: paper.between(0, 1) } as const;
    return {
      ...noticeFeatures(notice, wordHints(running, paper, layout, isCommonWord)),
      allowed: toLabelMasks(allowed, NOTICE_LABELS),
    };
  };
  const papers = (count: number): Manuscript[] => Array.from({ length: count }, () => new Manuscript(stock, random));
  const byline = [
    ...affiliations.map((marked) => bylineExample([], affiliationPieces(marked))),
    ...papers(MADE.bylines)
      .map(madeByline)
      .map(({ authors, affiliations: places }) => bylineExample(authors, places)),
  ];
  const notices = papers(MADE.notices).map(noticeExample);
  const hasWords = ({ allowed }: PartlyLabelledExample): boolean => allowed.length > 0;
  return [
    {
      group: 'made words',
      tables: { gutters: [], wrapping: [], lifts: [] },
      lines: { front: [], text: [], paragraphs: [], entries: [] },
      words: { byline: byline.filter(hasWords), notices: notices.filter(hasWords) },
    },
  ];
}
