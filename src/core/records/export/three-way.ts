// Merges a re-imported row into its paper. This is a three-way merge, cell by cell, of what the export wrote, what came
// back, and what is stored now.
import { type Fields, isBlank, toCellText } from '../fields.js';
import { areSameLabels } from '../merge.js';
import {
  ADDED_COLUMNS,
  type ExportCell,
  type ExportedPaper,
  markedValues,
  NOT_LABELS_COLUMN,
  paperToCells,
} from './cells.js';
import {
  cellToFieldValue,
  chosenLabels,
  fieldForCell,
  parseLabelsCell,
  type ReturnedRow,
  restoreCellNames,
} from './returned.js';
import { isRewritten } from './rewritten.js';
import { comparableCellText, type ExportFormat, ExportState } from './state.js';

export interface RowMerge {
  /** The patch to the paper's fields. A null removes its field. */
  fields: Fields;
  /** `labels` and `not` are each null if they are unchanged. */
  labels: string[] | null;
  not: string[] | null;
  /** The edited cells whose stored value has also changed since the export. The stored value is kept. */
  conflicts: string[];
  /** The cells that only a spreadsheet changed. */
  rewritten: string[];
  /** True if the cell with a decision's note was emptied. This has no effect, since only a new decision can do that. */
  emptiesNote: boolean;
}

export interface StoredPaper extends ExportedPaper {
  /** The note of the paper's decision. */
  note?: string;
}

/** The changes that an edited cell makes to the fields. A null value is a cell that was emptied. */
function cellEditToPatch(
  format: ExportFormat,
  name: string,
  value: unknown,
  cell: ExportCell | undefined,
  stored: Fields,
): [string, unknown][] {
  const typed = (field: string): [string, unknown] => [
    field,
    value === null ? null : cellToFieldValue(format, name, value, stored[field]),
  ];
  if (!cell?.fact) {
    const field = cell?.field ?? fieldForCell(format, name);
    return field === undefined ? [] : [typed(field)];
  }
  const { name: fact, sources } = cell.fact;
  const isVerbatim = sources.length === 1 && toCellText(stored[sources[0]]) === cell.value;
  if (value !== null) return [typed(isVerbatim ? sources[0] : fact)];
  return sources.length > 0
    ? sources.map(typed)
    : [['publication', { ...(stored.publication as object), [fact]: null }]];
}

/**
 * Merges a row into a paper. `state` is the row's parsed mark. If `isOfCorpus` is false, the row is from another corpus
 * or has no mark, so its original values are unknown. It is then treated like any imported row: its filled cells count,
 * and its empty cells do not.
 */
export function mergeRow(row: ReturnedRow, state: ExportState, paper: StoredPaper, isOfCorpus: boolean): RowMerge {
  const { format } = row;
  const stored = paperToCells(format, paper).set(ADDED_COLUMNS.note, { value: paper.note });
  const base = isOfCorpus ? state : ExportState.of(format, markedValues(format, stored));
  const returned = restoreCellNames(row, state.origin ? state : base);
  // RIS and BibTeX have no empty cells, so a deleted line counts as an emptied cell.
  if (isOfCorpus && (format === 'ris' || format === 'bibtex'))
    for (const name of stored.keys()) if (!returned.has(name)) returned.set(name, '');
  const chosen = chosenLabels(row, returned);
  if (chosen) returned.delete('labels');

  const merge: RowMerge = { fields: {}, labels: null, not: null, conflicts: [], rewritten: [], emptiesNote: false };
  const patch = new Map<string, unknown>();
  const mergeLabels = (name: 'labels' | typeof NOT_LABELS_COLUMN, labels: string[]): void => {
    const part = name === NOT_LABELS_COLUMN ? 'not' : 'labels';
    if (areSameLabels(labels, paper[part])) return;
    if (base.holds(name, stored.get(name)?.value)) merge[part] = labels;
    else merge.conflicts.push(name);
  };
  // An edited note is stored as a field of the paper, since only a new decision can change a decision's note.
  const mergeNote = (value: unknown): void => {
    const wasExported = (field: string): boolean =>
      [...stored].some(([it, { field: shown }]) => shown === field && base.has(it));
    const field = wasExported('note') ? ADDED_COLUMNS.note : 'note';
    const text = toCellText(value);
    if (isBlank(value)) merge.emptiesNote = paper.note !== undefined;
    else if (isBlank(paper.fields[field]) || wasExported(field)) patch.set(field, text);
    else if (paper.fields[field] !== text) merge.conflicts.push('note');
  };
  for (const [name, value] of returned) {
    if (name === 'id' || name === ADDED_COLUMNS.rank || name === ADDED_COLUMNS.score) continue;
    const cell = stored.get(name);
    const isEmptied = isBlank(value);
    const isAsStored = (): boolean => comparableCellText(format, value) === comparableCellText(format, cell?.value);
    if (base.holds(name, value) || isAsStored()) {
      // A row from elsewhere supplies its values even if they are unchanged, as any imported row does. The paper then
      // keeps them if the import that first supplied them is undone.
      if (!isOfCorpus && cell?.field !== undefined && cell.field in paper.fields)
        patch.set(cell.field, paper.fields[cell.field]);
    } else if (isEmptied && (!base.has(name) || !(isOfCorpus || value === null))) continue;
    else if (
      format === 'csv' &&
      isRewritten(comparableCellText(format, cell?.value), comparableCellText(format, value))
    )
      merge.rewritten.push(name);
    else if (name === ADDED_COLUMNS.note) mergeNote(value);
    else if (name === 'labels' || name === NOT_LABELS_COLUMN)
      mergeLabels(name, parseLabelsCell(name, returned, row, base));
    else if (!base.holds(name, cell?.value)) merge.conflicts.push(cell?.field ?? name);
    else
      for (const [field, edited] of cellEditToPatch(format, name, isEmptied ? null : value, cell, paper.fields))
        patch.set(field, edited);
  }
  if (chosen) mergeLabels('labels', chosen);
  return { ...merge, fields: Object.fromEntries(patch) };
}
