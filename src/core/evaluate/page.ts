// Builds a self-contained HTML page with no scripts.
import { escapeText } from 'entities';
import type { TextTable } from './tables.js';

const STYLE = `body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 1.2rem 0.2rem 0; text-align: left; border-bottom: 1px solid #ddd }
svg { max-width: 100%; height: auto; margin: 1rem 1rem 0 0; vertical-align: top }
h2 { margin-top: 2.5rem }`;

export function element(name: string, text: string): string {
  return `<${name}>${escapeText(text)}</${name}>`;
}

export function table(rows: TextTable | null): string {
  const cells = rows?.map((row, i) => `<tr>${row.map((cell) => element(i === 0 ? 'th' : 'td', cell)).join('')}</tr>`);
  return cells ? `<table>\n${cells.join('\n')}\n</table>` : '';
}

/** The strings in `parts` are HTML, and are not escaped. */
export function page(title: string, parts: readonly string[]): string {
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    element('title', title),
    `<style>${STYLE}</style>`,
    element('h1', title),
    ...parts,
    '</html>\n',
  ].join('\n');
}
