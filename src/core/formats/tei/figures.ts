// Figures and tables as TEI, in which both are a `figure`.
import type { LinkedBlock, PaperTable } from '../../paper/body.js';
import type { FullRecord } from '../../paper/paper.js';
import type { Caption } from '../../paper/record.js';
import { element, textElement, xmlText } from '../xml.js';
import { coords, type TeiOptions, xmlns } from './options.js';

/** A caption with the blocks that it describes, or a figure or a table with no caption. */
export interface TeiFloat extends Omit<Caption, 'page'> {
  id: string;
  blocks: LinkedBlock[];
}

/** A paper's figures and tables. Those with captions come first, so their indexes match those of `captions`. */
export function gatherFloats({ captions, tables, blocks }: FullRecord): TeiFloat[] {
  const counts = { figure: 0, table: 0 };
  const toFloat = ({ kind, number, text }: Omit<Caption, 'page'>): TeiFloat => {
    return { kind, number, text, id: `${kind.slice(0, 3)}_${counts[kind]++}`, blocks: [] };
  };
  const floats = captions.map(toFloat);
  for (const block of blocks) {
    const { type, caption, table } = block;
    if (caption !== undefined) floats[caption].blocks.push(block);
    else if (type === 'figure' || type === 'table') {
      const number = table === undefined ? null : tables[table].number;
      floats.push({ ...toFloat({ kind: type, number, text: '' }), blocks: [block] });
    }
  }
  return floats;
}

function tableElements({ rows, headerRows, notes }: PaperTable): string {
  const written = rows.map((row, i) =>
    element(
      'row',
      { role: i < headerRows ? 'label' : undefined },
      row.map((cell) => element('cell', {}, xmlText(cell))),
    ),
  );
  return element('table', {}, written) + textElement('note', {}, notes.join(' '));
}

export function figure(
  { kind, number, text, id, blocks }: TeiFloat,
  tables: readonly PaperTable[],
  options: TeiOptions,
): string {
  const isTable = kind === 'table';
  const place = (placed: readonly LinkedBlock[]): string | undefined =>
    coords('figure', () => placed.flatMap(({ boxes }) => boxes), options);
  const picture = place(blocks.filter(({ type }) => type === 'figure'));
  const grids = blocks.flatMap(({ table }) => (table === undefined ? [] : tableElements(tables[table])));
  return element(
    'figure',
    { xmlns, type: isTable ? 'table' : undefined, 'xml:id': id, coords: place(blocks) },
    textElement('head', {}, `${isTable ? 'Table' : 'Figure'} ${number ?? ''}`.trim()),
    element('label', {}, xmlText(number)),
    element('figDesc', {}, xmlText(text)),
    picture ? element('graphic', { coords: picture }) : '',
    // Clients expect a `table` in each figure of that type, even where it was printed as a picture.
    isTable && grids.length === 0 ? element('table', {}) : grids,
  );
}
