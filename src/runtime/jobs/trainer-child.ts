// The entry of a training process.
import { getPriority, setPriority } from 'node:os';
import { serveTasks } from '../processes/child.js';
import { Database } from '../store/database.js';
import type { TrainerTask } from './retrain.js';
import { type Candidate, trainVersion } from './train-version.js';

// Requests come first, but on a busy machine training still gets a tenth of a core.
setPriority(Math.max(10, getPriority()));

serveTasks(({ databasePath, training }: TrainerTask, { progress }): Candidate => {
  const database = Database.read(databasePath);
  let reported = 0;
  try {
    return trainVersion(database, training, (done) => {
      if (done - reported < 0.005) return;
      reported = done;
      progress(done);
    });
  } finally {
    database.close();
  }
});
