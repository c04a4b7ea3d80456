// Counts the labels that were left out because a scheme lacks them.
import type { Warning } from '../paper/paper.js';

const NAMED = 5;

export class UnknownLabels {
  readonly #papers = new Map<string, number>();

  /** Takes labels that so many papers have. */
  add(labels: readonly string[], papers = 1): void {
    for (const label of labels) this.#papers.set(label, (this.#papers.get(label) ?? 0) + papers);
  }

  /** One warning, which names the commonest, or none. */
  warnings(effect = 'The papers are kept, with their other labels.'): Warning[] {
    const counts = [...this.#papers].sort((a, b) => b[1] - a[1]);
    if (counts.length === 0) return [];
    const times = counts.reduce((sum, [, papers]) => sum + papers, 0);
    const named = counts.slice(0, NAMED).map(([label]) => `"${label}"`);
    const more = counts.length > NAMED ? ` and ${counts.length - NAMED} more` : '';
    const [labels, given] = [
      counts.length === 1 ? '1 label' : `${counts.length} labels`,
      times === 1 ? 'once' : `${times} times`,
    ];
    const message = `The scheme lacks ${labels}, given ${given}: ${named.join(', ')}${more}. ${effect}`;
    return [{ code: 'unknown_labels', message }];
  }
}
