import { expect, it } from 'vitest';
import { judgeFromBase, judgeFromScratch } from '../../../../src/core/learn/gate/gate.js';

const card = (labels = 'ab', papers = 100) => ({
  labels: [...labels].map((label) => ({ label })),
  papers,
  evaluation: { metrics: { microF1: 0.8 } },
});
const pairs = (count, wanted, candidate, active) =>
  Array(count).fill({ wanted: [wanted], candidate: [candidate], active: [active] });
const agreed = (count) => [...pairs(count / 2, 'a', 'a', 'a'), ...pairs(count / 2, 'b', 'b', 'b')];
const refused = (reason) => ({ better: false, reason: expect.stringMatching(reason) });

function fromScratch(evidence, candidate = card(), active = card()) {
  const none = { activePredictions: [], heldOut: [], others: [], shared: { candidate: [], active: [] }, recorded: 0 };
  return judgeFromScratch(candidate, active, { ...none, ...evidence });
}
const fromBase = (evidence) => judgeFromBase(card(), card(), { activePredictions: [], corrections: [], ...evidence });

it('compares versions from scratch on the same papers', () => {
  expect(fromScratch({ heldOut: pairs(20, 'a', 'a', 'b') }).better).toBe(true);
  expect(fromScratch({ heldOut: pairs(20, 'a', 'b', 'a') })).toEqual(refused(/worse. On 20 papers/));
});

it('accepts a lower score only if the drop is both small and not significant', () => {
  const withFlips = (lost, won, papers = 600) => ({
    heldOut: [...agreed(papers), ...pairs(lost, 'a', 'b', 'a'), ...pairs(won, 'a', 'a', 'b')],
  });
  expect(fromScratch(withFlips(12, 9)).better).toBe(true);
  expect(fromScratch(withFlips(79, 57)).better).toBe(false);
  expect(fromScratch(withFlips(30, 0, 6000)).better).toBe(false);
});

it('refuses a version that finds less of a rare label, though it is right more often', () => {
  const heldOut = [
    ...pairs(180, 'a', 'a', 'a'),
    ...pairs(9, 'a', 'a', 'b'),
    ...pairs(8, 'b', 'a', 'b'),
    ...pairs(1, 'b', 'b', 'b'),
  ];
  expect(fromScratch({ heldOut })).toEqual(refused(/micro-F1 and macro-F1 of 0.960 and 0.590/));
});

it('names the labels that a version has lost', () => {
  expect(fromScratch({ heldOut: agreed(100) }, card('ab'), card('abcd'))).toEqual(refused(/lost the labels "c", "d"/));
});

it('keeps the active version where the two cannot be compared', () => {
  expect(fromScratch({ heldOut: pairs(6, 'a', 'a', 'b') })).toEqual(refused(/cannot be compared.*only 6 papers/));
  const replaced = { heldOut: pairs(30, 'a', 'a', 'b'), recorded: 600 };
  expect(fromScratch(replaced, card('ab', 30), card('ab', 600))).toEqual(refused(/600 papers .* are gone/));
});

it("refuses a version that wins on its own corpus and loses on the active version's", () => {
  const evidence = { heldOut: pairs(50, 'a', 'a', 'b'), others: pairs(50, 'a', 'b', 'a'), recorded: 50 };
  expect(fromScratch(evidence)).toEqual(refused(/active version's corpus/));
});

it('lets a correction lose less than 0.005 on the guard sample, and nothing on the corpus', () => {
  const corrections = pairs(5, 'a', 'a', 'b');
  expect(fromBase({ corrections, guard: { candidate: 0.896, base: 0.9 } }).better).toBe(true);
  expect(fromBase({ corrections, guard: { candidate: 0.894, base: 0.9 } }).better).toBe(false);
  expect(fromBase({ corrections: pairs(5, 'a', 'b', 'a'), guard: { candidate: 0.9, base: 0.9 } }).better).toBe(false);
  expect(fromBase({ corrections, heldOut: [...agreed(100), ...pairs(10, 'b', 'a', 'b')] }).better).toBe(false);
});

it('tells swapped labels from corrections of papers that the base was unsure of', () => {
  const crossed = (probability) => ({
    activePredictions: ['ab', 'ba'].flatMap(([wanted, given]) =>
      Array(20).fill({ wanted: [wanted], given: [given], probability, isNew: true }),
    ),
  });
  expect(fromBase(crossed(0.3)).better).toBe(true);
  expect(fromBase(crossed(0.01))).toEqual(refused(/swapped/));
});

const outcomes = (count, wanted, given) => Array(count).fill({ wanted: [wanted], given: [given] });

it('refuses labels that were shuffled though one is new, and passes a label that was split', () => {
  const active = [...outcomes(40, 'a', 'a'), ...outcomes(40, 'b', 'b')];
  const judged = (candidate) => fromScratch({ heldOut: agreed(80), shared: { candidate, active } }, card('abc'));
  const shuffled = [
    ...outcomes(20, 'a', 'a'),
    ...outcomes(20, 'b', 'a'),
    ...outcomes(20, 'a', 'b'),
    ...outcomes(19, 'b', 'b'),
    ...outcomes(1, 'c', 'b'),
  ];
  expect(judged(shuffled)).toEqual(refused(/40 papers were relabelled/));
  const split = [...outcomes(20, 'a', 'c'), ...outcomes(20, 'c', 'a'), ...outcomes(40, 'b', 'b')];
  expect(judged(split).better).toBe(true);
});

it('refuses labels that neither version can learn, on papers that are new to both', () => {
  const heldOut = [...agreed(30), ...pairs(35, 'a', 'b', 'b'), ...pairs(35, 'b', 'a', 'a')];
  expect(fromScratch({ heldOut })).toEqual(refused(/neither version has a micro-F1 above 0.300/));
});

it("refuses corrections that overrule much of the base's own corpus", () => {
  expect(fromBase({ overruled: { papers: 60, of: 100 } })).toEqual(refused(/60 of the 100/));
  expect(fromBase({ overruled: { papers: 10, of: 100 } }).better).toBe(true);
});
