// `corpus dedupe`: reports groups of duplicates, and can leave one paper of each.
import { membersOf } from '../match/duplicates.js';
import { hasOwnLabels } from './label.js';
import { type CorpusRecord, idOf, toStored } from './record.js';
import { survey, type Target } from './survey.js';

type Id = ReturnType<typeof idOf>;

export interface DedupeReport {
  /** Null unless the corpus was changed. */
  importId: number | null;
  papers: number;
  /** The one that stays is first. */
  groups: Id[][];
  /** The groups whose labels disagree. They are left whole, for a person to settle. */
  conflicts: { ids: Id[]; labels: string[][] }[];
  /** How many papers go, or would go. */
  duplicates: number;
}

/** A paper that a person labelled, then any labelled one, then the fullest. */
export function bestFirst<T extends { record: CorpusRecord }>(copies: readonly T[]): T[] {
  const ranked = copies.map((copy) => {
    const { labels, fields } = copy.record;
    const length = [fields.abstract, fields.text, fields.introduction, fields.conclusion].join('').length;
    return { copy, trust: Number(hasOwnLabels(copy.record)) + Number(labels.length > 0), length };
  });
  return ranked.sort((a, b) => b.trust - a.trust || b.length - a.length).map(({ copy }) => copy);
}

/** The ids of the copies that an earlier run removed in favour of this paper. */
export function removedCopies({ fields }: CorpusRecord): unknown[] {
  return Array.isArray(fields.duplicates) ? fields.duplicates : [];
}

export async function dedupeCorpus(target: Target, apply: boolean): Promise<DedupeReport> {
  const { keys, groups, recordAt } = survey(target);
  const report: DedupeReport = { importId: null, papers: keys.length, groups: [], conflicts: [], duplicates: 0 };
  const agreed: number[][] = [];
  for (const places of membersOf(groups)) {
    const copies = bestFirst(places.map((place) => ({ place, record: recordAt(place) })));
    const ids = copies.map(({ record }) => idOf(record));
    const labels = copies.map(({ record }) => record.labels);
    report.groups.push(ids);
    if (labels.some((own) => own.length > 0 && own.join('\n') !== labels[0].join('\n')))
      report.conflicts.push({ ids, labels });
    else agreed.push(copies.map(({ place }) => place));
  }
  report.duplicates = agreed.reduce((sum, { length }) => sum + length - 1, 0);
  if (!apply) return report;
  const { importId } = await target.corpora.change(target, async (staged) => {
    await staged.each(agreed, (places) => {
      const [best, ...others] = places.map(recordAt);
      const duplicates = [...new Set([...others.map(idOf), ...[best, ...others].flatMap(removedCopies)])];
      staged.put(toStored({ ...best, fields: { ...best.fields, duplicates } }));
      for (const { key } of others) staged.remove(key);
    });
    return {};
  });
  return { ...report, importId };
}
