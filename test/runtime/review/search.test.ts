// Searching a corpus. The text index must agree with a plain scan of the papers.
import fc from 'fast-check';
import natural from 'natural/lib/natural/stemmers/porter_stemmer.js';
import { afterAll, expect, it } from 'vitest';
import { parseQuery } from '../../../src/core/search/query.js';
import { TextIndex } from '../../../src/runtime/store/text-index.js';
import { expectProblem, startService } from '../../support/service.js';

const api = await startService({}, { shipped: null });
afterAll(api.stop);

const WORDS = 'random randomized randomization randomised trial trials study studies lawn lawns rain or not'.split(' ');
const words = (maxLength) => fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength });
const has = (paper, length, matches) =>
  [paper.title, paper.abstract, ...paper.names, paper.body].some((text) =>
    text.split(' ').some((_, at, all) => at + length <= all.length && all.slice(at, at + length).every(matches)),
  );

/** Generates a query as `text`, with a `matches` function that says whether a paper should be found. */
const { query } = fc.letrec((tie) => ({
  query: fc.oneof(
    { maxDepth: 4, depthSize: 'medium' },
    tie('phrase'),
    tie('prefix'),
    tie('not'),
    tie('pair'),
    tie('pair'),
  ),
  phrase: words(2).map((all) => ({
    text: all.length > 1 ? `"${all.join(' ')}"` : all[0],
    matches: (paper) => has(paper, all.length, (word, at) => natural.stem(word) === natural.stem(all[at])),
  })),
  prefix: fc.tuple(fc.constantFrom(...WORDS), fc.integer({ min: 1, max: 10 })).map(([word, length]) => ({
    text: `${word.slice(0, length)}*`,
    matches: (paper) => has(paper, 1, (it) => it.startsWith(word.slice(0, length))),
  })),
  not: fc.tuple(tie('query'), fc.constantFrom('NOT ', '-')).map(([part, mark]) => ({
    text: `${mark}${part.text.startsWith('-') ? `(${part.text})` : part.text}`,
    matches: (paper) => !part.matches(paper),
  })),
  pair: fc.tuple(tie('query'), fc.constantFrom(' ', ' AND ', ' OR '), tie('query')).map(([one, joiner, other]) => ({
    text: `(${one.text}${joiner}${other.text})`,
    matches: (paper) =>
      joiner === ' OR ' ? one.matches(paper) || other.matches(paper) : one.matches(paper) && other.matches(paper),
  })),
}));

it('finds just what a plain scan finds', () => {
  const text = words(3).map((all) => all.join(' '));
  const papers = fc.array(
    fc.record({ title: text, abstract: text, names: fc.array(text, { maxLength: 2 }), body: text }),
    { minLength: 8, maxLength: 12 },
  );
  fc.assert(
    fc.property(papers, query, (all, { text: q, matches }) => {
      const index = new TextIndex(all.length, (at) => all[at]);
      expect(index.search(parseQuery(q)).sort((a, b) => a - b)).toEqual(
        [...all.keys()].filter((at) => matches(all[at])),
      );
      index.close();
    }),
    { numRuns: 400 },
  );
});

const TITLES = ['Counting the leaves of northern oak trees', 'Measuring how quickly winter ferns grow in caves'];
await api.import('found', [
  {
    id: 'a',
    title: TITLES[0],
    abstract: 'A randomized trial of counting.',
    authors: ['Doe, Jane'],
    doi: '10.1234/S01(20)3-5',
    labels: [],
  },
  {
    id: 'b',
    title: TITLES[1],
    authors: ['Roe, John'],
    keywords: ['speleology'],
    references: [`J. Doe. ${TITLES[0]}. Sample Letters, 2006.`],
    labels: [],
  },
  {
    id: 'c',
    title: 'Granite',
    text: `${'Filler words. '.repeat(40)}Feldspar cracks first. ${'More words. '.repeat(40)}`,
    labels: [],
  },
]);
await api.admin('POST', '/corpora/found/documents', 'TY  - JOUR\nID  - d\nTI  - Sailing\nKW  - navigation\nER  - \n');
const search = (parameters) => api.admin('GET', `/corpora/found/papers?${new URLSearchParams(parameters)}`);

it.each([
  [{ q: 'randomiz*' }, 'a'],
  [{ q: '"randomized tri*"' }, 'a'],
  [{ q: '-granite' }, 'abd'],
  [{ q: 'NOT (oak OR ferns)' }, 'cd'],
  [{ q: 'trial oak OR ferns' }, 'a'],
  [{ q: 'Roe' }, 'b'],
  [{ q: 'https://doi.org/10.1234/s01(20)3-5' }, 'a'],
  [{ q: 'speleology OR navigation' }, 'bd'],
  [{ q: 'feldspar' }, 'c'],
  [{ cites: 'a' }, 'b'],
  [{ citedBy: 'b' }, 'a'],
  [{ cites: 'b' }, ''],
])('finds by %j', async (parameters, ids) => {
  expect(
    (await search(parameters)).body.papers
      .map(({ id }) => id)
      .sort()
      .join(''),
  ).toBe(ids);
});

it('shows the words around the match', async () => {
  expect((await search({ q: 'crack' })).body.papers[0].snippet).toMatch(/^…[\w. ]+ Feldspar cracks first\. [\w. ]+…$/);
});

it.each([
  ['(oak OR', /missing at its end/],
  ['(oak', /not closed/],
  ['oak)', /not opened/],
  ['"oak', /quotation mark/],
  ['OR oak', /before "OR"/],
  ['???', /no word/],
  ['wom?n', /only wildcard/],
  ['*oak', /only wildcard/],
  ['oak NEAR/3 fern', /nearness/],
  ['oak[tiab]', /one field/],
])('refuses the search %s, and takes it as free text for the next paper', async (q, cause) => {
  expectProblem(await search({ q }), 400, 'invalid_request', cause);
  expect((await api.admin('GET', `/corpora/found/next?${new URLSearchParams({ q, label: 'x' })}`)).status).toBe(200);
});
