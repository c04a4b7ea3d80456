import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NONE, TermTable } from '../../../src/core/features/term-table.js';
import { weigh } from '../../../src/core/features/weighting.js';
import { makeExamples, TABLE_12 } from '../../support/examples.js';

it('makes bigrams after dropping stop words and numbers, as Algorithm 3 does', () => {
  const text = 'Interfaces such as the 19 graphs of graphs';
  const { termWeights } = makeExamples(
    [
      [text, 'a'],
      ['other', 'b'],
    ],
    { ngrams: 'both', wordForms: 'stems' },
  );
  expect(termWeights(text)).toEqual({ interfac: 1, graph: 2, 'interfac graph': 1, 'graph graph': 1 });
});

it('makes no bigram across an unknown word', () => {
  expect(makeExamples(TABLE_12, { ngrams: 'bigrams' }).termWeights('data unheard computer')).toEqual({});
});

it('scales a vector to unit length, with raw counts or with log counts and IDF', () => {
  expect(
    makeExamples(TABLE_12, { weighting: 'length' }).termWeights('data data data climate climate climate climate'),
  ).toEqual({
    data: expect.closeTo(0.6),
    climate: expect.closeTo(0.8),
  });
  // ln 3 × ln(5/4) = 0.2451 and ln 2 × ln(5/1) = 1.1156, over their length of 1.1422.
  expect(makeExamples(TABLE_12, { weighting: 'full' }).termWeights('data data climate')).toEqual({
    data: expect.closeTo(0.2146, 3),
    climate: expect.closeTo(0.9767, 3),
  });
});

it('drops rare terms', () => {
  expect(makeExamples(TABLE_12, { minPapers: 2 }).termWeights('data climate')).toEqual({ data: 1 });
  expect(makeExamples(TABLE_12, { maxTerms: 1 }).termWeights('data climate')).toEqual({ data: 1 });
});

it('numbers terms as a Map would', () => {
  const pair = fc.tuple(fc.nat(40), fc.integer({ min: NONE, max: 40 }));
  fc.assert(
    fc.property(fc.array(pair, { maxLength: 300, size: 'max' }), pair, (pairs, probe) => {
      const table = new TermTable(pairs.length);
      for (const [term, pair] of pairs.entries()) table.set(...pair, term);
      const plain = new Map(pairs.map((pair, term) => [`${pair}`, term]));
      for (const asked of [...pairs, probe]) expect(table.get(...asked)).toBe(plain.get(`${asked}`) ?? NONE);
    }),
  );
});

it("weighs by presence, and by Nguyen's equation 4.2", () => {
  expect(makeExamples(TABLE_12, { weighting: 'binary' }).termWeights('data data climate')).toEqual({
    data: 1,
    climate: 1,
  });
  expect(makeExamples(TABLE_12, { weighting: 'tf-idf' }).termWeights('data data climate')).toEqual({
    data: 2,
    climate: expect.closeTo(Math.log10(4) + 1),
  });
});

it('reduces words to lemmas, and repeats the title without joining it to itself', () => {
  const rows = [
    ['mice taught analyses', 'a'],
    ['other', 'b'],
  ];
  expect(makeExamples(rows, { wordForms: 'lemmas' }).termWeights(rows[0][0])).toEqual({
    mouse: 1,
    teach: 1,
    analysis: 1,
  });
  expect(
    makeExamples(
      [
        ['red fox', 'a'],
        ['fox red', 'b'],
      ],
      { ngrams: 'bigrams', titleRepeats: 2 },
    ).termWeights('red fox'),
  ).toEqual({ 'red fox': 3 });
});

it('weighs by the square root of the IDF as worked by hand', () => {
  const vector = { terms: Int32Array.of(0, 1), values: Float32Array.of(1, 1) };
  weigh(vector, 'root-idf', Float32Array.of(9, 16));
  expect([...vector.values]).toEqual([expect.closeTo(0.6), expect.closeTo(0.8)]);
});
