// The operation that a training process runs.
import { getPriority, setPriority } from 'node:os';
import type { TaskContext } from '../processes/protocol.js';
import { Database } from '../store/database.js';
import type { Training } from './retrain-request.js';
import { type CandidateVersion, trainVersion } from './train-version.js';

interface TrainerTask {
  databasePath: string;
  training: Training;
  /** How many threads may fit at once. */
  workers: number;
}

/** The process's nice value. Requests come first, but training still gets a tenth of a core on a busy machine. */
const PRIORITY = 10;
/** Less progress than this is not worth a message to the parent. */
const PROGRESS_STEP = 0.005;
/**
 * Force a garbage collection after this much progress, since a large training leaves dead arrays that V8 is slow to
 * free.
 */
const COLLECTION_STEP = 0.05;
const LARGE_BYTES = 550e6;

export function train(task: TrainerTask, { progress }: TaskContext): CandidateVersion {
  setPriority(Math.max(PRIORITY, getPriority()));
  const database = Database.read(task.databasePath);
  let [reported, collected] = [0, 0];
  try {
    return trainVersion(database, task.training, task.workers, (done) => {
      if (done - collected >= COLLECTION_STEP) {
        collected = done;
        if (process.memoryUsage.rss() > LARGE_BYTES) globalThis.gc?.();
      }
      if (done - reported < PROGRESS_STEP) return;
      reported = done;
      progress(done);
    });
  } finally {
    database.close();
  }
}
