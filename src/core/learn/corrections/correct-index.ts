// Corrects a subject index. Nothing is fitted: the corrected papers are stored, and influence the answers for similar
// papers.

import { listAt, packLists } from '../../features/lists.js';
import { rowCount } from '../../features/sparse.js';
import { rowsFrom } from '../../vectors/rows.js';
import { citationAt, packCitations } from '../indexing/citations.js';
import { createEncoder, VECTOR_COARSENESS, WIDTH } from '../indexing/encoder.js';
import { QueryReader, splitTitleAndBody } from '../indexing/query.js';
import type { SubjectIndex } from '../indexing/subject-index.js';
import type { Card, Model } from '../scoring/model.js';
import type { TableAccess } from '../training/from-names.js';

/** `card` is the corrected model's card, and `labelSets` use its label numbers. */
export function correctIndex(
  base: Model,
  card: Card,
  labelSets: readonly (readonly number[])[],
  { table, paperAt, idAt }: TableAccess,
): Model {
  const { lexicon, encoder } = base.index as SubjectIndex;
  const [reader, encode] = [new QueryReader(lexicon, card.recipe.features), createEncoder(encoder)];
  const vectors = rowsFrom(labelSets.length, WIDTH, VECTOR_COARSENESS, (index) => {
    const { terms, inTable } = reader.buildQuery(paperAt(index), table);
    return encode(terms, inTable);
  });
  const correction = {
    base: base.card,
    vectors,
    labelSets: packLists(labelSets),
    citations: packCitations(labelSets.length, (index) => ({
      id: idAt?.(index) ?? null,
      title: splitTitleAndBody(paperAt(index), card.recipe.features)[0] || null,
    })),
  };
  return { ...base, card, indexCorrections: [...(base.indexCorrections ?? []), correction] };
}

/** Maps the id of each paper in a subject index's catalogue to its sorted labels there. */
export function learnedLabels({ index, card }: Model): Map<string | null, string[]> {
  const { citations, catalogue } = index as SubjectIndex;
  return new Map(
    Array.from({ length: rowCount(citations) }, (_, paper) => [
      citationAt(citations, paper).id,
      Array.from(listAt(catalogue.labelSets, paper), (label) => card.labels[label].label).sort(),
    ]),
  );
}
