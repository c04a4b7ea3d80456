// Gives a paper's candidates their log-odds. A fixed formula makes a first guess at each, and boosted trees correct those of
// the finalists. The trees see the other finalists too: which subjects are given together, and which say the same.

import { listHas } from '../../features/lists.js';
import { largest } from '../../features/nearest.js';
import { rowOf } from '../../features/sparse.js';
import type { RowSearch } from '../../vectors/row-search.js';
import { valuesOf } from '../../vectors/rows.js';
import type { BoostedTrees } from '../learners/boosted-trees.js';
import { sigmoid } from '../learners/learner.js';
import { createTreeScorer } from '../learners/tree-scorer.js';
import type { Gathered } from './candidates.js';
import { firstGuess } from './first-guess.js';
import { isNameInside } from './names.js';
import { type Candidates, SIGNAL, SIGNAL_COUNT, signalsAt } from './signals.js';
import type { UnrankedIndex } from './subject-index.js';

/** Only so many of the first finalists are likely enough to say something of the others. */
const LEADERS = 5;
/** A share of a subject's few papers is pulled towards zero by counting this many more. */
const COMPANION_SMOOTHING = 2;

/** All of a paper's candidates, by their first guesses. Only the finalists, which come first, have signals. */
export interface Shortlist extends Candidates {
  guesses: Float32Array;
}

export function createShortlister(
  { subjects: { names, broader, encoded }, catalogue }: UnrankedIndex,
  encodedNames: RowSearch,
): (gathered: Gathered, finalists: number) => Shortlist {
  // For the leader in hand, how many of its papers have each subject. All zero between leaders.
  const shared = new Float32Array(catalogue.profileScales.length);
  const leaderVector = new Float32Array(encoded.width);

  /** Adds what one of the first finalists says of all the others. */
  const addLeader = ({ subjects, signals }: Candidates, nameAt: Int32Array, leader: number): void => {
    const [subject, own] = [subjects[leader], signalsAt({ signals }, leader)];
    const chance = sigmoid(own[SIGNAL.firstGuess]);
    const raise = (at: number, value: number): void => {
      if (value > signals[at]) signals[at] = value;
    };
    const companions = rowOf(catalogue.companions, subject);
    for (let i = 0; i < companions.terms.length; i++) shared[companions.terms[i]] = companions.values[i];
    const cosines = encodedNames.dotProducts(valuesOf(encoded, subject, leaderVector), subjects);
    for (let rank = 0, row = 0; rank < subjects.length; rank++, row += SIGNAL_COUNT) {
      if (rank === leader) continue;
      const together = chance * shared[subjects[rank]];
      const givenLeader = together / (own[SIGNAL.papers] + COMPANION_SMOOTHING);
      signals[row + SIGNAL.givenOthers] += givenLeader;
      raise(row + SIGNAL.givenOther, givenLeader);
      raise(row + SIGNAL.impliesOther, together / (signals[row + SIGNAL.papers] + COMPANION_SMOOTHING));
      signals[row + SIGNAL.likeOthers] += (chance * cosines[rank]) / own[SIGNAL.expectedSubjects];
      if (leader < rank) raise(row + SIGNAL.likeBetter, cosines[rank]);
      if (isNameInside(names, nameAt[rank], nameAt[leader])) raise(row + SIGNAL.insideName, chance);
      if (isNameInside(names, nameAt[leader], nameAt[rank])) raise(row + SIGNAL.aroundName, chance);
      if (listHas(broader, subject, subjects[rank])) raise(row + SIGNAL.hasNarrower, chance);
      if (listHas(broader, subjects[rank], subject)) raise(row + SIGNAL.hasBroader, chance);
    }
    for (let i = 0; i < companions.terms.length; i++) shared[companions.terms[i]] = 0;
  };

  return (gathered, finalists) => {
    const guessed = new Float32Array(gathered.subjects.length).map((_, row) =>
      firstGuess(gathered.signals, row * SIGNAL_COUNT),
    );
    const chances = guessed.map(sigmoid);
    const order = largest(chances, chances.length);
    const [subjects, best] = [order.map((row) => gathered.subjects[row]), order.subarray(0, finalists)];
    const guesses = new Float32Array(order.length).map((_, rank) => guessed[order[rank]]);
    const expected = chances.reduce((sum, chance) => sum + chance, 0);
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

/** Gives the probability of each of a shortlist's subjects. One that is no finalist is never likelier than a finalist. */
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
