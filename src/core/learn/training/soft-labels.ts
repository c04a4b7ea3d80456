// Gives unlabelled papers a probability for each label, from the labels' names and any labelled papers. A label's
// centroid starts at its name's vector and moves towards the nearest papers, by expectation maximisation on a sphere
// (Banerjee and others 2005), while staying anchored to its start. Labelled examples then move it again, and correct
// the probabilities of the papers closest to them. A "stray" is a paper that seems to belong to no label.
import { sphericalKMeans } from '../../features/clusters.js';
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
import { seededSample } from '../../metrics/random.js';

/** A corpus's papers, a row each. */
export interface SubjectSpace {
  /** The papers' unit vectors in the table of word vectors. Zero for a paper that the table cannot embed. */
  inTable: Matrix;
  /** The same vectors, each moved halfway to the centre of its cluster, which evens out one paper's wording. */
  smoothed: Matrix;
  /** Each paper's table vector, partly centred, followed by its coordinates in the corpus's latent space. */
  places: Matrix;
}

/** The label numbers of the labelled papers, by row. An empty list means that the paper is known to have no label. */
export type KnownLabels = ReadonlyMap<number, readonly number[]>;

export interface SoftLabels {
  /** A row for each paper, and a column for each label. Values may be slightly below 0 or above 1. */
  probabilities: Matrix;
  /** A row for each label, in the same space as `SubjectSpace.places`. */
  centroids: Matrix;
  /** For each paper, 1 if it seems to belong to no label. */
  isStray: Uint8Array;
}

// The constants below were tuned on held-out parts of three collections, with 100 to 10,000 papers and 2 to 149 labels.
/**
 * The share of the mean vector that is subtracted. Subtracting it all would split a corpus evenly, even over rare
 * labels.
 */
const MEAN_TAKEN_OUT = 0.6;
/** The latent part's length approaches `weight`, where the table's is 1. It is half that at `halfPapers` papers. */
const LATENT = {
  weight: 0.8,
  halfPapers: 1500,
  papersForADirection: 20,
  directions: 128,
  terms: 30_000,
  papers: 10_000,
};
/** The centroid that a label gets from its name alone weighs as much as this many labelled papers. */
const NAME_PAPERS = 5;
/**
 * The weight of a label's anchor against the mean of its papers, and what each labelled example adds to that weight.
 */
const ANCHOR = { weight: 1.5, forAnExample: 2 };
const ROUNDS = 3;
/** The softmax is over the cosines times this. */
const INVERSE_TEMPERATURE = 30;
/** A label's odds are multiplied by its share of the corpus to this power, as a damped prior. */
const SHARE_POWER = 0.3;
/** A paper is a stray if its best cosine with a label is below `cosine`, or below `share` of the 75th percentile. */
const STRAY = { cosine: 0.08, share: 0.3 };
/** How strongly the errors on examples are carried over to similar papers, and from how many examples at most. */
const CARRY_OVER = { weight: 1.5, examples: 600 };
const MOST_CLUSTERS = 96;

function smooth(vectors: Matrix): Matrix {
  const { centres, assigned } = sphericalKMeans(vectors, Math.min(MOST_CLUSTERS, Math.ceil(Math.sqrt(vectors.rows))));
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
 * From 0 to 1: how informative the names are ("Botany" is, and "Group A" is not). It measures how far above chance the
 * names alone classify the examples, and a quarter of the way to perfect counts as full trust. It is smoothed with two
 * extra right answers.
 */
function trustInNames(names: Matrix, { places }: SubjectSpace, examples: KnownLabels): number {
  const scores = multiply(selectRows(places, [...examples.keys()]), transpose(names));
  const guesses = largestColumns(scores);
  const right = [...examples.values()].filter((labels, at) => labels.includes(guesses[at])).length;
  const chance = 1 / names.rows;
  const aboveChance = ((right + 2) / (examples.size + 2) - chance) / (1 - chance);
  return Math.max(0.01, Math.min(1, 4 * aboveChance));
}

/** Each label's anchor: the unit-length sum of its weighted name and its examples. */
function buildAnchors(names: Matrix, nameWeight: number, papers: Matrix, examples: KnownLabels): Matrix {
  const anchors = eachRow(zeros(names.rows, papers.width), (anchor, label) =>
    addScaled(anchor, denseRow(names, label), nameWeight),
  );
  for (const [row, labels] of examples)
    for (const label of labels) addScaled(denseRow(anchors, label), denseRow(papers, row), 1);
  return eachRow(anchors, (anchor) => scaleTo(anchor));
}

function findStrays({ inTable, smoothed }: SubjectSpace, anchors: Matrix, examples: KnownLabels): Uint8Array {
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
      values[label] = shares[label] * Math.exp(INVERSE_TEMPERATURE * values[label]);
      total += values[label];
    }
    for (let label = 0; label < values.length; label++) values[label] /= total;
  });
}

/** Sets each example's probabilities to its true labels, in place. */
function withExamples(probabilities: Matrix, examples: KnownLabels): Matrix {
  for (const [row, labels] of examples) {
    const values = denseRow(probabilities, row).fill(0);
    for (const label of labels) values[label] = 1;
  }
  return probabilities;
}

/**
 * Runs EM, which moves each label from its anchor towards its papers. The probabilities come from the centroids only.
 */
function fitCentroids(
  places: Matrix,
  anchors: Matrix,
  examples: KnownLabels,
  isStray: Uint8Array,
): Omit<SoftLabels, 'isStray'> {
  const anchorWeights = new Float32Array(anchors.rows).fill(ANCHOR.weight);
  for (const label of [...examples.values()].flat()) anchorWeights[label] += ANCHOR.forAnExample;
  const compare = createMultiplier(places, anchors.rows);
  let centroids = anchors;
  let probabilities = probabilitiesAt(compare(transpose(anchors)), new Float32Array(anchors.rows).fill(1));
  for (let round = 0; round < ROUNDS; round++) {
    const members = eachRow(withExamples(probabilities, examples), (values, row) => isStray[row] && values.fill(0));
    const shares = meanRow(members);
    centroids = eachRow(crossProduct(members, places), (centroid, label) => {
      // A label with less than one paper's worth of members stays near its anchor.
      const papers = shares[label] * members.rows;
      scaleTo(addScaled(scaleTo(centroid, papers / (papers + 1)), denseRow(anchors, label), anchorWeights[label]));
    });
    const odds = shares.map((share) => (share + 0.05 / anchors.rows) ** SHARE_POWER);
    probabilities = probabilitiesAt(compare(transpose(centroids)), odds);
  }
  return { centroids, probabilities };
}

/**
 * Fits a kernel ridge regression to the errors on the examples, and adds its predictions to the probabilities in place.
 */
function carryErrorsOver(places: Matrix, probabilities: Matrix, examples: KnownLabels): void {
  const rows = seededSample([...examples.keys()], CARRY_OVER.examples);
  const similarities = cubedCosines(places, selectRows(places, rows));
  const errors = matrixFrom(rows, probabilities.width, (row) =>
    denseRow(probabilities, row).map((predicted, label) => Number(examples.get(row)?.includes(label)) - predicted),
  );
  const among = selectRows(similarities, rows);
  addScaled(probabilities.values, multiply(similarities, solve(among, 1, errors)).values, CARRY_OVER.weight);
}

/** Papers that are known to have no label become examples of one extra label. Papers that get it count as strays. */
function learnFromExamples(
  places: Matrix,
  named: Matrix,
  nameWeight: number,
  known: KnownLabels,
  isStray: Uint8Array,
): SoftLabels {
  const none = named.rows;
  const examples = new Map(Array.from(known, ([row, labels]) => [row, labels.length > 0 ? labels : [none]]));
  const starts = zeros(none + Number([...known.values()].some(({ length }) => length === 0)), named.width);
  starts.values.set(named.values);
  const { centroids, probabilities } = fitCentroids(
    places,
    buildAnchors(starts, nameWeight, places, examples),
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
export function softLabels(space: SubjectSpace, names: Matrix, examples: KnownLabels): SoftLabels {
  const { places, inTable } = space;
  const labelled = new Map([...examples].filter(([, labels]) => labels.length > 0));
  const labels = Array.from({ length: names.rows }, (_, label) => label);
  const isNamed = labels.map((label) => denseRow(names, label).some((value) => value !== 0));
  // Subtract the names' mean. What they all share, such as being about language, does not distinguish the labels.
  const shared = meanRow(names);
  const distinct = matrixFrom(labels, places.width, (label) =>
    isNamed[label] ? scaleTo(addScaled(denseRow(names, label).slice(), shared, -1)) : undefined,
  );
  const nameWeight = NAME_PAPERS * trustInNames(distinct, space, labelled);
  const isStray = findStrays(space, buildAnchors(names, nameWeight, inTable, examples), examples);
  const byNames = fitCentroids(places, distinct, new Map(), isStray);
  if (examples.size === 0) return { ...byNames, isStray };
  const named = eachRow(byNames.centroids, (centroid, label) => isNamed[label] || centroid.fill(0));
  return learnFromExamples(places, named, nameWeight, examples, isStray);
}
