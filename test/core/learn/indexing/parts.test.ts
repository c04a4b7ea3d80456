import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dot, scaleTo } from '../../../../src/core/features/matrix.js';
import { createNearestSearch, largest, largestEntries } from '../../../../src/core/features/nearest.js';
import { stack } from '../../../../src/core/features/sparse.js';
import { movedTowards } from '../../../../src/core/learn/indexing/exemplars.js';
import { buildNameTable, NameMatcher, splitQualifier } from '../../../../src/core/learn/indexing/names.js';
import { textsOf } from '../../../../src/core/learn/indexing/query.js';
import { createTextReader } from '../../../../src/core/learn/indexing/reading.js';
import { boostedLogOdds, fitBoostedTrees } from '../../../../src/core/learn/learners/boosted-trees.js';
import { createTreeScorer, rowScorerFor } from '../../../../src/core/learn/learners/tree-scorer.js';
import { parseRecipe, recipeForLabels } from '../../../../src/core/learn/scoring/recipe.js';
import { metricsOf } from '../../../../src/core/metrics/figures.js';
import { seededRandom } from '../../../../src/core/metrics/random.js';
import { LabelSearch } from '../../../../src/core/search/label-search.js';
import { createCompoundSplitter } from '../../../../src/core/text/compounds.js';
import { morphologyOf } from '../../../../src/core/text/morphology.js';
import { accentedWordsOf } from '../../../../src/core/text/words.js';
import { pickSearchedRows, withCells } from '../../../../src/core/vectors/cells.js';
import { createRowSearch } from '../../../../src/core/vectors/row-search.js';
import { rowsFrom, valuesOf } from '../../../../src/core/vectors/rows.js';
import { paperOf } from '../../../support/papers.js';

const PARTS = { arbeit: 90, markt: 80, politik: 70, schule: 60, buch: 50, ark: 20, holz: 9 };
const GERMAN = { words: Object.keys(PARTS), papers: Int32Array.from(Object.values(PARTS)) };

function readerWithSpellings() {
  const spellings = [];
  const read = createTextReader({ de: GERMAN }, (stem) =>
    spellings.includes(stem) ? spellings.indexOf(stem) : spellings.push(stem) - 1,
  );
  return { read, spellings };
}

describe('reading words', () => {
  it.each([
    ['arbeitsmarkt', ['arbeit', 'markt']],
    ['arbeitsmarktpolitik', ['arbeit', 'markt', 'politik']],
    ['schulbuch', ['schule', 'buch']],
    ['holzark', []],
    ['politik', []],
  ])('splits %s', (word, parts) => {
    expect(createCompoundSplitter(GERMAN)(word)).toEqual(parts);
  });

  it.each([
    ['de', 'häuser', 'haus'],
    ['es', 'bibliotecas', 'biblioteca'],
    ['fr', 'bibliothèques', 'bibliothèque'],
    ['it', 'libri', 'libro'],
    ['nl', 'boeken', 'boek'],
    ['no', 'bilene', 'bil'],
    ['pt', 'livros', 'livro'],
    ['ru', 'книги', 'книга'],
    ['sv', 'bilarna', 'bil'],
    ['uk', 'книги', 'книга'],
  ])('gives two forms of a word one stem in %s', (language, one, other) => {
    const { stem } = morphologyOf(language);
    expect(stem(one)).toBe(stem(other));
  });

  it('reads any text, through its cache, as the plain functions do', () => {
    const { read, spellings } = readerWithSpellings();
    const piece = fc.oneof(
      fc.constantFrom('Häuser', 'der', 'C++', 'C#', '+', ' ', '-', '„', '图书', 'İ'),
      fc.string({ unit: 'grapheme', maxLength: 4 }),
    );
    fc.assert(
      fc.property(fc.array(piece), fc.constantFrom('de', 'en', 'fa', 'fr', 'ru', 'zh'), (pieces, language) => {
        const { stem, isStopWord } = morphologyOf(language);
        const words = accentedWordsOf(pieces.join('')).filter((word) => !isStopWord(word));
        expect(read(pieces.join(''), language).stems.map((number) => spellings[number])).toEqual(words.map(stem));
      }),
    );
  });

  it('takes the first sentence for the title of a text that has none', () => {
    const { features } = parseRecipe('subject-index');
    expect(textsOf(paperOf({ abstract: 'Bees in winter. How to feed them.' }), features)).toEqual([
      'Bees in winter.',
      ' How to feed them.',
    ]);
  });
});

it('finds a name as a phrase, scattered, or inside a compound, and forgets the text before', () => {
  const { read, spellings } = readerWithSpellings();
  const names = ['Markt (Wirtschaft)', 'Soziale Arbeit', 'Schulbuch', 'Neue Politik'];
  const table = buildNameTable(names.length, (subject) => {
    const [words, qualifier] = splitQualifier(names[subject]).map((part) => read(part, 'de'));
    return [{ words, qualifier, isSynonym: false }];
  });
  const reading = { title: read('Der Arbeitsmarkt', 'de'), body: read('Neue Politik für soziale Schulen', 'de') };
  const matcher = new NameMatcher(table, new Float32Array(spellings.length).fill(1));
  expect(matcher.find(reading).sort()).toEqual([0, 1, 3]);
  expect(names.map((_, name) => matcher.match(name))).toMatchObject([
    { inTitle: 1, occurrences: 0, qualifierInText: 0 },
    { inText: 1, inTitle: 0.5, occurrences: 0, qualifierInText: -1 },
    { inText: 0, partsInText: 0.5, firstPlace: -1 },
    { inText: 1, inTitle: 0, occurrences: 1 },
  ]);
  expect(matcher.find({ title: read('Schulbuch', 'de'), body: read('', 'de') })).toEqual([2]);
});

describe('searching', () => {
  const values = fc.array(fc.integer({ min: -2, max: 6 }), { maxLength: 40 });

  it('finds the largest values as a stable sort does', () => {
    fc.assert(
      fc.property(values, fc.integer({ min: 1, max: 12 }), (numbers, count) => {
        const sorted = [...numbers.keys()].sort((a, b) => numbers[b] - numbers[a]).slice(0, count);
        expect([...largest(Float32Array.from(numbers), count)]).toEqual(sorted.filter((at) => numbers[at] > 0));
        const entries = largestEntries(
          { terms: Int32Array.from(numbers.keys()), values: Float32Array.from(numbers) },
          count,
        );
        expect([...entries.terms]).toEqual(sorted.sort((a, b) => a - b));
      }),
    );
  });

  it('sums over an inverted index, and starts afresh each time', () => {
    const postings = [
      [
        [0, 2],
        [1, 2],
      ],
      [
        [1, 2],
        [5, 1],
      ],
    ].map(([terms, weights]) => ({ terms: Int32Array.from(terms), values: Float32Array.from(weights) }));
    const search = createNearestSearch(stack(postings, 3));
    const vector = { terms: Int32Array.of(0, 1), values: Float32Array.of(2, 0.5) };
    for (const _ of [1, 2])
      expect(search(vector, 2)).toEqual({ rows: Int32Array.of(2, 1), products: Float32Array.of(4.5, 2.5) });
  });

  it('finds nearly all of the nearest rows of a large table through its cells', () => {
    const random = seededRandom(1);
    const noise = () => Float32Array.from({ length: 128 }, () => random() - 0.5);
    const centres = Array.from({ length: 300 }, noise);
    const near = (centre) => scaleTo(noise().map((value, at) => value + centres[centre % 300][at]));
    const whole = withCells(rowsFrom(21_000, 128, 0.15, near));
    const table = pickSearchedRows(whole, [...whole.scales.keys()].slice(100));
    const [search, rows] = [createRowSearch(table), Int32Array.from(table.scales.keys())];
    expect(table.cells.centres.scales.length).toBe(145);
    const found = Array.from({ length: 20 }, (_, centre) => {
      const query = near(centre);
      const products = search.dotProducts(query, rows);
      expect(products[20_000]).toBeCloseTo(dot(query, valuesOf(table, 20_000)), 2);
      const nearest = search.nearest(query, 10).rows;
      return largest(products, 10).filter((row) => nearest.includes(row)).length;
    });
    expect(found.reduce((sum, count) => sum + count)).toBeGreaterThan(190);
  });

  it('ranks labels by how well a name fits, and then by their papers', () => {
    const labels = [
      { label: 'a', name: 'Überlernen' },
      { label: 'b', name: 'Tiefes Lernen' },
      { label: 'c', name: 'Lernende' },
      { label: 'd', synonyms: ['LERNEN'] },
      { label: 'e', names: { de: 'Lernende Systeme' } },
    ];
    const search = new LabelSearch(labels);
    const find = (query) =>
      search
        .find(query, (place) => place)
        .map((place) => labels[place].label)
        .join('');
    expect(['lernen', 'uber', 'syst  lern', 'nothing', ''].map(find)).toEqual(['decba', 'a', 'e', '', 'edcba']);
  });
});

it('scores rows by trees, many at once or one down to a floor, as the plain function does', () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 131 }, () => Float32Array.from({ length: 5 }, random));
  const trees = fitBoostedTrees(
    rows.map((signals) => ({ signals, wanted: signals[0] > signals[3], weight: 1 })),
    { trees: 9, depth: 3, penalty: 1 },
  );
  const logOdds = Float64Array.from(rows.keys());
  createTreeScorer(trees, 5)(Float32Array.from(rows.flatMap((row) => [...row])), logOdds);
  expect([...logOdds]).toEqual(rows.map((row, at) => boostedLogOdds(trees, row, at)));
  const scorer = rowScorerFor([{ ...trees, values: trees.values.map(() => 0) }, trees], 5);
  for (const [at, row] of rows.entries()) {
    scorer.row.set(row);
    const floor = -at / 100;
    expect(scorer.logOdds(1, 0, floor)).toBe(boostedLogOdds(trees, row, 0, floor));
  }
});

it("moves probabilities part of the way to a settled paper's subjects", () => {
  const moved = movedTowards(
    { subjects: Int32Array.of(7, 8), probabilities: Float64Array.of(0.8, 0.4) },
    Int32Array.of(8, 9),
    0.5,
  );
  expect([...moved.subjects]).toEqual([7, 8, 9]);
  expect([...moved.probabilities]).toEqual([0.42, 0.685, 0.475].map((value) => expect.closeTo(value, 6)));
});

it('works out nDCG, precision and F1 at 5 as by hand', () => {
  const outcome = { given: [], wanted: ['a', 'b', 'c'], ranking: ['x', 'a', 'y', 'b', 'z'] };
  // (1/log2(3) + 1/log2(5)) / (1 + 1/log2(3) + 1/2), and an abstention beside it.
  expect(metricsOf([outcome, { ...outcome, ranking: [] }])).toMatchObject({
    ndcgAt5: expect.closeTo(0.4982 / 2, 4),
    precisionAt5: 0.2,
    f1At5: 0.25,
  });
});

it('lets auto choose a subject index by the number of labels, each time anew, and refuses features that an index ignores', () => {
  const index = recipeForLabels(parseRecipe('auto'), 501);
  expect(
    [index, recipeForLabels(index, 500), recipeForLabels(parseRecipe('logistic'), 501)].map(
      ({ learner }) => learner.type,
    ),
  ).toEqual(['subject-index', 'svm', 'logistic']);
  expect(() => parseRecipe({ features: { wordForms: 'lemmas' }, learner: { type: 'subject-index' } })).toThrow(
    /subject index takes/,
  );
});
