// Fits the encoder, so that a paper is nearer to the names of its own subjects than to those of the other papers in its batch.

import { type Lists, listAt } from '../../features/lists.js';
import { addScaled, dot, scaleTo } from '../../features/matrix.js';
import { NO_TERMS, rowCount, rowOf, type SparseVector, stackRows } from '../../features/sparse.js';
import { createFloatArrays, type Kernels } from '../../kernels/workspace.js';
import { type Random, seededRandom, shuffle } from '../../metrics/random.js';
import { numbersOf, quantiseRows, type Rows } from '../../vectors/rows.js';
import type { Progress } from '../learners/learner.js';
import { encodedTerms, MOST_ENCODED_TERMS, type Texts, WIDTH } from './encoder.js';

const BATCH = 512;
/** A batch ends early once its papers have this many subjects. */
const BATCH_SUBJECTS = 4 * BATCH;
const PASSES = 3;
const STEP = 0.35;
/** The softmax is over cosines times this. */
const SHARPNESS = 13;
const TERM_DROPOUT = 0.15;
/** The share of the papers that are read by the table alone, as one in another language will be. */
const TABLE_ONLY = 0.05;
/** Common subjects are in most batches. This much of the logarithm of their count is taken off (Yi and others 2019). */
const COUNT_CORRECTION = 0.5;
/** Most of a paper's errors are smaller than this. They are rounded to it or to zero by chance, which keeps their mean. */
const SMALL_ERROR = 0.01;
/** AdaGrad's sums start here, which keeps a rare term's first steps short. */
const FIRST_SQUARE = 10;
/** So many of the commonest terms get a row. */
const MOST_TERMS = 200_000;
/** Random numbers in a range of this width give a text a vector of about a third of the table's length. */
const SCATTER = 0.1;
const COARSENESS = 0.5;
/** The kernel reads and writes this many numbers past the end of a matrix. */
const STRIP = 32;

/** The exponential of `SHARPNESS` times each cosine less one, in steps. Looking it up takes a fifth of the time. */
const COSINE_STEPS = 1000;
const ODDS = Float32Array.from({ length: 2 * COSINE_STEPS + 2 }, (_, at) =>
  Math.exp(SHARPNESS * (at / COSINE_STEPS - 2)),
);

/** One side of a batch: papers, or the subjects that they have. */
interface Tower {
  texts: Texts;
  /** For each member in turn, the terms that were not dropped. */
  kept: SparseVector & { starts: Uint32Array };
  /** A unit row for each member, and the length that it had before. */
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
  /** A row for each paper and a column for each subject. */
  readonly #cosines: Float32Array;
  /** Where each paper's vector starts, as the kernel wants to be told. */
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
    this.#squares = new Float32Array(termCount).fill(FIRST_SQUARE);
  }

  /** Gives some terms small random rows. A paper that the table cannot read would otherwise start at zero, and stay there. */
  scatter(terms: Int32Array): void {
    for (const term of terms) {
      const row = this.rows.subarray(term * WIDTH, (term + 1) * WIDTH);
      if (row[0] === 0) for (let i = 0; i < WIDTH; i++) row[i] = SCATTER * (this.#random() - 0.5);
    }
  }

  /** One step of a softmax over the batch's subjects. `wanted` has each paper's own, by their places in `subjects`. */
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
    dropoutOf: () => number,
  ): void {
    const { starts, terms, values } = texts.terms;
    let size = 0;
    for (const [at, member] of members.entries()) {
      const dropout = dropoutOf();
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
      addScaled(vector, numbersOf(texts.inTable, member), texts.inTable.scales[member]);
      lengths[at] = Math.max(0.1, Math.sqrt(dot(vector, vector)));
      scaleTo(vector);
    }
    gradients.fill(0, 0, members.length * WIDTH);
  }

  /** A paper's error for a subject is the softmax's probability, less the subject's share of the paper's own. */
  #addGradients(paper: number, wanted: readonly number[], discounts: Float32Array): void {
    const [left, right, kernels] = [this.#papers, this.#subjects, this.#kernels];
    const add = (subject: number, error: number): void => {
      const [own, other] = [paper * ROW_BYTES, subject * ROW_BYTES];
      kernels.addScaled(left.gradients.byteOffset + own, right.vectors.byteOffset + other, WIDTH, SHARPNESS * error);
      kernels.addScaled(right.gradients.byteOffset + other, left.vectors.byteOffset + own, WIDTH, SHARPNESS * error);
    };
    const odds = this.#cosines.subarray(paper * discounts.length, (paper + 1) * discounts.length);
    let total = 0;
    for (let subject = 0; subject < odds.length; subject++) {
      odds[subject] = ODDS[((odds[subject] + 1) * COSINE_STEPS + 0.5) | 0] * discounts[subject];
      total += odds[subject];
    }
    const small = SMALL_ERROR * total;
    // Systematic sampling: a small error is drawn each time that they add up to another whole one.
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
      // Scaling to unit length undoes any step along the vector itself.
      kernels.addScaled(gradientAt, vector.byteOffset, WIDTH, -dot(gradient, vector));
      const square = dot(gradient, gradient);
      for (let i = starts[at]; i < starts[at + 1]; i++) {
        const share = values[i] / lengths[at];
        squares[terms[i]] += share * share * square;
        kernels.addScaled(
          rowsAt + ROW_BYTES * terms[i],
          gradientAt,
          WIDTH,
          (-STEP * share) / Math.sqrt(squares[terms[i]]),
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

/** Only the terms that the encoder reads, and only of the rows that are learned from. */
function asEncoded({ terms, inTable }: Texts, termCount: number, isUsed: (row: number) => boolean): Texts {
  const rowAt = (row: number): SparseVector => (isUsed(row) ? encodedTerms(rowOf(terms, row), termCount) : NO_TERMS);
  const room = Math.min(terms.terms.length, rowCount(terms) * MOST_ENCODED_TERMS);
  return { terms: stackRows(rowCount(terms), termCount, rowAt, room), inTable };
}

/** With no rows to learn from, the encoder is the table itself. */
export function fitEncoder(
  { papers, subjects, labelSets, rows }: EncoderExamples,
  seed: number,
  progress: Progress,
): Rows {
  const termCount = rows.length > 0 ? Math.min(MOST_TERMS, papers.terms.termCount) : 0;
  const [random, counts] = [seededRandom(seed), new Float32Array(rowCount(subjects.terms))];
  for (const row of rows) for (const subject of listAt(labelSets, row)) counts[subject]++;
  const training = new EncoderTraining(
    asEncoded(papers, termCount, () => rows.length > 0),
    asEncoded(subjects, termCount, (subject) => counts[subject] > 0),
    termCount,
    random,
  );
  for (const row of rows) if (papers.inTable.scales[row] === 0) training.scatter(rowOf(papers.terms, row).terms);
  const order = rows.filter((row) => listAt(labelSets, row).length > 0);
  for (let pass = 0; pass < PASSES; pass++) {
    shuffle(order, random);
    for (let next = 0; next < order.length; ) {
      progress((pass + next / order.length) / PASSES);
      const [batch, wanted, places]: [number[], number[][], Map<number, number>] = [[], [], new Map()];
      while (next < order.length && batch.length < BATCH) {
        const own = listAt(labelSets, order[next]).subarray(0, BATCH_SUBJECTS);
        if (places.size + own.length > BATCH_SUBJECTS) break;
        for (const subject of own) if (!places.has(subject)) places.set(subject, places.size);
        wanted.push(Array.from(own, (subject) => places.get(subject) as number));
        batch.push(order[next++]);
      }
      training.step(batch, [...places.keys()], wanted, counts);
    }
  }
  return quantiseRows({ values: training.rows, rows: termCount, width: WIDTH }, COARSENESS);
}
