// Storing and undoing a decision, and saying so when somebody else has decided on the same paper.
import { call, isRefusal } from './api.js';
import type { Decision, Labelling } from './state.js';
import { labellingText } from './wording.js';

export interface Stored {
  decisionIds: number[];
  /** The labels as the corpus spells them. */
  labels: string[];
  notice?: string;
}

/** Whether a stored decision says something that the paper did not show. */
function isNews({ labels, not }: Labelling, seen: Labelling): boolean {
  return labels.some((label) => !seen.labels.includes(label)) || not.some((label) => !seen.not.includes(label));
}

/** It may be called again for the same decision, which is then not stored twice. */
export async function store({ corpus, key, ids, labels, not, note, seen }: Decision): Promise<Stored> {
  const body = { decisions: ids.map((id) => ({ id, labels, not: not?.length ? not : undefined, note })) };
  const { decisions } = await call('POST /corpora/:name/decisions', { name: corpus, body, key, isBrief: true });
  const [{ follows, labels: spelt }] = decisions;
  const notice =
    seen && follows && isNews(follows, seen)
      ? `Somebody else had just decided on "${seen.title}": ${labellingText(follows)}. Your decision came later, and counts.`
      : undefined;
  return { decisionIds: decisions.map(({ decisionId }) => decisionId), labels: spelt, notice };
}

/** Gives a notice if the paper still has a decision that came later, or that the person had not seen. */
export async function takeBack(
  corpus: string,
  id: string,
  decisionIds: readonly number[],
  seen?: Labelling,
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
  const stands = latest && (latest.decisionId > decisionIds[0] || (seen && isNews(latest, seen)));
  return stands
    ? `That decision is undone, but another on "${latest.title ?? id}" still counts: ${labellingText(latest)}.`
    : undefined;
}
