// A model's card, and its versions side by side.

import type { ResponseBody } from '../src/http/schemas.js';
import { call } from './api.js';
import { comparison } from './compare.js';
import { button, byId, type Child, element, fill, problem, quiet } from './dom.js';
import { state } from './state.js';
import { type SortableColumn, sortableTable } from './table.js';
import { counted, fixed } from './wording.js';

type VersionRow = ResponseBody<'model'>['versions'][number];

function figure<Row>(name: string, value: (row: Row) => number | undefined): SortableColumn<Row> {
  const show = (row: Row): string => (value(row) === undefined ? 'unchecked' : fixed(value(row) ?? 0));
  return { name, value: (row) => value(row) ?? -1, show };
}

function versionTable({ name, versions }: ResponseBody<'model'>): HTMLElement {
  const active = versions.find((it) => it.active) as VersionRow;
  const switchTo = ({ version }: VersionRow): Child => {
    const onclick = (): Promise<unknown> =>
      call('POST /models/:name/activate', { name, body: { version } }).then(
        () => showCard(name),
        (error) => byId('card').prepend(problem(error)),
      );
    return (
      state.token.get() &&
      element(
        'button',
        { type: 'button', className: 'link', onclick },
        `${version < active.version ? 'Roll back to' : 'Activate'} ${version}`,
      )
    );
  };
  const compared = element('div');
  const compare = ({ version }: VersionRow): Child =>
    state.token.get() &&
    button(
      `Compare with ${version}`,
      async () => {
        fill(compared, quiet('Comparing…'));
        fill(compared, ...(await comparison(name, [active.version, version]).catch((error) => [problem(error)])));
      },
      'link',
    );
  const columns: SortableColumn<VersionRow>[] = [
    { name: 'Version', value: ({ version }) => version },
    { name: 'Origin', value: ({ origin, createdAt }) => `${origin}, ${createdAt.slice(0, 10)}` },
    { name: 'Trained on', value: ({ papers }) => papers },
    { name: 'Scored on', value: ({ metrics }) => metrics?.papers ?? 0 },
    figure('Top-1', ({ metrics }) => metrics?.top1),
    figure('Macro-F1', ({ metrics }) => metrics?.macroF1),
    figure('Micro-F1', ({ metrics }) => metrics?.microF1),
    ...(versions.some(({ metrics }) => metrics?.ndcgAt5)
      ? [figure<VersionRow>('nDCG at 5', ({ metrics }) => metrics?.ndcgAt5)]
      : []),
    {
      name: 'State',
      value: (it) => Number(it.active),
      show: (it) =>
        it.active ? element('strong', {}, 'active') : element('span', { className: 'row' }, compare(it), switchTo(it)),
    },
  ];
  return element('div', {}, sortableTable(columns, versions.toReversed()).node, compared);
}

function labelTable({
  labels,
  evaluation,
  topFeatures,
}: Pick<ResponseBody<'model'>, 'labels' | 'evaluation' | 'topFeatures'>): HTMLElement {
  const figures = new Map(evaluation?.labels.map((it) => [it.label, it]));
  const rows = labels.map((label, index) => ({
    ...figures.get(label.label),
    ...label,
    terms: topFeatures?.[index].slice(0, 5).join(', ') ?? '',
  }));
  const columns: SortableColumn<(typeof rows)[number]>[] = [
    { name: 'Label', value: ({ label, name }) => (name === label ? label : `${name} (${label})`) },
    figure('Precision', ({ precision }) => precision),
    figure('Recall', ({ recall }) => recall),
    figure('F1', ({ f1 }) => f1),
    { name: 'Papers', value: ({ support = 0 }) => support },
    { name: 'Strongest terms', value: ({ terms }) => terms },
  ];
  return sortableTable(rows.some(({ terms }) => terms) ? columns : columns.slice(0, -1), rows).node;
}

/** A table of labels with a search field, for a model whose card lists only some of its labels. */
function labelFinder(model: ResponseBody<'model'>): HTMLElement {
  const table = element('div', {}, labelTable(model));
  const input = element('input', { type: 'search', autocomplete: 'off' });
  input.oninput = async (): Promise<void> => {
    const q = input.value;
    const found = call('GET /models/:name/labels', { name: model.name, query: { q } });
    const shown = await found.then(({ labels }) => labelTable(q ? { labels, evaluation: null } : model), problem);
    if (q === input.value) fill(table, shown);
  };
  const caption = `These are the ${model.labels.length} commonest. Find another by any of its names`;
  return element('div', {}, element('label', {}, caption, input), table);
}

const RARE_COLUMNS = (['threshold', 'precision', 'recall'] as const).map((name) =>
  figure(`${name[0].toUpperCase()}${name.slice(1)}`, (row: Record<typeof name, number>) => row[name]),
);

function cardView(model: ResponseBody<'model'>): HTMLElement {
  const { labels, multiLabel, languages, evaluation, credit, limits, recipe } = model;
  const section = (heading: string, content: Child): Child[] => (content ? [element('h3', {}, heading), content] : []);
  const rare = evaluation?.whenRare && sortableTable(RARE_COLUMNS, evaluation.whenRare);
  return element(
    'article',
    { className: 'panel' },
    element('h2', {}, model.model),
    quiet(
      `${counted(model.labelCount ?? labels.length, 'label')}, ${multiLabel ? 'several' : 'one'} for each paper · languages: ${languages.join(', ') || 'any'}`,
      model.wordVectors !== undefined && ', and others through word vectors',
    ),
    ...section('Data', credit && element('p', {}, credit)),
    ...section('Where it fails', limits && element('p', {}, limits)),
    ...section('Versions', versionTable(model)),
    quiet(
      'Each version has the figures of its own held-out papers, so a difference between two rows says little. Compare puts the same papers to both.',
      !state.token.get() && ' Comparing and switching need the admin token, under Train.',
    ),
    ...section(
      evaluation ? `Each label, on ${evaluation.method}` : 'Each label, with too few labelled papers to check it on',
      model.labelCount ? labelFinder(model) : labelTable(model),
    ),
    ...section(`When a tenth of the papers are ${labels[0].label}`, rare?.node),
    element('details', {}, element('summary', {}, 'Recipe'), element('pre', {}, JSON.stringify(recipe, null, 2))),
  );
}

export async function showCard(name: string): Promise<void> {
  fill(byId('card'), await call('GET /models/:name', { name }).then(cardView, problem));
}
