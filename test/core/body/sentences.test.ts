import { expect, it } from 'vitest';
import { sentenceEnds } from '../../../src/core/body/sentences.js';

it.each([
  ['J. Doe et al. (2001) differ, e.g. In May. ', 'See Figs. 2 and 3. ', 'It was 5 °C. ', 'Why?'],
  ['Rain helps.¹⁻³ ', 'So does dew.[4] ', '“Yes.” ', 'It is 1.5 mm.'],
  ['1. Water it. ', 'Wait.'],
  ['草坪很干。', '下雨了。'],
])('finds the sentences of %s', (...expected) => {
  const text = expected.join('');
  const ends = sentenceEnds({ text, crossReferences: [] });
  expect(ends.map((end, i) => text.slice(ends[i - 1] ?? 0, end))).toEqual(expected);
});
