// The page that takes papers, and lists their results.
import { CSV_OPTIONS, type FileResult, rowOfResult } from '../src/core/analyze/answer-row.js';
import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import { call, pause, type Refusal } from './api.js';
import { action, button, byId, type Child, download, element, fill, problem } from './dom.js';
import { droppedFiles } from './dropped.js';
import { paperView } from './paper.js';
import { type Column, sortableTable } from './table.js';
import { counted, inPageWords, percent } from './wording.js';

interface ResultRow {
  /** Its place among all the files that were given. */
  order: number;
  result: FileResult;
  file: File;
  pasted?: string;
}

const AT_ONCE = 3;
const BUSY = { tries: 15, ms: 2000 };

const rows: ResultRow[] = [];
const counts = { given: 0, waiting: 0 };

async function classify(file: File, ocr: boolean, tries = 1): Promise<FileResult> {
  const models = byId<HTMLSelectElement>('categories').value;
  const query = new URLSearchParams({ explain: 'true', ocr: `${ocr}`, ...(models && { models }) });
  try {
    return { file: file.name, ...(await call<ClassifyAnswer>('POST', `classify?${query}`, file)) };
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
    return {
      file: file.name,
      error: isReadable
        ? failure
        : { code: 'invalid_request', detail: 'The browser cannot open it. It may be a folder, or have been moved.' },
    };
  }
}

function failureOf(row: ResultRow): Child[] {
  if (!('error' in row.result)) return [];
  const { detail } = row.result.error;
  if (!detail.includes('ocr=true')) return [problem(inPageWords(detail))];
  const withOcr = async (): Promise<Child[]> => {
    const read = { ...row, result: await classify(row.file, true) };
    rows[rows.indexOf(row)] = read;
    refresh();
    show(read);
    return [];
  };
  return [problem(detail.replace(/ Add \?ocr=true.*/, '')), action('Read with OCR', withOcr)];
}

function show(row: ResultRow): void {
  const { result, file, pasted } = row;
  const view =
    'error' in result
      ? element(
          'div',
          { className: 'panel' },
          element('h2', { tabIndex: -1 }, `${file.name} cannot be read`),
          ...failureOf(row),
        )
      : paperView(result, file, pasted);
  const heading = fill(byId('paper'), view).querySelector('h2') as HTMLElement;
  heading.focus({ preventScroll: true });
  // On a phone the form fills the screen, and the verdict must not be hidden below it.
  if (heading.getBoundingClientRect().top > innerHeight / 2) view.scrollIntoView();
}

function answered<Value>(pick: (answer: ClassifyAnswer) => Value, otherwise: Value): (row: ResultRow) => Value {
  return ({ result }) => ('error' in result ? otherwise : pick(result));
}

function remarksOn({ isResearchPaper, language, warnings }: ClassifyAnswer): string {
  const has = (wanted: string): boolean => warnings.some(({ code }) => code === wanted);
  const foreign =
    language &&
    language !== 'en' &&
    `in ${language === 'und' ? 'another language' : new Intl.DisplayNames('en', { type: 'language' }).of(language)}`;
  return [
    isResearchPaper === false && 'no research paper',
    foreign,
    has('ocr_used') && 'read by OCR',
    has('doubtful_record') && 'doubtful record',
  ]
    .filter(Boolean)
    .join(', ');
}

function verdictOf({ isCs, csProbability }: ClassifyAnswer): string {
  if (csProbability === null) return 'no verdict';
  return isCs ? `yes, ${percent(csProbability)} sure` : `no, ${percent(1 - csProbability)} sure`;
}

const COLUMNS: Column<ResultRow>[] = [
  { name: 'File', value: ({ file }) => file.name, show: (row) => button(row.file.name, () => show(row), 'link') },
  {
    name: 'Title',
    value: answered(({ title }) => title ?? '', ''),
    show: (row) => ('error' in row.result ? element('div', {}, ...failureOf(row)) : row.result.title),
  },
  { name: 'CS', value: answered(({ csProbability }) => csProbability ?? -1, -1), show: answered(verdictOf, '') },
  {
    name: 'Categories',
    value: answered(
      ({ categories }) =>
        Object.values(categories)
          .flat()
          .map(({ name, probability }) => `${name} ${percent(probability)}`)
          .join('; '),
      '',
    ),
  },
  { name: 'Remarks', value: answered(remarksOn, '') },
];

function results(): FileResult[] {
  return rows.toSorted((a, b) => a.order - b.order).map(({ result }) => result);
}

const table = sortableTable(COLUMNS, rows);
/** They wait for the last file, since a part of the table would pass for all of it. */
const buttons = [
  button('Download CSV', async () => {
    const { stringify } = await import('csv-stringify/browser/esm/sync');
    // Excel needs the byte order mark to read UTF-8.
    download(
      'papersift.csv',
      new Blob([stringify(results().map(rowOfResult), { ...CSV_OPTIONS, header: true, bom: true })]),
    );
  }),
  button('Download JSON', () => download('papersift.json', new Blob([JSON.stringify(results(), null, 2)]))),
  button('Clear the table', () => {
    rows.length = 0;
    fill(byId('paper'));
    refresh();
  }),
];

function refresh(): void {
  const [total, failed] = [rows.length + counts.waiting, rows.filter(({ result }) => 'error' in result).length];
  table.refresh();
  byId('results').hidden = total < 2;
  for (const own of buttons) own.disabled = counts.waiting > 0;
  const tally =
    total > 1 && `${rows.length - failed} of ${counted(total, 'file')} read${failed > 0 ? `, ${failed} failed` : ''}.`;
  fill(byId('status'), tally, counts.waiting > 0 && ' Reading…');
}

/** Adds to the table. */
async function read(files: File[], pasted?: string): Promise<void> {
  const [first, ocr] = [counts.given, byId<HTMLInputElement>('ocr').checked];
  counts.given += files.length;
  counts.waiting += files.length;
  fill(byId('paper'));
  refresh();
  const waiting = files.entries();
  const lane = async (): Promise<void> => {
    for (const [at, file] of waiting) {
      const row = { order: first + at, result: await classify(file, ocr), file, pasted };
      rows.push(row);
      counts.waiting--;
      refresh();
      if (files.length === 1) show(row);
    }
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
    element('div', { className: 'panel' }, table.node, element('div', { className: 'row' }, ...buttons)),
  );
  refresh();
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
      if (type === 'drop') void readDropped(event.dataTransfer);
    });
  }
}
