// `corpus dedupe`: reports groups of duplicates, and can remove all but one paper of each group.

import { isDeepStrictEqual } from 'node:util';
import { describeAsRead, type IdentifyingFields } from '../../core/input/paper-record.js';
import { type ComparablePaper, isPreprintDoi } from '../../core/match/comparison.js';
import { listGroupMembers } from '../../core/match/duplicates.js';
import { isDuplicate, samePapers } from '../../core/match/same-paper.js';
import type { Id } from '../../core/paper/paper.js';
import { fieldText, findRecordDoi } from '../../core/records/fields.js';
import { inheritedFields } from '../../core/records/inherit.js';
import { without } from '../../core/records/labelling.js';
import { areSameLabels } from '../../core/records/merge.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { StagedImport, StagedPaper } from '../store/imports.js';
import type { CorpusRecord } from '../store/papers.js';
import { hasManualLabels } from './label.js';
import { type CorpusSurvey, type SurveyedCorpus, survey } from './survey.js';

export interface DedupeReport {
  /** Null unless the corpus was changed. */
  importId: number | null;
  papers: number;
  /** The ids of each group. The paper that is kept comes first. */
  groups: Id[][];
  /** The titles of the papers of `groups`, in the same order. */
  titles: (string | null)[][];
  /** The groups whose labels disagree. None of their papers is removed, so that a person can decide. */
  conflicts: { ids: Id[]; labels: string[][] }[];
  /** How many papers were removed, or would be with `--apply`. */
  duplicates: number;
}

const TEXTS = ['abstract', 'text', 'introduction', 'conclusion'];

/** The id as the record stated it: a number stays a number. */
function typedId({ fields }: CorpusRecord): Id {
  return fields.id as Id;
}

/**
 * Which duplicate to keep: a paper with a decision, then a paper that a person labelled, then any labelled paper, then a
 * published paper before its preprint, then the paper with the most text.
 */
function bestFirst(records: readonly CorpusRecord[]): CorpusRecord[] {
  const ranked = records.map((record) => ({
    record,
    trust: Number(record.isDecided) + Number(hasManualLabels(record)) + Number(record.labels.length > 0),
    isPreprint: Number(isPreprintDoi(findRecordDoi(record.fields) ?? '')),
    length: TEXTS.reduce((sum, name) => sum + fieldText(record.fields, name).length, 0),
  }));
  return ranked
    .sort((a, b) => b.trust - a.trust || a.isPreprint - b.isPreprint || b.length - a.length)
    .map(({ record }) => record);
}

/** Caches descriptions, since parsing a paper is slow and the report needs its title again. */
const descriptions = new WeakMap<CorpusRecord, ComparablePaper>();

function describe(record: CorpusRecord, identity?: IdentifyingFields): ComparablePaper {
  const description = descriptions.get(record) ?? describeAsRead(record.fields, LEARNED_PARTS, identity);
  descriptions.set(record, description);
  return description;
}

/** Finds the groups of true duplicates among papers with similar text. Each group has its best paper first. */
export function duplicatesAmong(
  records: readonly CorpusRecord[],
  identities: CorpusSurvey['identities'],
): CorpusRecord[][] {
  return samePapers(bestFirst(records), (record) => describe(record, identities.get(record.id)), isDuplicate);
}

/** The ids of the copies that an earlier run removed in favour of this paper. */
export function removedCopies({ fields }: CorpusRecord): unknown[] {
  return Array.isArray(fields.duplicates) ? fields.duplicates : [];
}

/** Adds a group to the report. Returns true if its labels agree, so that all but its first paper may be removed. */
function reportGroup(report: DedupeReport, group: readonly CorpusRecord[]): boolean {
  const [ids, labels] = [group.map(typedId), group.map((record) => record.labels)];
  report.groups.push(ids);
  report.titles.push(group.map((record) => describe(record).title));
  const agrees = ({ labels: recordLabels, not, isDecided }: CorpusRecord): boolean =>
    recordLabels.length > 0 || isDecided || not.length > 0
      ? areSameLabels(recordLabels, labels[0]) && (recordLabels.length > 0 || without(not, group[0].not).length === 0)
      : true;
  if (group.every(agrees)) report.duplicates += group.length - 1;
  else report.conflicts.push({ ids, labels });
  return group.every(agrees);
}

function removeCopies(staged: StagedImport, group: readonly CorpusRecord[]): void {
  const [kept, ...copies] = group.map(({ id }) => staged.withId(id) as StagedPaper);
  const duplicates = [...new Set([...group.slice(1).map(typedId), ...group.flatMap(removedCopies)])];
  staged.edit(kept, {
    kind: 'patch',
    fields: {
      ...inheritedFields(
        kept.fields,
        copies.map(({ fields }) => fields),
      ),
      duplicates,
    },
    labels: null,
  });
  for (const copy of copies) staged.edit(copy, { kind: 'removal', fields: {}, labels: null }, kept);
}

export async function dedupeCorpus(target: SurveyedCorpus, apply: boolean): Promise<DedupeReport> {
  const { ids, groups, identities, recordAt } = await survey(target, 'fingerprint');
  const report: DedupeReport = {
    importId: null,
    papers: ids.length,
    groups: [],
    titles: [],
    conflicts: [],
    duplicates: 0,
  };
  if (!apply) {
    for (const indexes of listGroupMembers(groups))
      for (const group of duplicatesAmong(indexes.map(recordAt), identities)) reportGroup(report, group);
    return report;
  }
  const { importId } = await target.corpora.change(target, async (staged) => {
    target.corpora.createdAt(target.corpus);
    // The corpus may have changed since the survey, so each group is checked again against the current records.
    await staged.each(listGroupMembers(groups), (indexes) => {
      const records = indexes.flatMap((index) => {
        const record = staged.papers.record(ids[index]);
        if (!isDeepStrictEqual(record?.fields, recordAt(index).fields)) identities.delete(ids[index]);
        return record ?? [];
      });
      for (const group of duplicatesAmong(records, identities))
        if (reportGroup(report, group)) removeCopies(staged, group);
    });
    return { report: {}, summary: { command: 'dedupe', removed: report.duplicates } };
  });
  return { ...report, importId };
}
