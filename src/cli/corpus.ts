// The `corpus` commands: their flags, and the text of their reports.

import { createWriteStream, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Type } from '@sinclair/typebox';
import type { Command } from 'commander';
import { stringify } from 'csv-stringify';
import { graphFigures } from '../core/evaluate/citation-figures.js';
import { checker } from '../core/paper/schema.js';
import { bibliographyRows } from '../runtime/corpora/bibliography.js';
import { citationGraph } from '../runtime/corpora/citations.js';
import { dedupeCorpus } from '../runtime/corpora/dedupe.js';
import { labelCorpus } from '../runtime/corpora/label.js';
import { sampleCorpus } from '../runtime/corpora/sample.js';
import { corpusStats } from '../runtime/corpora/stats.js';
import type { SurveyedCorpus } from '../runtime/corpora/survey.js';
import { addCorpusAction, type CommandContext, type CommandReport } from './corpus-command.js';
import { addCorpusHistory } from './corpus-history.js';
import { addReadFlags, createFileSource, type ReadFlags } from './files.js';
import { addReviewCommands } from './review.js';
import { listCounts, listProblems, table } from './terminal.js';

const LISTED_GROUPS = 20;
const checkSample = checker(
  Type.Object({ perLabel: Type.Integer({ minimum: 1 }), seed: Type.Integer({ minimum: 0 }) }),
  { subject: 'the command', coerce: true },
);

function undoHint({ importId }: { importId: number | null }, corpus: string): string {
  return importId === null
    ? 'A dry run: nothing was changed.'
    : `"papersift corpus undo ${corpus} ${importId}" takes this back.`;
}

async function stats(target: SurveyedCorpus): Promise<CommandReport> {
  const report = await corpusStats(target);
  const lengths = Object.entries(report.words).map(
    ([part, { least, median, most }]) => `words in the ${part}: ${least} to ${most}, median ${median}`,
  );
  const perPaper = Object.entries(report.labelsPerPaper).map(([labels, papers]) => `${papers} with ${labels}`);
  return [
    report,
    [
      `${report.name}: ${report.papers} papers, ${report.unlabelled} unlabelled`,
      `labels: ${listCounts(report.labelCounts, report.labelCount)}`,
      `labels a paper: ${perPaper.join(', ')}`,
      ...lengths,
      `languages: ${listCounts(report.languages)}`,
      `missing: ${listCounts(report.missing)}`,
    ],
  ];
}

async function sample(
  target: SurveyedCorpus,
  { flags, args: [other] }: CommandContext<object>,
): Promise<CommandReport> {
  const options = checkSample({ ...flags });
  const report = await sampleCorpus(target, other, options);
  const short =
    report.short.length > 0
      ? [`These have fewer than ${options.perLabel} papers, so all of theirs are in: ${report.short.join(', ')}.`]
      : [];
  return [
    report,
    [
      `${other}: ${report.papers} papers`,
      `labels: ${listCounts(report.labelCounts, report.labelCount)}`,
      ...short,
      undoHint(report, other),
    ],
  ];
}

async function label(
  target: SurveyedCorpus,
  { flags, service: { settings } }: CommandContext<ReadFlags & { bibliography: string; match: string; rest: string }>,
): Promise<CommandReport> {
  const rows = bibliographyRows(createFileSource(flags.bibliography, flags.encoding), settings, flags);
  const report = await labelCorpus(target, rows, flags);
  return [
    report,
    [
      `${report.matchedEntries} of ${report.entries} entries were found.`,
      `${target.corpus}: ${report.matched} papers are ${flags.match}, ${report.rest} are ${flags.rest || 'left as they were'}, and ${report.kept} keep their labels.`,
      ...listProblems(report.problems, report.problemCount),
      undoHint(report, target.corpus),
    ],
  ];
}

async function dedupe(
  target: SurveyedCorpus,
  { flags: { apply = false } }: CommandContext<{ apply?: boolean }>,
): Promise<CommandReport> {
  const report = await dedupeCorpus(target, apply);
  const { papers, groups, titles, conflicts, duplicates } = report;
  const truncateList = (items: (string | string[])[]): string[] => [
    ...items.slice(0, LISTED_GROUPS).flat(),
    ...(items.length > LISTED_GROUPS ? ['  and more, which --json lists'] : []),
  ];
  return [
    report,
    [
      `${target.corpus}: ${groups.length} groups of duplicates among ${papers} papers`,
      ...truncateList(
        groups.map((ids, group) =>
          ids.map((id, i) => `  ${i === 0 ? '' : '  = '}${id}: ${titles[group][i] ?? 'no title'}`),
        ),
      ),
      ...(conflicts.length > 0
        ? [`The labels of ${conflicts.length} groups disagree. They stay whole until you relabel them:`]
        : []),
      ...truncateList(
        conflicts.map(
          ({ ids, labels }) => `  ${ids.map((id, i) => `${id} (${labels[i].join('; ') || 'unlabelled'})`).join(', ')}`,
        ),
      ),
      apply
        ? `${duplicates} papers go. ${undoHint(report, target.corpus)}`
        : `--apply would keep the first of each group, and remove ${duplicates} papers.`,
    ],
  ];
}

async function citations(
  target: SurveyedCorpus,
  { flags }: CommandContext<{ out: string; report?: string }>,
): Promise<CommandReport> {
  const graph = await citationGraph(target);
  function* rows(): Generator<unknown[]> {
    yield ['source', 'target'];
    for (const { id, citedBy } of graph.nodes) for (const source of citedBy) yield [source.id, id];
  }
  await pipeline(rows, stringify({ escape_formulas: true }), createWriteStream(flags.out));
  if (flags.report) {
    // The plotting library is large, and only a report needs it.
    const { writeCitationReport } = await import('../core/evaluate/citation-report.js');
    writeFileSync(flags.report, await writeCitationReport(target.corpus, graph));
  }
  const figures = graphFigures(graph);
  const { nodes, edges, meanDegree, references, papers, skippedTitles, mostCited } = figures;
  const cited = table([
    ['CITATIONS', 'ID', 'TITLE'],
    ...mostCited.map(({ citations, id, title }) => [`${citations}`, `${id}`, title]),
  ]);
  return [
    figures,
    [
      `${nodes} nodes, ${edges} edges, mean degree ${meanDegree.toFixed(2)}`,
      `From ${references} references in ${papers} different papers. ${skippedTitles} titles are missing, short or fail the title check.`,
      ...(edges > 0 ? cited.split('\n') : []),
    ],
  ];
}

export function addCorpus(program: Command): void {
  const group = program.command('corpus').description('inspect, label, clean and sample a stored corpus');
  const readCommand = (name: string, description: string): Command =>
    group.command(name).description(description).argument('<corpus>');
  const writeCommand = (name: string, description: string): Command =>
    readCommand(name, description).option('--dry-run', 'report what would change, and store nothing');

  addCorpusAction(readCommand('stats', 'count its labels, lengths, languages and missing parts'), stats);
  addReviewCommands(group);
  addCorpusHistory(group);
  addCorpusAction(
    writeCommand('sample', 'make a seeded, balanced corpus from it')
      .argument('<new>', 'the name of the sample')
      .requiredOption('--per-label <number>', 'how many papers of each label')
      .option('--seed <number>', 'the seed of the random sample', '1'),
    sample,
  );
  addCorpusAction(
    addReadFlags(
      writeCommand('label', "label its papers by whether a bibliography lists them, keeping a person's labels"),
      ['map'],
    )
      .requiredOption('--bibliography <file>', "DBLP's XML, BibTeX, RIS, CSV or NDJSON, gzipped or not")
      .option('--match <label>', 'the label for papers that the bibliography lists', 'cs')
      .option('--rest <label>', 'the label for the other papers; "" leaves them as they are', 'non-cs'),
    label,
  );
  addCorpusAction(
    writeCommand('dedupe', 'find its near-duplicates').option('--apply', 'keep one paper of each group'),
    dedupe,
  );
  addCorpusAction(
    readCommand('citations', 'write the graph of citations between its papers')
      .requiredOption('--out <file>', 'the edge list, as CSV with the columns source and target')
      .option('--report <file>', 'write an HTML page with plots'),
    citations,
  );
}
