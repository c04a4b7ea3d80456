// The entry of a training process.
import { childScript } from '../processes/child-script.js';

export const TRAINER_SCRIPT = childScript(import.meta.url, async () => (await import('./trainer-task.js')).runTraining);
