import { once } from 'node:events';
import { toJson } from '../core/paper/json.js';
import type { Warning } from '../core/paper/paper.js';
import { toFlagName } from '../runtime/settings.js';

/** Writes to standard output, and waits if the reader of the pipe is falling behind. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function print(line: string): Promise<void> {
  return write(`${line}\n`);
}

/** Shows a progress line that is rewritten in place, on a terminal only. Empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Replaces control characters, so that text from a paper cannot send escape sequences to the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function shortTitle(title: string, width = 80): string {
  return title.length > width ? `${title.slice(0, width - 1)}…` : title;
}

/** Rows as aligned columns. The first row is the header. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => printable(cell).padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** One page of a list as a table, and how to get the next. */
export function pageLines(rows: readonly (readonly string[])[], next: number | null): string[] {
  return [...table(rows).split('\n'), ...(next === null ? [] : [`--after ${next} lists more.`])];
}

export function printReport(report: object, { json }: { json?: boolean }, lines: readonly string[]): Promise<void> {
  return print(json ? toJson(report) : lines.map(printable).join('\n'));
}

/** Appends the flag of the option that would fix the problem, if there is one. */
export function withFlag(message: string, option: string | undefined): string {
  return option ? `${message} See ${option.length > 1 ? toFlagName(option) : `-${option}`}.` : message;
}

const LISTED_COUNTS = 20;

/** Lists counts for a report, largest first. */
export function listCounts(counts: Record<string, number>, total = Object.keys(counts).length): string {
  const all = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  const listed = all.slice(0, LISTED_COUNTS).map(([name, count]) => `${name} ${count}`);
  return `${listed.join(', ') || 'none'}${total > listed.length ? ` and ${total - listed.length} more` : ''}`;
}

export function listProblems(
  problems: readonly { file?: string; line: number; reason: string; option?: string }[],
  count: number,
): string[] {
  return [
    ...problems.map(({ file, line, reason, option }) => `${file}:${line}: ${withFlag(reason, option)}`),
    ...(count > problems.length ? [`and ${count - problems.length} more problems`] : []),
  ];
}

export function listWarnings(warnings: readonly Warning[]): string[] {
  return warnings.map(({ code, message, option }) => `${withFlag(message, option)} (${code})`);
}

/** Resolves at SIGTERM or SIGINT. The handlers stay installed, since npm and the terminal both deliver a Ctrl-C. */
export function untilSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(signal));
  });
}
