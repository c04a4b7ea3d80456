// Fits the multilingual half of the table. One linear map projects the teacher's vector for any subword into the
// English space, and ridge regression then adjusts each subword. Both are fitted on English papers that were translated
// word by word into each script. Texts of random subwords have the target zero, which removes what all of a script's
// texts have in common. Only German has real papers to learn from, so it gets its own rows.
import {
  addScaled,
  crossProduct,
  denseRow,
  dot,
  type Matrix,
  matrixFrom,
  meanRow,
  multiply,
  scaleTo,
  solve,
  subtractFromRows,
} from '#src/core/features/matrix.js';
import { type SparseMatrix, stack } from '#src/core/features/sparse.js';
import { solveRidge } from '#src/core/learn/learners/ridge.js';
import { seededSample } from '#src/core/metrics/random.js';
import { quantiseRows } from '#src/core/vectors/rows.js';
import { createSplitter, createSubwordCounter } from '#src/core/vectors/subwords.js';
import { type SubwordVectors, subwordText, WIDTHS, type WordVectors } from '#src/core/vectors/word-vectors.js';
import { createTextMaker, type TextMaker } from './made-texts.js';
import { EVERY_FIELD, type TablePaper, type TablePapers } from './papers.js';
import { readSubwords, SCRIPT_COUNT, type Subword, usualLogProbabilities } from './subword-list.js';

const WIDTH = WIDTHS.subwords;
/** How many synthetic papers each script gets for adjusting its subwords, and how many of those also fit the map. */
const MADE_PAPERS = { ofAScript: 30_000, forTheMap: 3000 };
const ENGLISH_PAPERS = 17_000;
const RANDOM_TEXTS = { ofAScript: 60, subwords: 300 };
const PENALTIES = { map: 1, subwords: 3, german: 1 };
/**
 * A German paper's target is its subjects' vector plus this much of its current vector, which preserves its details.
 */
const CURRENT_VECTOR_WEIGHT = 0.5;
const FEWEST_GERMAN_PAPERS = 3;
const COARSENESS = 0.8;

/** Each text as a unit vector of its subwords, weighted by their counts and their `weight`. */
function weighted(texts: Iterable<Int32Array>, subwords: readonly Subword[]): SparseMatrix {
  const count = createSubwordCounter(subwords.length);
  function* vectors(): Generator<ReturnType<typeof count>> {
    for (const text of texts) {
      const { terms, values } = count(text);
      yield { terms, values: scaleTo(values.map((value, i) => value * subwords[terms[i]].weight)) };
    }
  }
  return stack(vectors(), subwords.length);
}

function sharedVector(table: WordVectors, { paper }: TablePaper): Float32Array {
  return scaleTo(table.embedTerms(paper).vector?.slice(0, WIDTH) ?? new Float32Array(WIDTH));
}

/** A subject's vector is the mean of its English papers, shrunk towards zero if they are few. */
function subjectVectors(english: readonly TablePaper[], table: WordVectors): Map<string, Float32Array> {
  const sums = new Map<string, { sum: Float32Array; papers: number }>();
  for (const paper of english.filter(({ subjects }) => subjects.length > 0)) {
    const vector = sharedVector(table, paper);
    for (const subject of paper.subjects) {
      const { sum, papers } = sums.get(subject) ?? { sum: new Float32Array(WIDTH), papers: 0 };
      sums.set(subject, { sum: addScaled(sum, vector, 1), papers: papers + 1 });
    }
  }
  return new Map(Array.from(sums, ([subject, { sum, papers }]) => [subject, sum.map((it) => it / (papers + 1))]));
}

/** Adjusts the rows of all subwords, so that each German paper is near the English papers on its subjects. */
function germanRows(shared: Matrix, vectors: SparseMatrix, subjects: readonly Float32Array[]): Matrix {
  const current = multiply(vectors, shared);
  const particulars = subtractFromRows(current, meanRow(current));
  const targets = matrixFrom([...subjects.keys()], WIDTH, (row) =>
    scaleTo(addScaled(subjects[row].slice(), scaleTo(denseRow(particulars, row)), CURRENT_VECTOR_WEIGHT)),
  );
  const scale = dot(current.values, targets.values) / dot(current.values, current.values);
  addScaled(targets.values, current.values, -scale);
  const rows = solveRidge(vectors, targets, PENALTIES.german);
  addScaled(rows.values, shared.values, scale);
  // These rows are used together with the shared rows of rarer subwords, so they must have the same scale.
  return { ...rows, values: rows.values.map((value) => value / scale) };
}

/**
 * Fits the rows that all languages share. `targets` has a row for each of `papers`, and `asWritten` has the real
 * English subwords of the first papers.
 */
function sharedRows(
  { subwords, vectors: teacherVectors }: { subwords: readonly Subword[]; vectors: Matrix },
  maker: TextMaker,
  papers: readonly TablePaper[],
  targets: Matrix,
  asWritten: readonly Int32Array[],
): Matrix {
  const scripts = Array.from({ length: SCRIPT_COUNT }, (_, script) => script);
  const made = scripts.flatMap((script) =>
    papers.map(({ paper }, row) => ({ text: maker.translate(paper, script), row })),
  );
  const forTheMap = [
    ...asWritten.map((text, row) => ({ text, row })),
    ...made.filter(({ row }) => row < MADE_PAPERS.forTheMap),
    ...scripts.flatMap((script) =>
      Array.from({ length: RANDOM_TEXTS.ofAScript }, () => ({
        text: maker.babble(RANDOM_TEXTS.subwords, script),
        row: undefined,
      })),
    ),
  ];
  const [toInputs, toTargets] = [
    (texts: typeof forTheMap): SparseMatrix =>
      weighted(
        texts.map(({ text }) => text),
        subwords,
      ),
    (texts: typeof forTheMap): Matrix =>
      matrixFrom(texts, WIDTH, ({ row }) => (row === undefined ? undefined : denseRow(targets, row))),
  ];
  const sums = multiply(toInputs(forTheMap), teacherVectors);
  const rows = multiply(
    teacherVectors,
    solve(crossProduct(sums, sums), PENALTIES.map, crossProduct(sums, toTargets(forTheMap))),
  );
  const [inputs, residuals] = [toInputs(made), toTargets(made)];
  addScaled(residuals.values, multiply(inputs, rows).values, -1);
  addScaled(rows.values, solveRidge(inputs, residuals, PENALTIES.subwords).values, 1);
  return rows;
}

export function fitSubwordVectors({ english, german }: TablePapers, table: WordVectors): SubwordVectors {
  const teacherSubwords = readSubwords();
  const { subwords } = teacherSubwords;
  const list = {
    spellings: new TextEncoder().encode(subwords.map(({ spelling }) => spelling).join('\n')),
    // Sixteenths are fine enough, and compress.
    logProbabilities: Float32Array.from(subwords, ({ probability }) => Math.round(16 * Math.log(probability)) / 16),
  };
  const split = createSplitter(list);
  function* splitPapers(papers: readonly TablePaper[]): Generator<Int32Array> {
    for (const { paper } of papers) yield split(subwordText(paper)).subwords;
  }

  const maker = createTextMaker(
    teacherSubwords,
    table.terms.vocabulary,
    english.map(({ paper }) => `${paper.title}. ${paper.abstract}`),
  );
  const sample = seededSample(english.slice(0, EVERY_FIELD), MADE_PAPERS.ofAScript);
  const asWritten = Array.from(splitPapers(sample.slice(0, ENGLISH_PAPERS)), (text) => text.slice());
  const shared = sharedRows(
    teacherSubwords,
    maker,
    sample,
    matrixFrom(sample, WIDTH, (paper) => sharedVector(table, paper)),
    asWritten,
  );

  const vectorsBySubject = subjectVectors(english, table);
  const knownSubjectVectors = (paper: TablePaper): Float32Array[] =>
    paper.subjects.flatMap((it) => (vectorsBySubject.has(it) ? [vectorsBySubject.get(it) as Float32Array] : []));
  const germanTraining = german.filter((paper) => 2 * knownSubjectVectors(paper).length >= paper.subjects.length);
  const germanVectors = weighted(splitPapers(germanTraining), subwords);
  const rowsForGerman = germanRows(
    shared,
    germanVectors,
    germanTraining.map((paper) =>
      scaleTo(knownSubjectVectors(paper).reduce((sum, it) => addScaled(sum, it, 1), new Float32Array(WIDTH))),
    ),
  );
  const papersWith = new Int32Array(subwords.length);
  for (const subword of germanVectors.terms) papersWith[subword]++;
  const de = [...subwords.keys()].filter((subword) => papersWith[subword] >= FEWEST_GERMAN_PAPERS);

  const rows = matrixFrom(
    [...subwords.keys(), ...de].map((subword, row) => ({
      subword,
      from: row < subwords.length ? shared : rowsForGerman,
    })),
    WIDTH,
    ({ subword, from }) => denseRow(from, subword).map((value) => value * subwords[subword].weight),
  );
  return {
    ...list,
    usualLogProbabilities: usualLogProbabilities(subwords),
    rows: quantiseRows(rows, COARSENESS),
    ownSubwords: { de: Int32Array.from(de) },
  };
}
