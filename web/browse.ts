// Two lists of a corpus's papers: the results of a search, and the papers whose labels look wrong.
import type { ResponseBody } from '../src/http/schemas.js';
import { call, newKey } from './api.js';
import { storeDecision, undoDecisions } from './decisions.js';
import { action, button, type Child, element, fill, onSubmit, problem, quiet, readFormFields } from './dom.js';
import { labelPicker } from './label-picker.js';
import { corpusLabels, displayName, type KnownLabel } from './label-search.js';
import { pagedList } from './paged-list.js';
import type { ShownLabelling } from './state.js';
import { counted, labellingText } from './wording.js';

type BrowsedPaper = Omit<ResponseBody<'papers'>['papers'][number], 'snippet'> & { snippet?: string | null };
/** Stores a decision that gives a paper labels or rejects labels (`not`), and updates the paper's row. */
export type Relabel = (labels: string[], not?: string[]) => Promise<Child[]>;

const UNLABELLED = '\n';

/** A paper's row in a list. `createChoices` makes its buttons, which Undo replaces once a decision has been made. */
export function paperItem(
  corpus: string,
  paper: BrowsedPaper,
  known: readonly KnownLabel[],
  createChoices: (relabel: Relabel) => Child[],
): HTMLElement {
  const { id, title, abstract, authors, snippet } = paper;
  const note = paper.note ?? undefined;
  const labelName = (label: string): string => displayName(label, paper, picker.found());
  const status = element('div', { className: 'row quiet' });
  /** The decisions that were made in this row, oldest first. */
  const decided: (ShownLabelling & { decisionIds: number[] })[] = [];
  const current = (): ShownLabelling => decided.at(-1) ?? paper;
  const draw = (notice?: string): Child[] => {
    const lacksAll = known.length > 1 && known.every(({ label }) => current().not.includes(label));
    const text = `${decided.length > 0 ? 'Now ' : ''}${lacksAll ? 'under no label' : labellingText(current(), labelName)}${note ? ` (${note})` : ''}`;
    const buttons = decided.length > 0 ? [action('Undo', undo, 'link')] : createChoices(relabel);
    fill(status, element('span', {}, text), ...buttons, notice && problem(notice));
    return [];
  };
  const relabel: Relabel = async (labels, not = []) => {
    const seen = { title: title ?? id, labels: current().labels, not: current().not };
    const stored = await storeDecision({ corpus, key: newKey(), ids: [id], labels, not, note, seen });
    decided.push({ ...stored, not });
    return draw(stored.notice);
  };
  const undo = async (): Promise<Child[]> => {
    const notice = await undoDecisions(corpus, id, decided[decided.length - 1].decisionIds, decided.at(-2) ?? paper);
    decided.pop();
    return draw(notice);
  };
  const picker = labelPicker(
    'Labels, with ; between',
    corpusLabels(() => corpus),
    known,
  );
  const form = element(
    'form',
    {},
    element('div', { className: 'row' }, picker.node, element('button', { type: 'submit' }, 'Save')),
    element('output'),
  );
  onSubmit(form, async () => {
    await relabel(await picker.labels());
    picker.reset();
    return [];
  });
  draw();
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
    snippet !== title && snippet && element('p', { dir: 'auto', className: 'quiet' }, snippet),
    status,
  );
}

export function papersView(corpus: string, known: readonly KnownLabel[]): HTMLElement {
  const results = element('div');
  const search = (like?: BrowsedPaper): void => {
    const { q } = readFormFields(form);
    const filter = label.value === UNLABELLED ? { unlabelled: true } : { label: label.value };
    const list = pagedList(
      (paging) =>
        call('GET /corpora/:name/papers', {
          name: corpus,
          query: { ...filter, ...(like ? { like: like.id } : { q }), ...paging },
        }),
      ({ papers, total }, isFirst) => [
        isFirst && quiet(counted(total, 'paper'), like && `, first those most like "${like.title ?? like.id}"`),
        ...papers.map((paper) =>
          paperItem(corpus, paper, known, () => [button('More like this', () => search(paper), 'link')]),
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
  const list = pagedList(
    (query) => call('GET /corpora/:name/doubts', { name: corpus, query }),
    ({ papers, total }, isFirst) => [
      isFirst &&
        quiet(`The other papers suggest another label for ${counted(total, 'paper')}. The clearest cases come first.`),
      ...papers.map((paper) =>
        paperItem(corpus, paper, known, (relabel) => [
          action(
            `Change to ${paper.suggested.map((label) => displayName(label, paper)).join('; ')}`,
            () => relabel(paper.suggested),
            'link',
          ),
          action('Keep', () => relabel(paper.labels), 'link'),
        ]),
      ),
    ],
  );
  return element('div', { className: 'panel' }, list);
}
