// The papers with their words, and the vocabularies and vectors that are made of them.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FeatureOptions } from '#src/core/features/options.js';
import type { SparseMatrix, SparseVector } from '#src/core/features/sparse.js';
import { NONE } from '#src/core/features/term-table.js';
import { createVectorizer, wordNumbers } from '#src/core/features/vectorizer.js';
import { buildVocabulary, keepTerms, type Vocabulary } from '#src/core/features/vocabulary.js';
import { WordLists } from '#src/core/features/word-lists.js';
import { countTerms, matrixOf } from '#src/core/learn/scoring/stage.js';
import { decodeLearned, encodeLearned } from '#src/runtime/store/model-file.js';
import type { Collection, SubjectPaper } from './papers.js';

export type ByCollection = Partial<Record<Collection, number>>;

/** A unigram counts as this many times as common as it is, since it is likelier than a bigram to turn up again. */
const UNIGRAM_BONUS = 3;
const CANDIDATE_TERMS = 600_000;

export class SubjectCorpus {
  readonly papers: readonly SubjectPaper[];
  readonly features: FeatureOptions;
  /** The papers come first in it. */
  readonly words: WordLists;
  readonly #cacheFolder: string;

  constructor(papers: readonly SubjectPaper[], features: FeatureOptions, cacheFolder: string) {
    this.papers = papers;
    this.features = features;
    this.words = new WordLists(features);
    for (const { paper } of papers) this.words.add(paper);
    this.#cacheFolder = cacheFolder;
  }

  where(test: (paper: SubjectPaper) => unknown): number[] {
    return [...this.papers.keys()].filter((index) => test(this.papers[index]));
  }

  /** The papers that one pass goes through. A fraction of a repeat takes that share of a collection. */
  repeated(papers: readonly number[], repeats: ByCollection): number[] {
    return papers.flatMap((paper, i) => {
      const times = repeats[this.papers[paper].collection] ?? 0;
      return Array<number>(Math.floor((i + 1) * times) - Math.floor(i * times)).fill(paper);
    });
  }

  /** The terms that matter most, first, where a paper of each collection counts as `weights` says. */
  vocabulary(papers: readonly number[], terms: number, weights: ByCollection, minPapers: number): Vocabulary {
    const all = buildVocabulary(this.words, papers, { ...this.features, minPapers, maxTerms: CANDIDATE_TERMS });
    const counts = countTerms(this, papers, all);
    const worth = new Float32Array(all.first.length);
    for (const [row, paper] of papers.entries()) {
      const weight = weights[this.papers[paper].collection] ?? 1;
      for (let i = counts.starts[row]; i < counts.starts[row + 1]; i++)
        worth[counts.terms[i]] += all.second[counts.terms[i]] === NONE ? UNIGRAM_BONUS * weight : weight;
    }
    const order = Int32Array.from(worth.keys()).sort((a, b) => worth[b] - worth[a] || a - b);
    return keepTerms(all, order.slice(0, terms));
  }

  vectorizer(vocabulary: Vocabulary): (paper: number) => SparseVector {
    const wordsOf = this.words.renumbered(wordNumbers(vocabulary));
    const vectorize = createVectorizer(vocabulary, this.features.weighting);
    return (paper) => vectorize(wordsOf(paper));
  }

  matrix(papers: readonly number[], vocabulary: Vocabulary): SparseMatrix {
    return matrixOf(this, papers, this.vectorizer(vocabulary), vocabulary.first.length);
  }

  /** Keeps the result of a long step on disk, so that a run that was stopped goes on from there. */
  cached<Result extends object>(step: string, work: () => Result): Result {
    const path = join(this.#cacheFolder, `${step}.sqlite`);
    if (!existsSync(path)) {
      console.error(`${new Date().toISOString()} ${step}`);
      const { bytes } = encodeLearned(work());
      mkdirSync(this.#cacheFolder, { recursive: true });
      writeFileSync(`${path}.${process.pid}`, bytes);
      renameSync(`${path}.${process.pid}`, path);
    }
    return decodeLearned(readFileSync(path)) as Result;
  }
}
