// Collects the counts, problems and warnings for an import's report.
import { commonestCounts } from '../../core/paper/label.js';
import type { Fields } from '../../core/records/fields.js';
import { fieldText } from '../../core/records/fields.js';
import { UnknownLabels } from '../../core/records/unknown-labels.js';
import { type ImportReport, MOST_LISTED, noGoodRow, type Problem, WarningList } from './import-report.js';

const TITLE_CHARACTERS = 80;

/** A paper's title, shortened and in quotes, for a message. */
export function quotedTitle(fields: Fields): string {
  return `"${fieldText(fields, 'title').slice(0, TITLE_CHARACTERS)}"`;
}

export class ImportTally {
  readonly counts = { added: 0, updated: 0, relabelled: 0, skipped: 0 };
  readonly warnings = new WarningList();
  readonly unknownLabels = new UnknownLabels();
  readonly #labelCounts = new Map<string, number>();
  readonly #ids = new Set<string>();
  readonly #problems: Problem[] = [];

  skip(problem: Problem): void {
    if (++this.counts.skipped <= MOST_LISTED) this.#problems.push(problem);
  }

  take(id: string, how: 'added' | 'updated'): void {
    this.counts[how]++;
    if (this.#ids.size < MOST_LISTED) this.#ids.add(id);
  }

  countLabels(labels: Iterable<string>): void {
    for (const label of labels) this.#labelCounts.set(label, (this.#labelCounts.get(label) ?? 0) + 1);
  }

  /** Builds the report. Throws if the import had no good row, unless `mayBeEmpty` is set. */
  report({ mayBeEmpty = false } = {}): Omit<ImportReport, 'importId' | 'columns'> {
    const { added, updated, skipped } = this.counts;
    if (added + updated === 0 && !mayBeEmpty) throw noGoodRow(this.#problems[0], skipped);
    return {
      ...this.counts,
      labelCount: this.#labelCounts.size,
      labelCounts: commonestCounts(Object.fromEntries([...this.#labelCounts].sort(([a], [b]) => (a < b ? -1 : 1)))),
      ids: [...this.#ids],
      problemCount: skipped,
      problems: this.#problems,
      warnings: [...this.unknownLabels.warnings(), ...this.warnings.all()],
    };
  }
}
