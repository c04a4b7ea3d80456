// Turns the rows of one import into edits of papers.

import { hasText, TEXT_FIELDS } from '../../core/input/fields.js';
import { compareRecords } from '../../core/records/description.js';
import type { ReturnedRow } from '../../core/records/export/returned.js';
import { ExportState } from '../../core/records/export/state.js';
import { mergeRow } from '../../core/records/export/three-way.js';
import { withStoredValues } from '../../core/records/exported-text.js';
import type { Fields } from '../../core/records/fields.js';
import { findPaper, papersNamed } from '../../core/records/identity.js';
import { deriveRecordId, firstFreeId, readStatedId, withoutOtherId } from '../../core/records/ids.js';
import { reconcileLabelling, without } from '../../core/records/labelling.js';
import type { Spellings } from '../../core/records/labels.js';
import type { MappedRow, RowRejection } from '../../core/records/mapping.js';
import { areSameLabels, mergeEdits, mergeFields } from '../../core/records/merge.js';
import { fitToScheme, type Scheme, schemeProblem } from '../../core/records/scheme.js';
import type { StagedImport, StagedPaper } from '../store/imports.js';
import { formatRowPosition, type Problem, type RowPosition } from './import-report.js';
import { ImportTally, quotedTitle } from './import-tally.js';
import { findMarkedPaper } from './returned-rows.js';

/** A row that has been read and checked, as plain data. */
export interface GoodRow extends RowPosition, Omit<MappedRow, 'labels' | 'columns' | 'guesses'> {
  labels: string[];
}

export interface ImportRules {
  scheme: Scheme | null;
  spellings: Spellings;
  /** The digest that identifies this corpus in the marks of its exports. Undefined if the corpus has no papers. */
  corpusDigest: string | undefined;
}

/** The labels that the rows of this import give a paper. */
interface CollectedLabels extends RowPosition {
  labels: Set<string>;
  /** False until some row gives or clears the paper's labels. */
  isFilled: boolean;
  areKeywords?: boolean;
}

const NO_TEXT_LEFT = { reason: 'It would leave the paper with no text. Delete the paper instead.' };
/** Limits how many fields repeated rows can add to one paper, since each such row reads all its fields again. */
const MOST_FIELDS = 1000;

function formatLabels(labels: readonly string[]): string {
  return labels.slice(0, 20).join('; ') || 'no labels';
}

/** Says why a row cannot become a new paper. Undefined if it can. */
function objectionTo({ fields, labels, unlabelled }: GoodRow): RowRejection | undefined {
  if (hasText(fields)) return labels.length === 0 ? unlabelled : undefined;
  const id = readStatedId(fields);
  const unknown = id === undefined ? '' : `, and the corpus has no paper with the id "${id}"`;
  return { reason: `It has no text in any of the fields ${TEXT_FIELDS.join(', ')}${unknown}.` };
}

function changes(stored: Fields, patch: Fields): boolean {
  return Object.entries(patch).some(
    ([name, value]) => value !== stored[name] && JSON.stringify(value) !== JSON.stringify(stored[name]),
  );
}

export class Importer {
  readonly tally = new ImportTally();
  /**
   * The papers that several rows refer to, by number. Their labels are collected, and stored once after the last row.
   */
  readonly #repeated = new Map<number, CollectedLabels>();
  /**
   * Warnings that a decision overrides the import's labels, by paper number. A later row may add the labels that make
   * the two agree, which removes the warning.
   */
  readonly #keptDecisions = new Map<number, string>();
  /** Links are handled last, since their targets may come later in the archive. */
  readonly #links: GoodRow[] = [];
  readonly #papersOfFiles = new Map<string | undefined, number>();
  readonly #staged: StagedImport;
  readonly #rules: ImportRules;
  readonly #unlabelled = { rows: 0, first: '', option: undefined as string | undefined };
  readonly #rewritten = { cells: 0, first: '' };

  constructor(staged: StagedImport, rules: ImportRules) {
    this.#staged = staged;
    this.#rules = rules;
  }

  add(row: GoodRow | Problem): void {
    if ('target' in row) this.#links.push(row);
    else
      this.#skipIf(
        'reason' in row ? row : row.returned ? this.#stageReturned(row, row.returned) : this.#stage(row),
        row,
      );
  }

  #skipIf(objection: RowRejection | undefined, row: RowPosition): void {
    if (objection)
      this.tally.skip({ file: row.file, line: row.line, reason: objection.reason, option: objection.option });
  }

  /** Must be called after the last row. */
  async finish(): Promise<void> {
    await this.#staged.each(this.#links, (link) => {
      const paper = this.#staged.withNumber(this.#papersOfFiles.get(link.target) ?? 0);
      const reason = `It is a link to ${link.target}, which is no paper of this import.`;
      this.#skipIf(
        paper ? this.#stage({ ...link, fields: { id: paper.id }, unlabelled: undefined }, paper) : { reason },
        link,
      );
    });
    await this.#staged.each(this.#repeated, ([number, collected]) =>
      this.#storeCollectedLabels(this.#staged.withNumber(number) as StagedPaper, collected),
    );
    const [{ warnings }, { rows, first, option }, rewritten] = [this.tally, this.#unlabelled, this.#rewritten];
    for (const message of this.#keptDecisions.values()) warnings.add('decision_kept', message);
    if (rows > 0)
      warnings.add('no_labels', `${rows} of the rows left their paper's labels as stored. ${first}`, option);
    if (rewritten.cells > 0)
      warnings.add(
        'cells_rewritten',
        `${rewritten.cells} cells differ only as a spreadsheet rewrites numbers, dates and long text, and stay as stored. ${rewritten.first}`,
      );
  }

  /** Stages an ordinary row. If the row must be skipped, changes nothing and returns the reason. */
  #stage(
    row: GoodRow,
    found = findPaper(this.#staged, { ...row, standsAlone: !objectionTo(row) }),
  ): RowRejection | undefined {
    const objection = objectionTo(row);
    const existing = found && mergeEdits(found.edits).state === 'present' ? found : undefined;
    if (!existing && objection) return objection;
    const rowFields = existing && row.isOfTable ? withStoredValues(row.fields, existing.fields) : row.fields;
    const merged = existing && mergeFields(existing.fields, rowFields);
    if (merged && !hasText(merged)) return NO_TEXT_LEFT;
    if (
      merged &&
      existing.isInImport &&
      Object.keys(merged).length > Math.max(MOST_FIELDS, Object.keys(existing.fields).length)
    )
      return { reason: `The rows that repeat the paper "${existing.id}" give it more than ${MOST_FIELDS} fields.` };

    const labels = row.labels.length > 0 || row.clearsLabels ? this.#fitted(row.labels) : null;
    const not = row.not?.length ? this.#fitted(row.not) : null;
    const earlier = found?.isInImport ? this.#collectedFor(found, row).labels : undefined;
    const reason = this.#schemeProblem(labels, not, earlier);
    if (reason) return { reason };

    const paper = found ?? this.#addPaper(row);
    const fields = withoutOtherId(rowFields, paper.id);
    const kind = objection ? 'patch' : 'text';
    const { areKeywords, rowHash } = row;
    const repeats =
      earlier && !not && !changes(paper.fields, fields) && (objection || paper.edits.at(-1)?.kind === 'text');
    if (!repeats)
      this.#staged.edit(paper, {
        kind,
        fields,
        labels: earlier ? null : labels,
        not,
        areKeywords,
        rowHash: objection ? null : rowHash,
      });

    if (row.fields.reader) this.#papersOfFiles.set(row.file, paper.number);
    this.tally.take(paper.id, existing ? 'updated' : 'added');
    if (existing) this.#warnOfEdit(row, existing);
    for (const { code, message, option } of row.warnings ?? [])
      this.tally.warnings.add(code, `${row.file ?? paper.id}: ${message}`, option);
    if (labels) this.#recordLabels(paper, row, labels);
    else if (row.labels.length === 0 && row.unlabelled && this.#unlabelled.rows++ === 0)
      Object.assign(this.#unlabelled, {
        first: `${formatRowPosition(row)}: ${row.unlabelled.reason}`,
        option: row.unlabelled.option,
      });
    return undefined;
  }

  /**
   * Stages a row of a papersift export, merging it cell by cell if the corpus has its paper. Returns as `#stage` does.
   */
  #stageReturned(row: GoodRow, returned: ReturnedRow): RowRejection | undefined {
    const state = ExportState.parse(returned.format, returned.mark);
    const isOfCorpus = state.origin !== undefined && state.origin.corpus === this.#rules.corpusDigest;
    const marked = isOfCorpus ? findMarkedPaper(this.#staged, state, row.fields) : undefined;
    if (marked && 'reason' in marked) return marked;
    const paper = marked ?? findPaper(this.#staged, { ...row, standsAlone: !objectionTo(row) });
    const imported = paper && mergeEdits(paper.edits);
    if (!paper || imported?.state !== 'present' || (!marked && paper.isInImport)) return this.#stage(row, paper);

    const stored = { ...paper, ...this.#staged.papers.decided(paper.number, imported) };
    const merge = mergeRow(returned, state, stored, marked !== undefined);
    if (!hasText(mergeFields(paper.fields, merge.fields))) return NO_TEXT_LEFT;
    // A row exported from another corpus sets its labels like an ordinary row, unless they only repeat a decision.
    const repeated = !marked && !stored.isDecided && row.labels.length > 0 ? stored.labels : null;
    const [labels, not] = [merge.labels ?? repeated, merge.not].map((list) => list && this.#fitted(list));
    const reason = this.#schemeProblem(labels, not);
    if (reason) return { reason };

    // Leave out the labels that only a decision ruled out. If the import stored them too, they would remain after the
    // decision was undone.
    const importedNot = not && without(not, without(stored.not, imported.not));
    if (labels && paper.isInImport) this.#collectedFor(paper, row).labels.clear();
    const kind = marked || objectionTo(row) ? 'patch' : 'text';
    if (labels || not || Object.keys(merge.fields).length > 0)
      this.#staged.edit(paper, { kind, fields: merge.fields, labels, not: importedNot });
    this.tally.take(paper.id, 'updated');
    if (!marked) this.#warnOfEdit(row, paper);
    if (labels) this.#recordLabels(paper, row, labels);

    const about = `${formatRowPosition(row)}: the paper "${paper.id}", ${quotedTitle(paper.fields)},`;
    if (merge.conflicts.length > 0)
      this.tally.warnings.add(
        'edit_conflict',
        `${about} has had its ${merge.conflicts.join(', ')} changed since this export was made. The stored value stays. To change it, edit a new export.`,
      );
    const effect =
      not &&
      this.#staged.papers.decided(paper.number, reconcileLabelling(labels ?? imported.labels, importedNot ?? []));
    if (merge.emptiesNote || (effect && !areSameLabels(effect.not, without(not, effect.labels))))
      this.tally.warnings.add(
        'decision_kept',
        `${about} keeps its decision, with its note and the labels that it denies.`,
      );
    if (merge.rewritten.length > 0 && !this.#rewritten.first)
      this.#rewritten.first = `${about} has the first, under "${merge.rewritten[0]}".`;
    this.#rewritten.cells += merge.rewritten.length;
    return undefined;
  }

  /**
   * Respells labels and fits them to the scheme. Returns null if labels were given but the scheme has none of them, so
   * that the row leaves the paper's labels unchanged instead of clearing them.
   */
  #fitted(labels: readonly string[]): string[] | null {
    const { scheme, spellings } = this.#rules;
    const fitted = fitToScheme(scheme, spellings.of(labels), this.tally.unknownLabels);
    return fitted.length > 0 || labels.length === 0 ? fitted : null;
  }

  /**
   * Checks labels against the scheme. `earlier` holds the labels that previous rows gave the paper, already checked.
   */
  #schemeProblem(labels: string[] | null, not: string[] | null, earlier?: ReadonlySet<string>): string | undefined {
    const { scheme } = this.#rules;
    const all =
      scheme?.multiLabel === false && earlier ? [...new Set([...earlier, ...(labels ?? [])])] : (labels ?? []);
    return schemeProblem(scheme, all, not ?? []);
  }

  #addPaper(row: GoodRow): StagedPaper {
    const { fields } = row;
    const id = firstFreeId(fields, (wanted) => !this.#staged.papers.withId(wanted));
    if (id !== deriveRecordId(fields))
      this.tally.warnings.add(
        'id_taken',
        `${formatRowPosition(row)}: another paper has the id "${deriveRecordId(fields)}", so ${quotedTitle(fields)} is kept as "${id}".`,
      );
    return this.#staged.add(id, fields, row.rowHash);
  }

  #warnOfEdit(row: GoodRow, paper: StagedPaper): void {
    if (row.rowHash && paper.edits.some(({ rowHash }) => rowHash === row.rowHash)) return;
    const papers = compareRecords(paper.fields, row.fields);
    if (papers.haveOtherTitles && !papers.haveLikeTexts)
      this.tally.warnings.add(
        'paper_replaced',
        `${formatRowPosition(row)}: the paper "${paper.id}" was ${quotedTitle(paper.fields)}, and is now ${quotedTitle(row.fields)}. If they are two papers, undo the import and give one another id.`,
      );
    if (
      papers.titles === 'unknown' &&
      papers.texts === 'unknown' &&
      papersNamed(this.#staged, deriveRecordId(row.fields)).length > 1
    )
      this.tally.warnings.add(
        'ambiguous_id',
        `${formatRowPosition(row)}: several papers came with the id "${deriveRecordId(row.fields)}", and the row was taken for ${quotedTitle(paper.fields)}. Add the title to mean another.`,
      );
  }

  /**
   * Returns the labels that earlier rows of this import gave a paper, and starts to collect them if this is the first
   * repeat. The paper is taken out of the `relabelled` count until its labels are stored.
   */
  #collectedFor(paper: StagedPaper, { file, line, areKeywords }: GoodRow): CollectedLabels {
    const existing = this.#repeated.get(paper.number);
    if (existing) return existing;
    const labels = paper.edits.at(-1)?.labels;
    if (labels && this.#resolveLabels(paper, labels).isRelabelled) this.tally.counts.relabelled--;
    const collected = { file, line, areKeywords, labels: new Set(labels), isFilled: Boolean(labels) };
    this.#repeated.set(paper.number, collected);
    return collected;
  }

  /** Records the labels that a row gives a paper. If several rows refer to one paper, it gets all their labels. */
  #recordLabels(paper: StagedPaper, row: GoodRow, labels: string[]): void {
    const collected = paper.isInImport ? this.#collectedFor(paper, row) : undefined;
    this.tally.countLabels(labels.filter((label) => !collected?.labels.has(label)));
    for (const label of labels) collected?.labels.add(label);
    if (collected) collected.isFilled = true;
    else if (paper.edits.length > 0 || paper.hasWaited) this.#reportLabels(paper, row, labels);
  }

  #storeCollectedLabels(paper: StagedPaper, collected: CollectedLabels): void {
    if (!collected.isFilled) return;
    const labels = [...collected.labels].sort();
    this.#staged.edit(paper, { kind: 'patch', fields: {}, labels, areKeywords: collected.areKeywords });
    this.#reportLabels(paper, collected, labels);
  }

  /** Works out a paper's final labels if this import gives it `labels` and its decisions are then applied. */
  #resolveLabels(paper: StagedPaper, labels: string[]): { result: string[]; isRelabelled: boolean } {
    const before = mergeEdits(paper.edits.filter(({ importId }) => importId !== this.#staged.id));
    const [was, result] = [before, reconcileLabelling(labels, before.not)].map(
      (imported) => this.#staged.papers.decided(paper.number, imported).labels,
    );
    return { result, isRelabelled: before.state === 'present' && !areSameLabels(was, result) };
  }

  #reportLabels(paper: StagedPaper, place: RowPosition, labels: string[]): void {
    const { result, isRelabelled } = this.#resolveLabels(paper, labels);
    if (isRelabelled) this.tally.counts.relabelled++;
    const message = `${formatRowPosition(place)}: the paper "${paper.id}" keeps its decision (${formatLabels(result)}), where the import has ${formatLabels(labels)}.`;
    if (areSameLabels(result, labels)) this.#keptDecisions.delete(paper.number);
    else this.#keptDecisions.set(paper.number, message);
  }
}
