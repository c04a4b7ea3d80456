// Decisions on their way to the service. Each is in the browser's storage before the page moves on, and stays there until
// the service has it, so neither a reload nor a dropped connection loses one.
import type { ResponseOf } from '../src/http/schemas.js';
import { call, corpusPath, isPassing, pause, Refusal, token } from './api.js';
import { byId, fill, problem, quiet } from './dom.js';
import { counted } from './wording.js';

export interface Decision {
  /** Tells it from all others, and gives their order. */
  key: string;
  corpus: string;
  /** A paper and its copies. */
  ids: string[];
  labels: string[];
  note?: string;
  /** Set once it has been sent, since the service may have stored it though no answer came. */
  wasSent?: boolean;
  isUndone?: boolean;
}

const PREFIX = 'decision ';
const RETRY_MS = 1000;
/** How far back in a corpus's history a decision is looked for. */
const RECENT = 500;

let made = 0;
let sending: Promise<void> | undefined;

/** Oldest first, those of other tabs too. */
export function unsent(): Decision[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.sort().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? '[]'));
}

function keep(decision: Decision): void {
  localStorage.setItem(decision.key, JSON.stringify(decision));
}

/** The service's numbers for a decision, if it is the latest on each of its papers. */
async function storedAs({ corpus, ids, labels, note }: Decision): Promise<number[]> {
  const { decisions } = await call<ResponseOf<'decisions'>>(
    'GET',
    corpusPath(corpus, 'decisions', { limit: RECENT }),
    undefined,
    true,
  );
  const plain = (all: readonly string[]): string =>
    all
      .map((label) => label.toLowerCase().replace(/\s/g, ''))
      .sort()
      .join();
  return ids.flatMap((id) => {
    const latest = decisions.find((decision) => decision.id === id);
    return latest && plain(latest.labels) === plain(labels) && latest.note === (note ?? null) ? latest.decisionId : [];
  });
}

async function deliver(decision: Decision): Promise<void> {
  const { corpus, ids, labels, note, wasSent, isUndone } = decision;
  const stored = wasSent ? await storedAs(decision) : [];
  if (isUndone)
    for (const number of stored) await call('DELETE', corpusPath(corpus, `decisions/${number}`), undefined, true);
  else if (stored.length < ids.length)
    await call('POST', corpusPath(corpus, 'decisions'), { decisions: ids.map((id) => ({ id, labels, note })) }, true);
}

async function sendAll(): Promise<void> {
  const refused: HTMLElement[] = [];
  for (let [decision] = unsent(); decision && token(); [decision] = unsent()) {
    const sent = { ...decision, wasSent: true };
    keep(sent);
    try {
      await deliver(decision);
    } catch (error) {
      // Only a decision that can never be stored is given up.
      if (!(error instanceof Refusal && ['not_found', 'invalid_request'].includes(error.failure.code))) {
        const cause = isPassing(error) ? 'No connection.' : (error as Error).message;
        fill(
          byId('saving'),
          quiet(`${cause} This browser keeps ${counted(unsent().length, 'decision')} until they can be saved.`),
        );
        await pause(RETRY_MS);
        continue;
      }
      refused.push(problem(`A decision was not saved. ${error.message}`));
    }
    // It may have been undone while it was under way.
    if (localStorage.getItem(sent.key) === JSON.stringify(sent)) localStorage.removeItem(sent.key);
  }
  fill(byId('saving'), ...refused);
}

/** Settles once nothing is left to send. Where the browser has locks, one tab sends at a time. */
export function flush(): Promise<void> {
  if (unsent().length > 0)
    sending ??= (async (): Promise<void> => {
      await (navigator.locks?.request('decisions', sendAll) ?? sendAll());
      sending = undefined;
    })();
  return sending ?? Promise.resolve();
}

export function decide(given: Pick<Decision, 'corpus' | 'ids' | 'labels' | 'note'>): Decision {
  const decision = { ...given, key: `${PREFIX}${Date.now()} ${`${++made}`.padStart(6, '0')}` };
  keep(decision);
  void flush();
  return decision;
}

export function undo(decision: Decision): void {
  const waiting = unsent().find(({ key }) => key === decision.key);
  if (waiting && !waiting.wasSent) localStorage.removeItem(decision.key);
  else keep({ ...decision, wasSent: true, isUndone: true });
  void flush();
}
