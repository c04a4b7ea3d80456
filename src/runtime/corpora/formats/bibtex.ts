import { parse as parseFile } from '@citation-js/plugin-bibtex/lib/input/file.js';
import { parse as parseValue } from '@citation-js/plugin-bibtex/lib/input/value.js';
import { messageOf } from '../../../core/paper/errors.js';
import type { Cells } from '../../../core/records/mapping.js';
import { badRow, cellsOf, entriesOf, type Format, overLimit, type RawRow } from './format.js';

export const BIBTEX_OPENING = /^\s*@\w+\s*[{(]/;
const MARKUP = /<\/?(?:i|b|sup|sub|span)\b[^>]*>/g;
const VERBATIM = /^(?:doi|url|file|eprint)$/;

/** TeX as plain Unicode. Text that is not valid TeX, such as an abstract with one dollar sign, stays as written. */
function plainText(tex: string): string {
  try {
    // The library writes styles as HTML tags, so a true "<" is kept out of its way.
    return String(parseValue(tex.replaceAll('\\textless', '\ue000'), 'note'))
      .replace(MARKUP, '')
      .replaceAll('\ue000', '<')
      .trim();
  } catch {
    return tex.replace(/[{}]/g, '').trim();
  }
}

function entryCells({ label, properties }: ReturnType<typeof parseFile>[number]): Cells {
  const fields = Object.entries(properties).map(([name, value]) => {
    const text = String(value);
    if (name === 'author')
      return [
        name,
        `${text
          .split(/\s+and\s+/)
          .map(plainText)
          .join('; ')};`,
      ];
    return [name, VERBATIM.test(name) ? text : plainText(text)];
  });
  return cellsOf({ ...Object.fromEntries(fields), id: label });
}

/** Entries are parsed one at a time, so that a broken one fails alone. Each is given the `@string`s that it may use. */
function createReader(): (line: number, text: string) => RawRow[] {
  const strings = new Map<string, string>();
  const stringsOf = (text: string): string[] =>
    Array.from(text.matchAll(/[=#]\s*([^\s"{},#]+)/g), ([, name]) => strings.get(name.toLowerCase()) ?? '');
  return (line, text) => {
    const source = [...stringsOf(text), text.replace(/^[^\S\n]*%.*$/gm, '')].join('\n');
    if (/^\s*@(?:comment|preamble)/i.test(text)) return [];
    try {
      const entries = parseFile(source);
      for (const [, name] of text.matchAll(/@string\s*[{(]\s*([^\s=]+)/gi)) strings.set(name.toLowerCase(), source);
      return entries.map((entry) => ({ line, read: () => entryCells(entry) }));
    } catch (error) {
      const cause = messageOf(error).split(/ at line |\n/)[0];
      return [badRow(line, `The BibTeX entry is malformed (${cause}). Check its braces, quotes and commas.`)];
    }
  };
}

export const bibtex: Format = {
  isExport: true,
  hasKeys: true,
  keywords: 'keywords',
  // BibTeX defines this field as a list with commas.
  separatorOf: (name, value) => (name === 'keywords' && !/;|\|\|/.test(String(value)) ? ',' : undefined),
  async *rows(input) {
    const read = createReader();
    for await (const entries of entriesOf(input, BIBTEX_OPENING)) {
      yield entries.flatMap(({ line, text }) =>
        text === null ? badRow(line, overLimit(input.maxRowBytes).message) : read(line, text),
      );
    }
  },
};
