// Decisions on their way to the service. Each is in the browser's storage before the page moves on, and stays there until
// the service has it, so neither a reload nor a dropped connection loses one.
import { isPassing, isRefusal, newKey, pause } from './api.js';
import { store, takeBack } from './decisions.js';
import { button, byId, fill, problem, quiet } from './dom.js';
import { DECISION_PREFIX, type Decision, state } from './state.js';
import { counted } from './wording.js';

const RETRY_MS = 1000;

let made = 0;
let sending: Promise<void> | undefined;

/** A notice stays until it is dismissed, since the person has gone on to other papers by then. */
function tell(text: string): void {
  const notice = problem(`${text} `);
  notice.append(button('Dismiss', () => notice.remove(), 'link'));
  byId('notices').append(notice);
}

/** An undone decision is sent again first, which gives its numbers whether or not it had arrived. */
async function deliver(decision: Decision): Promise<void> {
  const { corpus, ids, seen, isUndone } = decision;
  const { decisionIds, notice } = await store(decision);
  const text = isUndone ? await takeBack(corpus, ids[0], decisionIds, seen) : notice;
  if (text) tell(text);
}

function nextToSend(): Decision | undefined {
  return state.token.get() ? state.outbox.all()[0] : undefined;
}

async function sendAll(): Promise<void> {
  for (let decision = nextToSend(); decision; decision = nextToSend()) {
    state.outbox.put({ ...decision, wasSent: true });
    try {
      await deliver(decision);
    } catch (error) {
      // Only a decision that can never be stored is given up.
      if (!isRefusal(error, 'not_found', 'invalid_request', 'conflict')) {
        const cause = isPassing(error) ? 'No connection.' : (error as Error).message;
        fill(
          byId('saving'),
          quiet(
            `${cause} This browser keeps ${counted(state.outbox.all().length, 'decision')} until they can be saved.`,
          ),
        );
        await pause(RETRY_MS);
        continue;
      }
      tell(`A decision was not saved. ${error.message}`);
    }
    // It may have been undone while it was under way.
    const { key, isUndone } = decision;
    if (state.outbox.all().find((it) => it.key === key)?.isUndone === isUndone) state.outbox.remove(decision);
  }
  fill(byId('saving'));
}

/** Settles once nothing is left to send. Where the browser has locks, one tab sends at a time. */
export function flush(): Promise<void> {
  if (nextToSend())
    sending ??= (async (): Promise<void> => {
      do await (navigator.locks?.request('decisions', sendAll) ?? sendAll());
      while (nextToSend());
      sending = undefined;
    })();
  return sending ?? Promise.resolve();
}

export function decide(given: Omit<Decision, 'key'>): Decision {
  const decision = { ...given, key: `${DECISION_PREFIX}${Date.now()} ${`${++made}`.padStart(6, '0')} ${newKey()}` };
  state.outbox.put(decision);
  void flush();
  return decision;
}

export function undo(decision: Decision): void {
  const waiting = state.outbox.all().find(({ key }) => key === decision.key);
  if (waiting && !waiting.wasSent) state.outbox.remove(decision);
  else state.outbox.put({ ...decision, wasSent: true, isUndone: true });
  void flush();
}
