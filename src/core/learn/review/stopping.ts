// When a review may stop: the test of Callaghan and Müller-Hansen 2020. Its hypothesis is that the wanted recall has not
// been reached. Were the latest papers a random sample of those then unread, so few finds among them would be unlikely.

export const CONFIDENCE = 0.95;

const logFactorials = [0];

function logChoose(n: number, k: number): number {
  while (logFactorials.length <= n)
    logFactorials.push(logFactorials[logFactorials.length - 1] + Math.log(logFactorials.length));
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

/** The chance of at most `hits` among `drawn` of a `total` that holds `marked`. */
export function hypergeometricCdf(hits: number, total: number, marked: number, drawn: number): number {
  let sum = 0;
  for (let k = Math.min(hits, marked, drawn); k >= Math.max(0, drawn - (total - marked)); k--) {
    const chance = Math.exp(logChoose(marked, k) + logChoose(total - marked, drawn - k) - logChoose(total, drawn));
    sum += chance;
    if (chance < 1e-12 * sum) break;
  }
  return Math.min(1, sum);
}

/** `hits` are the outcomes in the order of reading. `found` also counts papers that came labelled, in no known order. */
export function stoppingPValue(hits: readonly boolean[], found: number, unread: number, recall: number): number {
  // The fewest unread papers with the label that would put recall under its target.
  const missed = Math.floor(found / recall + 1e-9) + 1 - found;
  if (missed > unread) return 0;
  let [least, inSample] = [1, 0];
  for (let drawn = 1; drawn <= hits.length; drawn++) {
    if (hits[hits.length - drawn]) inSample++;
    // Of the samples with as many finds, the longest has the least chance.
    if (drawn < hits.length && !hits[hits.length - drawn - 1]) continue;
    least = Math.min(least, hypergeometricCdf(inSample, unread + drawn, missed + inSample, drawn));
  }
  return least;
}
