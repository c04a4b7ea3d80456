// Merges a row of an export into its paper. Three things are compared, cell by cell: what the export wrote, what came
// back, and what is stored now.
import { cellOf, type Fields, isBlank } from '../fields.js';
import { areSameLabels } from '../merge.js';
import { ADDED, type Cell, cellsOfPaper, type ExportedPaper, markedValues, NOT } from './cells.js';
import { cellsOfRow, chosenLabels, fieldOfCell, labelsOfCell, type ReturnedRow, valueOfCell } from './returned.js';
import { isRewritten } from './rewritten.js';
import { comparable, type ExportFormat, ExportState } from './state.js';

export interface Merge {
  /** The patch. A null removes its field. */
  fields: Fields;
  /** Each is null where it stays as it is. */
  labels: string[] | null;
  not: string[] | null;
  /** The edited cells whose stored value has changed too, and stays. */
  conflicts: string[];
  /** The cells that only a spreadsheet changed. */
  rewritten: string[];
  /** True where the note of a decision was emptied, which only another decision can do. */
  emptiesNote: boolean;
}

export interface StoredPaper extends ExportedPaper {
  /** That of its decision. */
  note?: string;
}

/** The changes that an edited cell makes to the fields. A null value is a cell that was emptied. */
function patchOf(
  format: ExportFormat,
  name: string,
  value: unknown,
  cell: Cell | undefined,
  stored: Fields,
): [string, unknown][] {
  const typed = (field: string): [string, unknown] => [
    field,
    value === null ? null : valueOfCell(format, name, value, stored[field]),
  ];
  if (!cell?.fact) {
    const field = cell?.field ?? fieldOfCell(format, name);
    return field === undefined ? [] : [typed(field)];
  }
  const { name: fact, sources } = cell.fact;
  const isVerbatim = sources.length === 1 && cellOf(stored[sources[0]]) === cell.value;
  if (value !== null) return [typed(isVerbatim ? sources[0] : fact)];
  return sources.length > 0
    ? sources.map(typed)
    : [['publication', { ...(stored.publication as object), [fact]: null }]];
}

/**
 * `state` is that of the row's mark. Without `isOfCorpus` the row is from another corpus or has no mark, so nothing is
 * known of what it was edited from. It then says what any row does: its filled cells count, and its empty ones do not.
 */
export function mergeRow(row: ReturnedRow, state: ExportState, paper: StoredPaper, isOfCorpus: boolean): Merge {
  const { format } = row;
  const stored = cellsOfPaper(format, paper).set(ADDED.note, { value: paper.note });
  const base = isOfCorpus ? state : ExportState.of(format, markedValues(format, stored));
  const returned = cellsOfRow(row, state.origin ? state : base);
  // RIS and BibTeX have no empty cells, so there a line that is gone was emptied.
  if (isOfCorpus && (format === 'ris' || format === 'bibtex'))
    for (const name of stored.keys()) if (!returned.has(name)) returned.set(name, '');
  const chosen = chosenLabels(row, returned);
  if (chosen) returned.delete('labels');

  const merge: Merge = { fields: {}, labels: null, not: null, conflicts: [], rewritten: [], emptiesNote: false };
  const patch = new Map<string, unknown>();
  const mergeLabels = (name: 'labels' | typeof NOT, labels: string[]): void => {
    const part = name === NOT ? 'not' : 'labels';
    if (areSameLabels(labels, paper[part])) return;
    if (base.holds(name, stored.get(name)?.value)) merge[part] = labels;
    else merge.conflicts.push(name);
  };
  // An edited note becomes a field of the paper, since only a decision changes that of a decision.
  const mergeNote = (value: unknown): void => {
    const had = (field: string): boolean =>
      [...stored].some(([it, { field: shown }]) => shown === field && base.has(it));
    const field = had('note') ? ADDED.note : 'note';
    const text = cellOf(value);
    if (isBlank(value)) merge.emptiesNote = paper.note !== undefined;
    else if (isBlank(paper.fields[field]) || had(field)) patch.set(field, text);
    else if (paper.fields[field] !== text) merge.conflicts.push('note');
  };
  for (const [name, value] of returned) {
    if (name === 'id' || name === ADDED.rank || name === ADDED.score) continue;
    const cell = stored.get(name);
    const isEmptied = isBlank(value);
    const isAsStored = (): boolean => comparable(format, value) === comparable(format, cell?.value);
    if (base.holds(name, value) || isAsStored()) {
      // Such a row gives the paper its text, as any other does, so it must outlast the import that first gave it.
      if (!isOfCorpus && cell?.field !== undefined && cell.field in paper.fields)
        patch.set(cell.field, paper.fields[cell.field]);
    } else if (isEmptied && (!base.has(name) || !(isOfCorpus || value === null))) continue;
    else if (format === 'csv' && isRewritten(comparable(format, cell?.value), comparable(format, value)))
      merge.rewritten.push(name);
    else if (name === ADDED.note) mergeNote(value);
    else if (name === 'labels' || name === NOT) mergeLabels(name, labelsOfCell(name, returned, row, base));
    else if (!base.holds(name, cell?.value)) merge.conflicts.push(cell?.field ?? name);
    else
      for (const [field, edited] of patchOf(format, name, isEmptied ? null : value, cell, paper.fields))
        patch.set(field, edited);
  }
  if (chosen) mergeLabels('labels', chosen);
  return { ...merge, fields: Object.fromEntries(patch) };
}
