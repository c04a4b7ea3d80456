// A lock that allows one change to a corpus at a time, across processes. It is an SQLite lock on an empty file, so the
// operating system releases it when its holder dies. Hence, if a corpus has an unfinished import and its lock is free,
// the importing process has died.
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

/** Takes a corpus's lock without waiting. Returns undefined if another change holds the lock. */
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

/** Takes a corpus's lock. Waits as long as its holder makes progress, and throws `busy` if the holder has stalled. */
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

/** Calls `step` until it returns false, in short transactions with pauses between them to let other writers in. */
export async function inSteps(database: Database, lock: CorpusLock, step: () => boolean): Promise<void> {
  const runSteps = (): boolean => {
    const deadline = performance.now() + database.pace.stepMs;
    while (performance.now() < deadline) if (!step()) return false;
    return true;
  };
  for (;;) {
    const hasMore = await database.write(runSteps, { durable: false });
    lock.renew();
    await sleep(hasMore ? database.pace.pauseMs : 1);
    if (!hasMore) return;
  }
}
