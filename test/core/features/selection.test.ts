import { expect, it } from 'vitest';
import {
  chiSquared,
  forEachContingency,
  mutualInformation,
  pointwiseMutualInformation,
  rankTerms,
  SELECTORS,
} from '../../../src/core/features/selection.js';
import { titleBigrams, titleSigNouns } from '../../../src/core/features/title-features.js';
import { rowsByLabel } from '../../../src/core/learn/learners/learner.js';
import { makeExamples, TABLE_12 } from '../../support/examples.js';

const { examples, spell } = makeExamples([
  ...TABLE_12,
  ['Network Wireless Software Protocol', 'cs'],
  ['Economic Popular State Business', 'non-cs'],
]);

it.each([
  ['papers', { both: 3, termOnly: 1, classOnly: 1, neither: 1 }],
  ['occurrences', { both: 5, termOnly: 1, classOnly: 7, neither: 6 }],
])("counts the %s of Zhou's Table 11", (counts, expected) => {
  const found = [];
  forEachContingency(
    examples.matrix(),
    rowsByLabel(examples),
    counts,
    (term, table, label) => spell(term) === 'data' && label === 0 && found.push(table),
  );
  expect(found).toEqual([expected]);
});

it('scores the example of Manning, Raghavan and Schütze, section 13.5', () => {
  const table = { both: 49, termOnly: 27_652, classOnly: 141, neither: 774_106 };
  expect([mutualInformation(table), chiSquared(table)]).toEqual([expect.closeTo(0.0001105, 6), expect.closeTo(284, 0)]);
});

it('keeps every score finite when a cell or a margin is empty', () => {
  // Smoothed, the cells are 4, 1, 1 and 4: |log2 1.6| + |log2 0.4| = 2.
  expect(pointwiseMutualInformation({ both: 3, termOnly: 0, classOnly: 0, neither: 3 })).toBeCloseTo(2);
  const everywhere = { both: 3, termOnly: 3, classOnly: 0, neither: 0 };
  expect(Object.values(SELECTORS).map((score) => score(everywhere))).toEqual([0, 0, 0]);
});

it.each(Object.keys(SELECTORS))('%s puts first the term of every non-CS paper', (method) => {
  expect(spell(rankTerms(examples.matrix(), rowsByLabel(examples), method, 'papers')[0])).toBe('business');
});

it("gives the title features of Nguyen's section 4.2", () => {
  const title = 'Annotating and Recognising Named Entities in Clinical Notes';
  expect([titleBigrams(title), titleSigNouns(title)]).toEqual([
    ['Named Entities', 'Clinical Notes'],
    ['Named', 'Entities', 'in+Notes'],
  ]);
  expect(titleSigNouns('A Model for Information Retrieval')).toEqual(['Model', 'for+Retrieval']);
});
