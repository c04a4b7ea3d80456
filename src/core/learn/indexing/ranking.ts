// Ranks a paper's candidates. A fixed formula makes a first guess at each one's log-odds, and boosted trees correct the
// guesses of the best candidates, the finalists. The trees also get signals about the other finalists: which subjects
// co-occur, and which mean nearly the same.

import { listHas } from '../../features/lists.js';
import { indexesOfLargest } from '../../features/nearest.js';
import { sparseRow } from '../../features/sparse.js';
import type { RowSearch } from '../../vectors/row-search.js';
import { dequantiseRow } from '../../vectors/rows.js';
import type { BoostedTrees } from '../learners/boosted-trees.js';
import { sigmoid } from '../learners/learner.js';
import { createTreeScorer } from '../learners/tree-scorer.js';
import type { GatheredCandidates } from './candidates.js';
import { firstGuess } from './first-guess.js';
import { isNameInside } from './names.js';
import { SIGNAL, SIGNAL_COUNT, type SubjectCandidates, signalsAt } from './signals.js';
import type { UnrankedIndex } from './subject-index.js';

/** Only this many top finalists, the leaders, are likely enough to be evidence about the others. */
const LEADERS = 5;
/** Is added to a subject's paper count in co-occurrence shares, which shrinks those of rare subjects towards zero. */
const COMPANION_SMOOTHING = 2;

/** All of a paper's candidates, sorted by first guess. Only the finalists, which come first, have signals. */
export interface Shortlist extends SubjectCandidates {
  guesses: Float32Array;
}

export function createShortlister(
  { subjects: { names, broader, encoded }, catalogue }: UnrankedIndex,
  encodedNames: RowSearch,
): (gathered: GatheredCandidates, finalists: number) => Shortlist {
  // How many of the current leader's papers have each subject. Reset to zero after each leader.
  const shared = new Float32Array(catalogue.profileScales.length);
  const leaderVector = new Float32Array(encoded.width);

  /** Updates every other finalist's signals with its relation to one leader. */
  const addLeader = ({ subjects, signals }: SubjectCandidates, nameAt: Int32Array, leader: number): void => {
    const [subject, leaderSignals] = [subjects[leader], signalsAt({ signals }, leader)];
    const probability = sigmoid(leaderSignals[SIGNAL.firstGuess]);
    const raise = (at: number, value: number): void => {
      if (value > signals[at]) signals[at] = value;
    };
    const companions = sparseRow(catalogue.companions, subject);
    for (let i = 0; i < companions.terms.length; i++) shared[companions.terms[i]] = companions.values[i];
    const cosines = encodedNames.dotProducts(dequantiseRow(encoded, subject, leaderVector), subjects);
    for (let rank = 0, row = 0; rank < subjects.length; rank++, row += SIGNAL_COUNT) {
      if (rank === leader) continue;
      const together = probability * shared[subjects[rank]];
      const givenLeader = together / (leaderSignals[SIGNAL.papers] + COMPANION_SMOOTHING);
      signals[row + SIGNAL.givenOthers] += givenLeader;
      raise(row + SIGNAL.givenOther, givenLeader);
      raise(row + SIGNAL.impliesOther, together / (signals[row + SIGNAL.papers] + COMPANION_SMOOTHING));
      signals[row + SIGNAL.likeOthers] += (probability * cosines[rank]) / leaderSignals[SIGNAL.expectedSubjects];
      if (leader < rank) raise(row + SIGNAL.likeBetter, cosines[rank]);
      if (isNameInside(names, nameAt[rank], nameAt[leader])) raise(row + SIGNAL.insideName, probability);
      if (isNameInside(names, nameAt[leader], nameAt[rank])) raise(row + SIGNAL.aroundName, probability);
      if (listHas(broader, subject, subjects[rank])) raise(row + SIGNAL.hasNarrower, probability);
      if (listHas(broader, subjects[rank], subject)) raise(row + SIGNAL.hasBroader, probability);
    }
    for (let i = 0; i < companions.terms.length; i++) shared[companions.terms[i]] = 0;
  };

  return (gathered, finalists) => {
    const guessed = new Float32Array(gathered.subjects.length).map((_, row) =>
      firstGuess(gathered.signals, row * SIGNAL_COUNT),
    );
    const probabilities = guessed.map(sigmoid);
    const order = indexesOfLargest(probabilities, probabilities.length);
    const [subjects, best] = [order.map((row) => gathered.subjects[row]), order.subarray(0, finalists)];
    const guesses = new Float32Array(order.length).map((_, rank) => guessed[order[rank]]);
    const expected = probabilities.reduce((sum, probability) => sum + probability, 0);
    const signals = new Float32Array(best.length * SIGNAL_COUNT);
    for (let rank = 0, row = 0; rank < best.length; rank++, row += SIGNAL_COUNT) {
      signals.set(signalsAt(gathered, best[rank]), row);
      signals[row + SIGNAL.firstGuess] = guesses[rank];
      signals[row + SIGNAL.rank] = rank;
      signals[row + SIGNAL.lead] = guesses[rank] - (guesses[rank === 0 ? 1 : 0] ?? guesses[rank]);
      signals[row + SIGNAL.expectedSubjects] = expected;
    }
    const [inFinal, nameAt] = [
      { subjects: subjects.subarray(0, finalists), signals },
      best.map((row) => gathered.names[row]),
    ];
    for (let leader = 0; leader < Math.min(LEADERS, best.length); leader++) addLeader(inFinal, nameAt, leader);
    return { subjects, signals, guesses };
  };
}

/** Returns a function that gives each candidate's probability. No other candidate is ranked above a finalist. */
export function createRanker(trees: BoostedTrees): (shortlist: Shortlist) => Float64Array {
  const addTrees = createTreeScorer(trees, SIGNAL_COUNT);
  return ({ signals, guesses }) => {
    const [finalists, logOdds] = [signals.length / SIGNAL_COUNT, new Float64Array(guesses)];
    addTrees(signals, logOdds.subarray(0, finalists));
    let least = Number.POSITIVE_INFINITY;
    for (let row = 0; row < finalists; row++) least = Math.min(least, logOdds[row]);
    const excess = Math.max(0, logOdds[finalists] - least);
    for (let row = 0; row < logOdds.length; row++)
      logOdds[row] = sigmoid(row < finalists ? logOdds[row] : logOdds[row] - excess);
    return logOdds;
  };
}
