// A candidate's log-odds before the trees. It selects the finalists, and is the whole answer of an index that has too
// few labelled papers for trees. The weights come from a logistic regression on the training records of TIB's
// catalogue, with 0, 400, 4,000 and 81,000 of them in the index. Stored trees add to this value, so it must never
// change.
import { SIGNAL } from './signals.js';

/** `row` is the offset of the candidate's signals. */
export function firstGuess(signals: Float32Array, row: number): number {
  const fromPapers =
    2.73 * Math.sqrt(signals[row + SIGNAL.vectorVotes]) +
    0.92 * Math.sqrt(signals[row + SIGNAL.bothVotes]) +
    1.49 * signals[row + SIGNAL.bothLikeness] +
    1.98 * Math.sqrt(signals[row + SIGNAL.association]);
  const fromEncoder = 1.97 * signals[row + SIGNAL.titleEncoded] - 3.47 * signals[row + SIGNAL.encodedGap];
  const fromNameInText =
    signals[row + SIGNAL.inText] < 1
      ? 0
      : 0.85 * Math.log1p(signals[row + SIGNAL.nameRarity]) +
        0.43 * Math.log1p(signals[row + SIGNAL.occurrences]) -
        1.45 * Math.sqrt(signals[row + SIGNAL.namePrecision]);
  const fromNameInTitle =
    signals[row + SIGNAL.inTitle] < 1 ? 0 : 2.49 * Math.sqrt(signals[row + SIGNAL.titleNamePrecision]);
  return fromPapers + fromEncoder + fromNameInText + fromNameInTitle - 5.19;
}
