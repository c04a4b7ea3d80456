// How a model that is a subject index answers.

import { listAt } from '../../features/lists.js';
import type { Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { createRowSearch } from '../../vectors/row-search.js';
import { TABLE_LANGUAGES, type WordVectors } from '../../vectors/word-vectors.js';
import { CandidateFinder, type Gathered } from '../indexing/candidates.js';
import { citationAt } from '../indexing/citations.js';
import { type Chances, COPY_COSINE, type Exemplars, movedTowards, shareOfCorrection } from '../indexing/exemplars.js';
import { neighboursWith, pointingWords } from '../indexing/explanation.js';
import { type Query, QueryReader } from '../indexing/query.js';
import { createRanker, createShortlister } from '../indexing/ranking.js';
import type { SubjectIndex } from '../indexing/subject-index.js';
import { type Decision, decideAmong } from './decision.js';
import { type Explanation, strongestReasons } from './explanation.js';
import type { Model } from './model.js';
import type { Prediction, Predictor } from './prediction.js';

/** So many of the nearest corrected papers have a say. */
const CORRECTIONS_HEARD = 3;

/** A paper whose subjects are settled, and the share that it has of another paper's answer. */
interface Settled {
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

  /** Undefined for a paper that has nothing to go on. */
  queryOf(paper: Paper, language: string, table: WordVectors): Query | undefined {
    const query = this.reader.queryOf(paper, table, language);
    const isReadable = query.terms.terms.length > 0 || query.inTable.some((value) => value !== 0);
    return isReadable ? query : undefined;
  }

  /** The settled papers that have a say in a paper's answer, in the order in which they have it. */
  #settledLike({ byVector, vector }: Gathered): Settled[] {
    const { catalogue, citations } = this.#index;
    // Copies that disagree, as the editions of a book may, have equal shares.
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
      const { rows, products } = this.#corrections[layer].nearest(vector, CORRECTIONS_HEARD);
      // The nearest has the last word.
      return Array.from(rows, (row, at) => ({
        papers,
        row,
        cosine: products[at],
        share: shareOfCorrection(products[at]),
      })).reverse();
    });
    return [...copies, ...corrected.filter(({ share }) => share > 0)];
  }

  decide(gathered: Gathered): Decision {
    const shortlist = this.#shortlist(gathered, this.#index.ranker.finalists);
    let chances: Chances = { subjects: shortlist.subjects, probabilities: this.#rank(shortlist) };
    for (const { papers, row, share } of this.#settledLike(gathered))
      chances = movedTowards(chances, listAt(papers.labelSets, row), share);
    return decideAmong(this.#model.card, chances.subjects, chances.probabilities);
  }

  explain(paper: Paper, query: Query, gathered: Gathered, subject: number): Explanation {
    const text = { paper, features: this.#model.card.recipe.features, read: this.reader.read };
    const ofCorrections = this.#settledLike(gathered)
      .filter(
        ({ papers, row }) =>
          papers.citations !== this.#index.citations && listAt(papers.labelSets, row).includes(subject),
      )
      .map(({ papers, row, cosine }) => ({ ...citationAt(papers.citations, row), similarity: Math.min(1, cosine) }));
    const ofCatalogue = neighboursWith(this.#index, gathered, subject).map(([neighbour, cosine]) => ({
      ...citationAt(this.#index.citations, neighbour),
      similarity: Math.min(1, cosine),
    }));
    return {
      ...strongestReasons(pointingWords(this.#index, text, { query, gathered }, subject)),
      neighbours: [...ofCorrections, ...ofCatalogue].sort((a, b) => b.similarity - a.similarity),
    };
  }
}

/** A subject index needs the table of word vectors. `table` serves the papers that come with no `SharedReading`. */
export function createIndexPredictor(model: Model, table?: WordVectors): Predictor {
  const scorer = new IndexScorer(model);
  return (paper, shared = { scans: new Map(), table }): Prediction => {
    const language = scorer.reader.languageOf(paper);
    const query = scorer.queryOf(paper, language, shared.table as WordVectors);
    const isOwn = (model.index as SubjectIndex).lexicon.languages.includes(language);
    const answer = { foreignLanguage: isOwn ? null : language, outOfScope: false };
    if (!query) {
      // The detector names some language for most gibberish.
      const foreignLanguage = !isOwn && TABLE_LANGUAGES.has(language) ? UNDETERMINED : answer.foreignLanguage;
      return { ...answer, foreignLanguage, decision: null, noUsableWords: isOwn };
    }
    const gathered = scorer.finder.gather(query);
    const explain = (subject: number): Explanation => scorer.explain(paper, query, gathered, subject);
    return { ...answer, decision: scorer.decide(gathered), noUsableWords: false, explain };
  };
}
