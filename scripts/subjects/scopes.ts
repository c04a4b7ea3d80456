// The corpora for the shipped models' scopes. Unlike a user's corpus, our data says which papers are outside each
// scope.
import { stack } from '#src/core/features/sparse.js';
import type { Background } from '#src/core/learn/training/scope-training.js';
import { seededRandom, shuffle } from '#src/core/metrics/random.js';
import { normalise } from '#src/core/text/normalise.js';
import { splitWords } from '#src/core/text/words.js';
import type { ShippedCorpusRecord } from '../sources.js';
import { everydayTexts, subjectlessTexts } from './non-papers.js';
import { COMPUTER_SCIENCE, journalDraw, type SubjectPaper } from './papers.js';

type Papers = readonly SubjectPaper[];
type TitleAndAbstract = Pick<SubjectPaper, 'title' | 'abstract'>;

/** Biology, chemistry, engineering and earth science are only partly on arXiv, so they are in neither list. */
const ARXIV_FIELDS = {
  inside: [COMPUTER_SCIENCE, 'mathematics', 'physics', 'materials-science', 'economics'],
  outside: `agriculture-and-food arts-and-literature business education history law linguistics medicine philosophy
    political-science psychology sociology`.split(/\s+/),
};
/** Papers in these categories are often about language processing without being listed under cs.CL. */
const NEAR_NLP = /^(?:cs\.(?:CL|AI|IR|LG|SD|DL|MM)|eess\.AS|stat\.ML)$/;
/**
 * An everyday text of this many words counts as naming a subject: it is long enough to classify as not computer
 * science.
 */
const ENOUGH_WORDS = 12;
const HELD_OUT_SHARE = 0.15;
const BACKGROUND_PAPERS_OF_A_FIELD = 200;

function sample(papers: Papers, most: number): SubjectPaper[] {
  return shuffle([...papers], seededRandom(1)).slice(0, most);
}

function selectByField(papers: Papers, isWanted: (field: string) => boolean): SubjectPaper[] {
  return papers.filter(
    ({ collection, fields }) => collection.endsWith('fields') && fields.length > 0 && isWanted(fields[0]),
  );
}

function sampleArxiv(
  papers: Papers,
  most: number,
  isWanted = (_categories: string[]): boolean => true,
): SubjectPaper[] {
  return sample(
    papers.filter(({ collection, categories }) => collection === 'arxiv' && isWanted(categories)),
    most,
  );
}

function selectAllKinds(papers: Papers): SubjectPaper[] {
  return [...papers.filter(({ collection }) => collection === 'fields'), ...sampleArxiv(papers, 10_000)];
}

function titlesAlone(papers: Papers): SubjectPaper[] {
  return papers.map((paper) => ({ ...paper, abstract: undefined }));
}

function subjectless(folder: string): TitleAndAbstract[] {
  return subjectlessTexts(folder).map((title) => ({ title }));
}

function nonPapers(folder: string): TitleAndAbstract[] {
  return [...everydayTexts(folder).map((abstract) => ({ abstract })), ...subjectless(folder)];
}

/** Holds out some of the `typical` papers, by whole journals. The rest of them are labelled `inside`. */
function scopeRecords(
  typical: Papers,
  alsoInside: readonly TitleAndAbstract[],
  outside: readonly TitleAndAbstract[],
): ShippedCorpusRecord[] {
  const record = ({ title, abstract }: TitleAndAbstract, label: string): ShippedCorpusRecord => ({
    title,
    abstract,
    labels: [label],
  });
  return [
    ...typical.map((paper) => record(paper, journalDraw(paper) < HELD_OUT_SHARE ? 'held-out' : 'inside')),
    ...alsoInside.map((text) => record(text, 'inside')),
    ...outside.map((text) => record(text, 'outside')),
  ];
}

export const SCOPE_CORPORA: Record<string, (papers: Papers, folder: string) => ShippedCorpusRecord[]> = {
  'subjects-named': (papers, folder) =>
    scopeRecords(
      titlesAlone(selectAllKinds(papers)),
      everydayTexts(folder).flatMap((abstract) => (splitWords(abstract).length >= ENOUGH_WORDS ? { abstract } : [])),
      subjectless(folder),
    ),
  'fields-scope': (papers, folder) =>
    scopeRecords(selectAllKinds(papers), titlesAlone(sample(selectAllKinds(papers), 10_000)), nonPapers(folder)),
  'arxiv-scope': (papers, folder) =>
    scopeRecords(
      sampleArxiv(papers, 50_000),
      selectByField(papers, (field) => ARXIV_FIELDS.inside.includes(field)),
      [...selectByField(papers, (field) => ARXIV_FIELDS.outside.includes(field)), ...nonPapers(folder)],
    ),
  'nlp-scope': (papers, folder) =>
    scopeRecords(
      papers.filter(({ collection }) => collection === 'nlp'),
      sampleArxiv(papers, 5000, ([primary]) => primary === 'cs.CL'),
      [
        ...sample(
          selectByField(papers, (field) => field !== COMPUTER_SCIENCE && field !== 'linguistics'),
          25_000,
        ),
        ...sampleArxiv(papers, 15_000, (categories) => !categories.some((category) => NEAR_NLP.test(category))),
        ...nonPapers(folder),
      ],
    ),
};

/**
 * The background for fitting the scopes of users' models: equally many papers of each field, and some everyday texts.
 * They are stored as sorted bags of words, never as passages.
 */
export function buildBackground(papers: readonly SubjectPaper[], folder: string): Background {
  const taken = new Map<string, number>();
  const chosen = shuffle([...papers], seededRandom(1)).filter(({ collection, fields: [field] }) => {
    if (collection !== 'fields') return false;
    taken.set(field, (taken.get(field) ?? 0) + 1);
    return (taken.get(field) as number) <= BACKGROUND_PAPERS_OF_A_FIELD;
  });
  const texts = [
    ...chosen.map(({ title = '', abstract = '' }) => normalise(`${title} ${abstract}`)),
    ...everydayTexts(folder).filter((_, i) => i % 3 === 0),
  ].map((text) => splitWords(text).sort());
  const words = [...new Set(texts.flat())].sort();
  const numbers = new Map(words.map((word, number) => [word, number]));
  const bags = texts.map((text) => {
    const distinct = [...new Set(text)];
    return {
      terms: Int32Array.from(distinct, (word) => numbers.get(word) as number),
      values: Float32Array.from(distinct, (word) => text.lastIndexOf(word) - text.indexOf(word) + 1),
    };
  });
  return { words, bags: stack(bags, words.length) };
}
