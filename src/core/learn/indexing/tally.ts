// Counts, for one paper, what the nearest papers and the paper's terms say of each subject.
import { largest } from '../../features/nearest.js';
import type { SparseVector } from '../../features/sparse.js';
import type { Catalogue } from './catalogue.js';
import { TALLIED } from './signals.js';

export type Tallied = (typeof TALLIED)[number];

export interface Neighbours {
  /** Nearest first, by their numbers in the catalogue. */
  papers: Int32Array;
  likeness: Float32Array;
}

/** A term's association with a subject is pulled towards zero by counting this much more of the term's weight. */
const ASSOCIATION_SMOOTHING = 0.3;
/** A vote fades as the exponential of the encoder's cosine times one of these. */
const FADING = { gentle: 10, sharp: 30, besideTerms: 4 };

/** A paper reaches few of the subjects. Each gets the next slot when it is reached, so the work does not grow with the rest. */
export class Tally {
  /** By slot. Slot 0 stays empty, and stands for every subject that was not reached. */
  readonly figures: Record<Tallied, Float32Array>;
  readonly #catalogue: Catalogue;
  readonly #slots: Int32Array;
  readonly #subjects: Int32Array;
  #size = 1;

  constructor(catalogue: Catalogue) {
    const subjectCount = catalogue.profileScales.length;
    this.#catalogue = catalogue;
    this.#slots = new Int32Array(subjectCount);
    this.#subjects = new Int32Array(subjectCount + 1);
    this.figures = Object.fromEntries(
      TALLIED.map((name) => [name, new Float32Array(subjectCount + 1)]),
    ) as Tally['figures'];
  }

  slotOf(subject: number): number {
    return this.#slots[subject];
  }

  /** The subjects that have the highest of one figure. */
  best(figure: Tallied, count: number): Int32Array {
    return largest(this.figures[figure].subarray(0, this.#size), count).map((slot) => this.#subjects[slot]);
  }

  clear(): void {
    for (let slot = 1; slot < this.#size; slot++) this.#slots[this.#subjects[slot]] = 0;
    for (const name of TALLIED) this.figures[name].fill(0, 0, this.#size);
    this.#size = 1;
  }

  /** `cosines` are the encoder's, with the papers that are nearest by their terms. */
  addNeighbours(byTerms: Neighbours, cosines: Float32Array, byVector: Neighbours): void {
    const { figures } = this;
    const faded = (cosine: number, fading: number): number => Math.exp(fading * (cosine - 1));
    const byBoth = {
      papers: byTerms.papers,
      likeness: byTerms.likeness.map((likeness, at) => likeness * faded(cosines[at], FADING.besideTerms)),
    };
    this.#vote(byTerms, (likeness) => likeness ** 2, figures.termVotes, figures.termLikeness);
    this.#vote(byBoth, (likeness) => likeness ** 2, figures.bothVotes, figures.bothLikeness);
    this.#vote(byVector, (cosine) => faded(cosine, FADING.gentle), figures.vectorVotes, figures.vectorLikeness);
    this.#vote(byVector, (cosine) => faded(cosine, FADING.sharp), figures.sharpVectorVotes, figures.vectorLikeness);
  }

  addTerms({ terms, values }: SparseVector, titleTerms: Int32Array): void {
    const { subjectsByTerm, profileScales, termTotals, subjectsByTitleTerm } = this.#catalogue;
    const { profile, association, strongestAssociation, titleAssociation, strongestTitleAssociation } = this.figures;
    for (let i = 0; i < terms.length; i++) {
      const { starts, terms: subjects, values: weights } = subjectsByTerm;
      const value = values[i];
      const perTotal = value / (termTotals[terms[i]] + ASSOCIATION_SMOOTHING);
      for (let at = starts[terms[i]], end = starts[terms[i] + 1]; at < end; at++) {
        const slot = this.#reach(subjects[at]);
        const scale = profileScales[subjects[at]];
        const share = weights[at] * scale * perTotal;
        profile[slot] += (value * weights[at]) / scale;
        association[slot] += share;
        if (share > strongestAssociation[slot]) strongestAssociation[slot] = share;
      }
    }
    for (const term of titleTerms) {
      const { starts, terms: subjects, values: shares } = subjectsByTitleTerm;
      for (let at = starts[term]; at < starts[term + 1]; at++) {
        const slot = this.#reach(subjects[at]);
        titleAssociation[slot] += shares[at];
        if (shares[at] > strongestTitleAssociation[slot]) strongestTitleAssociation[slot] = shares[at];
      }
    }
  }

  #reach(subject: number): number {
    if (this.#slots[subject] === 0) {
      this.#subjects[this.#size] = subject;
      this.#slots[subject] = this.#size++;
    }
    return this.#slots[subject];
  }

  /** The papers share one vote by their weights. `highest` gets the likeness of the nearest paper that has each subject. */
  #vote(
    { papers, likeness }: Neighbours,
    weightOf: (likeness: number) => number,
    votes: Float32Array,
    highest: Float32Array,
  ): void {
    const { starts, items } = this.#catalogue.labelSets;
    let total = 0;
    for (let i = 0; i < papers.length; i++) total += weightOf(likeness[i]);
    for (let i = 0; i < papers.length; i++) {
      const vote = weightOf(likeness[i]) / total;
      for (let at = starts[papers[i]]; at < starts[papers[i] + 1]; at++) {
        const slot = this.#reach(items[at]);
        votes[slot] += vote;
        if (likeness[i] > highest[slot]) highest[slot] = likeness[i];
      }
    }
  }
}
