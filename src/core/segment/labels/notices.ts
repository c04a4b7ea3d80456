// Collects notices, the text that may say where a paper was published: its cover sheet, first page, running heads and
// last notes.

import type { Flow } from '../layout/flow.js';
import type { Layout, Line } from '../layout/line.js';
import { textLayout } from '../layout/text-layout.js';
import { type PrintedWord, splitIntoWords } from '../layout/words.js';
import type { LineLabel, Passage } from './labels.js';

export interface Notice {
  words: PrintedWord[];
  label: LineLabel | 'metadata';
  /** Counted from the title's page, which is 0. */
  page: number;
}

const RUNNING_PAGES = 3;
const MOST_LINES = { ofNotice: 14, ofShortText: 2, ofCover: 50, running: 40 };
const MOST_NOTICES = 60;
const LONGEST_SUBJECT = 200;

/** The words of some lines, row by row. A long row is joined with the row close under it. */
function wordsByRow(lines: readonly Line[]): PrintedWord[][] {
  const rows: PrintedWord[][] = [];
  const sorted = lines.toSorted(
    (a, b) => a.page - b.page || Math.round((a.baseline - b.baseline) / 4) || a.left - b.left,
  );
  for (const [i, line] of sorted.entries()) {
    const [last, words] = [sorted[i - 1], splitIntoWords([line])];
    const drop =
      last?.page === line.page && !line.turned && !last.turned
        ? (line.baseline - last.baseline) / line.size
        : Number.NaN;
    if (drop < 0.3 && words.length > 0) words[0].gap = 'cell';
    if (drop < (last?.text.length > 70 ? 1.5 : 0.3)) rows[rows.length - 1].push(...words);
    else rows.push(words);
  }
  return rows;
}

function mayBeNotice({ label, lines, page, text }: Passage, titlePage: number, lastPage: number): boolean {
  if (page <= titlePage)
    return (
      label === 'note' ||
      (label !== 'reference' &&
        label !== 'neighbour' &&
        lines.length <= (label === 'footnote' ? 5 : MOST_LINES.ofShortText))
    );
  return label === 'note' && (page === titlePage + 1 || page === lastPage) && lines.length <= 6 && /\d{4}/.test(text);
}

/** Finds a paper's notices. `passages` must not include the front matter. */
export function findNotices(
  passages: readonly Passage[],
  titlePage: number,
  { furniture, cover }: Flow,
  layout: Layout,
): Notice[] {
  const running = furniture
    .filter(({ page, text }) => page < titlePage + RUNNING_PAGES && text.length > 3)
    .slice(0, MOST_LINES.running);
  const subject = layout.metadata.subject ?? '';
  const sources: [Notice['label'], PrintedWord[][]][] = [
    ['cover', wordsByRow(cover.slice(0, MOST_LINES.ofCover))],
    ['furniture', wordsByRow(running)],
    ['metadata', subject.length < LONGEST_SUBJECT ? [splitIntoWords(textLayout(subject).page(1).lines)] : []],
    ...passages
      .filter((passage) => mayBeNotice(passage, titlePage, layout.pageCount))
      .slice(0, MOST_NOTICES)
      .map(({ label, lines }): [LineLabel, PrintedWord[][]] => [
        label,
        [splitIntoWords(lines.slice(0, MOST_LINES.ofNotice))],
      ]),
  ];
  return sources.flatMap(([label, texts]) =>
    texts.flatMap((words) => (words.length > 0 ? { words, label, page: words[0].line.page - titlePage } : [])),
  );
}
