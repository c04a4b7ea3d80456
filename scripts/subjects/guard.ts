// What a shipped model keeps of its data, so that it can be corrected without it: bags of terms, never passages.

import { rowOf, type SparseMatrix, stack } from '#src/core/features/sparse.js';
import type { Vocabulary } from '#src/core/features/vocabulary.js';
import type { Guard } from '#src/core/learn/scoring/model.js';
import { countTerms, type StageCorpus } from '#src/core/learn/scoring/stage.js';

export const ANCHOR_PAPERS = 1500;

/** Sorting the terms loses the order in which the paper had them. */
function sortedBags(counts: SparseMatrix): SparseMatrix {
  const bags = Array.from({ length: counts.starts.length - 1 }, (_, row) => {
    const { terms, values } = rowOf(counts, row);
    const order = [...terms.keys()].sort((a, b) => terms[a] - terms[b]);
    return { terms: Int32Array.from(order, (i) => terms[i]), values: Float32Array.from(order, (i) => values[i]) };
  });
  return stack(bags, counts.termCount);
}

export function makeGuard(
  corpus: Pick<StageCorpus, 'words' | 'labelSets'>,
  vocabulary: Vocabulary,
  papers: { heldOut: readonly number[]; anchors: readonly number[] },
): Guard {
  const bagsOf = (some: readonly number[]): SparseMatrix => sortedBags(countTerms(corpus, some, vocabulary));
  return {
    heldOut: bagsOf(papers.heldOut),
    labelSets: papers.heldOut.map((paper) => corpus.labelSets[paper]),
    anchors: bagsOf(papers.anchors),
  };
}
