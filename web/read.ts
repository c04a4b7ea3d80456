// The Read tab, which takes papers and lists their results.
import { CSV_OPTIONS, type FileResult, resultToCsvRow } from '../src/core/analyze/answer-row.js';
import { call, pause, type Refusal } from './api.js';
import { button, byId, type Child, download, element, fill, problem, quiet } from './dom.js';
import { droppedFiles } from './dropped.js';
import { paperView } from './paper.js';
import { ANSWER_COLUMNS, answered } from './read-columns.js';
import { type ReadPaper, state } from './state.js';
import { type SortableColumn, sortableTable } from './table.js';
import { counted } from './wording.js';

interface ResultRow extends Omit<ReadPaper, 'result'> {
  /** Absent while the file is being read. */
  result?: FileResult;
  name: string;
  /** Absent after a reload. */
  file?: File;
  ocr?: boolean;
}

const AT_ONCE = 3;
const BUSY = { tries: 15, ms: 2000 };

function pastedFile(text: string): File {
  return new File([text], 'Pasted text', { type: 'text/plain' });
}

/** In the order in which the files were given. */
const rows: ResultRow[] = state.readPapers.get().map((paper) => ({
  ...paper,
  name: paper.result.file,
  file: paper.pasted === undefined ? undefined : pastedFile(paper.pasted),
}));
let nextRowNumber = (rows.at(-1)?.number ?? -1) + 1;
/** The row whose paper is being shown. */
let shown: ResultRow | undefined;

async function classify(file: File, ocr: boolean, tries = 1): Promise<FileResult> {
  const query = { explain: true, ocr, models: byId<HTMLSelectElement>('categories').value };
  try {
    return { file: file.name, ...(await call('POST /classify', { query, body: file })) };
  } catch (error) {
    const { failure } = error as Refusal;
    if (failure.code === 'busy' && tries < BUSY.tries) return pause(BUSY.ms).then(() => classify(file, ocr, tries + 1));
    const isReadable = await file
      .slice(0, 1)
      .arrayBuffer()
      .then(
        () => true,
        () => false,
      );
    const unreadable = {
      code: 'invalid_request',
      detail: 'The browser cannot open it. It may be a folder, or have been moved.',
    } as const;
    return { file: file.name, error: isReadable ? failure : unreadable };
  }
}

async function readRow(row: ResultRow, ocr: boolean): Promise<void> {
  const change = (result: FileResult | undefined): void => {
    Object.assign(row, { result, ocr });
    table.forget(row);
    refresh();
    if (row === shown) show(row);
  };
  change(undefined);
  change(await classify(row.file as File, ocr));
}

function remove(...removed: ResultRow[]): void {
  rows.splice(0, rows.length, ...rows.filter((row) => !removed.includes(row)));
  if (shown && removed.includes(shown)) show(undefined);
  refresh();
}

/** The status of a row that has no answer: a progress bar, or the error with buttons to retry and remove. */
function statusView(row: ResultRow): Child[] {
  const { result, file, ocr = false } = row;
  if (!result)
    return [
      element('progress', { ariaLabel: 'Reading' }),
      quiet(ocr ? 'Reading, with OCR for a scan. That takes some seconds a page…' : 'Reading…'),
    ];
  if (!('error' in result)) return [];
  const needsOcr = result.error.option === 'ocr';
  const retry = file && button(needsOcr ? 'Read with OCR' : 'Try again', () => readRow(row, needsOcr || ocr));
  return [
    problem(result.error.detail),
    element(
      'div',
      { className: 'row' },
      retry,
      button('Remove', () => remove(row)),
    ),
  ];
}

function show(row: ResultRow | undefined): void {
  shown = row;
  if (!row) return void fill(byId('paper'));
  const { result, name, file, pasted } = row;
  const view =
    result && !('error' in result)
      ? paperView(result, file, pasted)
      : element(
          'div',
          { className: 'panel' },
          element('h2', { tabIndex: -1 }, result ? `${name} cannot be read` : name),
          ...statusView(row),
        );
  const heading = fill(byId('paper'), view).querySelector('h2') as HTMLElement;
  heading.focus({ preventScroll: true });
  // On a phone the form fills the screen, and the verdict must not be hidden below it.
  if (heading.getBoundingClientRect().top > innerHeight / 2) view.scrollIntoView();
}

/**
 * Shows the paper that the URL names. Each paper has its own URL, so the browser's Back button returns to the table.
 */
export function showReading(number: string | undefined): void {
  const row = rows.length === 1 ? rows[0] : rows.find((it) => `${it.number}` === number);
  if (row !== shown) show(row);
}

const COLUMNS: SortableColumn<ResultRow>[] = [
  {
    name: 'File',
    value: ({ name }) => name,
    show: ({ name, number }) => button(name, () => location.assign(`#read/${number}`), 'link'),
  },
  {
    name: 'Title',
    value: answered(({ title }) => title ?? '', ''),
    show: (row) => (row.result && !('error' in row.result) ? row.result.title : element('div', {}, ...statusView(row))),
  },
  ...ANSWER_COLUMNS,
];

function results(): FileResult[] {
  return rows.flatMap(({ result }) => result ?? []);
}

const table = sortableTable(COLUMNS, rows);
/** These are disabled until the last file is read, since a partial download could be mistaken for the whole table. */
const buttons = [
  button('Download CSV', async () => {
    const { stringify } = await import('csv-stringify/browser/esm/sync');
    // Excel needs the byte order mark to read UTF-8.
    download(
      'papersift.csv',
      new Blob([stringify(results().map(resultToCsvRow), { ...CSV_OPTIONS, header: true, bom: true })]),
    );
  }),
  button('Download JSON', () => download('papersift.json', new Blob([JSON.stringify(results(), null, 2)]))),
  button('Clear the table', () => remove(...rows)),
];

/** Saves the table for a reload. A table that is too large for the browser's storage is not saved. */
function remember(): void {
  try {
    state.readPapers.set(rows.flatMap(({ result, pasted, number }) => (result ? { result, pasted, number } : [])));
  } catch {
    state.readPapers.set([]);
  }
}

function refresh(): void {
  const [total, done] = [rows.length, results()];
  const [waiting, failed] = [total - done.length, done.filter((result) => 'error' in result).length];
  table.refresh();
  byId('results').hidden = total < 2;
  for (const tableButton of buttons) tableButton.disabled = waiting > 0;
  const tally =
    total > 1 && `${done.length - failed} of ${counted(total, 'file')} read${failed > 0 ? `, ${failed} failed` : ''}.`;
  fill(byId('status'), tally, waiting > 0 && ' Reading…');
}

/** Reads files, and adds their results to the table. */
async function read(files: File[], pasted?: string): Promise<void> {
  const ocr = byId<HTMLInputElement>('ocr').checked;
  const added = files.map((file): ResultRow => ({ number: nextRowNumber++, name: file.name, file, pasted, ocr }));
  for (const row of added) rows.push(row);
  history.replaceState(null, '', added.length === 1 ? `#read/${added[0].number}` : '#read');
  show(added.length === 1 ? added[0] : undefined);
  refresh();
  const waiting = added.values();
  const lane = async (): Promise<void> => {
    for (const row of waiting) await readRow(row, ocr);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

async function readDropped(dropped: DataTransfer): Promise<void> {
  const files = await droppedFiles(dropped).catch(() => []);
  if (files.length > 0) await read(files);
  else fill(byId('paper'), problem('The folder is empty, or the browser cannot open it. Choose its files instead.'));
}

export function setUpReading(): void {
  fill(
    byId('results'),
    element('div', { className: 'panel whole' }, table.node, element('div', { className: 'row' }, ...buttons)),
  );
  refresh();
  addEventListener('pagehide', remember);
  const input = byId<HTMLInputElement>('files');
  input.onchange = (): void => {
    void read([...(input.files ?? [])]);
    input.value = '';
  };
  byId('ask').onsubmit = (event): void => {
    event.preventDefault();
    const text = byId<HTMLTextAreaElement>('text').value;
    void read([pastedFile(text)], text);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (byId('ask').offsetParent === null || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') void readDropped(event.dataTransfer);
    });
  }
}
