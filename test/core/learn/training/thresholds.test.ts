import { expect, it } from 'vitest';
import { decideAs } from '../../../../src/core/learn/scoring/decision.js';
import { chooseRule } from '../../../../src/core/learn/training/thresholds.js';

const LABELS = 10;
const only = (label, probability) =>
  Float64Array.from({ length: LABELS }, (_, i) => (i === label ? probability : 0.01));

/** Chooses a rule from 200 sure papers, and 100 whose best label has 0.12 and is right `rightInTen` times in ten. */
function ruleFor(rightInTen, multiLabel) {
  const heldOut = Array.from({ length: 300 }, (_, i) => only(i % LABELS, i < 200 ? 0.9 : 0.12));
  const isRight = (i) => i < 200 || Math.floor(i / LABELS) % 10 < rightInTen;
  const labelSets = heldOut.map((_, i) => [(i + (isRight(i) ? 0 : 1)) % LABELS]);
  return chooseRule(heldOut, labelSets, { multiLabel, favoursRareLabels: true });
}

it.each([true, false])('gives an unlikely label only where that raised F1 (several labels: %s)', (multiLabel) => {
  // F1 is 400 / 500 if the 100 unsure papers get no label, and 2 × 220 / 600 or 2 × 260 / 600 if they all get one.
  expect(decideAs(ruleFor(2, multiLabel), only(3, 0.12)).labels).toEqual([]);
  expect(decideAs(ruleFor(6, multiLabel), only(3, 0.12))).toMatchObject({ labels: [3], decidedBy: 'best-label' });
  expect(decideAs(ruleFor(2, multiLabel), only(3, 0.9)).labels).toEqual([3]);
});
