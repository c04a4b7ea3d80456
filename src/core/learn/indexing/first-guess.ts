// A candidate's log-odds before any tree. It chooses the finalists, and is the whole answer of an index that has too few
// labelled papers for trees. The weights are a logistic regression on the training records of TIB's catalogue, with 0, 400,
// 4,000 and 81,000 of them in the index. Stored trees add to this, so it never changes.
import { SIGNAL } from './signals.js';

/** `row` is where the candidate's signals start. */
export function firstGuess(signals: Float32Array, row: number): number {
  const ofPapers =
    2.73 * Math.sqrt(signals[row + SIGNAL.vectorVotes]) +
    0.92 * Math.sqrt(signals[row + SIGNAL.bothVotes]) +
    1.49 * signals[row + SIGNAL.bothLikeness] +
    1.98 * Math.sqrt(signals[row + SIGNAL.association]);
  const ofEncoder = 1.97 * signals[row + SIGNAL.titleEncoded] - 3.47 * signals[row + SIGNAL.encodedGap];
  const ofNameInText =
    signals[row + SIGNAL.inText] < 1
      ? 0
      : 0.85 * Math.log1p(signals[row + SIGNAL.nameRarity]) +
        0.43 * Math.log1p(signals[row + SIGNAL.occurrences]) -
        1.45 * Math.sqrt(signals[row + SIGNAL.namePrecision]);
  const ofNameInTitle =
    signals[row + SIGNAL.inTitle] < 1 ? 0 : 2.49 * Math.sqrt(signals[row + SIGNAL.titleNamePrecision]);
  return ofPapers + ofEncoder + ofNameInText + ofNameInTitle - 5.19;
}
