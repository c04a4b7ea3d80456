// `corpus dedupe`: reports groups of duplicates, and can leave one paper of each.

import { paperOfRecord } from '../../core/input/paper-record.js';
import { membersOf } from '../../core/match/duplicates.js';
import { type Suspect, samePapers } from '../../core/match/same-paper.js';
import { textIn } from '../../core/records/fields.js';
import { areSameLabels } from '../../core/records/merge.js';
import type { StagedImport, StagedPaper } from '../store/imports.js';
import type { CorpusRecord } from '../store/papers.js';
import { hasOwnLabels } from './label.js';
import { survey, type Target } from './survey.js';

type Id = string | number;

export interface DedupeReport {
  /** Null unless the corpus was changed. */
  importId: number | null;
  papers: number;
  /** The one that stays is first. */
  groups: Id[][];
  /** Those of the papers of `groups`, in the same order. */
  titles: (string | null)[][];
  /** The groups whose labels disagree. They are left whole, for a person to settle. */
  conflicts: { ids: Id[]; labels: string[][] }[];
  /** How many papers go, or would go. */
  duplicates: number;
}

const TEXTS = ['abstract', 'text', 'introduction', 'conclusion'];

/** With the type that it was stated in. */
function idOf({ fields }: CorpusRecord): Id {
  return fields.id as Id;
}

/** A paper with a decision, then one that a person labelled, then any labelled one, then the fullest. */
function bestFirst(records: readonly CorpusRecord[]): CorpusRecord[] {
  const ranked = records.map((record) => ({
    record,
    trust: Number(record.isDecided) + Number(hasOwnLabels(record)) + Number(record.labels.length > 0),
    length: TEXTS.reduce((sum, name) => sum + textIn(record.fields, name).length, 0),
  }));
  return ranked.sort((a, b) => b.trust - a.trust || b.length - a.length).map(({ record }) => record);
}

function suspectOf({ fields }: CorpusRecord): Suspect {
  const { title, authors, identifiers } = paperOfRecord(fields, 'opening');
  // The text of a landing page is no more than its title.
  const texts = TEXTS.map((name) => textIn(fields, name)).filter((text) => text && text !== fields.title);
  const text = [textIn(fields, 'title'), ...texts].join(' ');
  return { title, authors, doi: identifiers.doi, text, hasBody: texts.length > 0 };
}

/** The groups of true duplicates among some papers with like text, each with its best paper first. */
export function duplicatesAmong(records: readonly CorpusRecord[]): CorpusRecord[][] {
  return samePapers(bestFirst(records), suspectOf);
}

/** The ids of the copies that an earlier run removed in favour of this paper. */
export function removedCopies({ fields }: CorpusRecord): unknown[] {
  return Array.isArray(fields.duplicates) ? fields.duplicates : [];
}

/** Adds a group to the report. True if its labels agree, so that all but its first paper may go. */
function reportGroup(report: DedupeReport, group: readonly CorpusRecord[]): boolean {
  const [ids, labels] = [group.map(idOf), group.map((record) => record.labels)];
  report.groups.push(ids);
  report.titles.push(group.map(({ fields }) => paperOfRecord(fields, 'opening').title));
  const agrees = ({ labels: own, isDecided }: CorpusRecord): boolean =>
    areSameLabels(own, labels[0]) || (own.length === 0 && !isDecided);
  if (group.every(agrees)) report.duplicates += group.length - 1;
  else report.conflicts.push({ ids, labels });
  return group.every(agrees);
}

function removeCopies(staged: StagedImport, group: readonly CorpusRecord[]): void {
  const [kept, ...copies] = group.map(({ id }) => staged.withId(id) as StagedPaper);
  const duplicates = [...new Set([...group.slice(1).map(idOf), ...group.flatMap(removedCopies)])];
  staged.edit(kept, { kind: 'patch', fields: { duplicates }, labels: null });
  for (const copy of copies) staged.edit(copy, { kind: 'removal', fields: {}, labels: null }, kept);
}

export async function dedupeCorpus(target: Target, apply: boolean): Promise<DedupeReport> {
  const { ids, groups, recordAt } = survey(target);
  const report: DedupeReport = {
    importId: null,
    papers: ids.length,
    groups: [],
    titles: [],
    conflicts: [],
    duplicates: 0,
  };
  if (!apply) {
    for (const places of membersOf(groups))
      for (const group of duplicatesAmong(places.map(recordAt))) reportGroup(report, group);
    return report;
  }
  const { importId } = await target.corpora.change(target, async (staged) => {
    target.corpora.createdAt(target.corpus);
    // The corpus may have changed since the survey, so each group is judged as it is now.
    await staged.each(membersOf(groups), (places) => {
      for (const group of duplicatesAmong(places.flatMap((place) => staged.papers.record(ids[place]) ?? [])))
        if (reportGroup(report, group)) removeCopies(staged, group);
    });
    return { report: {}, summary: { command: 'dedupe', removed: report.duplicates } };
  });
  return { ...report, importId };
}
