import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findListedDocuments } from '../../../src/core/match/bibliography.js';
import { cites, Titles } from '../../../src/core/match/citations.js';
import { computeFingerprint, DuplicateFinder, duplicateGroups } from '../../../src/core/match/duplicates.js';
import { buildDocumentHead, headIndexKeys } from '../../../src/core/match/head.js';
import { compareTitles } from '../../../src/core/match/titles.js';
import { seededRandom } from '../../../src/core/metrics/random.js';

/** Finds the documents that match a bibliography entry. A document is `[text, title found in it, authors found]`. */
function search(entry, ...documents) {
  const hits = documents.map(([text, title = null, authors = []], paper) => ({
    paper,
    head: buildDocumentHead({ title, authors }, text),
  }));
  const collection = {
    search: (query) =>
      hits.filter(({ head }) => query.every((keys) => keys.some((key) => headIndexKeys(head).includes(key)))),
    duplicateGroup: (paper) => paper,
  };
  return findListedDocuments(
    { title: TITLE, authors: ['Jane Doe 0002', 'John Roe'], venue: 'ICSE', ...entry },
    collection,
  );
}
const TITLE = 'Scalable Load-Distance Balancing';

it.each([
  ['changed case and hyphens', 'SCALABLE LOAD DISTANCE BAL-\nANCING\nJ. Doe'],
  ['a venue above it', `Proceedings of ICSE\n${TITLE}\nAbstract`],
  ['no line breaks', `ICSE 2011 ${TITLE} Jane Doe1 and John Roe Abstract We balance.`],
])('finds a title with %s', (_, text) => {
  expect(search({}, [text])).toEqual([0]);
});

it.each([
  ["the start of a longer one, Zhou's false positive", `${TITLE} in Large Networks\nJane Doe`],
  ['the first line of a longer one', `${TITLE}\nin Large Networks\nJane Doe`],
  ['the end of a longer one', `A Note on\n${TITLE}\nJane Doe`],
  ['cited in the introduction', `Another Paper\nJane Doe\n1 Introduction\nWe build on\n${TITLE}\nand go further.`],
  ['past the first 400 words', `${'word '.repeat(400)}\n\n${TITLE}\nJane Doe`],
])('takes no title that is %s', (_, text) => {
  expect(search({}, [text])).toEqual([]);
});

it("keeps the copies that lack authors or a venue, Zhou's false negatives, and drops those that name others", () => {
  const copy = (authors, venue = '') => [`${venue}\n\n${TITLE}\n${authors.join(', ')}`, TITLE, authors];
  expect(search({}, copy(['Jane Doe']), copy([]))).toEqual([0, 1]);
  expect(search({}, copy(['Jane Doe'], 'ICSE 2011'), copy(['Jane Doe']), copy(['Jane Doe'], 'VLDB 2012'))).toEqual([
    0, 1,
  ]);
  expect(search({}, copy(['Jane Doe', 'John Roe']), copy(['Jane Doe', 'Ann Other']), copy(['Ann Other']))).toEqual([0]);
});

it('requires a matching author for a short or a common title', () => {
  expect(search({ title: 'Editorial' }, ['Editorial'], ['Editorial\nJane Doe'])).toEqual([1]);
  expect(search({}, [TITLE], [TITLE], [TITLE], [`${TITLE}\nJohn Roe`])).toEqual([3]);
});

it.each([
  [`J. Doe and J. Roe, “${TITLE},” in Proc. ICSE, 2011.`, true],
  ['Doe, J., Roe, J.: Scalable load distance bal- ancing. In: ICSE (2011)', true],
  [`Doe et al. (2011) ${TITLE}. ICSE`, true],
  [`———, “${TITLE},” 2011.`, true],
  [`A. Other. ${TITLE}. 2011.`, false],
  [`J. Doe. ${TITLE} in large networks. 2011.`, false],
  [`J. Doe. Against ${TITLE}. 2011.`, false],
  [`J. Doe. ${TITLE}: a second look. 2011.`, false],
])('says of "%s" that it is a citation: %s', (reference, wanted) => {
  expect(cites(reference, { letters: 'scalableloaddistancebalancing', surnames: ['doe', 'roe'] })).toBe(wanted);
});

it('indexes a reference under the longest title in it', () => {
  const titles = new Titles();
  for (const title of [TITLE, `${TITLE}, Revisited`, 'Load-Distance Balancing, Revisited']) titles.add(title);
  const [longer, shorter] = [`Doe. ${TITLE}, revisited. 2011`, `Doe. ${TITLE}. 2011`].map((text) =>
    titles.keysIn(text),
  );
  expect([longer.length, shorter.length, longer[0] === shorter[0]]).toEqual([1, 1, false]);
});

it('groups copies with a word in fifty changed, and equal titles with equal authors, and nothing else', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const [one, other, third] = [1, 2, 3].map(() =>
        Array.from({ length: 150 }, () => `w${Math.floor(500 * random())}`),
      );
      const copy = (words, title = null, authors = []) => ({ text: words.join(' '), title, authors });
      const copies = [
        copy(one),
        copy(other, TITLE, ['Jane Doe']),
        copy(one.map((word, i) => (i % 50 === 25 ? 'changed' : word.toUpperCase()))),
        copy(third, TITLE.toLowerCase(), ['Doe, J.']),
        copy([...one.slice(0, 75), ...other.slice(75)], TITLE, ['Ann Other']),
        copy([]),
        copy([]),
      ];
      expect([...duplicateGroups(copies, (it) => it)]).toEqual([0, 1, 0, 1, 4, 5, 6]);
    }),
  );
});

it.each([
  ['Finches of the north', 'FINCHES OF THE NORTH.', 'same'],
  ['Finches of the north', 'Finches of the north: a field study', 'same'],
  ['Finches of the northern islands', 'Finches of the nothern islands', 'same'],
  ['A survey of northern island finches', 'Northern island finches: a survey', 'reworded'],
  ['Northern island finches, Part 1', 'Northern island finches, Part II', 'siblings'],
  ['Northern island finches', 'Erratum to: Northern island finches', 'siblings'],
  ['Northern island finches', 'Northern island finches for amateur watchers', 'unlike'],
])('takes "%s" and "%s" for %s', (one, other, likeness) => {
  expect([compareTitles(one, other), compareTitles(other, one)]).toEqual([likeness, likeness]);
});

it('does not reread the texts of papers whose fingerprints share one band and little else', () => {
  const makeText = (paper) => Array.from({ length: 200 }, (_, at) => `word${paper}x${at}`).join(' ');
  const texts = [makeText(0), makeText(1), `${makeText(0)} and more`];
  const finder = new DuplicateFinder();
  for (const text of texts) finder.add(computeFingerprint({ title: null, authors: [], text }).with(0, 7));
  const read = new Set();
  expect([...finder.groups((paper) => read.add(paper) && texts[paper])]).toEqual([0, 1, 0]);
  expect(read).toEqual(new Set([0, 2]));
});
