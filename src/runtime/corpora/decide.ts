// Checks and spells a person's labels, and stores them as decisions.

import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../../core/paper/errors.js';
import { Id } from '../../core/paper/paper.js';
import { labelsIn } from '../../core/records/labels.js';
import { schemeProblem } from '../../core/records/scheme.js';
import type { CorpusStore } from '../store/corpora.js';
import type { StoredDecision } from '../store/decisions.js';
import { schemeOf, spellingsOf } from './import.js';

/** The decisions of a request are stored in one transaction, during which the service answers nothing. */
const MOST_DECISIONS = 5000;

export const DecisionsRequest = Type.Object(
  {
    decisions: Type.Array(
      Type.Object(
        {
          id: Type.Unsafe<Id>({ ...Id, description: "The paper's." }),
          labels: Type.Array(Type.String(), { description: 'All of its labels. With none it is unlabelled.' }),
          note: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
        },
        { additionalProperties: false },
      ),
      { minItems: 1, maxItems: MOST_DECISIONS },
    ),
  },
  { additionalProperties: false },
);
export type DecisionsRequest = Static<typeof DecisionsRequest>;

/** Stores all the decisions or none. A label in `knownLabels` is spelt as it is there. */
export function decide(
  corpora: CorpusStore,
  corpus: string,
  { decisions }: DecisionsRequest,
  knownLabels?: readonly string[],
): Promise<StoredDecision[]> {
  const table = corpora.decisions(corpus);
  const [scheme, spellings] = [schemeOf(corpora, corpus), spellingsOf(corpora, corpus, knownLabels)];
  return table.add(
    decisions.map(({ id, labels: given, note }) => {
      const labels = spellings.of(labelsIn(given, 'labels', undefined));
      const problem = schemeProblem(scheme, labels);
      if (problem) throw new PapersiftError('invalid_request', `The decision on "${id}" cannot be stored. ${problem}`);
      return { id: String(id), labels, note };
    }),
  );
}
