import { expect, it } from 'vitest';
import { createMentionFinder } from '../../../src/core/body/mentions.js';

const CAPTIONS = ['figure 1', 'figure 2', 'figure 3', 'table 1', 'table II'].map((name) => ({
  kind: name.split(' ')[0],
  number: name.split(' ')[1],
}));

it.each([
  ['It fell (Fig. 2B).', [['2B', [1]]]],
  ['See Table 1 and 2 others.', [['1', [3]]]],
  [
    'Figures 1–3 and TABLE II agree.',
    [
      ['1', [0]],
      ['3', [1, 2]],
      ['II', [4]],
    ],
  ],
  [
    'Figs. 1(a) and 3',
    [
      ['1(a)', [0]],
      ['3', [2]],
    ],
  ],
  ['Supplementary Figure 1, Figure 12 and a timetable 1', []],
])('finds the figures and tables that "%s" mentions', (text, wanted) => {
  expect(
    createMentionFinder(CAPTIONS)(text).map(({ start, end, targets }) => [text.slice(start, end), targets]),
  ).toEqual(wanted);
});
