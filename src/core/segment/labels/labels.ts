import { type LineBlock, toBlock } from '../layout/blocks.js';
import type { Line } from '../layout/line.js';

/** Every line of a document gets exactly one of these. */
export const LINE_LABELS = {
  title: 'The title or subtitle',
  author: 'Names of authors',
  affiliation: 'Where an author works',
  abstract: 'The abstract, with its heading',
  keywords: "The authors' keywords",
  heading: 'A top-level heading',
  subheading: 'A heading below the top level',
  body: 'Running text',
  reference: 'The reference list',
  caption: 'The caption of a figure or a table',
  table: 'The cells of a table',
  tableNote: 'The notes under a table',
  figure: 'The words in a figure',
  formula: 'A displayed formula',
  code: 'Displayed code',
  footnote: 'A footnote',
  note: 'About the paper: its journal, dates, rights, contacts and contents',
  translation: 'The title in another language',
  furniture: 'Running heads, page and line numbers, stamps and watermarks',
  cover: "An archive's or a publisher's cover sheet",
  neighbour: 'Another paper that shares a page with this one',
} as const;
export type LineLabel = keyof typeof LINE_LABELS;

export type Labels = Map<Line, LineLabel>;

export function labelAll(labels: Labels, lines: Iterable<Line>, label: LineLabel): void {
  for (const line of lines) labels.set(line, label);
}

export function linesLabelled(lines: readonly Line[], labels: Labels, label: LineLabel): Line[] {
  return lines.filter((line) => labels.get(line) === label);
}

/** The page of the title, or of the first line if there is no title. */
export function findTitlePage(lines: readonly Line[], labels: Labels): number {
  return (lines.find((line) => labels.get(line) === 'title') ?? lines[0]).page;
}

/** A block, or a part of one, whose lines have the same label. */
export interface Passage extends LineBlock {
  label: LineLabel;
}

/** Splits blocks where the label changes. A line with no label counts as `body`. */
export function splitIntoPassages(blocks: readonly LineBlock[], labels: Labels): Passage[] {
  return blocks.flatMap((block) => {
    const passages: Passage[] = [];
    const { lines } = block;
    for (let start = 0, end = 1; start < lines.length; start = end++) {
      const label = labels.get(lines[start]) ?? 'body';
      while (end < lines.length && (labels.get(lines[end]) ?? 'body') === label) end++;
      const part =
        end - start === lines.length ? block : toBlock(lines.slice(start, end), start > 0 ? 1 : block.spaceAbove);
      passages.push({ ...part, label });
    }
    return passages;
  });
}
