// Turns the rows of one import into edits of papers, and keeps the counts for its report.

import { hasText, TEXT_FIELDS } from '../../core/input/fields.js';
import { type Fields, textIn } from '../../core/records/fields.js';
import { findPaper, papersNamed } from '../../core/records/identity.js';
import { firstFreeId, idOf, statedIdOf, withoutOtherId } from '../../core/records/ids.js';
import type { Spellings } from '../../core/records/labels.js';
import { compareRecords } from '../../core/records/likeness.js';
import type { Entry } from '../../core/records/mapping.js';
import { areSameLabels, mergeEdits, mergeFields } from '../../core/records/merge.js';
import { asEdited, withoutOwnKeywords } from '../../core/records/round-trip.js';
import { type Scheme, schemeProblem } from '../../core/records/scheme.js';
import type { StagedImport, StagedPaper } from '../store/imports.js';
import { type ImportReport, MOST_LISTED, noGoodRow, type Problem, placeOf, WarningList } from './import-report.js';

/** A row that has been read and checked, as plain data. */
export interface GoodRow extends Omit<Problem, 'reason'>, Omit<Entry, 'labels' | 'columns' | 'guesses'> {
  labels: string[];
}

const TITLE_CHARACTERS = 80;

function titleOf(fields: Fields): string {
  return `"${textIn(fields, 'title').slice(0, TITLE_CHARACTERS)}"`;
}

function listed(labels: readonly string[]): string {
  return labels.join('; ') || 'no labels';
}

/** Why a row cannot be a new paper, if it cannot. */
function objectionTo({ fields, labels, unlabelled }: GoodRow): string | undefined {
  if (hasText(fields)) return labels.length === 0 ? unlabelled : undefined;
  const id = statedIdOf(fields);
  const unknown = id === undefined ? '' : `, and the corpus has no paper with the id "${id}"`;
  return `It has no text in any of the fields ${TEXT_FIELDS.join(', ')}${unknown}.`;
}

export class Importer {
  readonly #counts = { added: 0, updated: 0, relabelled: 0, skipped: 0 };
  readonly #labelCounts = new Map<string, number>();
  readonly #ids: string[] = [];
  readonly #problems: Problem[] = [];
  readonly warnings = new WarningList();
  /** By paper, since a later row may bring the labels that make the import agree with the decision. */
  readonly #keptDecisions = new Map<number, string>();
  readonly #staged: StagedImport;
  readonly #scheme: Scheme | null;
  readonly #spellings: Spellings;
  readonly #unlabelled = { rows: 0, first: '' };

  constructor(staged: StagedImport, scheme: Scheme | null, spellings: Spellings) {
    this.#staged = staged;
    this.#scheme = scheme;
    this.#spellings = spellings;
  }

  add(row: GoodRow | Problem): void {
    const reason = 'reason' in row ? row.reason : this.#stage(row);
    if (reason !== undefined && ++this.#counts.skipped <= MOST_LISTED)
      this.#problems.push({ file: row.file, line: row.line, reason });
  }

  /** Unless it `mayBeEmpty`, an import that has no good row throws. */
  report({ mayBeEmpty = false } = {}): Omit<ImportReport, 'importId' | 'columns'> {
    const { added, updated, skipped } = this.#counts;
    if (added + updated === 0 && !mayBeEmpty) throw noGoodRow(this.#problems[0], skipped);
    for (const message of this.#keptDecisions.values()) this.warnings.add('decision_kept', message);
    const { rows, first } = this.#unlabelled;
    if (rows > 0) this.warnings.add('no_labels', `${rows} of the rows left their paper's labels as stored. ${first}`);
    return {
      ...this.#counts,
      labelCounts: Object.fromEntries([...this.#labelCounts].sort(([a], [b]) => (a < b ? -1 : 1))),
      ids: this.#ids,
      problemCount: skipped,
      problems: this.#problems,
      warnings: this.warnings.all(),
    };
  }

  /** Returns the reason if the row is skipped, and then has changed nothing. */
  #stage(given: GoodRow): string | undefined {
    const objection = objectionTo(given);
    // An export's cell may differ from the stored text though nobody edited it, which must not make it another paper.
    const owner = given.sheet?.isOwn ? this.#staged.withId(idOf(given.fields)) : undefined;
    const found = findPaper(this.#staged, {
      ...(owner ? this.#asEdited(given, owner) : given),
      standsAlone: objection === undefined,
    });
    const known = found && mergeEdits(found.edits).state === 'present' ? found : undefined;
    const row = known && !known.isInImport ? this.#asEdited(given, known) : given;
    if (!known && objection) return objection;
    if (known && !hasText(mergeFields(known.fields, row.fields)))
      return 'Its nulls would leave the paper with no text. Delete the paper instead.';

    // Rows that repeat a paper add their labels.
    const earlier = found?.isInImport ? (found.edits.at(-1)?.labels ?? null) : null;
    const hasLabels = row.labels.length > 0 || row.clearsLabels;
    const labels = hasLabels ? this.#spellings.of([...(earlier ?? []), ...row.labels]) : null;
    const problem = schemeProblem(this.#scheme, labels ?? []);
    if (problem) return problem;

    const paper = found ?? this.#addPaper(row);
    const fields = withoutOtherId(row.fields, paper.id);
    this.#staged.edit(paper, { kind: objection === undefined ? 'text' : 'patch', fields, labels });

    this.#counts[known ? 'updated' : 'added']++;
    if (!paper.isInImport && this.#ids.length < MOST_LISTED) this.#ids.push(paper.id);
    if (known) this.#warnOfEdit(row, known);
    for (const { code, message } of row.warnings ?? []) this.warnings.add(code, `${row.file ?? paper.id}: ${message}`);
    if (labels) this.#countLabels(row, paper, earlier, labels);
    else if (row.unlabelled && this.#unlabelled.rows++ === 0)
      this.#unlabelled.first = `${placeOf(row)}: ${row.unlabelled}`;
    return undefined;
  }

  /** What a row changes of a stored paper, without what it only repeats of an export. */
  #asEdited(row: GoodRow, paper: StagedPaper): GoodRow {
    const { sheet } = row;
    const decision = this.#staged.papers.decision(paper.number);
    const fields = asEdited(row.fields, paper.fields, sheet?.format, decision?.note);
    if (!sheet?.isOwn) return { ...row, fields };
    const stored = decision?.labels ?? mergeEdits(paper.edits).labels;
    const labels = withoutOwnKeywords(row.labels, paper.fields, stored, sheet.format);
    // Were a decision's labels stored as the import's too, undoing the decision would leave them.
    const isSame = areSameLabels(
      labels,
      sheet.format === 'csv' ? stored : stored.flatMap((label) => label.split(/ ?; ?/)),
    );
    return { ...row, fields, labels: isSame ? [] : labels };
  }

  #addPaper(row: GoodRow): StagedPaper {
    const { fields } = row;
    const id = firstFreeId(fields, (wanted) => !this.#staged.papers.withId(wanted));
    if (id !== idOf(fields))
      this.warnings.add(
        'id_taken',
        `${placeOf(row)}: another paper has the id "${idOf(fields)}", so ${titleOf(fields)} is kept as "${id}".`,
      );
    return this.#staged.add(id, fields);
  }

  #warnOfEdit(row: GoodRow, paper: StagedPaper): void {
    const { titles, texts } = compareRecords(paper.fields, row.fields);
    if (titles === 'unlike' && texts !== 'equal' && texts !== 'like')
      this.warnings.add(
        'paper_replaced',
        `${placeOf(row)}: the paper "${paper.id}" was ${titleOf(paper.fields)}, and is now ${titleOf(row.fields)}. If they are two papers, undo the import and give one another id.`,
      );
    if (titles === 'unknown' && texts === 'unknown' && papersNamed(this.#staged, idOf(row.fields)).length > 1)
      this.warnings.add(
        'ambiguous_id',
        `${placeOf(row)}: several papers came with the id "${idOf(row.fields)}", and the row was taken for ${titleOf(paper.fields)}. Add the title to mean another.`,
      );
  }

  /** `earlier` is what this import's other rows gave the paper, which `labels` includes. */
  #countLabels(row: GoodRow, paper: StagedPaper, earlier: string[] | null, labels: string[]): void {
    for (const label of labels)
      if (!earlier?.includes(label)) this.#labelCounts.set(label, (this.#labelCounts.get(label) ?? 0) + 1);
    const decided = this.#staged.papers.decision(paper.number)?.labels;
    if (decided) {
      const message = `${placeOf(row)}: the paper "${paper.id}" keeps its decision (${listed(decided)}), where the import has ${listed(labels)}.`;
      if (areSameLabels(decided, labels)) this.#keptDecisions.delete(paper.number);
      else this.#keptDecisions.set(paper.number, message);
      return;
    }
    const stored = mergeEdits(paper.edits.filter(({ importId }) => importId !== this.#staged.id));
    const changes = (given: string[] | null): number => Number(given !== null && !areSameLabels(given, stored.labels));
    if (stored.state === 'present') this.#counts.relabelled += changes(labels) - changes(earlier);
  }
}
