// Checks and spells a person's labels, and stores them as decisions.

import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../../core/paper/errors.js';
import { Id } from '../../core/paper/paper.js';
import { sha256 } from '../../core/records/ids.js';
import { without } from '../../core/records/labelling.js';
import { labelsIn } from '../../core/records/labels.js';
import { fitToScheme, schemeProblem } from '../../core/records/scheme.js';
import type { CorpusStore } from '../store/corpora.js';
import type { NewDecision, StoredDecision } from '../store/decisions.js';
import { schemeOf, spellingsOf } from './import.js';

/** The decisions of a request are stored in one transaction, during which the service answers nothing. */
const MOST_DECISIONS = 5000;

/** What a decision says. It needs `labels`, `not` or both. */
export const Verdict = Type.Object({
  labels: Type.Optional(
    Type.Array(Type.String(), { description: "All of the paper's labels. With none it is unlabelled." }),
  ),
  not: Type.Optional(
    Type.Array(Type.String(), { minItems: 1, description: 'Labels that it lacks. This says nothing of any other.' }),
  ),
  note: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
});
export type Verdict = Static<typeof Verdict>;

export const DecisionsRequest = Type.Object(
  {
    decisions: Type.Array(
      Type.Object(
        { id: Type.Unsafe<Id>({ ...Id, description: "The paper's." }), ...Verdict.properties },
        { additionalProperties: false },
      ),
      { minItems: 1, maxItems: MOST_DECISIONS },
    ),
  },
  {
    additionalProperties: false,
    examples: [
      {
        decisions: [
          { id: 'paper-1', labels: ['relevant'] },
          { id: 'paper-2', not: ['relevant'] },
        ],
      },
    ],
  },
);
export type DecisionsRequest = Static<typeof DecisionsRequest>;

/** Gives a function that spells a verdict's labels as the corpus or `knownLabels` do, and throws if they cannot be stored. */
export function createVerdictCheck(
  corpora: CorpusStore,
  corpus: string,
  knownLabels?: readonly string[],
): (verdict: Verdict, subject: string) => Omit<NewDecision, 'id'> {
  const [scheme, spellings] = [schemeOf(corpora, corpus), spellingsOf(corpora, corpus, knownLabels)];
  const spelt = (given: readonly string[] = []): string[] =>
    fitToScheme(scheme, spellings.of(labelsIn(given, 'labels', undefined)));
  return (verdict, subject) => {
    const [labels, not] = [verdict.labels ? spelt(verdict.labels) : null, spelt(verdict.not)];
    const problem =
      (!labels && not.length === 0 && 'It needs "labels", or in "not" a label that the paper lacks.') ||
      (labels && without(not, labels).length < not.length && 'It both gives and denies a label.') ||
      schemeProblem(scheme, labels ?? [], not);
    if (problem) throw new PapersiftError('invalid_request', `${subject} cannot be stored. ${problem}`);
    return { labels, not, note: verdict.note };
  };
}

/** Stores all the decisions or none. */
export function decide(
  corpora: CorpusStore,
  corpus: string,
  { decisions }: DecisionsRequest,
  { knownLabels, idempotencyKey: key }: { knownLabels?: readonly string[]; idempotencyKey?: string } = {},
): Promise<StoredDecision[]> {
  const table = corpora.decisions(corpus);
  const check = createVerdictCheck(corpora, corpus, knownLabels);
  return table.add(
    decisions.map((decision) => ({ id: String(decision.id), ...check(decision, `The decision on "${decision.id}"`) })),
    key === undefined ? undefined : { key, digest: sha256(JSON.stringify(decisions)) },
  );
}
