// The corpora of is-cs, fields, arxiv and nlp. Their recipes in models/shipped.json name the fields that are written here.
import type { CorpusRecord } from '../sources.js';
import type { Collection, SubjectPaper } from './papers.js';

/** The papers of all fields count more, as they are the ones that a crawl is made of. */
const CS_WEIGHTS: Record<Collection, number> = { fields: 6, arxiv: 1, 'other-fields': 1, nlp: 0.3 };
/** A field that was mapped from another collection's label counts for little, since that draws its lines elsewhere. */
const FIELD_WEIGHTS: Record<Collection, number> = { fields: 3, arxiv: 0.04, 'other-fields': 0.4, nlp: 0.02 };
/** Papers from outside arXiv bring `arxiv` their hints, and few of its terms. */
const OUTSIDE_ARXIV_WEIGHT = 0.25;
/** In a journal of this many papers each counts half as much, or a model would learn the journal and not its field. */
const LARGE_JOURNAL = 50;

/** The field is a hint only where a journal or a librarian gave it. For arXiv's papers it would repeat the categories. */
function withHints({ title, abstract, journal, collection, fields, categories, isCs }: SubjectPaper): object {
  const field = collection === 'fields' || collection === 'other-fields' ? fields : [];
  return { title, abstract, journal, field, categories, isCs };
}

function totalsBy<Key>(
  papers: readonly SubjectPaper[],
  keyOf: (paper: SubjectPaper) => Key,
  amountOf: (paper: SubjectPaper) => number,
): (paper: SubjectPaper) => number {
  const totals = new Map<Key, number>();
  for (const paper of papers) totals.set(keyOf(paper), (totals.get(keyOf(paper)) ?? 0) + amountOf(paper));
  return (paper) => totals.get(keyOf(paper)) ?? 0;
}

/** Each field keeps its total weight, which is spread more evenly over its journals. */
function journalWeights(papers: readonly SubjectPaper[]): (paper: SubjectPaper) => number {
  const fieldOf = ({ fields }: SubjectPaper): string => fields[0];
  const journalSize = totalsBy(
    papers,
    ({ journal }) => journal,
    ({ journal }) => Number(journal !== undefined),
  );
  const share = (paper: SubjectPaper): number => 1 / (1 + journalSize(paper) / LARGE_JOURNAL);
  const [fieldSize, fieldShares] = [totalsBy(papers, fieldOf, () => 1), totalsBy(papers, fieldOf, share)];
  return (paper) => (share(paper) * fieldSize(paper)) / fieldShares(paper);
}

function fieldRecords(papers: readonly SubjectPaper[]): CorpusRecord[] {
  const journalWeight = journalWeights(papers.filter(({ collection }) => collection === 'fields'));
  return papers.map((paper) => {
    const weight = FIELD_WEIGHTS[paper.collection];
    return {
      ...withHints(paper),
      labels: paper.fields,
      // A paper that weighs under 1 would never be scored.
      weight: paper.collection === 'fields' ? Math.max(1, weight * journalWeight(paper)) : weight,
    };
  });
}

export const SUBJECT_CORPORA: Record<string, (papers: readonly SubjectPaper[], folder: string) => CorpusRecord[]> = {
  'is-cs': (papers) =>
    papers.map((paper) => ({
      ...withHints(paper),
      labels: [paper.isCs ? 'cs' : 'non-cs'],
      weight: CS_WEIGHTS[paper.collection],
    })),
  fields: fieldRecords,
  arxiv: (papers) =>
    papers.map((paper) => ({
      ...withHints(paper),
      labels: paper.categories,
      weight: paper.categories.length > 0 ? 1 : OUTSIDE_ARXIV_WEIGHT,
    })),
  nlp: (papers) =>
    papers.flatMap(({ title, abstract, topics }) => (topics.length > 0 ? { title, abstract, labels: topics } : [])),
};
