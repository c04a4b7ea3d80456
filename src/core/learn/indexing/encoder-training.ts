// Fits the encoder, so that a paper is nearer to the names of its own subjects than to those of the other papers in its batch.
import { dot, scaleTo } from '../../features/matrix.js';
import { rowOf, type SparseVector } from '../../features/sparse.js';
import { createFloatArrays, type Kernels } from '../../kernels/workspace.js';
import { type Random, seededRandom, shuffle } from '../../metrics/random.js';
import { quantiseRows, type Rows, valuesOf } from '../../vectors/rows.js';
import type { Progress } from '../learners/learner.js';
import { type Texts, WIDTH } from './encoder.js';
import { type Lists, listAt } from './lists.js';

const BATCH = 384;
/** A batch ends early once its papers have this many subjects. */
const BATCH_SUBJECTS = 4 * BATCH;
const PASSES = 4;
const STEP = 0.35;
/** The softmax is over cosines times this. */
const SHARPNESS = 13;
const TERM_DROPOUT = 0.15;
/** The share of the papers that are read by the table alone, as one in another language will be. */
const TABLE_ONLY = 0.05;
/** Common subjects are in most batches. This much of the logarithm of their count is taken off (Yi and others 2019). */
const COUNT_CORRECTION = 0.5;
/** AdaGrad's sums start here, which keeps a rare term's first steps short. */
const FIRST_SQUARE = 10;
/** So many of the commonest terms get a row. */
const MOST_TERMS = 200_000;
const COARSENESS = 0.5;
/** The kernel reads and writes this many numbers past the end of a matrix. */
const STRIP = 32;

/** One side of a batch: papers, or the subjects that they have. */
interface Tower {
  texts: Texts;
  /** The row in `texts` of each member, and the terms of it that were not dropped. */
  members: number[];
  kept: SparseVector[];
  lengths: Float32Array;
  /** A unit row for each member. */
  vectors: Float32Array;
  gradients: Float32Array;
}

class EncoderTraining {
  readonly rows: Float32Array;
  readonly #termCount: number;
  readonly #kernels: Kernels;
  readonly #random: Random;
  /** The sum of each row's squared gradients, for AdaGrad (Duchi, Hazan and Singer 2011). */
  readonly #squares: Float32Array;
  readonly #papers: Tower;
  readonly #subjects: Tower;
  readonly #turned: Float32Array;
  /** A row for each paper and a column for each subject, and the same the other way round. */
  readonly #errors: Float32Array;
  readonly #turnedErrors: Float32Array;
  readonly #starts: Uint32Array;

  constructor(papers: Texts, subjects: Texts, termCount: number, random: Random) {
    const [ofPapers, ofSubjects, cells] = [BATCH * WIDTH, BATCH_SUBJECTS * WIDTH, BATCH * BATCH_SUBJECTS];
    const lengths = [
      termCount * WIDTH,
      ofPapers,
      ofPapers,
      ofSubjects,
      ofSubjects,
      ofSubjects,
      cells,
      cells,
      BATCH_SUBJECTS,
    ];
    const { kernels, arrays } = createFloatArrays(lengths.map((length) => length + STRIP));
    const tower = (texts: Texts, vectors: Float32Array, gradients: Float32Array): Tower => ({
      texts,
      members: [],
      kept: [],
      lengths: new Float32Array(BATCH_SUBJECTS),
      vectors,
      gradients,
    });
    this.rows = arrays[0].subarray(0, termCount * WIDTH);
    this.#papers = tower(papers, arrays[1], arrays[2]);
    this.#subjects = tower(subjects, arrays[3], arrays[4]);
    [this.#turned, this.#errors, this.#turnedErrors] = arrays.slice(5);
    this.#starts = new Uint32Array(arrays[8].buffer, arrays[8].byteOffset, BATCH_SUBJECTS + 1);
    this.#termCount = termCount;
    this.#kernels = kernels;
    this.#random = random;
    this.#squares = new Float32Array(termCount).fill(FIRST_SQUARE);
  }

  /** One step of a softmax over the batch's subjects. `wanted` has each paper's own, by their places in `subjects`. */
  step(papers: number[], subjects: number[], wanted: readonly number[][], logCounts: Float32Array): void {
    const [left, right, errors] = [this.#papers, this.#subjects, this.#errors];
    const [height, width] = [papers.length, subjects.length];
    this.#encode(left, papers, () => (this.#random() < TABLE_ONLY ? 1 : TERM_DROPOUT));
    this.#encode(right, subjects, () => 0);
    turn(right.vectors, width, WIDTH, this.#turned);
    this.#multiply(left.vectors, height, WIDTH, this.#turned, width, errors);
    const offsets = Float32Array.from(subjects, (subject) => -COUNT_CORRECTION * logCounts[subject] - SHARPNESS);
    for (let paper = 0; paper < height; paper++) {
      const row = errors.subarray(paper * width, (paper + 1) * width);
      let total = 0;
      for (let at = 0; at < width; at++) {
        row[at] = Math.exp(SHARPNESS * row[at] + offsets[at]);
        total += row[at];
      }
      for (let at = 0; at < width; at++) row[at] *= SHARPNESS / total;
      for (const at of wanted[paper]) row[at] -= SHARPNESS / wanted[paper].length;
    }
    this.#multiply(errors, height, width, right.vectors, WIDTH, left.gradients);
    turn(errors, height, width, this.#turnedErrors);
    this.#multiply(this.#turnedErrors, width, height, left.vectors, WIDTH, right.gradients);
    this.#descend(left);
    this.#descend(right);
  }

  #multiply(
    left: Float32Array,
    rows: number,
    inner: number,
    right: Float32Array,
    width: number,
    to: Float32Array,
  ): void {
    for (let row = 0; row <= rows; row++) this.#starts[row] = row * inner;
    this.#kernels.multiply(this.#starts.byteOffset, 0, left.byteOffset, rows, right.byteOffset, width, to.byteOffset);
  }

  #encode(tower: Tower, members: number[], dropout: () => number): void {
    tower.members = members;
    tower.kept = members.map((member, at) => {
      const vector = tower.vectors.subarray(at * WIDTH, (at + 1) * WIDTH);
      valuesOf(tower.texts.inTable, member, vector);
      const kept = this.#withDropout(rowOf(tower.texts.terms, member), dropout());
      for (let i = 0; i < kept.terms.length; i++)
        this.#kernels.addScaled(vector.byteOffset, this.#addressOf(kept.terms[i]), WIDTH, kept.values[i]);
      tower.lengths[at] = Math.max(0.1, Math.sqrt(dot(vector, vector)));
      scaleTo(vector);
      return kept;
    });
  }

  #withDropout({ terms, values }: SparseVector, dropout: number): SparseVector {
    const kept = { terms: terms.slice(), values: values.slice() };
    let size = 0;
    for (let i = 0; i < terms.length; i++) {
      if (terms[i] >= this.#termCount || (dropout > 0 && this.#random() < dropout)) continue;
      kept.terms[size] = terms[i];
      kept.values[size++] = values[i] / (1 - dropout);
    }
    return { terms: kept.terms.subarray(0, size), values: kept.values.subarray(0, size) };
  }

  #descend({ kept, lengths, vectors, gradients }: Tower): void {
    for (const [at, { terms, values }] of kept.entries()) {
      const [vector, gradient] = [vectors, gradients].map((all) => all.subarray(at * WIDTH, (at + 1) * WIDTH));
      // Scaling to unit length undoes any step along the vector itself.
      this.#kernels.addScaled(gradient.byteOffset, vector.byteOffset, WIDTH, -dot(gradient, vector));
      const square = dot(gradient, gradient);
      for (let i = 0; i < terms.length; i++) {
        const share = values[i] / lengths[at];
        this.#squares[terms[i]] += share * share * square;
        const factor = (-STEP * share) / Math.sqrt(this.#squares[terms[i]]);
        this.#kernels.addScaled(this.#addressOf(terms[i]), gradient.byteOffset, WIDTH, factor);
      }
    }
  }

  #addressOf(term: number): number {
    return this.rows.byteOffset + 4 * WIDTH * term;
  }
}

/** Writes the transpose of a matrix. */
function turn(from: Float32Array, rows: number, width: number, to: Float32Array): void {
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < width; column++) to[column * rows + row] = from[row * width + column];
}

export interface EncoderExamples {
  papers: Texts;
  subjects: Texts;
  /** The subjects of each of `papers`. */
  labelSets: Lists;
  /** The rows of `papers` to learn from. */
  rows: readonly number[];
}

export function fitEncoder(examples: EncoderExamples, seed: number, progress: Progress): Rows {
  const { papers, subjects, labelSets, rows } = examples;
  const termCount = rows.length > 0 ? Math.min(MOST_TERMS, papers.terms.termCount) : 0;
  const random = seededRandom(seed);
  const training = new EncoderTraining(papers, subjects, termCount, random);
  const counts = new Float32Array(subjects.inTable.scales.length);
  for (const row of rows) for (const subject of listAt(labelSets, row)) counts[subject]++;
  const logCounts = counts.map(Math.log);
  const order = rows.filter((row) => listAt(labelSets, row).length > 0);
  for (let pass = 0; pass < PASSES; pass++) {
    shuffle(order, random);
    for (let next = 0; next < order.length; ) {
      const done = (pass + next / order.length) / PASSES;
      const [batch, wanted, places]: [number[], number[][], Map<number, number>] = [[], [], new Map()];
      while (next < order.length && batch.length < BATCH) {
        const own = listAt(labelSets, order[next]).subarray(0, BATCH_SUBJECTS);
        if (places.size + own.length > BATCH_SUBJECTS) break;
        for (const subject of own) if (!places.has(subject)) places.set(subject, places.size);
        wanted.push(Array.from(own, (subject) => places.get(subject) as number));
        batch.push(order[next++]);
      }
      training.step(batch, [...places.keys()], wanted, logCounts);
      progress(done);
    }
  }
  return quantiseRows({ values: training.rows, rows: termCount, width: WIDTH }, COARSENESS);
}
