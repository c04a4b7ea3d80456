// The entry of a PDF reader process.
import { childScript } from '../processes/child-script.js';

export const READER_SCRIPT = childScript(import.meta.url, async () =>
  (await import('./reader-task.js')).createReader(),
);
