// When a review may stop: the test of Callaghan and Müller-Hansen 2020. The null hypothesis is that the target recall
// has not been reached. The test treats the latest papers as a random sample of those that were unread at the time, and
// asks how unlikely it is that they would contain so few finds.

export const CONFIDENCE = 0.95;

const logFactorials = [0];

function logChoose(n: number, k: number): number {
  while (logFactorials.length <= n)
    logFactorials.push(logFactorials[logFactorials.length - 1] + Math.log(logFactorials.length));
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

/**
 * The probability of at most `hits` marked items, when `drawn` are drawn from a `total` of which `marked` are marked.
 */
export function hypergeometricCdf(hits: number, total: number, marked: number, drawn: number): number {
  let sum = 0;
  for (let k = Math.min(hits, marked, drawn); k >= Math.max(0, drawn - (total - marked)); k--) {
    const probability = Math.exp(logChoose(marked, k) + logChoose(total - marked, drawn - k) - logChoose(total, drawn));
    sum += probability;
    if (probability < 1e-12 * sum) break;
  }
  return Math.min(1, sum);
}

/**
 * The test's p-value. `hits` are the outcomes in reading order. `found` also counts imported labels, which have no
 * order.
 */
export function stoppingPValue(hits: readonly boolean[], found: number, unread: number, recall: number): number {
  // The fewest unread papers with the label that would put recall under its target.
  const missed = Math.floor(found / recall + 1e-9) + 1 - found;
  if (missed > unread) return 0;
  let [least, inSample] = [1, 0];
  for (let drawn = 1; drawn <= hits.length; drawn++) {
    if (hits[hits.length - drawn]) inSample++;
    // Of the samples with the same number of finds, the longest has the lowest p-value, so skip the shorter ones.
    if (drawn < hits.length && !hits[hits.length - drawn - 1]) continue;
    least = Math.min(least, hypergeometricCdf(inSample, unread + drawn, missed + inSample, drawn));
  }
  return least;
}
