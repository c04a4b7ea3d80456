// The entry of a process that answers long texts and large batches.
import { childScript } from '../processes/child-script.js';

export const TEXT_WORKER_SCRIPT = childScript(
  import.meta.url,
  async () => (await import('./text-work.js')).runTextTask,
);
