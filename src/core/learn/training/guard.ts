// Builds the guard sample that a shipped model keeps, so that it can be corrected without its training data. The sample
// holds only bags of terms, never passages.

import { type SparseMatrix, sparseRow, stack } from '../../features/sparse.js';
import { seededSample } from '../../metrics/random.js';
import type { Guard } from '../scoring/model.js';
import { countTerms } from '../scoring/stage.js';
import type { Learning } from './learning.js';
import { isScorable } from './validation.js';

const ANCHOR_PAPERS = 1500;

/** Sorts each bag's terms, so that the paper's word order cannot be recovered. */
function sortedBags(counts: SparseMatrix): SparseMatrix {
  const bags = Array.from({ length: counts.starts.length - 1 }, (_, row) => {
    const { terms, values } = sparseRow(counts, row);
    const order = [...terms.keys()].sort((a, b) => terms[a] - terms[b]);
    return { terms: Int32Array.from(order, (i) => terms[i]), values: Float32Array.from(order, (i) => values[i]) };
  });
  return stack(bags, counts.termCount);
}

/** Makes a guard sample from the held-out papers that the final fit left out. Undefined if there are none. */
export function makeGuard({ stages, learnedFrom, heldOut, view: { task } }: Learning): Guard | undefined {
  const learned = new Set(learnedFrom);
  const guarded = heldOut.map(({ paper }) => paper).filter((paper) => !learned.has(paper));
  if (guarded.length === 0) return undefined;
  const anchors = seededSample(
    learnedFrom.filter((paper) => isScorable(task, paper)),
    ANCHOR_PAPERS,
  );
  const makeBags = (papers: readonly number[]): SparseMatrix =>
    sortedBags(countTerms(task, papers, stages[0].vocabulary));
  return {
    heldOut: makeBags(guarded),
    labelSets: guarded.map((paper) => task.labelSets[paper]),
    anchors: makeBags(anchors),
  };
}
