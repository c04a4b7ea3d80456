import type { Passage } from '../labels/labels.js';
import type { Flow } from '../layout/flow.js';
import type { Line } from '../layout/line.js';
import { isReferencesHeading } from '../wording.js';
import { type ListEntry, splitReferences } from './entries.js';

/** The entries of all of a paper's reference lists. A chapter or a supplement may have a list of its own. */
export function referencesOf(passages: readonly Passage[], flow: Flow): ListEntry[] {
  const lists: Line[][] = [[]];
  for (const { label, text, lines } of passages) {
    if (label === 'reference') for (const line of lines) lists[lists.length - 1].push(line);
    else if (text.length < 40 && isReferencesHeading(text)) lists.push([]);
  }
  return lists.flatMap((lines) => splitReferences(lines, flow));
}
