// DBLP's XML dump. Its DTD defines the named entities of HTML, so the DTD itself need not be read.
import { decodeHTML } from 'entities';
import { Parser } from 'htmlparser2';
import { decodeChunks } from '../../../core/input/decode.js';
import { badRow, type Format, objectToCells, type RawRow } from './format.js';

export const XML_OPENING = /^\s*<(?:\?xml|!DOCTYPE dblp|dblp)/i;
const DECLARED_ENCODING = /^\s*<\?xml[^>]*encoding=["']([\w-]+)/;
const PAPERS = /^(?:article|inproceedings|incollection|book|phdthesis|mastersthesis)$/;
/**
 * Entries that are not papers. A volume must be skipped, since its title is printed at the head of each of its papers.
 */
const OTHERS = /^(?:www|proceedings|person|data)$/;
const FIELDS = new Map([
  ['title', 'title'],
  ['author', 'authors'],
  ['journal', 'venue'],
  ['booktitle', 'venue'],
  ['school', 'venue'],
]);
const LONGEST_FIELD = 10_000;

function toRow(line: number, fields: readonly [string, string][]): RawRow {
  const all = (name: string): string[] =>
    fields.filter(([field]) => field === name).map(([, text]) => decodeHTML(text));
  return {
    line,
    read: () => objectToCells({ title: all('title')[0], authors: all('authors'), venue: all('venue')[0] }),
  };
}

export const dblp: Format = {
  isExport: false,
  async *rows({ bytes, head, charset }) {
    const rows: RawRow[] = [];
    let line = 1;
    let entry: { line: number; fields: [string, string][]; open?: [string, string] } | undefined;
    const giveUp = (): void => {
      if (entry) rows.push(badRow(entry.line, 'The XML entry, or an element in it, is not closed.'));
      entry = undefined;
    };
    const parser = new Parser(
      {
        onopentagname(name: string): void {
          if (PAPERS.test(name) || OTHERS.test(name)) giveUp();
          if (PAPERS.test(name)) entry = { line, fields: [] };
          else if (entry && FIELDS.has(name)) {
            entry.open = [FIELDS.get(name) as string, ''];
            entry.fields.push(entry.open);
          }
        },
        ontext(text: string): void {
          if (entry?.open && entry.open[1].length < LONGEST_FIELD) entry.open[1] += text;
        },
        onclosetag(name: string, isImplied: boolean): void {
          if (!entry || !(PAPERS.test(name) || FIELDS.has(name))) return;
          if (isImplied && entry.open?.[1] !== '') giveUp();
          else if (FIELDS.has(name)) entry.open = undefined;
          else {
            rows.push(toRow(entry.line, entry.fields));
            entry = undefined;
          }
        },
      },
      { xmlMode: true, decodeEntities: false },
    );
    for await (const text of decodeChunks(bytes, charset ?? DECLARED_ENCODING.exec(head)?.[1])) {
      for (const piece of text.split(/(?<=\n)/)) {
        parser.write(piece);
        if (piece.endsWith('\n')) line++;
      }
      yield rows.splice(0);
    }
    parser.end();
    giveUp();
    yield rows;
  },
};
