// Prediction for a model that is a subject index.

import { listAt } from '../../features/lists.js';
import type { Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { createRowSearch } from '../../vectors/row-search.js';
import { TABLE_LANGUAGES, type WordVectors } from '../../vectors/word-vectors.js';
import { CandidateFinder, type GatheredCandidates } from '../indexing/candidates.js';
import { citationAt } from '../indexing/citations.js';
import {
  blendWithExemplar,
  COPY_COSINE,
  type Exemplars,
  type SubjectProbabilities,
  shareOfCorrection,
} from '../indexing/exemplars.js';
import { findSupportingWords, neighboursWith } from '../indexing/explanation.js';
import { type IndexQuery, QueryReader } from '../indexing/query.js';
import { createRanker, createShortlister } from '../indexing/ranking.js';
import type { SubjectIndex } from '../indexing/subject-index.js';
import { type Decision, decideAmong } from './decision.js';
import { type Explanation, strongestReasons } from './explanation.js';
import type { Model } from './model.js';
import type { Prediction, Predictor } from './prediction.js';

/** How many of the nearest corrected papers can influence an answer. */
const NEAREST_CORRECTIONS = 3;

/** A similar paper whose subjects are known. `share` is its weight when they are blended into the answer. */
interface ExemplarMatch {
  papers: Omit<Exemplars, 'vectors'>;
  row: number;
  cosine: number;
  share: number;
}

class IndexScorer {
  readonly reader: QueryReader;
  readonly finder: CandidateFinder;
  readonly #model: Model;
  readonly #index: SubjectIndex;
  readonly #shortlist: ReturnType<typeof createShortlister>;
  readonly #rank: ReturnType<typeof createRanker>;
  readonly #corrections: ReturnType<typeof createRowSearch>[];

  constructor(model: Model) {
    const index = model.index as SubjectIndex;
    this.reader = new QueryReader(index.lexicon, model.card.recipe.features);
    this.finder = new CandidateFinder(index);
    this.#model = model;
    this.#index = index;
    this.#shortlist = createShortlister(index, this.finder.encodedNames);
    this.#rank = createRanker(index.ranker.trees);
    this.#corrections = (model.indexCorrections ?? []).map(({ vectors }) => createRowSearch(vectors));
  }

  /** Returns undefined if the paper has neither known terms nor a vector in the table. */
  buildQuery(paper: Paper, language: string, table: WordVectors): IndexQuery | undefined {
    const query = this.reader.buildQuery(paper, table, language);
    const isReadable = query.terms.terms.length > 0 || query.inTable.some((value) => value !== 0);
    return isReadable ? query : undefined;
  }

  /** The catalogue's copies of a paper and the corrected papers like it, in the order in which they are blended in. */
  #findExemplars({ byVector, vector }: GatheredCandidates): ExemplarMatch[] {
    const { catalogue, citations } = this.#index;
    // Shares of 1, 1/2, 1/3 and so on weight the copies about equally. Copies can disagree, as a book's editions do.
    const copies = Array.from(
      byVector.papers.filter((_, at) => byVector.likeness[at] >= COPY_COSINE),
      (row, at) => ({
        papers: { labelSets: catalogue.labelSets, citations },
        row,
        cosine: byVector.likeness[at],
        share: 1 / (at + 1),
      }),
    );
    const corrected = (this.#model.indexCorrections ?? []).flatMap((papers, layer) => {
      const { rows, products } = this.#corrections[layer].nearest(vector, NEAREST_CORRECTIONS);
      // Reversed, so that the nearest paper is blended in last and counts most.
      return Array.from(rows, (row, at) => ({
        papers,
        row,
        cosine: products[at],
        share: shareOfCorrection(products[at]),
      })).reverse();
    });
    return [...copies, ...corrected.filter(({ share }) => share > 0)];
  }

  decide(gathered: GatheredCandidates): Decision {
    const shortlist = this.#shortlist(gathered, this.#index.ranker.finalists);
    let scored: SubjectProbabilities = { subjects: shortlist.subjects, probabilities: this.#rank(shortlist) };
    for (const { papers, row, share } of this.#findExemplars(gathered))
      scored = blendWithExemplar(scored, listAt(papers.labelSets, row), share);
    return decideAmong(this.#model.card, scored.subjects, scored.probabilities);
  }

  explain(paper: Paper, query: IndexQuery, gathered: GatheredCandidates, subject: number): Explanation {
    const text = { paper, features: this.#model.card.recipe.features, read: this.reader.read };
    const fromCorrections = this.#findExemplars(gathered)
      .filter(
        ({ papers, row }) =>
          papers.citations !== this.#index.citations && listAt(papers.labelSets, row).includes(subject),
      )
      .map(({ papers, row, cosine }) => ({ ...citationAt(papers.citations, row), similarity: Math.min(1, cosine) }));
    const fromCatalogue = neighboursWith(this.#index, gathered, subject).map(([neighbour, cosine]) => ({
      ...citationAt(this.#index.citations, neighbour),
      similarity: Math.min(1, cosine),
    }));
    return {
      ...strongestReasons(findSupportingWords(this.#index, text, { query, gathered }, subject)),
      neighbours: [...fromCorrections, ...fromCatalogue].sort((a, b) => b.similarity - a.similarity),
    };
  }
}

/** A subject index needs the table of word vectors. */
export function createIndexPredictor(model: Model, table?: WordVectors): Predictor {
  const scorer = new IndexScorer(model);
  return (paper): Prediction => {
    const language = scorer.reader.chooseLanguage(paper);
    const query = scorer.buildQuery(paper, language, table as WordVectors);
    const isIndexLanguage = (model.index as SubjectIndex).lexicon.languages.includes(language);
    const answer = { foreignLanguage: isIndexLanguage ? null : language, outOfScope: false };
    if (!query) {
      // The detector assigns some language to most gibberish, so report the language as undetermined.
      const foreignLanguage = !isIndexLanguage && TABLE_LANGUAGES.has(language) ? UNDETERMINED : answer.foreignLanguage;
      return { ...answer, foreignLanguage, decision: null, noUsableWords: isIndexLanguage };
    }
    const gathered = scorer.finder.gather(query);
    const explain = (subject: number): Explanation => scorer.explain(paper, query, gathered, subject);
    return { ...answer, decision: scorer.decide(gathered), noUsableWords: false, explain };
  };
}
