// Gives unlabelled papers a probability for each label, from the labels' names and any labelled papers. A label starts at
// its name, and moves towards the papers that are nearest to it: expectation maximisation on a sphere (Banerjee and others
// 2005), held by its start. Its examples then move it again, and correct the papers that are closest to them.
import { clustersOf } from '../../features/clusters.js';
import { latentCoordinates } from '../../features/lsa.js';
import {
  addScaled,
  createMultiplier,
  crossProduct,
  cubedCosines,
  denseRow,
  dot,
  eachRow,
  largestColumns,
  type Matrix,
  matrixFrom,
  meanRow,
  multiply,
  scaleTo,
  selectRows,
  solve,
  transpose,
  zeros,
} from '../../features/matrix.js';
import type { SparseMatrix } from '../../features/sparse.js';
import { sampleOf } from '../../metrics/random.js';

/** A corpus's papers, a row each. */
export interface SubjectSpace {
  /** Their unit vectors in the table of word vectors. Zero for a paper that the table cannot read. */
  inTable: Matrix;
  /** The same, each moved halfway to the centre of its cluster, which evens out the wording of one paper. */
  smoothed: Matrix;
  /** Their places in the table, less what they have in common, and then in the corpus's own latent space. */
  places: Matrix;
}

/** The label numbers of the papers whose labels are known, by row. A paper with none is known to belong to no label. */
export type Examples = ReadonlyMap<number, readonly number[]>;

export interface SoftLabels {
  /** A row for each paper, and a column for each label. One may lie a little below 0 or above 1. */
  probabilities: Matrix;
  /** A row for each label, in the space of the places. */
  centroids: Matrix;
  /** For each paper, 1 if it seems to belong to no label. */
  isStray: Uint8Array;
}

// These were chosen on held-out parts of three collections, from 100 to 10,000 papers and from 2 to 149 labels.
/** Taking out all of the mean would split a corpus evenly, however rare some of its labels are. */
const MEAN_TAKEN_OUT = 0.6;
/** The latent space counts for `weight` beside the table, and for half of that in a corpus of `halfPapers`. */
const LATENT = {
  weight: 0.8,
  halfPapers: 1500,
  papersForADirection: 20,
  directions: 128,
  terms: 30_000,
  papers: 10_000,
};
/** Where a label's name has led it counts as this many labelled papers. */
const NAME_PAPERS = 5;
/** How much a label's start counts beside the papers near it, and how much more for each of its examples. */
const ANCHOR = { weight: 1.5, forAnExample: 2 };
const ROUNDS = 3;
/** What turns a cosine into log-odds. */
const SHARPNESS = 30;
/** The power of a label's share of the corpus that its odds are multiplied by. */
const SHARE_POWER = 0.3;
/** A stray's cosine with its nearest label is under `cosine`, or under this `share` of what well-placed papers have. */
const STRAY = { cosine: 0.08, share: 0.3 };
/** How far the errors on the examples carry over to their neighbours, by the cube of the cosine, and for how many examples. */
const CARRY_OVER = { weight: 1.5, examples: 600 };
const MOST_CLUSTERS = 96;

function smooth(vectors: Matrix): Matrix {
  const { centres, assigned } = clustersOf(vectors, Math.min(MOST_CLUSTERS, Math.ceil(Math.sqrt(vectors.rows))));
  return eachRow({ ...vectors, values: vectors.values.slice() }, (vector, row) =>
    scaleTo(addScaled(vector, denseRow(centres, assigned[row]), 1)),
  );
}

/** `terms` has the papers' weighted terms, numbered commonest first. */
export function buildSubjectSpace(inTable: Matrix, terms: SparseMatrix): SubjectSpace {
  const { rows, width } = inTable;
  const directions = Math.max(4, Math.min(LATENT.directions, Math.floor(rows / LATENT.papersForADirection)));
  const latent = eachRow(latentCoordinates(terms, { ...LATENT, directions }), (vector) => scaleTo(vector));
  const [tableMean, latentMean] = [meanRow(inTable), meanRow(latent)];
  const latentWeight = (LATENT.weight * rows) / (rows + LATENT.halfPapers);
  const places = eachRow(zeros(rows, width + directions), (place, row) => {
    const vector = denseRow(inTable, row);
    if (dot(vector, vector) > 0) place.set(scaleTo(addScaled(vector.slice(), tableMean, -MEAN_TAKEN_OUT)));
    place.set(scaleTo(addScaled(denseRow(latent, row), latentMean, -1), latentWeight), width);
    scaleTo(place);
  });
  return { inTable, smoothed: smooth(inTable), places };
}

/**
 * From 0 to 1: whether the names say anything of their papers, as "Botany" does and "Group A" does not. It is how far above
 * chance the names alone sort the examples, where a quarter of the way is enough. Two right answers are assumed.
 */
function trustInNames(names: Matrix, { places }: SubjectSpace, examples: Examples): number {
  const scores = multiply(selectRows(places, [...examples.keys()]), transpose(names));
  const guesses = largestColumns(scores);
  const right = [...examples.values()].filter((labels, at) => labels.includes(guesses[at])).length;
  const chance = 1 / names.rows;
  const aboveChance = ((right + 2) / (examples.size + 2) - chance) / (1 - chance);
  return Math.max(0.01, Math.min(1, 4 * aboveChance));
}

/** Each label's name and examples, added up at unit length. */
function anchorsOf(names: Matrix, nameWeight: number, papers: Matrix, examples: Examples): Matrix {
  const anchors = eachRow(zeros(names.rows, papers.width), (anchor, label) =>
    addScaled(anchor, denseRow(names, label), nameWeight),
  );
  for (const [row, labels] of examples)
    for (const label of labels) addScaled(denseRow(anchors, label), denseRow(papers, row), 1);
  return eachRow(anchors, (anchor) => scaleTo(anchor));
}

function findStrays({ inTable, smoothed }: SubjectSpace, anchors: Matrix, examples: Examples): Uint8Array {
  const cosines = multiply(smoothed, transpose(anchors));
  const nearest = Float32Array.from(largestColumns(cosines), (label, row) => denseRow(cosines, row)[label]);
  const cut = Math.max(STRAY.cosine, STRAY.share * nearest.toSorted()[Math.floor(0.75 * nearest.length)]);
  const isRead = (row: number): boolean => denseRow(inTable, row).some((value) => value !== 0);
  return Uint8Array.from(nearest, (cosine, row) => Number(cosine < cut && !examples.has(row) && isRead(row)));
}

/** Each paper's probability of each label, by its cosines with their centroids and their shares of the corpus. */
function probabilitiesAt(cosines: Matrix, shares: Float32Array): Matrix {
  return eachRow({ ...cosines, values: cosines.values.slice() }, (values) => {
    let total = 0;
    for (let label = 0; label < values.length; label++) {
      values[label] = shares[label] * Math.exp(SHARPNESS * values[label]);
      total += values[label];
    }
    for (let label = 0; label < values.length; label++) values[label] /= total;
  });
}

/** Gives each example its own labels, in place. */
function withExamples(probabilities: Matrix, examples: Examples): Matrix {
  for (const [row, labels] of examples) {
    const values = denseRow(probabilities, row).fill(0);
    for (const label of labels) values[label] = 1;
  }
  return probabilities;
}

/** Moves each label from its anchor towards its papers. The probabilities are those of the centroids alone. */
function settle(places: Matrix, anchors: Matrix, examples: Examples, isStray: Uint8Array): Omit<SoftLabels, 'isStray'> {
  const anchorWeights = new Float32Array(anchors.rows).fill(ANCHOR.weight);
  for (const label of [...examples.values()].flat()) anchorWeights[label] += ANCHOR.forAnExample;
  const compare = createMultiplier(places, anchors.rows);
  let centroids = anchors;
  let probabilities = probabilitiesAt(compare(transpose(anchors)), new Float32Array(anchors.rows).fill(1));
  for (let round = 0; round < ROUNDS; round++) {
    const members = eachRow(withExamples(probabilities, examples), (values, row) => isStray[row] && values.fill(0));
    const shares = meanRow(members);
    centroids = eachRow(crossProduct(members, places), (centroid, label) => {
      // A label that has less than a paper stays near its anchor.
      const papers = shares[label] * members.rows;
      scaleTo(addScaled(scaleTo(centroid, papers / (papers + 1)), denseRow(anchors, label), anchorWeights[label]));
    });
    const odds = shares.map((share) => (share + 0.05 / anchors.rows) ** SHARE_POWER);
    probabilities = probabilitiesAt(compare(transpose(centroids)), odds);
  }
  return { centroids, probabilities };
}

/** Kernel ridge regression on the examples' errors, which is added to the probabilities in place. */
function carryErrorsOver(places: Matrix, probabilities: Matrix, examples: Examples): void {
  const rows = sampleOf([...examples.keys()], CARRY_OVER.examples);
  const likeness = cubedCosines(places, selectRows(places, rows));
  const errors = matrixFrom(rows, probabilities.width, (row) =>
    denseRow(probabilities, row).map((given, label) => Number(examples.get(row)?.includes(label)) - given),
  );
  const among = selectRows(likeness, rows);
  addScaled(probabilities.values, multiply(likeness, solve(among, 1, errors)).values, CARRY_OVER.weight);
}

/** The papers that are known to belong to no label are the examples of one more, whose papers then count as strays. */
function learnFromExamples(
  places: Matrix,
  named: Matrix,
  nameWeight: number,
  given: Examples,
  isStray: Uint8Array,
): SoftLabels {
  const none = named.rows;
  const examples = new Map(Array.from(given, ([row, labels]) => [row, labels.length > 0 ? labels : [none]]));
  const starts = zeros(none + Number([...given.values()].some(({ length }) => length === 0)), named.width);
  starts.values.set(named.values);
  const { centroids, probabilities } = settle(
    places,
    anchorsOf(starts, nameWeight, places, examples),
    examples,
    isStray,
  );
  carryErrorsOver(places, probabilities, examples);
  const likeliest = largestColumns(withExamples(probabilities, examples));
  return {
    centroids: { ...centroids, rows: none, values: centroids.values.subarray(0, none * centroids.width) },
    probabilities: matrixFrom([...likeliest.keys()], none, (row) => denseRow(probabilities, row).subarray(0, none)),
    isStray: isStray.map((stray, row) => Number(stray === 1 || likeliest[row] === none)),
  };
}

/** `names` has each label's unit vector in the table, or zero. */
export function softLabels(space: SubjectSpace, names: Matrix, examples: Examples): SoftLabels {
  const { places, inTable } = space;
  const labelled = new Map([...examples].filter(([, labels]) => labels.length > 0));
  const labels = Array.from({ length: names.rows }, (_, label) => label);
  const isNamed = labels.map((label) => denseRow(names, label).some((value) => value !== 0));
  // What the names share, such as being about language, tells no label from another.
  const shared = meanRow(names);
  const distinct = matrixFrom(labels, places.width, (label) =>
    isNamed[label] ? scaleTo(addScaled(denseRow(names, label).slice(), shared, -1)) : undefined,
  );
  const nameWeight = NAME_PAPERS * trustInNames(distinct, space, labelled);
  const isStray = findStrays(space, anchorsOf(names, nameWeight, inTable, examples), examples);
  const byNames = settle(places, distinct, new Map(), isStray);
  if (examples.size === 0) return { ...byNames, isStray };
  const named = eachRow(byNames.centroids, (centroid, label) => isNamed[label] || centroid.fill(0));
  return learnFromExamples(places, named, nameWeight, examples, isStray);
}
