// The corpora of is-cs, fields, arxiv and nlp. Their recipes in models/shipped.json name the fields written here.
import type { ShippedCorpusRecord } from '../sources.js';
import type { SubjectCollection, SubjectPaper } from './papers.js';

/** The `fields` collection weighs most, because it is the most like a real crawl. */
const CS_WEIGHTS: Record<SubjectCollection, number> = { fields: 6, arxiv: 1, 'other-fields': 1, nlp: 0.3 };
/** A field that was mapped from another collection's label weighs little, because its boundaries differ from ours. */
const FIELD_WEIGHTS: Record<SubjectCollection, number> = { fields: 3, arxiv: 0.04, 'other-fields': 0.4, nlp: 0.02 };
/** Papers from outside arXiv give the `arxiv` model their hints. The low weight keeps most of their terms out. */
const OUTSIDE_ARXIV_WEIGHT = 0.25;
/** Each paper in a journal of this size gets half the weight, or a model would learn the journal and not its field. */
const LARGE_JOURNAL = 50;

/** The field is a hint only if a journal or a librarian assigned it. For arXiv it would only repeat the categories. */
function withHints({ title, abstract, journal, collection, fields, categories, isCs }: SubjectPaper): object {
  const field = collection === 'fields' || collection === 'other-fields' ? fields : [];
  return { title, abstract, journal, field, categories, isCs };
}

function totalsBy<Key>(
  papers: readonly SubjectPaper[],
  toKey: (paper: SubjectPaper) => Key,
  toAmount: (paper: SubjectPaper) => number,
): (paper: SubjectPaper) => number {
  const totals = new Map<Key, number>();
  for (const paper of papers) totals.set(toKey(paper), (totals.get(toKey(paper)) ?? 0) + toAmount(paper));
  return (paper) => totals.get(toKey(paper)) ?? 0;
}

/** Weights that spread each field's total weight more evenly over its journals. */
function journalWeights(papers: readonly SubjectPaper[]): (paper: SubjectPaper) => number {
  const mainField = ({ fields }: SubjectPaper): string => fields[0];
  const journalSize = totalsBy(
    papers,
    ({ journal }) => journal,
    ({ journal }) => Number(journal !== undefined),
  );
  const share = (paper: SubjectPaper): number => 1 / (1 + journalSize(paper) / LARGE_JOURNAL);
  const [fieldSize, fieldShares] = [totalsBy(papers, mainField, () => 1), totalsBy(papers, mainField, share)];
  return (paper) => (share(paper) * fieldSize(paper)) / fieldShares(paper);
}

function fieldRecords(papers: readonly SubjectPaper[]): ShippedCorpusRecord[] {
  const journalWeight = journalWeights(papers.filter(({ collection }) => collection === 'fields'));
  return papers.map((paper) => {
    const weight = FIELD_WEIGHTS[paper.collection];
    return {
      ...withHints(paper),
      labels: paper.fields,
      // A paper with a weight below 1 would never be scored.
      weight: paper.collection === 'fields' ? Math.max(1, weight * journalWeight(paper)) : weight,
    };
  });
}

export const SUBJECT_CORPORA: Record<
  string,
  (papers: readonly SubjectPaper[], folder: string) => ShippedCorpusRecord[]
> = {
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
