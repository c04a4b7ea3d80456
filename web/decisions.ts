// Stores and undoes decisions, and tells the user when somebody else has decided on the same paper.
import { call, isRefusal } from './api.js';
import type { PendingDecision, ShownLabelling } from './state.js';
import { labellingText } from './wording.js';

export interface StoredDecisionResult {
  decisionIds: number[];
  /** The labels as the corpus spells them. */
  labels: string[];
  notice?: string;
}

/** Whether a stored decision has a label, given or rejected, that the user did not see on the paper. */
function hasUnseenLabels({ labels, not }: ShownLabelling, seen: ShownLabelling): boolean {
  return labels.some((label) => !seen.labels.includes(label)) || not.some((label) => !seen.not.includes(label));
}

/** Sends a decision to the service. Retrying is safe, since the decision's key prevents it from being stored twice. */
export async function storeDecision({
  corpus,
  key,
  ids,
  labels,
  not,
  note,
  seen,
}: PendingDecision): Promise<StoredDecisionResult> {
  const body = { decisions: ids.map((id) => ({ id, labels, not: not?.length ? not : undefined, note })) };
  const { decisions } = await call('POST /corpora/:name/decisions', { name: corpus, body, key, isBrief: true });
  const [{ follows, labels: spelt }] = decisions;
  const notice =
    seen && follows && hasUnseenLabels(follows, seen)
      ? `Somebody else had just decided on "${seen.title}": ${labellingText(follows)}. Your decision came later, and counts.`
      : undefined;
  return { decisionIds: decisions.map(({ decisionId }) => decisionId), labels: spelt, notice };
}

/** Undoes decisions. Returns a notice if the paper still has a later decision, or one that the user had not seen. */
export async function undoDecisions(
  corpus: string,
  id: string,
  decisionIds: readonly number[],
  seen?: ShownLabelling,
): Promise<string | undefined> {
  for (const decisionId of decisionIds) {
    await call('DELETE /corpora/:name/decisions/:decisionId', { name: corpus, decisionId, isBrief: true }).catch(
      (error) => {
        // It has been undone already.
        if (!isRefusal(error, 'not_found')) throw error;
      },
    );
  }
  const [latest] = (
    await call('GET /corpora/:name/decisions', { name: corpus, query: { id, limit: 1 }, isBrief: true })
  ).decisions;
  const hasOtherDecision = latest && (latest.decisionId > decisionIds[0] || (seen && hasUnseenLabels(latest, seen)));
  return hasOtherDecision
    ? `That decision is undone, but another on "${latest.title ?? id}" still counts: ${labellingText(latest)}.`
    : undefined;
}
