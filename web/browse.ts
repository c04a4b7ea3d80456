// The lists of a corpus: its papers, those whose labels look wrong, and its history.
import type { ResponseOf } from '../src/http/schemas.js';
import { refreshAdmin } from './admin.js';
import { call, corpusPath } from './api.js';
import { action, button, type Child, element, fieldsOf, fill, onSubmit, problem, quiet } from './dom.js';
import { type KnownLabel, labelPicker } from './label-picker.js';
import { counted } from './wording.js';

type Paper = ResponseOf<'papers'>['papers'][number];

const PAGE = 20;
const UNLABELLED = '\n';

/** A list that loads a page at a time. `itemsOf` is told whether the page is the first. */
function pagedList<Page extends { next: number | null }>(
  corpus: string,
  route: string,
  options: Record<string, string | undefined>,
  itemsOf: (page: Page, isFirst: boolean) => Child[],
): HTMLElement {
  const load = async (after?: number): Promise<Child[]> => {
    const page = await call<Page>('GET', corpusPath(corpus, route, { ...options, limit: PAGE, after }));
    const { next } = page;
    return [...itemsOf(page, after === undefined), next !== null && action('More', () => load(next))];
  };
  const list = element('div', {}, quiet('Working…'));
  load().then(
    (items) => fill(list, ...items),
    (error) => fill(list, problem(error)),
  );
  return list;
}

function undoButton(corpus: string, route: string): HTMLElement {
  return action(
    'Undo',
    async () => {
      await call('DELETE', corpusPath(corpus, route));
      await refreshAdmin();
      return ['Undone.'];
    },
    'link',
  );
}

async function relabel(corpus: string, { id, note }: Paper, labels: string[]): Promise<Child[]> {
  const { decisions } = await call<ResponseOf<'newDecisions'>>('POST', corpusPath(corpus, 'decisions'), {
    decisions: [{ id, labels, note }],
  });
  return [`Now ${decisions[0].labels.join('; ')}. `, undoButton(corpus, `decisions/${decisions[0].decisionId}`)];
}

function paperItem(corpus: string, paper: Paper, known: readonly KnownLabel[], ...more: Child[]): HTMLElement {
  const { id, title, abstract, authors, labels, note } = paper;
  const picker = labelPicker('Labels, with ; between');
  picker.offer(known);
  const form = element(
    'form',
    {},
    element('div', { className: 'row' }, picker.node, element('button', { type: 'submit' }, 'Save')),
    element('output'),
  );
  onSubmit(form, async () => relabel(corpus, paper, picker.labels()));
  return element(
    'div',
    { className: 'listed' },
    element(
      'details',
      {},
      element('summary', { dir: 'auto' }, title ?? abstract?.slice(0, 120) ?? id),
      quiet([id, ...authors].join(' · ')),
      element('p', { dir: 'auto' }, abstract),
      form,
    ),
    element(
      'div',
      { className: 'row quiet' },
      element('span', {}, labels.join('; ') || 'unlabelled', note && ` (${note})`),
      ...more,
    ),
  );
}

export function papersView(corpus: string, known: readonly KnownLabel[]): HTMLElement {
  const results = element('div');
  const search = (like?: Paper): void => {
    const { q } = fieldsOf(form);
    const filter = label.value === UNLABELLED ? { unlabelled: 'true' } : { label: label.value };
    const list = pagedList<ResponseOf<'papers'>>(
      corpus,
      'papers',
      { ...filter, ...(like ? { like: like.id } : { q }) },
      ({ papers, total }, isFirst) => [
        isFirst && quiet(counted(total, 'paper'), like && `, first those most like "${like.title ?? like.id}"`),
        ...papers.map((paper) =>
          paperItem(
            corpus,
            paper,
            known,
            button('More like this', () => search(paper), 'link'),
          ),
        ),
      ],
    );
    fill(results, list);
  };
  const label = element(
    'select',
    { onchange: () => search() },
    new Option('any', ''),
    new Option('none', UNLABELLED),
    ...known.map((it) => new Option(it.name ?? it.label, it.label)),
  );
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    search();
  };
  const form = element(
    'form',
    { className: 'row', onsubmit },
    element(
      'label',
      {},
      'Words',
      element('input', { name: 'q', type: 'search', placeholder: 'lawn* OR "bicycle chain"' }),
    ),
    element('label', {}, 'With the label', label),
    element('button', { type: 'submit' }, 'Search'),
  );
  search();
  return element('div', { className: 'panel' }, form, results);
}

export function doubtsView(corpus: string, known: readonly KnownLabel[]): HTMLElement {
  const list = pagedList<ResponseOf<'doubts'>>(corpus, 'doubts', {}, ({ papers, total }, isFirst) => [
    isFirst &&
      quiet(`The other papers suggest another label for ${counted(total, 'paper')}. The clearest cases come first.`),
    ...papers.map((paper) =>
      paperItem(
        corpus,
        paper,
        known,
        action(`Change to ${paper.suggested.join('; ')}`, () => relabel(corpus, paper, paper.suggested), 'link'),
        action('Keep', () => relabel(corpus, paper, paper.labels), 'link'),
      ),
    ),
  ]);
  return element('div', { className: 'panel' }, list);
}

export function historyView(corpus: string): HTMLElement {
  const entry = (createdAt: string, text: string, route: string): HTMLElement =>
    element(
      'div',
      { className: 'listed row' },
      element('span', { className: 'quiet' }, new Date(createdAt).toLocaleString()),
      element('span', {}, text),
      undoButton(corpus, route),
    );
  const none = (items: readonly unknown[]): Child => items.length === 0 && quiet('None yet.');
  return element(
    'div',
    { className: 'panel' },
    element('h2', {}, 'Imports'),
    pagedList<ResponseOf<'imports'>>(corpus, 'imports', {}, ({ imports }) => [
      none(imports),
      ...imports.map(({ importId, createdAt, command, files = [], papers, added = 0, relabelled = 0 }) =>
        entry(
          createdAt,
          `${files.join(', ') || command}: ${counted(papers, 'paper')}, ${added} added, ${relabelled} relabelled`,
          `imports/${importId}`,
        ),
      ),
    ]),
    element('h2', {}, 'Decisions'),
    pagedList<ResponseOf<'decisions'>>(corpus, 'decisions', {}, ({ decisions }) => [
      none(decisions),
      ...decisions.map(({ decisionId, createdAt, id, labels, note }) =>
        entry(
          createdAt,
          `${id}: ${labels.join('; ') || 'unlabelled'}${note ? ` (${note})` : ''}`,
          `decisions/${decisionId}`,
        ),
      ),
    ]),
  );
}
