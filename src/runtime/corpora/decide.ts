// Validates a person's labels, normalises their spelling, and stores them as decisions.

import { type Static, Type } from '@sinclair/typebox';
import { PapersiftError } from '../../core/paper/errors.js';
import { Id } from '../../core/paper/paper.js';
import { sha256 } from '../../core/records/ids.js';
import { without } from '../../core/records/labelling.js';
import { parseLabelField } from '../../core/records/labels.js';
import { fitToScheme, schemeProblem } from '../../core/records/scheme.js';
import type { CorpusStore } from '../store/corpora.js';
import type { NewDecision, StoredDecision } from '../store/decisions.js';
import { loadSpellings, resolveScheme } from './import.js';

/** Limits a request, since its decisions are stored in one transaction, which blocks the event loop. */
const MOST_DECISIONS = 5000;

/** The content of a decision, as a user sends it. It needs `labels`, `not` or both. */
export const DecisionInput = Type.Object({
  labels: Type.Optional(
    Type.Array(Type.String(), { description: "All of the paper's labels. An empty list makes it unlabelled." }),
  ),
  not: Type.Optional(
    Type.Array(Type.String(), {
      minItems: 1,
      description: 'Labels that the paper lacks. Other labels are not affected.',
    }),
  ),
  note: Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'] })),
});
export type DecisionInput = Static<typeof DecisionInput>;

export const DecisionsRequest = Type.Object(
  {
    decisions: Type.Array(
      Type.Object(
        { id: Type.Unsafe<Id>({ ...Id, description: "The paper's id." }), ...DecisionInput.properties },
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

/**
 * Returns a function that respells a decision's labels to match the corpus or `knownLabels`, and throws if the decision
 * is not valid.
 */
export function createDecisionCheck(
  corpora: CorpusStore,
  corpus: string,
  knownLabels?: readonly string[],
): (input: DecisionInput, subject: string) => Omit<NewDecision, 'id'> {
  const [scheme, spellings] = [resolveScheme(corpora, corpus), loadSpellings(corpora, corpus, knownLabels)];
  const respell = (labels: readonly string[] = []): string[] =>
    fitToScheme(scheme, spellings.of(parseLabelField(labels, 'labels', undefined)));
  return (input, subject) => {
    const [labels, not] = [input.labels ? respell(input.labels) : null, respell(input.not)];
    const problem =
      (!labels && not.length === 0 && 'It needs "labels", or in "not" a label that the paper lacks.') ||
      (labels && without(not, labels).length < not.length && 'It both gives and denies a label.') ||
      schemeProblem(scheme, labels ?? [], not);
    if (problem) throw new PapersiftError('invalid_request', `${subject} cannot be stored. ${problem}`);
    return { labels, not, note: input.note };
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
  const check = createDecisionCheck(corpora, corpus, knownLabels);
  return table.add(
    decisions.map((decision) => ({ id: String(decision.id), ...check(decision, `The decision on "${decision.id}"`) })),
    key === undefined ? undefined : { key, digest: sha256(JSON.stringify(decisions)) },
  );
}
