// Matches a row of the corpus's own export to its paper, using the row's mark (`papersiftState`).
import { compareRecords } from '../../core/records/description.js';
import { isRewritten } from '../../core/records/export/rewritten.js';
import type { ExportState } from '../../core/records/export/state.js';
import type { Fields } from '../../core/records/fields.js';
import { findPaper } from '../../core/records/identity.js';
import { readStatedId } from '../../core/records/ids.js';
import type { RowRejection } from '../../core/records/mapping.js';
import { mergeEdits } from '../../core/records/merge.js';
import type { StagedImport, StagedPaper } from '../store/imports.js';

const TAKE_AS_IT_STANDS = 'empty its papersiftState and import it again.';

/**
 * Finds the paper that a row's mark refers to, or returns the reason to skip the row. Undefined if the row was copied
 * to make a new paper, and still has the old paper's mark.
 */
export function findMarkedPaper(
  staged: StagedImport,
  state: ExportState,
  fields: Fields,
): StagedPaper | RowRejection | undefined {
  const { id: _, ...withoutId } = fields;
  const id = readStatedId(fields);
  const isMarked = (paper: StagedPaper | undefined): paper is StagedPaper =>
    paper !== undefined && (state.holds('id', paper.id) || state.holds('id', paper.fields.id));
  // The mark's number may be stale: a paper's number changes after an undo and a new import, or after a restore.
  const searches = [
    () => staged.withNumber(state.origin?.paper ?? 0),
    () => staged.withId(id ?? ''),
    () => findPaper(staged, { fields: withoutId, standsAlone: false }),
  ];
  let paper: StagedPaper | undefined;
  for (const search of searches) if (!isMarked(paper)) paper = search();
  if (!isMarked(paper) || mergeEdits(paper.edits).state !== 'present')
    return {
      reason: `The paper "${id ?? ''}" has been removed since this export was made. To add it again, ${TAKE_AS_IT_STANDS}`,
    };
  if (id === undefined || state.holds('id', fields.id) || id === paper.id || isRewritten(paper.id, id)) return paper;
  const isOtherPaper = !state.holds('title', fields.title) && compareRecords(paper.fields, fields).titles === 'unlike';
  if (!staged.withId(id)) return isOtherPaper ? undefined : paper;
  return {
    reason: `It has the id "${id}" and the papersiftState of "${paper.id}", as after sorting only some columns. If the row is right, ${TAKE_AS_IT_STANDS}`,
  };
}
