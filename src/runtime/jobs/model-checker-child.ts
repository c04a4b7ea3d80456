// The entry of a process that checks a model file.
import { childScript } from '../processes/child-script.js';

export const MODEL_CHECKER_SCRIPT = childScript(
  import.meta.url,
  async () => (await import('./check-model.js')).checkModelFile,
);
