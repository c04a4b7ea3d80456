// Accumulates, for one paper, the evidence for each subject from the nearest papers and from the paper's terms.
import { indexesOfLargest } from '../../features/nearest.js';
import type { SparseVector } from '../../features/sparse.js';
import type { Catalogue } from './catalogue.js';
import { TALLIED } from './signals.js';

export type Tallied = (typeof TALLIED)[number];

export interface NearestPapers {
  /** Nearest first, by their numbers in the catalogue. */
  papers: Int32Array;
  likeness: Float32Array;
}

/** Is added to a term's total weight, which shrinks a rare term's associations towards zero. */
const ASSOCIATION_SMOOTHING = 0.3;
/** The rates at which a vote decays with distance: its weight is exp(rate × (cosine − 1)), by the encoder's cosine. */
const DECAY_RATES = { gentle: 10, sharp: 30, besideTerms: 4 };

/**
 * A sparse accumulator. A paper touches few subjects, and each gets the next free slot when it is first touched. The
 * work therefore does not grow with the number of subjects.
 */
export class SubjectTally {
  /** Indexed by slot. Slot 0 stays zero, and stands for every subject that was not touched. */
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
    ) as SubjectTally['figures'];
  }

  slotFor(subject: number): number {
    return this.#slots[subject];
  }

  /** The `count` subjects with the highest value of one figure. */
  best(figure: Tallied, count: number): Int32Array {
    return indexesOfLargest(this.figures[figure].subarray(0, this.#size), count).map((slot) => this.#subjects[slot]);
  }

  clear(): void {
    for (let slot = 1; slot < this.#size; slot++) this.#slots[this.#subjects[slot]] = 0;
    for (const name of TALLIED) this.figures[name].fill(0, 0, this.#size);
    this.#size = 1;
  }

  /** `cosines` are the encoder's cosines with the papers in `byTerms`. */
  addNeighbours(byTerms: NearestPapers, cosines: Float32Array, byVector: NearestPapers): void {
    const { figures } = this;
    const decay = (cosine: number, rate: number): number => Math.exp(rate * (cosine - 1));
    const byBoth = {
      papers: byTerms.papers,
      likeness: byTerms.likeness.map((likeness, at) => likeness * decay(cosines[at], DECAY_RATES.besideTerms)),
    };
    this.#vote(byTerms, (likeness) => likeness ** 2, figures.termVotes, figures.termLikeness);
    this.#vote(byBoth, (likeness) => likeness ** 2, figures.bothVotes, figures.bothLikeness);
    this.#vote(byVector, (cosine) => decay(cosine, DECAY_RATES.gentle), figures.vectorVotes, figures.vectorLikeness);
    this.#vote(
      byVector,
      (cosine) => decay(cosine, DECAY_RATES.sharp),
      figures.sharpVectorVotes,
      figures.vectorLikeness,
    );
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

  /** The papers share a total vote of one, by their weights. `highest` gets each subject's best similarity. */
  #vote(
    { papers, likeness }: NearestPapers,
    toWeight: (likeness: number) => number,
    votes: Float32Array,
    highest: Float32Array,
  ): void {
    const { starts, items } = this.#catalogue.labelSets;
    let total = 0;
    for (let i = 0; i < papers.length; i++) total += toWeight(likeness[i]);
    for (let i = 0; i < papers.length; i++) {
      const vote = toWeight(likeness[i]) / total;
      for (let at = starts[papers[i]]; at < starts[papers[i] + 1]; at++) {
        const slot = this.#reach(items[at]);
        votes[slot] += vote;
        if (likeness[i] > highest[slot]) highest[slot] = likeness[i];
      }
    }
  }
}
