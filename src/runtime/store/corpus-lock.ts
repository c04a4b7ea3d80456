// One change to a corpus runs at a time, across processes. The lock is SQLite's own on an empty file, so the system
// releases it when its holder dies, and an unfinished import in a corpus whose lock is free was left by a process that
// died.
import { mkdirSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { isLocked, PapersiftError } from '../../core/paper/errors.js';
import { type Database, IN_MEMORY, RETRY_MS } from './database.js';

export interface CorpusLock {
  /** Tells waiting processes that the lock's holder is making progress. */
  renew(): void;
  release(): void;
}

function lockPath({ path }: Database, corpus: string): string {
  return join(dirname(path), 'locks', corpus);
}

/** Undefined while another change holds the lock. */
export function tryLock(database: Database, corpus: string): CorpusLock | undefined {
  // A database in memory serves one command, which makes one change at a time.
  if (database.path === IN_MEMORY) return { renew(): void {}, release(): void {} };
  const path = lockPath(database, corpus);
  mkdirSync(dirname(path), { recursive: true });
  const file = new Sqlite(path, { timeout: 0 });
  try {
    file.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    file.close();
    if (isLocked(error)) return undefined;
    throw error;
  }
  const renew = (): void => utimesSync(path, new Date(), new Date());
  renew();
  return { renew, release: () => void file.close() };
}

/** Waits for as long as the lock's holder makes progress, and throws `busy` if the holder has stalled. */
export async function lockCorpus(database: Database, corpus: string): Promise<CorpusLock> {
  let renewed = 0;
  for (let stalledMs = 0; stalledMs < database.patienceMs; stalledMs += 2 * RETRY_MS) {
    const lock = tryLock(database, corpus);
    if (lock) return lock;
    const { mtimeMs } = statSync(lockPath(database, corpus));
    if (mtimeMs !== renewed) [renewed, stalledMs] = [mtimeMs, 0];
    await sleep(2 * RETRY_MS);
  }
  throw new PapersiftError(
    'busy',
    `Another process is changing the corpus "${corpus}", and has stalled. Let it go on or end it, and try again.`,
  );
}

/** Calls `step` until it returns false, in short transactions. Other writers get their turn in the pauses. */
export async function inSteps(database: Database, lock: CorpusLock, step: () => boolean): Promise<void> {
  const some = (): boolean => {
    const deadline = performance.now() + database.pace.stepMs;
    while (performance.now() < deadline) if (!step()) return false;
    return true;
  };
  for (;;) {
    const goesOn = await database.write(some, { durable: false });
    lock.renew();
    await sleep(goesOn ? database.pace.pauseMs : 1);
    if (!goesOn) return;
  }
}
