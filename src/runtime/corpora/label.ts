// `corpus label`: labels a corpus by whether a bibliography lists its papers.
import { findListedDocuments, type Hit } from '../../core/match/bibliography.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { parseLabelField } from '../../core/records/labels.js';
import { schemeProblem } from '../../core/records/scheme.js';
import type { StagedPaper } from '../store/imports.js';
import type { CorpusRecord } from '../store/papers.js';
import { SearchIndex } from '../store/search-index.js';
import { parseListedEntry } from './bibliography.js';
import { loadSpellings, resolveScheme } from './import.js';
import { type ImportReport, MOST_LISTED, noGoodRow } from './import-report.js';
import type { SourceRow } from './sources.js';
import { type CorpusSurvey, type SurveyedCorpus, survey } from './survey.js';

/** The stored field `labelMatch`, which distinguishes labels set by this command from labels set by a person. */
interface LabelMatch {
  labels: string[];
  /** The title of the matching entry, or null for a paper that the bibliography does not list. */
  title: string | null;
}

type SearchCounts = Pick<ImportReport, 'problems' | 'problemCount'> & { entries: number; matchedEntries: number };

export interface LabelReport extends SearchCounts {
  importId: number | null;
  matched: number;
  rest: number;
  /** Papers that a person or an earlier bibliography labelled. */
  kept: number;
}

/** Returns a record's `labelMatch`, unless its labels have been changed since. */
function currentLabelMatch({ labels, fields }: CorpusRecord): LabelMatch | undefined {
  const earlier = fields.labelMatch as LabelMatch | undefined;
  return JSON.stringify(earlier?.labels) === JSON.stringify(labels) ? earlier : undefined;
}

/** Whether a paper has a decision, or has labels that did not come from `corpus label`. */
export function hasManualLabels(record: CorpusRecord): boolean {
  return record.isDecided || (record.labels.length > 0 && !currentLabelMatch(record));
}

/**
 * Searches the corpus for each entry of the bibliography. Returns the counts, the survey, and a map from each matched
 * paper's index to its entry's title.
 */
async function search(
  target: SurveyedCorpus,
  bibliography: AsyncIterable<SourceRow[]>,
): Promise<[SearchCounts, CorpusSurvey, Map<number, string>]> {
  const searchIndex = new SearchIndex<Hit>();
  const report: SearchCounts = { entries: 0, matchedEntries: 0, problemCount: 0, problems: [] };
  const titles = new Map<number, string>();
  try {
    const surveyed = await survey(target, 'head', (_, { head, keys }, paper) => searchIndex.add({ paper, head }, keys));
    const collection = {
      search: searchIndex.search.bind(searchIndex),
      duplicateGroup: (paper: number): number => surveyed.groups[paper],
    };
    for await (const rows of bibliography) {
      for (const { file, line, read } of rows) {
        try {
          const entry = parseListedEntry(read());
          const papers = findListedDocuments(entry, collection);
          for (const paper of papers) titles.set(paper, entry.title);
          report.entries++;
          if (papers.length > 0) report.matchedEntries++;
        } catch (error) {
          if (!(error instanceof PapersiftError)) throw error;
          if (++report.problemCount <= MOST_LISTED) report.problems.push({ file, line, reason: error.message });
        }
      }
      target.status(`${report.entries} entries`);
    }
    if (report.entries > 0) return [report, surveyed, titles];
    throw report.problemCount > 0
      ? noGoodRow(report.problems[0], report.problemCount)
      : new PapersiftError('invalid_corpus', 'The bibliography has no entries, so nothing was labelled.');
  } finally {
    searchIndex.close();
  }
}

export async function labelCorpus(
  target: SurveyedCorpus,
  bibliography: AsyncIterable<SourceRow[]>,
  labelOptions: { match: string; rest: string },
): Promise<LabelReport> {
  const { corpora, corpus } = target;
  const scheme = resolveScheme(corpora, corpus);
  const spellings = loadSpellings(corpora, corpus);
  const [match, rest] = [labelOptions.match, labelOptions.rest].map((text) =>
    spellings.of(parseLabelField(text, 'label', undefined)),
  );
  const problem =
    match.length === 0 ? '--match needs a label.' : (schemeProblem(scheme, match) ?? schemeProblem(scheme, rest));
  if (problem) throw new PapersiftError('invalid_request', problem);

  const [report, { ids }, titles] = await search(target, bibliography);
  return corpora.change(target, async (staged) => {
    corpora.createdAt(corpus);
    const counts = { matched: 0, rest: 0, kept: 0 };
    await staged.each(ids.keys(), (index) => {
      // The paper may have been labelled or deleted since the search.
      const record = staged.papers.record(ids[index]);
      if (!record) return;
      const title = titles.get(index) ?? null;
      const isKept = hasManualLabels(record) || (title === null && Boolean(currentLabelMatch(record)?.title));
      counts[isKept ? 'kept' : title === null ? 'rest' : 'matched']++;
      const labelMatch: LabelMatch = { labels: title === null ? rest : match, title };
      if (
        isKept ||
        labelMatch.labels.length === 0 ||
        JSON.stringify(labelMatch) === JSON.stringify(currentLabelMatch(record))
      )
        return;
      const paper = staged.withId(record.id) as StagedPaper;
      staged.edit(paper, { kind: 'patch', fields: { labelMatch }, labels: labelMatch.labels });
    });
    return { report: { ...counts, ...report }, summary: { command: 'label' } };
  });
}
