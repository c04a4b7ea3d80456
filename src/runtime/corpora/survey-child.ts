// The entry of a process that reads stored papers for a corpus command.
import { childScript } from '../processes/child-script.js';

export const SURVEY_SCRIPT = childScript(import.meta.url, async () => (await import('./survey-task.js')).readRecords);
