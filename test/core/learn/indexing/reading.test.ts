import fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildNameTable, NameMatcher, splitQualifier } from '../../../../src/core/learn/indexing/names.js';
import { splitTitleAndBody } from '../../../../src/core/learn/indexing/query.js';
import { createTextReader } from '../../../../src/core/learn/indexing/reading.js';
import { parseRecipe } from '../../../../src/core/learn/scoring/recipe.js';
import { createCompoundSplitter } from '../../../../src/core/text/compounds.js';
import { loadMorphology } from '../../../../src/core/text/morphology.js';
import { splitAccentedWords } from '../../../../src/core/text/words.js';
import { makePaper } from '../../../support/papers.js';

const PARTS = { arbeit: 90, markt: 80, politik: 70, schule: 60, buch: 50, ark: 20, holz: 9 };
const GERMAN = { words: Object.keys(PARTS), papers: Int32Array.from(Object.values(PARTS)) };

function readerWithSpellings() {
  const spellings = [];
  const read = createTextReader({ de: GERMAN }, (stem) =>
    spellings.includes(stem) ? spellings.indexOf(stem) : spellings.push(stem) - 1,
  );
  return { read, spellings };
}

it.each([
  ['arbeitsmarkt', ['arbeit', 'markt']],
  ['arbeitsmarktpolitik', ['arbeit', 'markt', 'politik']],
  ['schulbuch', ['schule', 'buch']],
  ['holzark', []],
  ['politik', []],
])('splits the compound %s into %j', (word, parts) => {
  expect(createCompoundSplitter(GERMAN)(word)).toEqual(parts);
});

it('reads any text, through its cache, as the plain functions do', () => {
  const { read, spellings } = readerWithSpellings();
  const piece = fc.oneof(
    fc.constantFrom('Häuser', 'der', 'C++', 'C#', '+', ' ', '-', '„', '图书', 'İ'),
    fc.string({ unit: 'grapheme', maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom('de', 'en', 'fa', 'fr', 'ru', 'zh'), (pieces, language) => {
      const { stem, isStopWord } = loadMorphology(language);
      const words = splitAccentedWords(pieces.join('')).filter((word) => !isStopWord(word));
      expect(read(pieces.join(''), language).stems.map((number) => spellings[number])).toEqual(words.map(stem));
    }),
  );
});

it('takes the first sentence for the title of a text that has none', () => {
  const { features } = parseRecipe('subject-index');
  expect(splitTitleAndBody(makePaper({ abstract: 'Bees in winter. How to feed them.' }), features)).toEqual([
    'Bees in winter.',
    ' How to feed them.',
  ]);
});

it('finds a name as a phrase, scattered, or inside a compound, and carries nothing over to the next text', () => {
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
