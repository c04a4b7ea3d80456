// The Sort tab, which sorts papers into categories given only their names. It imports, trains, corrects and retrains.
import { CSV_OPTIONS } from '../src/core/analyze/answer-row.js';
import { asKnownLabels, parseLabelList, type TypedLabel } from '../src/core/records/label-list.js';
import type { ResponseBody } from '../src/http/schemas.js';
import { refreshAdmin } from './admin.js';
import { call, filesToFormData, isRefusal, newKey, pause } from './api.js';
import { paperItem, type Relabel } from './browse.js';
import { action, byId, type Child, control, download, element, fill, onSubmit, problem, quiet } from './dom.js';
import { importNotesView } from './import.js';
import { pagedList } from './paged-list.js';
import { state } from './state.js';
import { isUnfinished } from './train.js';
import { counted, percent } from './wording.js';

type Sorted = ResponseBody<'sorted'>;

/** The value of the option "None of these". No label can be spelt like this. */
const NONE = '\n';
const POLL_MS = 300;
const ASKED_PAPERS = 10;
const DOWNLOAD_PAGE = 5000;
const COLUMNS = ['id', 'title', 'doi', 'labels', 'by', 'probability'];

/** Choosing a category labels the paper at once, and "Yes" confirms the guess. */
function choices({ labels }: Sorted, suggested: string[], relabel: Relabel): Child[] {
  const names = suggested.map((label) => labels.find((it) => it.label === label)?.name ?? label).join('; ');
  const others = element(
    'select',
    { ariaLabel: 'Category' },
    new Option(names ? 'No, it is…' : 'It is…', ''),
    ...labels.map(({ label, name }) => new Option(name, label)),
    new Option('None of these', NONE),
  );
  const choose = (): Promise<unknown> =>
    others.value === NONE
      ? relabel(
          [],
          labels.map(({ label }) => label),
        )
      : relabel([others.value]);
  others.onchange = (): unknown => others.value && choose().catch((error) => others.after(problem(error)));
  return [names && action(`Yes, ${names}`, () => relabel(suggested)), others];
}

/** A collapsible category, whose papers load when it is first opened. */
function categoryView(
  corpus: string,
  sorted: Sorted,
  heading: string,
  filter: { label: string } | { unsorted: true },
): HTMLElement {
  const view = element('details', { className: 'listed' }, element('summary', { dir: 'auto' }, heading));
  const list = (): HTMLElement =>
    pagedList(
      (paging) => call('GET /corpora/:name/sorted', { name: corpus, query: { ...filter, ...paging } }),
      ({ papers }) =>
        papers.map((paper) =>
          paperItem(corpus, paper, sorted.labels, (relabel) => [
            paper.labels.length + paper.not.length === 0 &&
              paper.probability !== null &&
              element('span', {}, `${percent(paper.probability)} likely`),
            ...choices(sorted, paper.labels.length + paper.not.length === 0 ? paper.suggested : [], relabel),
          ]),
        ),
    );
  view.addEventListener('toggle', () => view.append(list()), { once: true });
  return view;
}

async function downloadSorted(corpus: string): Promise<void> {
  const rows: object[] = [];
  for (let after: number | null = 0; after !== null; ) {
    const page: Sorted = await call('GET /corpora/:name/sorted', {
      name: corpus,
      query: { limit: DOWNLOAD_PAGE, after },
    });
    for (const { id, title, doi, labels, not, suggested, probability } of page.papers) {
      const assignment =
        labels.length > 0 || suggested.some((label) => not.includes(label))
          ? { labels, by: 'person', probability: null }
          : { labels: suggested, by: 'model', probability };
      rows.push({ id, title, doi, ...assignment, labels: assignment.labels.join('; ') });
    }
    after = page.next;
  }
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  download(
    `${corpus}-sorted.csv`,
    new Blob([stringify(rows, { ...CSV_OPTIONS, columns: COLUMNS, header: true, bom: true })]),
  );
}

function describeModelStatus({ model, evaluation, taughtBy }: ResponseBody<'model'>): string {
  const learned = `${model} learned from the categories and ${counted(taughtBy?.labelled ?? 0, 'labelled paper')}.`;
  if (!evaluation) return `${learned} From 20 on, it can say how often it is right.`;
  return `${learned} It gets ${percent(evaluation.metrics.top1)} of those right when it has not seen them. You are asked about hard papers, so it does better on the rest.`;
}

async function drawSorted(corpus: string): Promise<void> {
  const [sorted, card] = await Promise.all([
    call('GET /corpora/:name/sorted', { name: corpus, query: { limit: 1 } }),
    call('GET /models/:name', { name: corpus }),
  ]);
  const asked = element('div', {}, quiet('Choosing papers…'));
  const downloading = element('button', { type: 'button' }, 'Download CSV');
  downloading.onclick = (): unknown => downloadSorted(corpus).catch((error) => downloading.after(problem(error)));
  fill(
    byId('sorted'),
    element(
      'section',
      { className: 'panel', id: 'categories-sorted' },
      element('h2', {}, 'Your papers, sorted'),
      quiet(describeModelStatus(card)),
      ...sorted.labels.map(({ label, name, papers }) => categoryView(corpus, sorted, `${name} (${papers})`, { label })),
      sorted.unsorted > 0 && categoryView(corpus, sorted, `In no category (${sorted.unsorted})`, { unsorted: true }),
      element('p', {}, downloading),
    ),
    element(
      'section',
      { className: 'panel', id: 'asked' },
      element('h2', {}, 'These would teach it the most'),
      asked,
      element(
        'p',
        {},
        action('Retrain', () => retrain(corpus).then(() => []), 'primary'),
      ),
    ),
  );
  const { papers } = await call('GET /corpora/:name/next', { name: corpus, query: { limit: ASKED_PAPERS } });
  const items = papers.map((paper) =>
    paperItem(corpus, paper, sorted.labels, (relabel) => choices(sorted, paper.suggested, relabel)),
  );
  fill(asked, ...items, items.length === 0 && quiet('Every paper has a label.'));
}

/**
 * Retrains and always activates the new version, since the user has just corrected it. The Models tab can roll back.
 */
async function retrain(corpus: string): Promise<void> {
  const bar = byId<HTMLProgressElement>('sorting');
  let job = await call('POST /retrain', {
    body: { model: corpus, recipe: 'auto', from: 'scratch', activate: 'always' },
  });
  try {
    for (bar.hidden = false; isUnfinished(job); job = await call('GET /jobs/:id', { id: job.id })) {
      bar.value = job.progress;
      await pause(POLL_MS);
    }
  } finally {
    bar.hidden = true;
  }
  if (job.state !== 'succeeded') throw new Error(job.error?.detail ?? 'The training was cancelled.');
  await drawSorted(corpus);
}

/** Throws if an unrelated model has this name, since sorting would replace it. */
async function checkName(corpus: string): Promise<void> {
  const { models } = await call('GET /models', {});
  const { corpora } = await call('GET /corpora', {});
  const model = models.find(({ name }) => name === corpus);
  if (
    model &&
    (model.versions.some(({ origin }) => origin !== 'trained') || corpora.every(({ name }) => name !== corpus))
  )
    throw new Error(`There is a model named ${corpus} already. Choose another name.`);
}

/**
 * Imports the chosen files. Their labels are used as examples if all are among the categories, and otherwise ignored.
 */
async function importChosen(name: string, categories: readonly TypedLabel[]): Promise<Child[]> {
  const chooser = control('sort', 'file');
  if (!chooser.files?.length) return [];
  const body = filesToFormData(chooser.files);
  const tried = await call('POST /corpora/:name/documents', { name, body, query: { unlabelled: true, dryRun: true } });
  const fileLabels = Object.keys(tried.labelCounts).map((label) => ({ label }));
  const hasOthers = asKnownLabels([...categories, ...fileLabels], []).length > asKnownLabels(categories, []).length;
  const query = { unlabelled: true, labelField: hasOthers ? 'none' : undefined };
  const report = await call('POST /corpora/:name/documents', { name, body, query, key: newKey() });
  chooser.value = '';
  showChosen();
  const leftOut = hasOthers && " The file's own labels were left out, since some are not among your categories.";
  return [
    element('p', {}, `${counted(report.added, 'paper')} added, ${report.skipped} skipped.`, leftOut),
    ...importNotesView(report),
  ];
}

async function sort({ corpus, categories = '' }: Record<string, string>): Promise<Child[]> {
  const typed = parseLabelList(categories);
  if (typed.length < 2) throw new Error('Type at least two categories, one on each line.');
  await checkName(corpus);
  const notes = await importChosen(corpus, typed);
  await refreshAdmin(corpus);
  const { scheme, labelCount, labelCounts } = await call('GET /corpora/:name', { name: corpus }).catch((error) => {
    throw isRefusal(error, 'not_found') ? new Error('Drop a file of papers first.') : error;
  });
  if (labelCount > (scheme?.labels ?? Object.keys(labelCounts)).length)
    throw new Error(
      `The corpus has ${labelCount} labels, which your categories would replace. Use Train for it, or give another name.`,
    );
  const used = Object.keys(labelCounts);
  const labels = asKnownLabels(typed, [...used.map((label) => ({ label })), ...(scheme?.labels ?? [])]);
  const missing = used.filter((label) => labels.every((it) => it.label !== label));
  if (missing.length > 0)
    throw new Error(
      `Some papers have labels that your categories lack: ${missing.slice(0, 10).join('; ')}. Add those, or relabel the papers under Review.`,
    );
  await call('PUT /corpora/:name/labels', { name: corpus, body: { ...scheme, labels } });
  state.sorting.set(corpus);
  await retrain(corpus);
  return notes;
}

function showChosen(): void {
  const names = Array.from(control('sort', 'file').files ?? [], ({ name }) => name);
  fill(
    byId('sort-files'),
    names.length > 3 ? counted(names.length, 'file') : names.join(', ') || 'Drop a file of papers here, or choose one',
  );
}

/** Shows the corpus that this browser tab was last sorting. */
export async function showSorting(): Promise<void> {
  const corpus = state.sorting.get();
  if (!corpus || !state.token.get()) return void fill(byId('sorted'));
  try {
    const { scheme } = await call('GET /corpora/:name', { name: corpus });
    const lines = scheme?.labels.map(({ label, name = label, description }) =>
      description ? `${name}: ${description}` : name,
    );
    control('sort', 'corpus').value ||= corpus;
    control('sort', 'categories').value ||= lines?.join('\n') ?? '';
    await drawSorted(corpus);
  } catch (error) {
    fill(byId('sorted'), !isRefusal(error, 'not_found') && problem(error));
  }
}

export function setUpSorting(): void {
  onSubmit(byId('sort'), sort);
  control('sort', 'file').onchange = showChosen;
}
