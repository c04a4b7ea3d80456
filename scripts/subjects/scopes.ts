// The corpora of the subject models' scopes. Unlike a user's corpus, our data says which papers lie outside each.
import { stack } from '#src/core/features/sparse.js';
import type { Background } from '#src/core/learn/training/scope-training.js';
import { seededRandom, shuffle } from '#src/core/metrics/random.js';
import { normalise } from '#src/core/text/normalise.js';
import { wordsOf } from '#src/core/text/words.js';
import type { CorpusRecord } from '../sources.js';
import { everydayTexts, subjectlessTexts } from './non-papers.js';
import { COMPUTER_SCIENCE, drawOf, type SubjectPaper } from './papers.js';

type Papers = readonly SubjectPaper[];
type Text = Pick<SubjectPaper, 'title' | 'abstract'>;

/** Biology, chemistry, engineering and the earth's sciences are partly on arXiv, so they are in neither list. */
const ARXIV_FIELDS = {
  inside: [COMPUTER_SCIENCE, 'mathematics', 'physics', 'materials-science', 'economics'],
  outside: `agriculture-and-food arts-and-literature business education history law linguistics medicine philosophy
    political-science psychology sociology`.split(/\s+/),
};
/** Papers of these are often on language processing without saying cs.CL. */
const NEAR_NLP = /^(?:cs\.(?:CL|AI|IR|LG|SD|DL|MM)|eess\.AS|stat\.ML)$/;
/** Everyday text of this many words is enough to tell that it is not computer science. */
const ENOUGH_WORDS = 12;
const HELD_OUT_SHARE = 0.15;
const BACKGROUND_PAPERS_OF_A_FIELD = 200;

function sample(papers: Papers, most: number): SubjectPaper[] {
  return shuffle([...papers], seededRandom(1)).slice(0, most);
}

function ofFields(papers: Papers, isWanted: (field: string) => boolean): SubjectPaper[] {
  return papers.filter(
    ({ collection, fields }) => collection.endsWith('fields') && fields.length > 0 && isWanted(fields[0]),
  );
}

function ofArxiv(papers: Papers, most: number, isWanted = (_categories: string[]): boolean => true): SubjectPaper[] {
  return sample(
    papers.filter(({ collection, categories }) => collection === 'arxiv' && isWanted(categories)),
    most,
  );
}

function ofAllKinds(papers: Papers): SubjectPaper[] {
  return [...papers.filter(({ collection }) => collection === 'fields'), ...ofArxiv(papers, 10_000)];
}

function titlesAlone(papers: Papers): SubjectPaper[] {
  return papers.map((paper) => ({ ...paper, abstract: undefined }));
}

function subjectless(folder: string): Text[] {
  return subjectlessTexts(folder).map((title) => ({ title }));
}

function nonPapers(folder: string): Text[] {
  return [...everydayTexts(folder).map((abstract) => ({ abstract })), ...subjectless(folder)];
}

/** Some of the `typical` papers, by whole journals, are held out. The others are inside. */
function scopeRecords(typical: Papers, alsoInside: readonly Text[], outside: readonly Text[]): CorpusRecord[] {
  const record = ({ title, abstract }: Text, label: string): CorpusRecord => ({ title, abstract, labels: [label] });
  return [
    ...typical.map((paper) => record(paper, drawOf(paper) < HELD_OUT_SHARE ? 'held-out' : 'inside')),
    ...alsoInside.map((text) => record(text, 'inside')),
    ...outside.map((text) => record(text, 'outside')),
  ];
}

export const SCOPE_CORPORA: Record<string, (papers: Papers, folder: string) => CorpusRecord[]> = {
  'subjects-named': (papers, folder) =>
    scopeRecords(
      titlesAlone(ofAllKinds(papers)),
      everydayTexts(folder).flatMap((abstract) => (wordsOf(abstract).length >= ENOUGH_WORDS ? { abstract } : [])),
      subjectless(folder),
    ),
  'fields-scope': (papers, folder) =>
    scopeRecords(ofAllKinds(papers), titlesAlone(sample(ofAllKinds(papers), 10_000)), nonPapers(folder)),
  'arxiv-scope': (papers, folder) =>
    scopeRecords(
      ofArxiv(papers, 50_000),
      ofFields(papers, (field) => ARXIV_FIELDS.inside.includes(field)),
      [...ofFields(papers, (field) => ARXIV_FIELDS.outside.includes(field)), ...nonPapers(folder)],
    ),
  'nlp-scope': (papers, folder) =>
    scopeRecords(
      papers.filter(({ collection }) => collection === 'nlp'),
      ofArxiv(papers, 5000, ([primary]) => primary === 'cs.CL'),
      [
        ...sample(
          ofFields(papers, (field) => field !== COMPUTER_SCIENCE && field !== 'linguistics'),
          25_000,
        ),
        ...ofArxiv(papers, 15_000, (categories) => !categories.some((category) => NEAR_NLP.test(category))),
        ...nonPapers(folder),
      ],
    ),
};

/** What users' models are set against: as many papers of each field, as sorted bags of words and never as passages. */
export function backgroundOf(papers: readonly SubjectPaper[], folder: string): Background {
  const taken = new Map<string, number>();
  const chosen = shuffle([...papers], seededRandom(1)).filter(({ collection, fields: [field] }) => {
    if (collection !== 'fields') return false;
    taken.set(field, (taken.get(field) ?? 0) + 1);
    return (taken.get(field) as number) <= BACKGROUND_PAPERS_OF_A_FIELD;
  });
  const texts = [
    ...chosen.map(({ title = '', abstract = '' }) => normalise(`${title} ${abstract}`)),
    ...everydayTexts(folder).filter((_, i) => i % 3 === 0),
  ].map((text) => wordsOf(text).sort());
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
