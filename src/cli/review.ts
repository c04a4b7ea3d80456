// The commands that search and review a corpus, and that compare model versions.
import type { Static, TObject } from '@sinclair/typebox';
import type { Command } from 'commander';
import { checker } from '../core/paper/schema.js';
import { ExportOptions } from '../runtime/corpora/export.js';
import {
  CompareQuery,
  type ListedPaper,
  NextQuery,
  PapersQuery,
  type ReviewAnswer,
  SortedQuery,
} from '../runtime/review/schemas.js';
import type { Service } from '../runtime/service.js';
import { toFlagName } from '../runtime/settings.js';
import { Paging } from '../runtime/store/paging.js';
import { addSettings, withService } from './options.js';
import { listWarnings, pageLines, printReport, shortTitle, table, write } from './terminal.js';

/** Adds a flag for each query parameter of the matching route, and an action that runs `work`. */
function withParameters<Schema extends TObject>(
  command: Command,
  schema: Schema,
  work: (service: Service, name: string, query: Static<Schema>, flags: { json?: boolean }) => Promise<void>,
): Command {
  for (const [name, { type, description }] of Object.entries(schema.properties))
    command.option(
      `${name === 'q' ? '-q' : toFlagName(name)}${type === 'boolean' ? '' : type === 'string' ? ' <text>' : ' <number>'}`,
      description,
    );
  const check = checker(schema, { subject: 'the command', coerce: true });
  return command.action((name: string) => {
    const flags = command.optsWithGlobals();
    return withService(flags, { createDataDir: false }, (service) => work(service, name, check(command.opts()), flags));
  });
}

function displayTitle({ title, abstract }: Pick<ListedPaper, 'title'> & Partial<ListedPaper>): string {
  return shortTitle(title ?? abstract ?? '');
}

function joinLabelNames(
  { labelNames = {} }: Pick<ListedPaper, 'labelNames'> & { id: string },
  labels: readonly string[],
): string {
  return labels.map((label) => (Object.hasOwn(labelNames, label) ? labelNames[label] : label)).join('; ');
}

function progressLine({ labelled, found, unlabelled, pValue, mayStop }: ReviewAnswer<'next'>['progress']): string {
  const counts = `${labelled} labelled, ${unlabelled} to go`;
  return found === null
    ? `${counts}.`
    : `${counts}, ${found} found. ${mayStop ? 'You may stop' : 'Go on'} (p = ${pValue?.toFixed(3)}).`;
}

export function addReviewCommands(group: Command): void {
  const command = (name: string, description: string): Command =>
    addSettings(group.command(name).description(description).argument('<corpus>').option('--json', 'print JSON'), [
      'dataDir',
    ]);
  withParameters(
    command('papers', 'search and list its papers'),
    PapersQuery,
    async ({ reviewer }, name, query, flags) => {
      const page = await reviewer.ask('papers', name, query);
      const rows = page.papers.map((paper) => [paper.id, joinLabelNames(paper, paper.labels), displayTitle(paper)]);
      await printReport(page, flags, [
        ...pageLines([['ID', 'LABELS', 'TITLE'], ...rows], page.next),
        `${page.total} in all.`,
      ]);
    },
  );
  withParameters(
    command('next', 'list the unlabelled papers to read next'),
    NextQuery,
    async ({ reviewer }, name, query, flags) => {
      const page = await reviewer.ask('next', name, query);
      const rows = page.papers.map((paper) => [
        paper.id,
        query.label ? paper.score.toFixed(3) : joinLabelNames(paper, paper.suggested),
        displayTitle(paper),
      ]);
      await printReport(page, flags, [
        ...pageLines([['ID', query.label ? 'SCORE' : 'SUGGESTED', 'TITLE'], ...rows], null),
        progressLine(page.progress),
        ...listWarnings(page.warnings),
      ]);
    },
  );
  withParameters(
    command('doubts', 'list the papers whose labels look wrong'),
    Paging,
    async ({ reviewer }, name, query, flags) => {
      const page = await reviewer.ask('doubts', name, query);
      const rows = page.papers.map((paper) => [
        paper.id,
        joinLabelNames(paper, paper.labels),
        joinLabelNames(paper, paper.suggested),
        displayTitle(paper),
      ]);
      await printReport(page, flags, pageLines([['ID', 'LABELS', 'SUGGESTED', 'TITLE'], ...rows], page.next));
    },
  );
  withParameters(
    command('sorted', 'list its papers under the labels that a model gives them'),
    SortedQuery,
    async ({ reviewer }, name, query, flags) => {
      const page = await reviewer.ask('sorted', name, query);
      const counts = page.labels.map(({ label, papers }) => [label, `${papers}`]);
      const rows = page.papers.map((paper) => [
        paper.id,
        joinLabelNames(paper, paper.labels),
        joinLabelNames(paper, paper.suggested),
        paper.probability?.toFixed(2) ?? '',
        displayTitle(paper),
      ]);
      await printReport(page, flags, [
        ...pageLines([['ID', 'LABELS', 'SUGGESTED', 'PROBABILITY', 'TITLE'], ...rows], page.next),
        '',
        ...table([['LABEL', 'PAPERS'], ...counts, ['(none)', `${page.unsorted}`]]).split('\n'),
      ]);
    },
  );
  withParameters(
    command('export', 'print it as a file that imports again unchanged'),
    ExportOptions,
    async (service, name, options) => {
      for await (const chunk of await service.exportCorpus(name, options)) await write(chunk);
    },
  );
}

export function addCompare(models: Command): void {
  const command = models.command('compare').description('compare two versions on the same papers').argument('<model>');
  withParameters(command, CompareQuery, async ({ reviewer }, name, query, flags) => {
    const report = await reviewer.ask('compare', name, query);
    const names = report.versions.map(({ version }) => `${name}@${version}`);
    const labels = [...new Set(report.versions.flatMap((version) => version.labels.map(({ label }) => label)))].sort();
    const figures = labels.map((label) => [
      label,
      ...report.versions.map((version) => (version.labels.find((it) => it.label === label)?.f1 ?? 0).toFixed(3)),
    ]);
    const rows = report.papers.map((paper) => [
      paper.id,
      ...[paper.labels, ...paper.answers].map((labelList) => labelList.join('; ')),
      displayTitle(paper),
    ]);
    await printReport(report, flags, [
      ...table([
        ['F1', ...names],
        ['all labels', ...report.versions.map(({ metrics }) => metrics.microF1.toFixed(3))],
        ...figures,
      ]).split('\n'),
      '',
      `They differ on ${report.total} of ${report.compared} papers.`,
      ...(rows.length > 0 ? pageLines([['ID', 'LABELS', ...names, 'TITLE'], ...rows], report.next) : []),
      ...listWarnings(report.warnings),
    ]);
  });
}
