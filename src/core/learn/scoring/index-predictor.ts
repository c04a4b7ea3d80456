// How a model that is a subject index answers.
import type { Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { paperLanguage } from '../../text/paper-language.js';
import { createRowSearch } from '../../vectors/row-search.js';
import { TABLE_LANGUAGES, type WordVectors } from '../../vectors/word-vectors.js';
import { CandidateFinder, type Gathered } from '../indexing/candidates.js';
import { citationAt } from '../indexing/citations.js';
import { type Chances, COPY_COSINE, moveTowards, shareOfCorrection } from '../indexing/exemplars.js';
import { neighboursWith, pointingWords } from '../indexing/explanation.js';
import { listAt } from '../indexing/lists.js';
import { type Query, QueryReader } from '../indexing/query.js';
import { createShortlister, rankedLogOdds } from '../indexing/ranking.js';
import type { SubjectIndex } from '../indexing/subject-index.js';
import { sigmoid } from '../learners/learner.js';
import { type Decision, decideAmong } from './decision.js';
import { type Explanation, strongestReasons } from './explanation.js';
import type { Model } from './model.js';
import type { Prediction, Predictor } from './prediction.js';

export class IndexScorer {
  readonly reader: QueryReader;
  readonly finder: CandidateFinder;
  readonly #model: Model;
  readonly #index: SubjectIndex;
  readonly #shortlist: ReturnType<typeof createShortlister>;
  readonly #corrections: ReturnType<typeof createRowSearch>[];

  constructor(model: Model) {
    const index = model.index as SubjectIndex;
    this.reader = new QueryReader(index.lexicon, model.card.recipe.features);
    this.finder = new CandidateFinder(index);
    this.#model = model;
    this.#index = index;
    this.#shortlist = createShortlister(index, this.finder.encodedNames);
    this.#corrections = (model.indexCorrections ?? []).map(({ vectors }) => createRowSearch(vectors));
  }

  /** Undefined for a paper that has nothing to go on. */
  queryOf(paper: Paper, language: string, table: WordVectors): Query | undefined {
    const query = this.reader.queryOf(paper, language, table);
    const isReadable = query.language < 0 ? query.inTable.some((value) => value !== 0) : query.terms.terms.length > 0;
    return isReadable ? query : undefined;
  }

  decide(gathered: Gathered): Decision {
    const { ranker, catalogue } = this.#index;
    const shortlist = this.#shortlist(gathered, ranker.finalists);
    const chances: Chances = new Map();
    const logOdds = rankedLogOdds(ranker.trees, shortlist);
    for (let at = 0; at < logOdds.length; at++) chances.set(shortlist.subjects[at], sigmoid(logOdds[at]));
    const { papers, likeness } = gathered.byVector;
    const copies = papers.filter((_, at) => likeness[at] >= COPY_COSINE);
    // Copies that disagree, as the editions of a book may, each have their share.
    for (const [at, copy] of copies.entries()) moveTowards(chances, listAt(catalogue.labelSets, copy), 1 / (at + 1));
    for (const [layer, { labelSets }] of (this.#model.indexCorrections ?? []).entries()) {
      const { rows, products } = this.#corrections[layer].nearest(gathered.vector, CORRECTIONS_HEARD);
      // The nearest has the last word.
      for (let at = rows.length - 1; at >= 0; at--)
        moveTowards(chances, listAt(labelSets, rows[at]), shareOfCorrection(products[at]));
    }
    return decideAmong(this.#model.card, new Int32Array([...chances.keys()]), new Float64Array([...chances.values()]));
  }

  explain(paper: Paper, query: Query, gathered: Gathered, subject: number): Explanation {
    const text = { paper, features: this.#model.card.recipe.features, read: this.reader.read };
    const ofCorrections = (this.#model.indexCorrections ?? []).flatMap(({ labelSets, citations }, layer) => {
      const { rows, products } = this.#corrections[layer].nearest(gathered.vector, CORRECTIONS_HEARD);
      return Array.from(rows, (row, at) => ({ row, cosine: products[at] }))
        .filter(({ row, cosine }) => shareOfCorrection(cosine) > 0 && listAt(labelSets, row).includes(subject))
        .map(({ row, cosine }) => ({ ...citationAt(citations, row), similarity: Math.min(1, cosine) }));
    });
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

/** So many of the nearest corrected papers have a say. */
const CORRECTIONS_HEARD = 3;

/** A subject index needs the table of word vectors. `table` serves the papers that come with no `SharedReading`. */
export function createIndexPredictor(model: Model, table?: WordVectors): Predictor {
  const scorer = new IndexScorer(model);
  return (paper, shared = { scans: new Map(), table }): Prediction => {
    if (shared.language === undefined) shared.language = paperLanguage(paper);
    const language = scorer.reader.languageOf(paper, shared.language);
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
