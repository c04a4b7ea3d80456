import { expect, it } from 'vitest';
import { emptyReference } from '../../../../src/core/paper/record.js';
import { withMarksAs, withoutMarks } from '../../../../src/core/segment/layout/scripted-text.js';
import {
  citationsByMark,
  createAuthorYearFinder,
  inSuperscript,
} from '../../../../src/core/segment/references/citations.js';

const TARGETS = new Map([1, 2, 3, 4, 5].map((number) => [`${number}`, [number]]));

it.each([
  ['brackets', 'Weights lie in the interval [1, 5], so x ∈ [2,3], as is known [4].', [[4]]],
  [
    'brackets',
    'It has a wide host range [1, 5], as shown in [2, 3].',
    [
      [1, 5],
      [2, 3],
    ],
  ],
  ['brackets', 'The meter [1b], the valve [3a, 4] and the hose [2a–c,e, 5].', [[1], [3, 4], [2, 5]]],
  ['parentheses', 'We aim: (1) to save water, (2) to keep grass, and (3) to cut costs (4).', [[4]]],
  ['parentheses', 'It fell by 12% (1) in 2004 (2, 3).', [[1], [2, 3]]],
  ['parentheses', 'Doe (1) and Roe (2) agree,(3) as we do.', [[1], [2], [3]]],
] as const)('tells citations in %s from their lookalikes: %s', (marks, text, cited) => {
  expect(citationsByMark(text, marks, TARGETS).map(({ references }) => references)).toEqual(cited);
});

it.each(['World Health Organization [WHO], 2018', 'World Health Organization (WHO) (2018)', 'WHO, 2018'])(
  'finds the organisation in "%s"',
  (text) => {
    const authors = [{ given: null, family: 'World Health Organization' }];
    const find = createAuthorYearFinder([{ ...emptyReference(''), authors, year: 2018 }]);
    expect(find(text)).toEqual([{ start: 0, end: text.length, references: [0] }]);
  },
);

it.each(['Doe & others 2018', 'Doe, et al. 2018', 'Doe; Roe; Major, 2018'])('finds the work in "%s"', (text) => {
  const authors = ['Doe', 'Roe', 'Major'].map((family) => ({ given: 'J.', family }));
  const find = createAuthorYearFinder([{ ...emptyReference(''), authors, year: 2018 }]);
  expect(find(text)).toEqual([{ start: 0, end: text.length, references: [0] }]);
});

/** Builds a line in which every second part is a superscript. */
const makeLine = (...parts) => ({
  text: parts.join(''),
  runs: parts.map((text, i) => ({
    text,
    size: i % 2 ? 7 : 10,
    baseline: i % 2 ? 96 : 100,
    left: 20 * i,
    right: 20 * i + (text.endsWith(' ') ? 17 : 20),
  })),
});

it('does not take the mass of an isotope for a mark', () => {
  const line = makeLine(
    'We traced it with ',
    '2',
    'H and with ',
    '90',
    'Sr, as others have.',
    '4 ',
    'A test followed.',
  );
  expect(withMarksAs(inSuperscript)(line)).toBe(
    'We traced it with ²H and with ⁹⁰Sr, as others have.⁴ A test followed.',
  );
});

it('takes out the mark of a footnote after a citation, and leaves a power', () => {
  const line = makeLine('Timers are common [1, 2].', '1 ', 'They cover [0, 1]', '2', '.');
  expect(withoutMarks(line)).toBe('Timers are common [1, 2]. They cover [0, 1]².');
});

it('takes raised numbers in brackets, and lists of them after a short word, for marks', () => {
  const line = makeLine('Timers are common', '(1,2) ', 'in the UK', '3-5', ', on lawns of 9 m', '2', '.');
  expect(withMarksAs(inSuperscript)(line)).toBe('Timers are common¹˒² in the UK³⁻⁵, on lawns of 9 m².');
});
