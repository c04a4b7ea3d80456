// The entry of the process that unpacks a workbook.
import { childScript } from '../../processes/child-script.js';

export const WORKBOOK_SCRIPT = childScript(import.meta.url, async () => (await import('./workbook.js')).readSheets);
