// The scopes of the subject models. Unlike a user's corpus, our data says which papers lie outside each.
import { stack } from '#src/core/features/sparse.js';
import type { Model } from '#src/core/learn/scoring/model.js';
import type { Scope } from '#src/core/learn/scoring/scope.js';
import { type Background, fitScope } from '#src/core/learn/training/scope-training.js';
import { seededRandom, shuffle } from '#src/core/metrics/random.js';
import { emptyPaper, type Paper, textOf } from '#src/core/paper/paper.js';
import { wordsOf } from '#src/core/text/words.js';
import type { SubjectCorpus } from './corpus.js';
import type { SubjectName } from './fits.js';
import { everydayTexts, subjectlessTexts } from './non-papers.js';
import { COMPUTER_SCIENCE, type SubjectPaper } from './papers.js';

/** Biology, chemistry, engineering and the earth's sciences are partly on arXiv, so they are in neither list. */
const ARXIV_FIELDS = {
  inside: [COMPUTER_SCIENCE, 'mathematics', 'physics', 'materials-science', 'economics'],
  outside: `agriculture-and-food arts-and-literature business education history law linguistics medicine philosophy
    political-science psychology sociology`.split(/\s+/),
};
/** Papers of these are often on language processing without saying cs.CL. */
const NEAR_NLP = /^(?:cs\.(?:CL|AI|IR|LG|SD|DL|MM)|eess\.AS|stat\.ML)$/;
/** A paper's first few words may say nothing, so the cuts for short texts would let anything pass. These hold them up. */
const LEAST_SCORES = { fields: 0, arxiv: -0.3, nlp: -0.6 };
/** Everyday text of this many words is enough to tell that it is not computer science. */
const ENOUGH_WORDS = 12;
const HELD_OUT_SHARE = 0.15;
const BACKGROUND_PAPERS_OF_A_FIELD = 200;

function sample(papers: readonly number[], most: number): number[] {
  return shuffle([...papers], seededRandom(1)).slice(0, most);
}

function scopeOf(
  corpus: SubjectCorpus,
  examples: { inside: number[]; outside: number[]; heldOut: number[]; lostShare: number; lengths?: number[] },
  leastScore = Number.NEGATIVE_INFINITY,
): Scope {
  const { inside, heldOut, ...rest } = examples;
  const scope = fitScope({
    words: corpus.words,
    features: corpus.features,
    groups: [inside],
    heldOut: [heldOut],
    ...rest,
  });
  return { ...scope, cuts: scope.cuts.map(({ words, score }) => ({ words, score: Math.max(score, leastScore) })) };
}

export function scopesOf(
  name: SubjectName,
  corpus: SubjectCorpus,
  folder: string,
): Pick<Model, 'scope' | 'subjectCheck'> {
  const add = (fields: Partial<Paper>): number => corpus.words.add({ ...emptyPaper(), ...fields });
  const heldOutOf = (papers: number[]): number[] =>
    papers.filter((paper) => corpus.papers[paper].draw < HELD_OUT_SHARE);
  const ofFields = (wanted: (field: string) => boolean): number[] =>
    corpus.where(({ collection, fields }) => collection.endsWith('fields') && fields.length > 0 && wanted(fields[0]));
  const ofArxiv = (test: (paper: SubjectPaper) => boolean, most: number): number[] =>
    sample(
      corpus.where((paper) => paper.collection === 'arxiv' && test(paper)),
      most,
    );
  const subjectless = subjectlessTexts(folder).map((title) => add({ title }));
  const nonPapers = [...everydayTexts(folder).map((abstract) => add({ abstract })), ...subjectless];
  const anyPapers = [...corpus.where(({ collection }) => collection === 'fields'), ...ofArxiv(() => true, 10_000)];
  const titlesOf = (papers: number[]): number[] =>
    papers.map((paper) => add({ title: corpus.papers[paper].paper.title }));

  switch (name) {
    case 'is-cs': {
      const heldOut = new Set(heldOutOf(anyPapers));
      const [held, rest] = [true, false].map((side) => titlesOf(anyPapers.filter((it) => heldOut.has(it) === side)));
      const everyday = everydayTexts(folder).filter((text) => wordsOf(text).length >= ENOUGH_WORDS);
      const examples = {
        inside: [...held, ...rest, ...everyday.map((abstract) => add({ abstract }))],
        outside: subjectless,
        heldOut: held,
      };
      return { subjectCheck: scopeOf(corpus, { ...examples, lostShare: 0.01, lengths: [Number.POSITIVE_INFINITY] }) };
    }
    case 'fields': {
      const inside = [...anyPapers, ...titlesOf(sample(anyPapers, 10_000))];
      return {
        scope: scopeOf(
          corpus,
          { inside, outside: nonPapers, heldOut: heldOutOf(anyPapers), lostShare: 0.003 },
          LEAST_SCORES.fields,
        ),
      };
    }
    case 'arxiv': {
      const own = ofArxiv(() => true, 50_000);
      const inside = [...own, ...ofFields((field) => ARXIV_FIELDS.inside.includes(field))];
      const outside = [...ofFields((field) => ARXIV_FIELDS.outside.includes(field)), ...nonPapers];
      return {
        scope: scopeOf(corpus, { inside, outside, heldOut: heldOutOf(own), lostShare: 0.025 }, LEAST_SCORES.arxiv),
      };
    }
    case 'nlp': {
      const own = corpus.where(({ collection }) => collection === 'nlp');
      const inside = [...own, ...ofArxiv(({ categories }) => categories[0] === 'cs.CL', 5000)];
      const outside = [
        ...sample(
          ofFields((field) => field !== COMPUTER_SCIENCE && field !== 'linguistics'),
          25_000,
        ),
        ...ofArxiv(({ categories }) => !categories.some((category) => NEAR_NLP.test(category)), 15_000),
        ...nonPapers,
      ];
      return {
        scope: scopeOf(corpus, { inside, outside, heldOut: heldOutOf(own), lostShare: 0.005 }, LEAST_SCORES.nlp),
      };
    }
  }
}

/** What users' models are set against: as many papers of each field, as sorted bags of words and never as passages. */
export function backgroundOf(papers: readonly SubjectPaper[], folder: string): Background {
  const taken = new Map<string, number>();
  const chosen = shuffle([...papers], seededRandom(1)).filter(({ collection, fields: [field] }) => {
    if (collection !== 'fields') return false;
    taken.set(field, (taken.get(field) ?? 0) + 1);
    return (taken.get(field) as number) <= BACKGROUND_PAPERS_OF_A_FIELD;
  });
  const texts = [
    ...chosen.map(({ paper }) => `${textOf(paper, 'title')} ${textOf(paper, 'abstract')}`),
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
