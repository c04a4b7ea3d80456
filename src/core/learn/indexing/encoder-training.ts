// Fits the encoder with an in-batch softmax, so that a paper is nearer to the names of its own subjects than to the
// subjects of the other papers in its batch.

import { type Lists, listAt } from '../../features/lists.js';
import { addScaled, dot, scaleTo } from '../../features/matrix.js';
import { NO_TERMS, rowCount, type SparseVector, sparseRow, stackRows } from '../../features/sparse.js';
import { createFloatArrays, type Kernels } from '../../kernels/workspace.js';
import { type Random, seededRandom, shuffle } from '../../metrics/random.js';
import { type QuantisedRows, quantisedRow, quantiseRows } from '../../vectors/rows.js';
import type { Progress } from '../learners/learner.js';
import { encodedTerms, MOST_ENCODED_TERMS, type Texts, WIDTH } from './encoder.js';

const BATCH = 512;
/** A batch ends early once its papers have this many subjects. */
const BATCH_SUBJECTS = 4 * BATCH;
const PASSES = 3;
const LEARNING_RATE = 0.35;
/** The softmax is over the cosines times this. */
const INVERSE_TEMPERATURE = 13;
const TERM_DROPOUT = 0.15;
/** The share of the papers whose terms are all dropped, to imitate papers in other languages. */
const TABLE_ONLY = 0.05;
/**
 * Common subjects are in most batches, so this multiple of log(count) is taken off their logits (Yi and others 2019).
 */
const COUNT_CORRECTION = 0.5;
/**
 * Most errors are smaller than this. They are randomly rounded to this value or to zero, which preserves their mean and
 * lets most updates be skipped.
 */
const SMALL_ERROR = 0.01;
/** The initial value of AdaGrad's sums, which keeps a rare term's first steps short. */
const INITIAL_SQUARES = 10;
/** Only this many of the commonest terms get a learned row. */
const MOST_TERMS = 200_000;
/** The width of the range of random initial values. It gives a text a vector about a third as long as the table's. */
const INITIAL_RANGE = 0.1;
/** The quantisation step of the learned rows: see `setRow`. */
const COARSENESS = 0.5;
/** The kernel reads and writes this many numbers past the end of a matrix. */
const STRIP = 32;

/** `ODDS` tabulates exp(`INVERSE_TEMPERATURE` × (cosine − 1)) in steps of 1 / this, which is five times as fast. */
const COSINE_STEPS = 1000;
const ODDS = Float32Array.from({ length: 2 * COSINE_STEPS + 2 }, (_, at) =>
  Math.exp(INVERSE_TEMPERATURE * (at / COSINE_STEPS - 2)),
);

/** One side of the two-tower model for a batch. Its members are either the papers or their subjects. */
interface Tower {
  texts: Texts;
  /** For each member in turn, the terms that survived dropout. */
  kept: SparseVector & { starts: Uint32Array };
  /** Each member's unit vector. `lengths` has its length before it was normalised. */
  vectors: Float32Array;
  lengths: Float32Array;
  gradients: Float32Array;
}

const ROW_BYTES = 4 * WIDTH;

class EncoderTraining {
  readonly rows: Float32Array;
  readonly #kernels: Kernels;
  readonly #random: Random;
  /** The sum of each row's squared gradients, for AdaGrad (Duchi, Hazan and Singer 2011). */
  readonly #squares: Float32Array;
  readonly #papers: Tower;
  readonly #subjects: Tower;
  /** The subjects' vectors as columns. */
  readonly #columns: Float32Array;
  /** The cosines, with a row for each paper and a column for each subject. */
  readonly #cosines: Float32Array;
  /** The offset of each paper's vector, which the multiplication kernel needs. */
  readonly #starts: Uint32Array;

  constructor(papers: Texts, subjects: Texts, termCount: number, random: Random) {
    const towerLengths = (most: number): number[] => [
      most + 1,
      most * MOST_ENCODED_TERMS,
      most * MOST_ENCODED_TERMS,
      most * WIDTH,
      most * WIDTH,
    ];
    const lengths = [termCount * WIDTH, BATCH_SUBJECTS * WIDTH, BATCH * BATCH_SUBJECTS, BATCH + 1];
    const all = [...lengths, ...towerLengths(BATCH), ...towerLengths(BATCH_SUBJECTS)];
    const { kernels, arrays } = createFloatArrays(all.map((length) => length + STRIP));
    const wholeNumbers = ({ buffer, byteOffset, length }: Float32Array): Uint32Array =>
      new Uint32Array(buffer, byteOffset, length);
    const tower = (texts: Texts, [starts, terms, values, vectors, gradients]: Float32Array[]): Tower => ({
      texts,
      kept: {
        starts: wholeNumbers(starts),
        terms: new Int32Array(terms.buffer, terms.byteOffset, terms.length),
        values,
      },
      vectors,
      lengths: new Float32Array(starts.length),
      gradients,
    });
    this.rows = arrays[0].subarray(0, termCount * WIDTH);
    this.#columns = arrays[1];
    this.#cosines = arrays[2];
    this.#starts = wholeNumbers(arrays[3]);
    for (let paper = 0; paper <= BATCH; paper++) this.#starts[paper] = paper * WIDTH;
    this.#papers = tower(papers, arrays.slice(4));
    this.#subjects = tower(subjects, arrays.slice(9));
    this.#kernels = kernels;
    this.#random = random;
    this.#squares = new Float32Array(termCount).fill(INITIAL_SQUARES);
  }

  /**
   * Gives terms small random rows. A paper with no vector in the table would otherwise start at zero and stay there.
   */
  initialiseRows(terms: Int32Array): void {
    for (const term of terms) {
      const row = this.rows.subarray(term * WIDTH, (term + 1) * WIDTH);
      if (row[0] === 0) for (let i = 0; i < WIDTH; i++) row[i] = INITIAL_RANGE * (this.#random() - 0.5);
    }
  }

  /** One gradient step on a batch. `wanted` has each paper's true subjects, as indexes into `subjects`. */
  step(
    papers: readonly number[],
    subjects: readonly number[],
    wanted: readonly number[][],
    counts: Float32Array,
  ): void {
    const [left, right, columns, width] = [this.#papers, this.#subjects, this.#columns, subjects.length];
    this.#encode(left, papers, () => (this.#random() < TABLE_ONLY ? 1 : TERM_DROPOUT));
    this.#encode(right, subjects, () => 0);
    for (let subject = 0; subject < width; subject++)
      for (let i = 0; i < WIDTH; i++) columns[i * width + subject] = right.vectors[subject * WIDTH + i];
    const [starts, vectors, cosines] = [this.#starts, left.vectors, this.#cosines].map(({ byteOffset }) => byteOffset);
    this.#kernels.multiply(starts, 0, vectors, papers.length, columns.byteOffset, width, cosines);
    const discounts = Float32Array.from(subjects, (subject) => counts[subject] ** -COUNT_CORRECTION);
    for (let paper = 0; paper < papers.length; paper++) this.#addGradients(paper, wanted[paper], discounts);
    this.#descend(left, papers.length);
    this.#descend(right, width);
  }

  #encode(
    { texts, kept, vectors, lengths, gradients }: Tower,
    members: readonly number[],
    drawDropout: () => number,
  ): void {
    const { starts, terms, values } = texts.terms;
    let size = 0;
    for (const [at, member] of members.entries()) {
      const dropout = drawDropout();
      for (let i = starts[member]; i < starts[member + 1]; i++) {
        if (dropout > 0 && this.#random() < dropout) continue;
        kept.terms[size] = terms[i];
        kept.values[size++] = values[i] / (1 - dropout);
      }
      kept.starts[at + 1] = size;
    }
    const [startsAt, termsAt, valuesAt] = [kept.starts, kept.terms, kept.values].map(({ byteOffset }) => byteOffset);
    this.#kernels.multiply(
      startsAt,
      termsAt,
      valuesAt,
      members.length,
      this.rows.byteOffset,
      WIDTH,
      vectors.byteOffset,
    );
    for (const [at, member] of members.entries()) {
      const vector = vectors.subarray(at * WIDTH, (at + 1) * WIDTH);
      addScaled(vector, quantisedRow(texts.inTable, member), texts.inTable.scales[member]);
      lengths[at] = Math.max(0.1, Math.sqrt(dot(vector, vector)));
      scaleTo(vector);
    }
    gradients.fill(0, 0, members.length * WIDTH);
  }

  /** The error for a subject is its softmax probability minus its target. The true subjects share a target of one. */
  #addGradients(paper: number, wanted: readonly number[], discounts: Float32Array): void {
    const [left, right, kernels] = [this.#papers, this.#subjects, this.#kernels];
    const add = (subject: number, error: number): void => {
      const [paperOffset, subjectOffset] = [paper * ROW_BYTES, subject * ROW_BYTES];
      kernels.addScaled(
        left.gradients.byteOffset + paperOffset,
        right.vectors.byteOffset + subjectOffset,
        WIDTH,
        INVERSE_TEMPERATURE * error,
      );
      kernels.addScaled(
        right.gradients.byteOffset + subjectOffset,
        left.vectors.byteOffset + paperOffset,
        WIDTH,
        INVERSE_TEMPERATURE * error,
      );
    };
    const odds = this.#cosines.subarray(paper * discounts.length, (paper + 1) * discounts.length);
    let total = 0;
    for (let subject = 0; subject < odds.length; subject++) {
      odds[subject] = ODDS[((odds[subject] + 1) * COSINE_STEPS + 0.5) | 0] * discounts[subject];
      total += odds[subject];
    }
    const small = SMALL_ERROR * total;
    // Systematic sampling: one small error is applied each time the skipped errors add up to `SMALL_ERROR`.
    let due = this.#random() * small;
    for (let subject = 0; subject < odds.length; subject++) {
      if (odds[subject] >= small) add(subject, odds[subject] / total);
      else due -= odds[subject];
      if (due >= 0) continue;
      due += small;
      add(subject, SMALL_ERROR);
    }
    for (const subject of wanted) add(subject, -1 / wanted.length);
  }

  #descend({ kept: { starts, terms, values }, lengths, vectors, gradients }: Tower, members: number): void {
    const [kernels, squares, rowsAt] = [this.#kernels, this.#squares, this.rows.byteOffset];
    for (let at = 0; at < members; at++) {
      const [vector, gradient] = [vectors, gradients].map((all) => all.subarray(at * WIDTH, (at + 1) * WIDTH));
      const gradientAt = gradient.byteOffset;
      // Remove the gradient's component along the vector, which normalising to unit length would cancel.
      kernels.addScaled(gradientAt, vector.byteOffset, WIDTH, -dot(gradient, vector));
      const square = dot(gradient, gradient);
      for (let i = starts[at]; i < starts[at + 1]; i++) {
        const share = values[i] / lengths[at];
        squares[terms[i]] += share * share * square;
        kernels.addScaled(
          rowsAt + ROW_BYTES * terms[i],
          gradientAt,
          WIDTH,
          (-LEARNING_RATE * share) / Math.sqrt(squares[terms[i]]),
        );
      }
    }
  }
}

export interface EncoderExamples {
  papers: Texts;
  subjects: Texts;
  /** The subjects of each of `papers`. */
  labelSets: Lists;
  /** The rows of `papers` to learn from. */
  rows: readonly number[];
}

/** Keeps only the terms that the encoder reads, and empties the rows that are not used in training. */
function asEncoded({ terms, inTable }: Texts, termCount: number, isUsed: (row: number) => boolean): Texts {
  const rowAt = (row: number): SparseVector =>
    isUsed(row) ? encodedTerms(sparseRow(terms, row), termCount) : NO_TERMS;
  const capacity = Math.min(terms.terms.length, rowCount(terms) * MOST_ENCODED_TERMS);
  return { terms: stackRows(rowCount(terms), termCount, rowAt, capacity), inTable };
}

/** With no training rows, the encoder is empty and just gives the table's vectors. */
export function fitEncoder(
  { papers, subjects, labelSets, rows }: EncoderExamples,
  seed: number,
  progress: Progress,
): QuantisedRows {
  const termCount = rows.length > 0 ? Math.min(MOST_TERMS, papers.terms.termCount) : 0;
  const [random, counts] = [seededRandom(seed), new Float32Array(rowCount(subjects.terms))];
  for (const row of rows) for (const subject of listAt(labelSets, row)) counts[subject]++;
  const training = new EncoderTraining(
    asEncoded(papers, termCount, () => rows.length > 0),
    asEncoded(subjects, termCount, (subject) => counts[subject] > 0),
    termCount,
    random,
  );
  for (const row of rows)
    if (papers.inTable.scales[row] === 0) training.initialiseRows(sparseRow(papers.terms, row).terms);
  const order = rows.filter((row) => listAt(labelSets, row).length > 0);
  for (let pass = 0; pass < PASSES; pass++) {
    shuffle(order, random);
    for (let next = 0; next < order.length; ) {
      progress((pass + next / order.length) / PASSES);
      const [batch, wanted, positions]: [number[], number[][], Map<number, number>] = [[], [], new Map()];
      while (next < order.length && batch.length < BATCH) {
        const paperSubjects = listAt(labelSets, order[next]).subarray(0, BATCH_SUBJECTS);
        if (positions.size + paperSubjects.length > BATCH_SUBJECTS) break;
        for (const subject of paperSubjects) if (!positions.has(subject)) positions.set(subject, positions.size);
        wanted.push(Array.from(paperSubjects, (subject) => positions.get(subject) as number));
        batch.push(order[next++]);
      }
      training.step(batch, [...positions.keys()], wanted, counts);
    }
  }
  return quantiseRows({ values: training.rows, rows: termCount, width: WIDTH }, COARSENESS);
}
