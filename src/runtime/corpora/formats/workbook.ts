// The visible sheets of a workbook, with every cell as text. Only the cells that are there are held, so one far from the
// table costs nothing. The libraries for XLSX fill in the whole rectangle, and do not say which sheets are hidden.
import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { type Entry, fromBufferPromise } from 'yauzl';
import { decodeChunks } from '../../../core/input/decode.js';
import { messageOf, PapersiftError } from '../../../core/paper/errors.js';

export interface SheetRow {
  line: number;
  cells: Map<number, string>;
}

type Attributes = Record<string, string | undefined>;
/** Calls back for each element as it closes, with the text since the last one opened, and as it opens. */
type ReadPart = (
  path: string,
  closes: (name: string, text: string) => void,
  opens?: (name: string, attributes: Attributes) => void,
) => Promise<void>;

interface Shared {
  strings: string[];
  /** For each cell style, whether it shows a number as a date. */
  isDate: boolean[];
  /** The day number of 1 January 1970. */
  epoch: number;
}

const BUILT_IN_DATES = /^(?:1[4-7]|22)$/;
const DAY_MS = 86_400_000;
const LAST_DAY = 2_958_465;

async function openParts(bytes: Uint8Array): Promise<ReadPart> {
  const zip = await fromBufferPromise(Buffer.from(bytes));
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
  if (!entries.has('xl/workbook.xml')) throw new Error('it has no sheets');
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  return async (path, closes, opens) => {
    const entry = entries.get(path);
    if (!entry) return;
    let text = '';
    const parser = new Parser(
      {
        onopentag(name, attributes): void {
          text = '';
          opens?.(local(name), attributes);
        },
        ontext(more): void {
          text += more;
        },
        onclosetag: (name): void => closes(local(name), text),
      },
      { xmlMode: true },
    );
    for await (const chunk of decodeChunks(await zip.openReadStreamPromise(entry))) parser.write(chunk);
    parser.end();
  };
}

/** Excel writes a control character as `_x000D_`. */
function unescaped(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');
}

async function stringsOf(read: ReadPart): Promise<string[]> {
  const strings: string[] = [];
  let runs: string[] = [];
  await read('xl/sharedStrings.xml', (name, text) => {
    if (name === 't') runs.push(text);
    // A reading aid for Japanese, which is not the cell's text.
    if (name === 'rPh') runs.pop();
    if (name !== 'si') return;
    strings.push(unescaped(runs.join('')));
    runs = [];
  });
  return strings;
}

async function dateStylesOf(read: ReadPart): Promise<boolean[]> {
  const [formats, isDate] = [new Map<string | undefined, string>(), [] as boolean[]];
  let list = '';
  await read(
    'xl/styles.xml',
    () => {},
    (name, { numFmtId = '', formatCode = '' }) => {
      if (name.endsWith('Xfs')) list = name;
      if (name === 'numFmt') formats.set(numFmtId, formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''));
      if (name === 'xf' && list === 'cellXfs')
        isDate.push(BUILT_IN_DATES.test(numFmtId) || /[dy]/i.test(formats.get(numFmtId) ?? ''));
    },
  );
  return isDate;
}

function cellText(
  value: string,
  formula: string,
  { t: type, s: style }: Attributes,
  { strings, isDate, epoch }: Shared,
): string {
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return String(value === '1');
  // Excel takes text that begins with "-" or "=" for a formula, and shows #NAME? in its place.
  if (type === 'e') return value === '#NAME?' && formula.includes(' ') ? formula : '';
  const number = Number(value);
  if ((type ?? 'n') !== 'n' || !value || !Number.isFinite(number)) return unescaped(value);
  if (!isDate[Number(style ?? 0)] || number < 1 || number > LAST_DAY)
    return /^\d+$/.test(value) ? value : String(number);
  return new Date(Math.round((number - epoch) * DAY_MS)).toISOString().replace('T00:00:00.000Z', '');
}

async function rowsOf(read: ReadPart, path: string, shared: Shared): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let row: SheetRow = { line: 0, cells: new Map() };
  let cell = { column: -1, attributes: {} as Attributes, value: '', formula: '' };
  await read(
    path,
    (name, text) => {
      if (name === 'v' || name === 't') cell.value += text;
      if (name === 'f') cell.formula = text;
      const shown = name === 'c' && cellText(cell.value, cell.formula, cell.attributes, shared);
      if (shown) row.cells.set(cell.column, shown);
      if (name === 'row' && row.cells.size > 0) rows.push(row);
    },
    (name, attributes) => {
      if (name === 'row') [row, cell.column] = [{ line: Number(attributes.r) || row.line + 1, cells: new Map() }, -1];
      if (name !== 'c') return;
      const letters = /^[A-Z]{1,3}/.exec(attributes.r ?? '')?.[0];
      const column = letters
        ? [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1
        : cell.column + 1;
      cell = { column, attributes, value: '', formula: '' };
    },
  );
  return rows;
}

async function sheetsOf(read: ReadPart): Promise<SheetRow[][]> {
  const shared = { strings: await stringsOf(read), isDate: await dateStylesOf(read), epoch: 25_569 };
  const [targets, paths] = [new Map<string | undefined, string>(), [] as string[]];
  await read(
    'xl/_rels/workbook.xml.rels',
    () => {},
    (_, { Id, Target = '' }) => targets.set(Id, posix.resolve('/xl', Target).slice(1)),
  );
  await read(
    'xl/workbook.xml',
    () => {},
    (name, attributes) => {
      const link = Object.keys(attributes).find((key) => key.endsWith(':id')) ?? '';
      if (name === 'sheet' && (attributes.state ?? 'visible') === 'visible')
        paths.push(targets.get(attributes[link]) ?? '');
      if (/^(?:1|true)$/.test(attributes.date1904 ?? '')) shared.epoch = 24_107;
    },
  );
  const sheets: SheetRow[][] = [];
  for (const path of new Set(paths)) sheets.push(await rowsOf(read, path, shared));
  return sheets;
}

export async function readSheets(bytes: Uint8Array): Promise<SheetRow[][]> {
  try {
    return await sheetsOf(await openParts(bytes));
  } catch (error) {
    throw new PapersiftError(
      'invalid_corpus',
      `The file is not a whole XLSX workbook (${messageOf(error)}). Save it as XLSX or CSV.`,
    );
  }
}
