// How many of a corpus's papers have each label.
import type { Labelling } from '../../core/records/labelling.js';
import type { Database } from './database.js';
import { CorpusPapers, latestEdit, parseLabelling } from './papers.js';

export interface LabelCounts {
  papers: number;
  unlabelled: number;
  labelCounts: Record<string, number>;
  notCounts: Record<string, number>;
}

/**
 * Yields each combination of labels with its number of papers. SQL groups the papers that have the same imported
 * labels, so only papers with decisions are read one by one.
 */
function* labellings(database: Database, corpus: string): Generator<[Labelling, papers: number]> {
  const papers = new CorpusPapers(database, corpus);
  const rows = database
    .prepare<[string], [string | null, string | null, number | null, number]>(
      `SELECT ${latestEdit('labels')}, ${latestEdit('lacks')}, (SELECT paper FROM decisions WHERE paper = number), count(*)
       FROM current_papers WHERE corpus = ? GROUP BY 1, 2, 3`,
    )
    .raw()
    .all(corpus);
  for (const [labels, lacks, decided, count] of rows) {
    const imported = parseLabelling(labels, lacks);
    yield [decided === null ? imported : papers.decided(decided, imported), count];
  }
}

export function countLabels(database: Database, corpus: string): LabelCounts {
  const totals = { papers: 0, unlabelled: 0 };
  const counts = { labels: new Map<string, number>(), not: new Map<string, number>() };
  for (const [labelling, papers] of labellings(database, corpus)) {
    totals.papers += papers;
    if (labelling.labels.length === 0) totals.unlabelled += papers;
    for (const part of ['labels', 'not'] as const)
      for (const label of labelling[part]) counts[part].set(label, (counts[part].get(label) ?? 0) + papers);
  }
  const sorted = (byLabel: Map<string, number>): Record<string, number> =>
    Object.fromEntries([...byLabel].sort(([a], [b]) => (a < b ? -1 : 1)));
  return { ...totals, labelCounts: sorted(counts.labels), notCounts: sorted(counts.not) };
}
