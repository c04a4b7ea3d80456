// The queue of decisions to send to the service. A decision is written to the browser's storage before the page moves
// on, and stays there until the service has stored it, so neither a reload nor a dropped connection loses it.
import { isRefusal, isTransient, newKey, pause } from './api.js';
import { storeDecision, undoDecisions } from './decisions.js';
import { button, byId, fill, problem, quiet } from './dom.js';
import { DECISION_PREFIX, type PendingDecision, state } from './state.js';
import { counted } from './wording.js';

const RETRY_MS = 1000;

let decisionCount = 0;
let sending: Promise<void> | undefined;

/** Shows a notice until it is dismissed, since the user will have moved on to other papers. */
function showNotice(text: string): void {
  const notice = problem(`${text} `);
  notice.append(button('Dismiss', () => notice.remove(), 'link'));
  byId('notices').append(notice);
}

/**
 * Sends a decision. An undone decision is sent again and then undone, since sending yields its ids whether or not it
 * had arrived before.
 */
async function deliver(decision: PendingDecision): Promise<void> {
  const { corpus, ids, seen, isUndone } = decision;
  const { decisionIds, notice } = await storeDecision(decision);
  const text = isUndone ? await undoDecisions(corpus, ids[0], decisionIds, seen) : notice;
  if (text) showNotice(text);
}

function nextToSend(): PendingDecision | undefined {
  return state.token.get() ? state.outbox.all()[0] : undefined;
}

async function sendAll(): Promise<void> {
  for (let decision = nextToSend(); decision; decision = nextToSend()) {
    state.outbox.put({ ...decision, wasSent: true });
    try {
      await deliver(decision);
    } catch (error) {
      // Keep retrying, unless the error shows that the decision can never be stored.
      if (!isRefusal(error, 'not_found', 'invalid_request', 'conflict')) {
        const cause = isTransient(error) ? 'No connection.' : (error as Error).message;
        fill(
          byId('saving'),
          quiet(
            `${cause} This browser keeps ${counted(state.outbox.all().length, 'decision')} until they can be saved.`,
          ),
        );
        await pause(RETRY_MS);
        continue;
      }
      showNotice(`A decision was not saved. ${error.message}`);
    }
    // If the user undid the decision while it was being sent, keep it in the outbox so that the undo is sent too.
    const { key, isUndone } = decision;
    if (state.outbox.all().find((it) => it.key === key)?.isUndone === isUndone) state.outbox.remove(decision);
  }
  fill(byId('saving'));
}

/**
 * Sends all waiting decisions, and resolves when none is left. If the browser has Web Locks, one tab sends at a time.
 */
export function flush(): Promise<void> {
  if (nextToSend())
    sending ??= (async (): Promise<void> => {
      do await (navigator.locks?.request('decisions', sendAll) ?? sendAll());
      while (nextToSend());
      sending = undefined;
    })();
  return sending ?? Promise.resolve();
}

/** Queues a decision and starts sending it, without waiting for the service. */
export function decide(fields: Omit<PendingDecision, 'key'>): PendingDecision {
  const decision = {
    ...fields,
    key: `${DECISION_PREFIX}${Date.now()} ${`${++decisionCount}`.padStart(6, '0')} ${newKey()}`,
  };
  state.outbox.put(decision);
  void flush();
  return decision;
}

/** Drops a decision that has not been sent yet, and otherwise queues its undoing. */
export function undo(decision: PendingDecision): void {
  const waiting = state.outbox.all().find(({ key }) => key === decision.key);
  if (waiting && !waiting.wasSent) state.outbox.remove(decision);
  else state.outbox.put({ ...decision, wasSent: true, isUndone: true });
  void flush();
}
