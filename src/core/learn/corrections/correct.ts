// Corrects a base model without its training data. A logistic regression learns what to add to the base's log-odds,
// while sample papers from the base, the anchors, hold it to the old answers. Whatever is still wrong after that is
// stored as a shift for each corrected paper.
import { type SparseMatrix, type SparseVector, sparseRow, stack } from '../../features/sparse.js';
import { buildVocabulary, listUnigrams, type Vocabulary, withWords } from '../../features/vocabulary.js';
import { evaluateOutcomes } from '../../metrics/figures.js';
import { seededRandom, shuffle } from '../../metrics/random.js';
import { PapersiftError } from '../../paper/errors.js';
import type { DescribedLabel } from '../../paper/label.js';
import { type Progress, progressWithin, sigmoid } from '../learners/learner.js';
import { solveExample } from '../learners/logistic.js';
import { squaredLengths } from '../learners/one-vs-rest.js';
import { largestWeights, linearScores, MOST_LABELS, weightsByTerm } from '../learners/weights.js';
import { toProbabilities } from '../scoring/calibration.js';
import { createCorrectedScorer, NEW_LABEL_LOG_ODDS, weighCounts } from '../scoring/corrected-scorer.js';
import { type Decision, decideAs, toOutcome } from '../scoring/decision.js';
import type { Card, Correction, Evaluation, Model } from '../scoring/model.js';
import { countTerms } from '../scoring/stage.js';
import { cardLabels } from '../training/card-labels.js';
import type { TableAccess } from '../training/from-names.js';
import { mainLanguages, type TrainingSet } from '../training/training-set.js';
import { correctIndex } from './correct-index.js';

/**
 * The cost C of an error on one paper. It is low for a label that the base has (`known`), which already rests on far
 * more papers than the corrections bring, and lower still without anchors. It is high for a new label (`fresh`), which
 * has no other evidence. `anchor` is the least cost for an anchor.
 */
const COSTS = { known: 2, fresh: 300, anchor: 10, unanchored: 0.5 };
const PASSES = 12;
/** A paper whose probability is this close to its dual value is skipped. */
const NEAR_ENOUGH = 1e-3;
/** Limits on a correction's size and training time. */
const LIMITS = { weights: 1_000_000, words: 50_000, exemplars: 5000, anchors: 4000 };
/** A shift puts a right label's log-odds this far above zero, and a wrong label's this far below its threshold. */
const MARGIN = 1.5;

/** Papers whose answers a correction is trained to leave unchanged, as counts of the base's terms. */
interface Anchors {
  counts: SparseMatrix;
  rows: readonly number[];
  /** Indexed by row. If given, these replace the log-odds of the base's stage. */
  logOdds?: readonly Float64Array[];
}

/** Papers of the base's corpus, with the log-odds that they got while they were held out of its training. */
export type CorpusGuard = Required<Omit<Anchors, 'rows'>>;

/** The papers that a model is corrected with. */
export interface CorrectionSet extends TrainingSet {
  /** The base's log-odds for each paper that it scores through the table of word vectors. */
  tableLogOdds?: readonly (Float64Array | undefined)[];
}

interface CorrectionExample {
  /** The base's log-odds, followed by those of the new labels. */
  logOdds: Float32Array;
  /** Absent for an anchor. */
  labels?: readonly number[];
}

/**
 * The dual coordinate descent of `logistic`, with the base's log-odds as an offset. An anchor's target is the base's
 * probability.
 */
function fitLabel(
  vectors: SparseMatrix,
  squares: Float64Array,
  rows: readonly CorrectionExample[],
  label: number,
  cost: number,
): Float32Array {
  const { starts, terms, values } = vectors;
  const weights = new Float32Array(vectors.termCount);
  const duals = Float64Array.from(rows, ({ logOdds, labels }) =>
    labels ? Number(labels.includes(label)) : logOdds[label] === NEW_LABEL_LOG_ODDS ? 0 : sigmoid(logOdds[label]),
  );
  const order = Int32Array.from(rows.keys());
  const random = seededRandom(label);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const row of shuffle(order, random)) {
      let score = rows[row].logOdds[label];
      for (let i = starts[row]; i < starts[row + 1]; i++) score += weights[terms[i]] * values[i];
      if (Math.abs(sigmoid(score) - duals[row]) < NEAR_ENOUGH) continue;
      const rowCost = rows[row].labels ? cost : Math.max(cost, COSTS.anchor);
      const dual = sigmoid(solveExample(duals[row], -score, rowCost * squares[row]));
      for (let i = starts[row]; i < starts[row + 1]; i++)
        weights[terms[i]] += rowCost * (duals[row] - dual) * values[i];
      duals[row] = dual;
    }
  }
  return weights;
}

/** What must be added to a paper's log-odds for it to get exactly its true labels. */
function computeShift(
  logOdds: Float64Array,
  labels: readonly number[],
  thresholds: readonly number[] | null,
): SparseVector {
  const shifts = logOdds.map((current, label) => {
    if (labels.includes(label)) return Math.max(0, MARGIN - current);
    const threshold = thresholds?.[label] ?? 0.5;
    return Math.min(0, Math.log(threshold / (1 - threshold)) - MARGIN - current);
  });
  return largestWeights(shifts, shifts.length);
}

function newWords(vocabulary: Vocabulary, set: TrainingSet, papers: readonly number[], { recipe }: Card): string[] {
  const known = new Set(listUnigrams(vocabulary));
  const setVocabulary = buildVocabulary(set.words[0], papers, { ...recipe.features, ngrams: 'unigrams', minPapers: 1 });
  return setVocabulary.words.filter((word) => !known.has(word)).slice(0, LIMITS.words);
}

/** `card` is the corrected model's card, and the set uses its label numbers. */
function fitCorrection(
  base: Model,
  card: Card,
  set: CorrectionSet,
  anchors: Anchors | undefined,
  progress: Progress,
): Model {
  const papers = [...set.labelSets.keys()];
  const scorer = createCorrectedScorer(base);
  const words = newWords(scorer.vocabulary, set, papers, card);
  const vocabulary = withWords(scorer.vocabulary, words);
  const termCount = vocabulary.first.length;
  const labelCount = card.labels.length;
  const rows: CorrectionExample[] = [];
  const addExample = (counts: SparseVector, labels?: readonly number[], stageLogOdds?: Float64Array): SparseVector => {
    const logOdds = new Float32Array(labelCount).fill(NEW_LABEL_LOG_ODDS);
    logOdds.set(scorer.logOdds(counts, stageLogOdds));
    rows.push({ logOdds, labels });
    return weighCounts(counts, termCount, 'full', vocabulary.idf);
  };
  const setCounts = countTerms({ words: set.words[0] }, papers, vocabulary);
  const vectors = stack(
    [
      ...papers.map((paper) =>
        addExample(sparseRow(setCounts, paper), set.labelSets[paper], set.tableLogOdds?.[paper]),
      ),
      ...(anchors?.rows.map((row) => addExample(sparseRow(anchors.counts, row), undefined, anchors.logOdds?.[row])) ??
        []),
    ],
    termCount,
  );
  const squares = squaredLengths(vectors);
  const byLabel = card.labels.map((_, label) => {
    progress(label / labelCount);
    const cost = label >= base.card.labels.length ? COSTS.fresh : anchors ? COSTS.known : COSTS.unanchored;
    return largestWeights(fitLabel(vectors, squares, rows, label, cost), Math.ceil(LIMITS.weights / labelCount));
  });
  const weights = weightsByTerm(byLabel, termCount);

  // Papers that need no shift are exemplars too, so that they do not pick up a neighbour's shift.
  const exemplars = papers
    .map((paper, row) => {
      const logOdds = linearScores(weights, new Float64Array(rows[row].logOdds), sparseRow(vectors, row));
      const shift = computeShift(logOdds, set.labelSets[paper], card.thresholds);
      return { row, shift, size: shift.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) };
    })
    .sort((a, b) => b.size - a.size)
    .slice(0, LIMITS.exemplars);
  const correction: Correction = {
    base: base.card,
    words,
    labelCount,
    weights,
    exemplars: weightsByTerm(
      exemplars.map(({ row }) => sparseRow(vectors, row)),
      termCount,
    ),
    shifts: stack(
      exemplars.map(({ shift }) => shift),
      labelCount,
    ),
  };
  return { ...base, card, corrections: [...(base.corrections ?? []), correction] };
}

/** A model's decisions for some papers, considering only its first `labelCount` labels. */
function decideRows(model: Model, { counts, rows, logOdds }: Anchors, labelCount?: number): Decision[] {
  const { card } = model;
  const scorer = createCorrectedScorer(model);
  return rows.map((row) => {
    const rowLogOdds = scorer.logOdds(sparseRow(counts, row), logOdds?.[row]).subarray(0, labelCount);
    return decideAs(card, toProbabilities(rowLogOdds, card.multiLabel));
  });
}

function predictLabels(model: Model, papers: Anchors): string[][] {
  return decideRows(model, papers).map(({ labels }) => labels.map((label) => model.card.labels[label].label));
}

function withAllRows(counts: SparseMatrix): Anchors {
  return { counts, rows: Array.from({ length: counts.starts.length - 1 }, (_, row) => row) };
}

/**
 * Evaluates a model on its guard sample, or returns null if it has none. Labels that were added by corrections are
 * ignored, because the sample was not labelled with them.
 */
export function guardEvaluation(model: Model): Evaluation | null {
  const { guard, stages, card } = model;
  if (!guard) return null;
  const names = card.labels.map(({ label }) => label);
  const decisions = decideRows(model, withAllRows(guard.heldOut), stages[0].calibration.length);
  const outcomes = decisions.map((decision, row) => toOutcome(decision, guard.labelSets[row], names));
  return { method: "the base's guard sample", ...evaluateOutcomes(outcomes) };
}

function correctedCard({ card, crossLingual, index }: Model, set: TrainingSet, names: readonly DescribedLabel[]): Card {
  const known = card.labels.map(({ label }) => label);
  const all = [...new Set([...known, ...set.labels])];
  const problem =
    all.length > MOST_LABELS && !index
      ? `more than ${MOST_LABELS} labels`
      : !card.multiLabel &&
        set.labelSets.some(({ length }) => length > 1) &&
        'papers with several labels, and its base gives a paper one';
  if (problem)
    throw new PapersiftError(
      'invalid_corpus',
      `The corpus has ${problem}. Relabel them, or train with "from": "scratch".`,
    );
  const papers = card.papers + set.labelSets.length;
  const described = new Map([...card.labels, ...names].map((it) => [it.label, it]));
  const language = index?.lexicon.languages[0] ?? card.languages[0] ?? 'en';
  return {
    ...card,
    labels: cardLabels(
      all.map((label) => described.get(label) ?? { label }),
      language,
    ),
    thresholds:
      card.thresholds && all.map((_, label) => card.thresholds?.[label] ?? Math.min(...(card.thresholds ?? []))),
    topFeatures: card.topFeatures && all.map((_, label) => card.topFeatures?.[label] ?? []),
    // A cross-lingual model or an index gains no languages: a foreign correction is applied on top of the table's
    // answer.
    languages:
      card.languages.length > 0 && !crossLingual && !index
        ? [...new Set([...card.languages, ...mainLanguages(set.languages, papers)])].sort()
        : card.languages,
    papers,
    taughtBy: card.taughtBy && { ...card.taughtBy, labelled: card.taughtBy.labelled + set.labelSets.length },
    corrections: set.labelSets.length,
  };
}

export interface Corrected {
  /** The model's figures come from the base's guard sample. If there is none, they are the base's figures. */
  model: Model;
  /** The labels that the base and the corrected model give the papers of a `CorpusGuard`. */
  answers?: { before: string[][]; after: string[][] };
}

interface CorrectionOptions {
  names: readonly DescribedLabel[];
  guard?: CorpusGuard;
  /** A subject index needs this. */
  table?: TableAccess;
  progress: Progress;
}

/** Corrects a base model with the papers of a corpus. */
export function correct(
  base: Model,
  corrections: CorrectionSet,
  { names, guard, table, progress }: CorrectionOptions,
): Corrected {
  const card = correctedCard(base, corrections, names);
  const numbers = new Map(card.labels.map(({ label }, number) => [label, number]));
  const set = {
    ...corrections,
    labelSets: corrections.labelSets.map((labels) =>
      labels.map((label) => numbers.get(corrections.labels[label]) as number),
    ),
  };
  if (!guard) {
    const model = base.index
      ? correctIndex(base, card, set.labelSets, table as TableAccess)
      : fitCorrection(base, card, set, base.guard && withAllRows(base.guard.anchors), progress);
    const unmeasured = card.evaluation && {
      ...card.evaluation,
      method: "its base's papers, before the corrections",
    };
    return { model: { ...model, card: { ...card, evaluation: guardEvaluation(model) ?? unmeasured } } };
  }
  const all = { ...withAllRows(guard.counts), logOdds: guard.logOdds };
  const fit = (rows: readonly number[], round: number): Model =>
    fitCorrection(
      base,
      card,
      set,
      { ...all, rows: rows.slice(0, LIMITS.anchors) },
      progressWithin(progress, round / 3, (round + 1) / 3),
    );
  // Anchors keep their answers by design, so each half is scored by a correction that only the other half anchors.
  const halves = [0, 1].map((half) => all.rows.filter((row) => row % 2 === half));
  const answers = halves.map((rows, half) => predictLabels(fit(halves[1 - half], half), { ...all, rows }));
  const after = all.rows.map((row) => answers[row % 2][row >> 1]);
  return { model: fit(all.rows, 2), answers: { before: predictLabels(base, all), after } };
}

/** A corrected model without its latest correction. */
export function uncorrected(model: Model): Model {
  const key = model.index ? 'indexCorrections' : 'corrections';
  const layers = model[key] ?? [];
  return { ...model, card: layers[layers.length - 1].base, [key]: layers.length > 1 ? layers.slice(0, -1) : undefined };
}
