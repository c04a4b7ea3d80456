// Counts the labels that were left out because a scheme lacks them.
import type { Warning } from '../paper/paper.js';

const MOST_NAMED = 5;

export class UnknownLabels {
  readonly #papers = new Map<string, number>();

  /** Records that `papers` more papers have each of these labels. */
  add(labels: readonly string[], papers = 1): void {
    for (const label of labels) this.#papers.set(label, (this.#papers.get(label) ?? 0) + papers);
  }

  /** A single warning that names the most frequent unknown labels. Empty if there were none. */
  warnings(effect = 'The papers are kept, with their other labels.'): Warning[] {
    const counts = [...this.#papers].sort((a, b) => b[1] - a[1]);
    if (counts.length === 0) return [];
    const times = counts.reduce((sum, [, papers]) => sum + papers, 0);
    const named = counts.slice(0, MOST_NAMED).map(([label]) => `"${label}"`);
    const more = counts.length > MOST_NAMED ? ` and ${counts.length - MOST_NAMED} more` : '';
    const [labels, frequency] = [
      counts.length === 1 ? '1 label' : `${counts.length} labels`,
      times === 1 ? 'once' : `${times} times`,
    ];
    const message = `The scheme lacks ${labels}, given ${frequency}: ${named.join(', ')}${more}. ${effect}`;
    return [{ code: 'unknown_labels', message }];
  }
}
