// The cells of a row, under whatever names its file gives them, to a paper's fields and labels.
import { PapersiftError } from '../paper/errors.js';
import { type Columns, chooseColumns, type Target } from './columns.js';
import type { Cells, Format } from './formats/format.js';
import { labelsIn } from './labels.js';
import type { ReadOptions } from './options.js';

export interface Entry {
  /** Under the design's names, with the file's other fields as they came. */
  fields: Record<string, unknown>;
  /** From each part of the record to the column that gave it. */
  columns: Record<string, string>;
  /** Throws the reason if it has none and needs some. */
  labels(): string[];
}

const NO_ABSTRACT = /^\[No abstract available\]$/i;
/** Databases add the publisher's notice to an abstract, and a model would learn the publisher from it. */
const COPYRIGHT_NOTICE = /(?:\bCopyright:? ?)?(?:©|\([cC]\) (?=(?:19|20)\d\d\b)|\bCopyright (?:19|20)\d\d\b).{0,400}$/s;
/** Records of one file seldom come in more shapes than this. */
const MOST_SHAPES = 1000;

function splitAuthors(text: string): string[] {
  const names = text.split(/;|\|\|/.test(text) ? /;|\|\|/ : /,?\sand\s/).flatMap((piece) => {
    // "Jane Doe, John Roe" is two people, and "Doe, Jane" one.
    const parts = piece.split(',').map((part) => part.trim());
    return !/;|\|\|/.test(text) && parts.every((part) => /\s/.test(part)) ? parts : [piece];
  });
  return names.map((name) => name.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

function tidy(target: Target, value: unknown, { isExport }: Format): unknown {
  if (target === 'authors') return typeof value === 'string' ? splitAuthors(value) : value;
  if (!isExport) return value;
  const text = [value].flat().join(' ');
  return target === 'abstract' ? text.replace(NO_ABSTRACT, '').replace(COPYRIGHT_NOTICE, '').trim() : text;
}

function entryOf({ names, values }: Cells, columns: Columns, format: Format, options: ReadOptions): Entry {
  const fields = new Map<string, unknown>();
  const chosen: Entry['columns'] = {};
  const used = new Set([...columns.parts.values(), columns.labels].flat());
  for (const [target, places] of columns.parts) {
    const at = places.find((place) => (values[place] ?? '') !== '') ?? places[0];
    const value = tidy(target, values[at], format);
    if (format.isExport && !(value as string | string[] | undefined)?.length) continue;
    fields.set(target, value);
    if ((value ?? '') !== '') chosen[target] = names[at];
  }
  for (const [at, name] of names.entries()) {
    const isEmpty = format.isExport && !(name && values[at]);
    // In an export a name such as "id" or "references" may mean something else, and would be misread on the way back.
    const isReserved =
      name === 'labels' || fields.has(name) || (format.isExport && /^(?:id|structure|opening)$/.test(name));
    if (!used.has(at) && !isEmpty && !isReserved) fields.set(name, values[at]);
  }
  if (columns.labels.length > 0 && options.label === undefined) chosen.labels = names[columns.labels[0]];

  const labels = (): string[] => {
    if (options.label !== undefined) return labelsIn(options.label, 'label', options.labelSeparator);
    const found = columns.labels.flatMap((at) =>
      labelsIn(values[at], names[at], options.labelSeparator ?? format.separatorOf?.(names[at], values[at])),
    );
    if (found.length > 0 || (options.unlabelled && !columns.unlabelled?.ambiguous)) return found;
    throw new PapersiftError(
      'invalid_request',
      columns.unlabelled?.reason ??
        `It has no labels in "${chosen.labels}". To keep such papers, add --unlabelled or ?unlabelled=true.`,
    );
  };
  return { fields: Object.fromEntries(fields), columns: chosen, labels };
}

export function createMapper(format: Format, options: ReadOptions): (cells: Cells) => Entry {
  const shapes = new Map<string, Columns>();
  return (cells) => {
    const shape = cells.names.join('\n');
    if (shapes.size > MOST_SHAPES) shapes.clear();
    if (!shapes.has(shape)) shapes.set(shape, chooseColumns(cells.names, options, format.keywords));
    return entryOf(cells, shapes.get(shape) as Columns, format, options);
  };
}
