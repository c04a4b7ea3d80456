// The page that takes papers, and lists their results.
import { CSV_OPTIONS, type FileResult, labelsOf, rowOfResult } from '../src/core/analyze/answer-row.js';
import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import { call, pause, type Refusal } from './api.js';
import { byId, element, fill, percent, problem } from './dom.js';
import { paperView } from './paper.js';
import { type Column, sortableTable } from './table.js';

interface ResultRow {
  result: FileResult;
  file: File;
  pasted?: string;
}

const AT_ONCE = 3;
const BUSY = { tries: 15, ms: 2000 };

/** Counts the batches, so that an earlier one stops when another begins. */
let latest = 0;

async function classify(file: File, tries = 1): Promise<FileResult> {
  const models = byId<HTMLSelectElement>('categories').value;
  const query = new URLSearchParams({
    explain: 'true',
    ocr: `${byId<HTMLInputElement>('ocr').checked}`,
    ...(models && { models }),
  });
  try {
    return { file: file.name, ...(await call<ClassifyAnswer>('POST', `classify?${query}`, file)) };
  } catch (error) {
    const { failure } = error as Refusal;
    if (failure.code === 'busy' && tries < BUSY.tries) return pause(BUSY.ms).then(() => classify(file, tries + 1));
    return { file: file.name, error: failure };
  }
}

function show({ result, file, pasted }: ResultRow): void {
  const view =
    'error' in result
      ? element(
          'div',
          { className: 'panel' },
          element('h2', { tabIndex: -1 }, `${file.name} cannot be read`),
          problem(result.error.detail),
        )
      : paperView(result, file, pasted);
  fill(byId('paper'), view).querySelector('h2')?.focus();
}

function answered<Value>(pick: (answer: ClassifyAnswer) => Value, otherwise: Value): (row: ResultRow) => Value {
  return ({ result }) => ('error' in result ? otherwise : pick(result));
}

const COLUMNS: Column<ResultRow>[] = [
  {
    name: 'File',
    value: ({ file }) => file.name,
    show: (row) => element('button', { type: 'button', className: 'link', onclick: () => show(row) }, row.file.name),
  },
  {
    name: 'Title',
    value: answered(({ title }) => title ?? '', ''),
    show: ({ result }) =>
      'error' in result ? element('span', { className: 'problem' }, result.error.detail) : result.title,
  },
  {
    name: 'CS',
    value: answered(({ csProbability }) => csProbability ?? -1, -1),
    show: answered(
      ({ isCs, csProbability }) => (csProbability === null ? '' : `${isCs ? 'yes' : 'no'}, ${percent(csProbability)}`),
      '',
    ),
  },
  { name: 'Categories', value: answered((answer) => labelsOf(answer).join(', '), '') },
];

function downloadButton(kind: string, write: () => Promise<string>): HTMLElement {
  const onclick = async (): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await write()]));
    element('a', { href, download: `papersift.${kind.toLowerCase()}` }).click();
    URL.revokeObjectURL(href);
  };
  return element('button', { type: 'button', onclick }, `Download ${kind}`);
}

async function read(files: File[], pasted?: string): Promise<void> {
  if (files.length === 0) return;
  const batch = ++latest;
  const rows: ResultRow[] = [];
  const results = (): FileResult[] =>
    rows.toSorted((a, b) => files.indexOf(a.file) - files.indexOf(b.file)).map(({ result }) => result);
  const table = sortableTable(COLUMNS, rows);
  const downloads = [
    // Excel needs the byte order mark to read UTF-8.
    downloadButton('CSV', async () =>
      (await import('csv-stringify/browser/esm/sync')).stringify(results().map(rowOfResult), {
        ...CSV_OPTIONS,
        header: true,
        bom: true,
      }),
    ),
    downloadButton('JSON', async () => JSON.stringify(results(), null, 2)),
  ];
  fill(
    byId('results'),
    files.length > 1 &&
      element('div', { className: 'panel' }, table.node, element('div', { className: 'row' }, ...downloads)),
  );
  fill(byId('paper'));
  fill(byId('status'), 'Reading…');
  const waiting = files.values();
  const lane = async (): Promise<void> => {
    for (const file of waiting) {
      const result = await classify(file);
      if (batch !== latest) return;
      rows.push({ result, file, pasted });
      table.refresh();
      fill(byId('status'), files.length > 1 && `${rows.length} of ${files.length} files read`);
      if (files.length === 1) show(rows[0]);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

export function setUpReading(): void {
  const input = byId<HTMLInputElement>('files');
  input.onchange = (): void => {
    void read([...(input.files ?? [])]);
    input.value = '';
  };
  byId('ask').onsubmit = (event): void => {
    event.preventDefault();
    const text = byId<HTMLTextAreaElement>('text').value;
    void read([new File([text], 'Pasted text', { type: 'text/plain' })], text);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (byId('ask').offsetParent === null || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') void read([...event.dataTransfer.files]);
    });
  }
}
