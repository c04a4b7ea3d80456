// `classify --into` writes a table back unchanged, except that each row's labels are added to one column.
import { stringify } from 'csv-stringify/sync';
import { listAssignedLabels } from '../core/analyze/answer-row.js';
import type { RouteQuestion } from '../core/analyze/question.js';
import { parseResults } from '../core/analyze/results.js';
import { readAllBytes } from '../core/input/chunks.js';
import { decodeText } from '../core/input/decode.js';
import { PapersiftError } from '../core/paper/errors.js';
import { createMapper } from '../core/records/mapping.js';
import { csv, detectDialect, openTable } from '../runtime/corpora/formats/csv.js';
import { splitRow } from '../runtime/corpora/formats/csv-rows.js';
import { describeOverflow } from '../runtime/corpora/formats/table.js';
import { rowsToBatchLines, type SourceRow } from '../runtime/corpora/sources.js';
import type { Service } from '../runtime/service.js';
import { createFileSource, type ReadFlags } from './files.js';
import { printable, write } from './terminal.js';

const HEAD_CHARACTERS = 65_536;
const ROWS_AT_ONCE = 200;

function unwritable(line: number, cause: string | PapersiftError): PapersiftError {
  const reason = typeof cause === 'string' ? cause : cause.message;
  return new PapersiftError('invalid_corpus', `The table cannot be written back as it is. Line ${line}: ${reason}`);
}

/** Detects the separator between the values in a cell. DSpace uses "||", and Zotero uses "; ". */
function detectSeparator(rows: readonly string[][], header: readonly string[], column: number): string {
  if (header.some((name) => name.startsWith('dc.')) || rows.some((row) => row[column]?.includes('||'))) return '||';
  return rows.some((row) => /;\S/.test(row[column] ?? '')) ? ';' : '; ';
}

function withLabels(cell: string, labels: readonly string[], separator: string): string {
  const present = cell.split(separator.trim()).map((value) => value.trim());
  const added = [...new Set(labels)].filter((label) => !present.includes(label)).join(separator);
  if (cell.trim()) return added ? cell + separator + added : cell;
  // Escape a cell that begins like a formula, which a spreadsheet would evaluate.
  return added.replace(/^(?=[=+@-])/, "'");
}

export async function classifyInto(
  file: string,
  name: string,
  flags: ReadFlags,
  service: Service,
  question: RouteQuestion<'classify'>,
): Promise<void> {
  const bytes = await readAllBytes(createFileSource(file, flags.encoding).chunks);
  const text = decodeText(bytes, flags.encoding);
  const lines = text.replace(/(?:\r\n?|\n)$/, '').split(/\r\n?|\n/);
  const dialect = detectDialect(text.slice(0, HEAD_CHARACTERS).replace(/\r\n?/g, '\n'), flags);
  const { table, framer } = openTable(dialect, flags, service.settings.maxTextBytes);
  const [[first, last], { names }] = [dialect.lines, table];
  const header = [...(dialect.hasRowNames ? [''] : []), ...dialect.rows[0]];
  const toEntry = createMapper(csv, flags);
  const [body, papers] = [[] as string[][], [] as SourceRow[]];
  const repeatedHeaders: string[][] = [];
  for (const row of framer.rows(
    lines.slice(last).map((it, i) => ({ line: last + i + 1, text: it })),
    true,
  )) {
    if ('reason' in row) throw unwritable(row.line, row.reason);
    for (const { line, read } of table.convertRow(body.push(row.cells), row.cells))
      papers.push({ line, read: () => toEntry(read()) });
    // A cell beyond the header's last column would end up under the new column.
    const overflow = describeOverflow(row.cells, names.length);
    if (overflow) throw unwritable(row.line, overflow);
    row.cells.length = Math.min(row.cells.length, names.length);
    if (names.every((it, at) => it === row.cells[at]?.trim())) repeatedHeaders.push(row.cells);
    if (table.names !== names) throw unwritable(row.line, 'A second header has other columns.');
  }
  const rows = [...lines.slice(0, first - 1).map((line) => splitRow(line, dialect.delimiter).cells), header, ...body];
  if (!header.some((cell) => cell.trim() === name)) for (const cells of [header, ...repeatedHeaders]) cells.push(name);
  const column = header.findIndex((cell) => cell.trim() === name);
  const separator = detectSeparator(body, header, column);

  async function* groups(): AsyncGenerator<ReturnType<typeof rowsToBatchLines>> {
    for (let at = 0; at < papers.length; at += ROWS_AT_ONCE)
      yield rowsToBatchLines(papers.slice(at, at + ROWS_AT_ONCE));
  }
  for await (const written of service.dispatcher.answerBatch(groups(), question)) {
    for (const result of parseResults<'classify'>(written)) {
      const line = result.line as number;
      const cells = body[line - 1];
      while (cells.length < header.length) cells.push('');
      if (!('error' in result)) cells[column] = withLabels(cells[column], listAssignedLabels(result), separator);
      else {
        console.error(`papersift: row ${first + line} is unchanged. ${printable(result.error.detail)}`);
        process.exitCode = 1;
      }
    }
  }
  // The output is UTF-8, which Excel recognises only by a byte order mark.
  const bom = flags.encoding !== undefined || bytes[0] >= 0xef;
  await write(
    stringify(rows, {
      delimiter: dialect.delimiter,
      bom,
      record_delimiter: /\r\n|\n/.exec(text)?.[0] ?? '\n',
      quoted_match: /[\r\n]/,
    }),
  );
}
