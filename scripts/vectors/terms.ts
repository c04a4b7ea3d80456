// Fits the English half of the table. Each term starts from the teacher's vector for it. Ridge regression then adjusts
// the terms until a paper's TF-IDF sum of them is near the teacher's vector for the paper. The paper's title and
// keyphrases are fitted to the same vector, so that a few words land near the papers that they describe.
import {
  addScaled,
  crossProduct,
  denseRow,
  eachRow,
  type Matrix,
  meanRow,
  multiply,
  orthonormalise,
  scaleTo,
  selectRows,
  solve,
  zeros,
} from '#src/core/features/matrix.js';
import type { SparseMatrix } from '#src/core/features/sparse.js';
import { NONE } from '#src/core/features/term-table.js';
import { createVectorizer, createWordLookup } from '#src/core/features/vectorizer.js';
import { buildVocabulary, keepTerms, spellTerm, type Vocabulary } from '#src/core/features/vocabulary.js';
import { TokenisedPapers } from '#src/core/features/word-lists.js';
import { solveRidge } from '#src/core/learn/learners/ridge.js';
import { stackPaperVectors } from '#src/core/learn/scoring/stage.js';
import { seededRandom, seededSample } from '#src/core/metrics/random.js';
import { emptyPaper } from '#src/core/paper/paper.js';
import { stem } from '#src/core/text/stems.js';
import { splitWords } from '#src/core/text/words.js';
import { quantiseRows } from '#src/core/vectors/rows.js';
import { TERM_FEATURES, type TermVectors, WIDTHS } from '#src/core/vectors/word-vectors.js';
import { EVERY_FIELD, type TablePaper } from './papers.js';
import { askTeacher, TEACHERS } from './teachers.js';

const FEWEST_PAPERS = 4;
const BIGRAMS = 50_000;
const SAMPLE = 50_000;
const PENALTIES = { map: 10, terms: 1 };
/** A bigram is added on top of its two words, so it starts at only this share of its vector. */
const BIGRAM_START = 0.5;
/** A title or a keyphrase says less than a paper, so it gets less weight and a shorter target vector. */
const SHORT_TEXT = { importance: 0.25, length: 0.8 };
const COARSENESS = 0.6;

function chooseVocabulary(words: TokenisedPapers, papers: readonly number[]): Vocabulary {
  const all = buildVocabulary(words, papers, { ...TERM_FEATURES, minPapers: FEWEST_PAPERS, maxTerms: 3_000_000 });
  let bigrams = 0;
  return keepTerms(
    all,
    Int32Array.from(all.first.keys()).filter((term) => all.second[term] === NONE || bigrams++ < BIGRAMS),
  );
}

/** The teacher needs words and not stems, so each stem is replaced by its commonest word. */
export function speltOut(vocabulary: Vocabulary, texts: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of texts) for (const word of splitWords(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const commonest = new Map(
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .reverse()
      .map(([word]) => [stem(word), word]),
  );
  return Array.from(vocabulary.first, (_, term) =>
    spellTerm(vocabulary, term)
      .split(' ')
      .map((it) => commonest.get(it) ?? it)
      .join(' '),
  );
}

/** Subtracts `centre` from each row, in place. */
function centred(matrix: Matrix, centre: Float32Array): Matrix {
  return eachRow(matrix, (values) => addScaled(values, centre, -1));
}

/** The principal components of some vectors, as columns with the largest first, by orthogonal iteration. */
export function principalAxes(vectors: Matrix, count: number): Matrix {
  const [scatter, random] = [crossProduct(vectors, vectors), seededRandom(1)];
  const start = zeros(vectors.width, count);
  let axes = orthonormalise({ ...start, values: start.values.map(() => random() - 0.5) });
  for (let iteration = 0; iteration < 200; iteration++) axes = orthonormalise(multiply(scatter, axes));
  return orthonormalise(axes);
}

function principalCoordinates(vectors: Matrix, sample: readonly number[]): Matrix {
  const sampled = (): Matrix => selectRows(vectors, sample);
  centred(vectors, meanRow(sampled()));
  return multiply(vectors, principalAxes(sampled(), WIDTHS.terms));
}

/** The teacher's vectors for the terms, transformed by the linear map that best fits a sample of papers. */
function startingRows(teacherVectors: Matrix, vocabulary: Vocabulary, papers: SparseMatrix, targets: Matrix): Matrix {
  const ones = { values: new Float32Array(teacherVectors.rows).fill(1), rows: teacherVectors.rows, width: 1 };
  const [meanWeightSum] = meanRow(multiply(papers, ones));
  centred(
    teacherVectors,
    meanRow(multiply(papers, teacherVectors)).map((sum) => sum / meanWeightSum),
  );
  for (const [term, second] of vocabulary.second.entries())
    if (second !== NONE) addScaled(denseRow(teacherVectors, term), denseRow(teacherVectors, term), BIGRAM_START - 1);
  const sums = multiply(papers, teacherVectors);
  return multiply(teacherVectors, solve(crossProduct(sums, sums), PENALTIES.map, crossProduct(sums, targets)));
}

export function fitTermVectors(papers: readonly TablePaper[]): TermVectors {
  const words = new TokenisedPapers(TERM_FEATURES);
  const whole = papers.map(({ paper }) => words.add(paper));
  // For each text in `words`, the index of the paper that it is or describes.
  const described = [...whole];
  for (const [index, { paper, keyphrases }] of papers.entries())
    for (const title of [paper.title, ...keyphrases]) described[words.add({ ...emptyPaper(), title })] = index;
  const vocabulary = chooseVocabulary(words, whole);
  const [wordsAt, vectorize] = [
    words.renumbered(createWordLookup(vocabulary)),
    createVectorizer(vocabulary, TERM_FEATURES.weighting),
  ];
  const vectorizeTexts = (textIndexes: readonly number[]): SparseMatrix =>
    stackPaperVectors({ words }, textIndexes, (text) => vectorize(wordsAt(text)), vocabulary.first.length);

  const texts = papers.map(({ paper }) => `${paper.title}. ${paper.abstract}`);
  const sample = seededSample(whole.slice(0, EVERY_FIELD), SAMPLE);
  const targets = principalCoordinates(askTeacher(TEACHERS.english, 'english', texts), sample);
  const teacherVectors = askTeacher(TEACHERS.english, 'terms', speltOut(vocabulary, texts));
  const rows = startingRows(teacherVectors, vocabulary, vectorizeTexts(sample), selectRows(targets, sample));

  const vectors = vectorizeTexts([...described.keys()]);
  const residuals = multiply(vectors, rows);
  for (const [text, paper] of described.entries()) {
    const residual = denseRow(residuals, text);
    addScaled(addScaled(residual, residual, -2), denseRow(targets, paper), text === paper ? 1 : SHORT_TEXT.length);
  }
  const importance = Float32Array.from(described, (paper, text) => (text === paper ? 1 : SHORT_TEXT.importance));
  addScaled(rows.values, solveRidge(vectors, residuals, PENALTIES.terms, importance).values, 1);

  const fitted = eachRow(multiply(vectorizeTexts(sample), rows), (values) => scaleTo(values));
  const deviations = meanRow({ ...fitted, values: fitted.values.map((value) => value * value) }).map(Math.sqrt);
  return { vocabulary, rows: quantiseRows(rows, COARSENESS), deviations };
}
