// Reads the visible sheets of an XLSX workbook, with every cell as text. Rows are sparse, so a cell far from the table
// costs nothing. The XLSX libraries fill in the whole rectangle, and do not say which sheets are hidden.
import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { type Entry, fromBufferPromise } from 'yauzl';
import { decodeChunks } from '../../../core/input/decode.js';
import { errorMessage, PapersiftError } from '../../../core/paper/errors.js';

export interface SheetRow {
  line: number;
  cells: Map<number, string>;
}

export interface Sheet {
  name: string;
  rows: SheetRow[];
}

type SheetAttributes = Record<string, string | undefined>;
/**
 * Streams one XML part of the workbook. `opens` is called for each opening tag, and `closes` for each closing tag, with
 * the text since the last opening tag. A missing part throws only if `isNeeded`.
 */
type ReadPart = (
  path: string,
  closes: (name: string, text: string) => void,
  opens?: (name: string, attributes: SheetAttributes) => void,
  isNeeded?: boolean,
) => Promise<void>;

interface WorkbookContext {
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
  // The names of a package's parts ignore case.
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  return async (path, closes, opens, isNeeded) => {
    const entry = entries.get(path.toLowerCase());
    if (!entry && isNeeded) throw new Error(`it lacks its part ${path}`);
    if (!entry) return;
    let [text, isPhonetic] = ['', false];
    const parser = new Parser(
      {
        onopentag(name, attributes): void {
          text = '';
          // A reading aid for Japanese, which is not the cell's text.
          isPhonetic ||= local(name) === 'rPh';
          opens?.(local(name), attributes);
        },
        ontext(more): void {
          if (!isPhonetic) text += more;
        },
        onclosetag(name): void {
          if (local(name) === 'rPh') isPhonetic = false;
          closes(local(name), text);
        },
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

interface Relationship {
  /** The last segment of the relationship's type URI, such as `sharedStrings`. */
  type: string;
  path: string;
}

/** Reads a part's relationships, by their ids. For those of the package itself, pass an empty path. */
async function readRelationships(read: ReadPart, path: string): Promise<Map<string | undefined, Relationship>> {
  const found = new Map<string | undefined, Relationship>();
  const { dir, base } = posix.parse(path);
  await read(
    posix.join(dir, '_rels', `${base}.rels`),
    () => {},
    (_, { Id, Type = '', Target = '' }) =>
      found.set(Id, { type: posix.basename(Type), path: posix.resolve('/', dir, Target).slice(1) }),
  );
  return found;
}

async function readSharedStrings(read: ReadPart, path: string): Promise<string[]> {
  const strings: string[] = [];
  let runs: string[] = [];
  await read(path, (name, text) => {
    if (name === 't') runs.push(text);
    if (name !== 'si') return;
    strings.push(unescaped(runs.join('')));
    runs = [];
  });
  return strings;
}

async function readDateStyles(read: ReadPart, path: string): Promise<boolean[]> {
  const [formats, isDate] = [new Map<string | undefined, string>(), [] as boolean[]];
  let list = '';
  await read(
    path,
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
  { t: type, s: style }: SheetAttributes,
  { strings, isDate, epoch }: WorkbookContext,
): string {
  if (type === 's' && value && strings[Number(value)] === undefined)
    throw new Error('the text of some cells is missing');
  if (type === 's') return value && strings[Number(value)];
  if (type === 'b') return String(value === '1');
  // Excel treats text that begins with "-" or "=" as a formula and shows #NAME?, so recover the text from the formula.
  if (type === 'e') return value === '#NAME?' && formula.includes(' ') ? formula : '';
  const number = Number(value);
  if ((type ?? 'n') !== 'n' || !value || !Number.isFinite(number)) return unescaped(value);
  if (!isDate[Number(style ?? 0)] || number < 1 || number > LAST_DAY)
    return /^\d+$/.test(value) ? value : String(number);
  return new Date(Math.round((number - epoch) * DAY_MS)).toISOString().replace('T00:00:00.000Z', '');
}

async function readRows(read: ReadPart, path: string, shared: WorkbookContext): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let row: SheetRow = { line: 0, cells: new Map() };
  let cell = { column: -1, attributes: {} as SheetAttributes, value: '', formula: '' };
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
    true,
  );
  return rows;
}

async function readVisibleSheets(read: ReadPart): Promise<Sheet[]> {
  const findPartPath = (among: Map<unknown, Relationship>, wanted: string): string | undefined =>
    [...among.values()].find(({ type }) => type === wanted)?.path;
  const workbook = findPartPath(await readRelationships(read, ''), 'officeDocument') ?? 'xl/workbook.xml';
  const parts = await readRelationships(read, workbook);
  const shared = {
    strings: await readSharedStrings(read, findPartPath(parts, 'sharedStrings') ?? 'xl/sharedStrings.xml'),
    isDate: await readDateStyles(read, findPartPath(parts, 'styles') ?? 'xl/styles.xml'),
    epoch: 25_569,
  };
  const names = new Map<string, string>();
  await read(
    workbook,
    () => {},
    (name, attributes) => {
      const link = Object.keys(attributes).find((key) => key.endsWith(':id')) ?? '';
      if (name === 'sheet' && (attributes.state ?? 'visible') === 'visible')
        names.set(parts.get(attributes[link])?.path ?? '', attributes.name ?? '');
      if (/^(?:1|true)$/.test(attributes.date1904 ?? '')) shared.epoch = 24_107;
    },
  );
  if (names.size === 0) throw new Error('it has no sheets');
  const sheets: Sheet[] = [];
  for (const [path, name] of names) sheets.push({ name, rows: await readRows(read, path, shared) });
  return sheets;
}

export async function readSheets({ bytes }: { bytes: Uint8Array }): Promise<Sheet[]> {
  try {
    return await readVisibleSheets(await openParts(bytes));
  } catch (error) {
    throw new PapersiftError(
      'invalid_corpus',
      `The file is not a whole XLSX workbook (${errorMessage(error)}). Save it as XLSX or CSV.`,
    );
  }
}
