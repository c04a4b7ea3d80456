// The `corpus` commands for decisions, imports and undoing them.
import { Type } from '@sinclair/typebox';
import type { Command } from 'commander';
import { PapersiftError } from '../core/paper/errors.js';
import { checker } from '../core/paper/schema.js';
import type { Labelling } from '../core/records/labelling.js';
import type { SurveyedCorpus } from '../runtime/corpora/survey.js';
import { Paging } from '../runtime/store/paging.js';
import { addCorpusAction, type CommandContext, type CommandReport } from './corpus-command.js';
import { pageLines, shortTitle } from './terminal.js';

const Ordinal = Type.Optional(Type.Integer({ minimum: 1 }));
const checkPaging = checker(Paging, { subject: 'the command', coerce: true });
const checkUndo = checker(Type.Object({ import: Ordinal, decision: Ordinal }), {
  subject: 'the command',
  coerce: true,
});

async function imports({ corpora, corpus }: SurveyedCorpus, { flags }: CommandContext<object>): Promise<CommandReport> {
  const page = corpora.imports(corpus, checkPaging({ ...flags }));
  const rows = page.imports.map(
    ({ importId, createdAt, command = '', papers, added = '', relabelled = '', files = [] }) =>
      [importId, createdAt, command, papers, added, relabelled, files.join(' ')].map(String),
  );
  return [
    page,
    pageLines([['IMPORT', 'WHEN', 'COMMAND', 'PAPERS', 'ADDED', 'RELABELLED', 'FILES'], ...rows], page.next),
  ];
}

function describeLabelling({ labels, not }: Labelling): string {
  return [...labels, ...not.map((label) => `not ${label}`)].join('; ');
}

async function decisions(
  { corpora, corpus }: SurveyedCorpus,
  { flags }: CommandContext<object>,
): Promise<CommandReport> {
  const page = corpora.decisions(corpus).list(checkPaging({ ...flags }));
  const rows = page.decisions.map((decision) => [
    `${decision.decisionId}`,
    decision.createdAt,
    decision.id,
    describeLabelling(decision),
    decision.note ?? '',
    shortTitle(decision.title ?? ''),
  ]);
  return [page, pageLines([['DECISION', 'WHEN', 'ID', 'LABELS', 'NOTE', 'TITLE'], ...rows], page.next)];
}

async function decide(
  { corpus }: SurveyedCorpus,
  { flags, args, service }: CommandContext<{ note?: string; not?: string[] }>,
): Promise<CommandReport> {
  const [id, ...labels] = args;
  const [decision] = await service.decide(corpus, {
    decisions: [{ id, labels: labels.length > 0 ? labels : undefined, not: flags.not, note: flags.note }],
  });
  const undoing = `"papersift corpus undo ${corpus} --decision ${decision.decisionId}" takes this back.`;
  return [{ decisions: [decision] }, [`${decision.id} is ${describeLabelling(decision) || 'unlabelled'}. ${undoing}`]];
}

async function undo(
  { corpora, corpus, dryRun }: SurveyedCorpus,
  { flags, args }: CommandContext<{ decision?: string }>,
): Promise<CommandReport> {
  const named = checkUndo({ import: args[0], decision: flags.decision });
  const latest: { importId?: number; decisionId?: number } =
    (named.import ?? named.decision) === undefined ? corpora.latestChange(corpus) : {};
  const wanted = { import: named.import ?? latest.importId, decision: named.decision ?? latest.decisionId };
  const done = dryRun ? 'would be undone' : 'is undone';
  if (wanted.decision !== undefined) {
    if (wanted.import !== undefined)
      throw new PapersiftError('invalid_request', 'Name an import or a decision, not both.');
    if (dryRun) corpora.decisions(corpus).check(wanted.decision);
    else await corpora.decisions(corpus).undo(wanted.decision);
    return [{ decisionId: wanted.decision }, [`Decision ${wanted.decision} ${done}.`]];
  }
  const importId = dryRun ? corpora.undoable(corpus, wanted.import) : await corpora.undo(corpus, wanted.import);
  const { papers } = corpora.summary(corpus);
  return [{ importId, papers }, [`Import ${importId} ${done}.${dryRun ? '' : ` ${corpus} has ${papers} papers.`}`]];
}

export function addCorpusHistory(group: Command): void {
  const command = (name: string, description: string): Command =>
    group.command(name).description(description).argument('<corpus>');
  const listing = (name: string): Command =>
    command(name, `list its ${name}, newest first`)
      .option('--limit <number>', Paging.properties.limit.description)
      .option('--after <number>', Paging.properties.after.description);

  addCorpusAction(listing('imports'), imports);
  addCorpusAction(listing('decisions'), decisions);
  addCorpusAction(
    command('decide', 'give a paper labels that override every import')
      .argument('<id>')
      .argument('[labels...]', 'all of the paper\'s labels; "" makes it unlabelled')
      .option('--not <labels...>', 'labels that the paper does not have, which implies nothing about other labels')
      .option('--note <text>', 'a note to keep with the decision'),
    decide,
  );
  addCorpusAction(
    command('undo', 'undo an import or a decision, by default the latest change')
      .argument('[import]', "the import's number")
      .option('--decision <number>', 'undo this decision instead')
      .option('--dry-run', 'report what would be undone, and change nothing'),
    undo,
  );
}
