// Gathers a paper's candidate subjects: the subjects of its nearest papers, those associated with its terms, and those
// whose names are in its text or near it by the encoder.
import { createNearestSearch, indexesOfLargest, largestEntries } from '../../features/nearest.js';
import { createRowSearch, type RowSearch } from '../../vectors/row-search.js';
import { createEncoder, type Encode } from './encoder.js';
import { NameMatcher } from './names.js';
import { type IndexQuery, wordRarities } from './query.js';
import { SIGNAL, SIGNAL_COUNT, type SubjectCandidates, TALLIED } from './signals.js';
import type { UnrankedIndex } from './subject-index.js';
import { type NearestPapers, SubjectTally } from './tally.js';

/** A paper's candidates with their signals, and the intermediate results that ranking and explanations need. */
export interface GatheredCandidates extends SubjectCandidates {
  /** For each subject, the number of its name that best matches the paper, or -1. */
  names: Int32Array;
  /** The paper's vector by the encoder. */
  vector: Float32Array;
  byTerms: NearestPapers;
  byVector: NearestPapers;
  /** The encoder's cosines with the papers of `byTerms`. */
  cosinesByTerms: Float32Array;
}

/**
 * Only this many of a paper's heaviest terms are looked up. The rest are common, so they are slow and uninformative.
 */
const LOOKED_UP_TERMS = 32;
/** How many nearest papers vote for their subjects. */
const VOTERS = { byTerms: 30, byVector: 40 };
/** How many candidates each source contributes. */
const CANDIDATES_PER_SOURCE = {
  termVotes: 16,
  vectorVotes: 20,
  profile: 12,
  association: 12,
  title: 8,
  encoded: 24,
  names: 20,
};
/** The prior precision of a name. A name's observed precision is smoothed towards it, with the weight of two papers. */
const PRIOR_PRECISION = { text: 0.1, title: 0.3 };
/** Names found in a text are ranked by precision × exp(this × cosine), so 0.1 more cosine nearly doubles the score. */
const COSINE_WEIGHT = 6;

function highest(values: Float32Array): number {
  let most = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > most) most = values[at];
  return most;
}

/** The union of the lists, sorted. */
function sortedUnion(lists: readonly Int32Array[]): Int32Array {
  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let size = 0;
  for (const list of lists) for (let at = 0; at < list.length; at++) all[size++] = list[at];
  all.sort();
  size = 0;
  for (let at = 0; at < all.length; at++) if (at === 0 || all[at] !== all[size - 1]) all[size++] = all[at];
  return all.subarray(0, size);
}

export class CandidateFinder {
  readonly encode: Encode;
  /** Searches the encoder's vectors of the subjects' names. */
  readonly encodedNames: RowSearch;
  readonly #index: UnrankedIndex;
  readonly #matcher: NameMatcher;
  readonly #rows: Record<'papers' | 'centroids' | 'inTable', RowSearch>;
  readonly #nearestByTerms: ReturnType<typeof createNearestSearch>;
  readonly #tally: SubjectTally;

  constructor(index: UnrankedIndex) {
    const { lexicon, encoder, subjects, catalogue } = index;
    this.encode = createEncoder(encoder);
    this.encodedNames = createRowSearch(subjects.encoded);
    this.#index = index;
    this.#matcher = new NameMatcher(subjects.names, wordRarities(lexicon.vocabulary));
    this.#rows = {
      papers: createRowSearch(catalogue.paperVectors),
      centroids: createRowSearch(catalogue.centroids),
      inTable: createRowSearch(subjects.inTable),
    };
    this.#nearestByTerms = createNearestSearch(catalogue.papersByTerm);
    this.#tally = new SubjectTally(catalogue);
  }

  gather(query: IndexQuery): GatheredCandidates {
    const tally = this.#tally;
    const vector = this.encode(query.terms, query.inTable);
    const heaviest = largestEntries(query.terms, LOOKED_UP_TERMS);
    const [byTerms, byVector] = [
      this.#nearestByTerms(heaviest, VOTERS.byTerms),
      this.#rows.papers.nearest(vector, VOTERS.byVector),
    ].map(({ rows, products }) => ({ papers: rows, likeness: products }));
    tally.clear();
    const cosinesByTerms = this.#rows.papers.dotProducts(vector, byTerms.papers);
    tally.addNeighbours(byTerms, cosinesByTerms, byVector);
    const bySource = [
      tally.best('termVotes', CANDIDATES_PER_SOURCE.termVotes),
      tally.best('vectorVotes', CANDIDATES_PER_SOURCE.vectorVotes),
    ];
    tally.addTerms(heaviest, query.terms.terms.subarray(0, query.titleLength));
    bySource.push(
      tally.best('profile', CANDIDATES_PER_SOURCE.profile),
      tally.best('association', CANDIDATES_PER_SOURCE.association),
      tally.best('titleAssociation', CANDIDATES_PER_SOURCE.title),
      this.encodedNames.nearest(vector, CANDIDATES_PER_SOURCE.encoded).rows,
      this.#namedSubjects(query, vector),
    );
    const subjects = sortedUnion(bySource);
    const names = subjects.map((subject) => this.#matcher.bestName(subject));
    const gathered = {
      subjects,
      names,
      signals: new Float32Array(subjects.length * SIGNAL_COUNT),
      vector,
      byTerms,
      byVector,
      cosinesByTerms,
    };
    this.#addCounts(gathered, query);
    this.#addCosines(gathered, query);
    this.#addNames(gathered);
    return gathered;
  }

  #precision(name: number, where: keyof typeof PRIOR_PRECISION): number {
    const { nameCounts } = this.#index.catalogue;
    const at = 4 * name + (where === 'title' ? 2 : 0);
    return (nameCounts[at + 1] + 2 * PRIOR_PRECISION[where]) / (nameCounts[at] + 2);
  }

  /** The best of the subjects whose names are in the text, ranked by the name's precision and the encoder's cosine. */
  #namedSubjects({ reading }: IndexQuery, vector: Float32Array): Int32Array {
    const matcher = this.#matcher;
    const names = new Int32Array(matcher.find(reading));
    const subjects = names.map((name) => matcher.subjectOfName[name]);
    const scores = this.encodedNames.dotProducts(vector, subjects).map((cosine, at) => {
      const precision = this.#precision(names[at], matcher.isInTitle(names[at]) ? 'title' : 'text');
      return precision * Math.exp(COSINE_WEIGHT * cosine);
    });
    return indexesOfLargest(scores, CANDIDATES_PER_SOURCE.names).map((at) => subjects[at]);
  }

  #addCounts({ subjects, signals, byTerms, byVector }: GatheredCandidates, query: IndexQuery): void {
    const { subjectCounts } = this.#index.catalogue;
    const { figures } = this.#tally;
    const slots = subjects.map((subject) => this.#tally.slotFor(subject));
    for (const name of TALLIED) {
      const [signal, bySlot] = [SIGNAL[name], figures[name]];
      for (let at = 0; at < slots.length; at++) signals[at * SIGNAL_COUNT + signal] = bySlot[slots[at]];
    }
    const bestProfile = slots.reduce((most, slot) => Math.max(most, figures.profile[slot]), Number.EPSILON);
    for (let at = 0, row = 0; at < subjects.length; at++, row += SIGNAL_COUNT) {
      signals[row + SIGNAL.language] = query.language;
      signals[row + SIGNAL.termCount] = query.terms.terms.length;
      signals[row + SIGNAL.titleLength] = query.titleLength;
      signals[row + SIGNAL.nearestByTerms] = byTerms.likeness[0] ?? 0;
      signals[row + SIGNAL.nearestByVector] = byVector.likeness[0] ?? 0;
      for (const counts of subjectCounts) signals[row + SIGNAL.papers] += counts[subjects[at]];
      if (query.language >= 0) signals[row + SIGNAL.papersInLanguage] = subjectCounts[query.language][subjects[at]];
      signals[row + SIGNAL.profileShare] = signals[row + SIGNAL.profile] / bestProfile;
    }
  }

  #addCosines(
    { subjects, signals, vector }: GatheredCandidates,
    { terms, titleLength, inTable, titleInTable }: IndexQuery,
  ): void {
    const titleTerms = { terms: terms.terms.subarray(0, titleLength), values: terms.values.subarray(0, titleLength) };
    const add = (signal: number, rows: RowSearch, query: Float32Array, gapSignal?: number): void => {
      const cosines = rows.dotProducts(query, subjects);
      const best = highest(cosines);
      for (let at = 0; at < cosines.length; at++) {
        signals[at * SIGNAL_COUNT + signal] = cosines[at];
        if (gapSignal !== undefined) signals[at * SIGNAL_COUNT + gapSignal] = best - cosines[at];
      }
    };
    add(SIGNAL.centroid, this.#rows.centroids, vector, SIGNAL.centroidGap);
    add(SIGNAL.encoded, this.encodedNames, vector, SIGNAL.encodedGap);
    add(SIGNAL.titleEncoded, this.encodedNames, this.encode(titleTerms, titleInTable));
    add(SIGNAL.inTable, this.#rows.inTable, inTable);
    add(SIGNAL.titleInTable, this.#rows.inTable, titleInTable);
  }

  #addNames({ names, signals }: GatheredCandidates): void {
    const { subjects, catalogue } = this.#index;
    for (let at = 0, row = 0; at < names.length; at++, row += SIGNAL_COUNT) {
      const name = names[at];
      if (name < 0) continue;
      const match = this.#matcher.match(name);
      signals[row + SIGNAL.nameRarity] = match.rarity;
      signals[row + SIGNAL.isSynonym] = subjects.names.isSynonym[name];
      signals[row + SIGNAL.inText] = match.inText;
      signals[row + SIGNAL.inTitle] = match.inTitle;
      signals[row + SIGNAL.partsInText] = match.partsInText;
      signals[row + SIGNAL.partsInTitle] = match.partsInTitle;
      signals[row + SIGNAL.qualifierInText] = match.qualifierInText;
      signals[row + SIGNAL.occurrences] = match.occurrences;
      signals[row + SIGNAL.firstPlace] = match.firstPlace;
      signals[row + SIGNAL.namePapers] = catalogue.nameCounts[4 * name];
      signals[row + SIGNAL.namePrecision] = this.#precision(name, 'text');
      signals[row + SIGNAL.titleNamePrecision] = this.#precision(name, 'title');
    }
  }
}
