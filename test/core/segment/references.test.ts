import fc from 'fast-check';
import { expect, it } from 'vitest';
import { marginalsOf } from '../../../src/core/learn/learners/crf.js';
import { parseReference, parseReferences } from '../../../src/core/segment/references/parse.js';
import { peopleIn } from '../../../src/core/segment/references/people.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';

const parse = (text) => parseReference(text, LEARNED_PARTS);
const families = (...names) => names.map((family) => ({ family }));

it.each([
  ['Doe JK, van der Roe J', 'JK|Doe; J|van der Roe'],
  ['Doe, J. K., & de la Roe, J.-P.', 'J. K.|Doe; J.-P.|de la Roe'],
  ['J.K. Doe, J. Roe Jr., and M. Major', 'J.K.|Doe; J.|Roe Jr.; M.|Major'],
  ['Doe, Jane K., John van Roe, and Mary Major', 'Jane K.|Doe; John|van Roe; Mary|Major'],
  ['Doe, J.; Roe, J.; et al.', 'J.|Doe; J.|Roe'],
  ['World Examples Organization', '|World Examples Organization'],
  ['Sample Collaboration, J. Doe et al.', '|Sample Collaboration; J.|Doe'],
])('splits the names in "%s"', (list, people) => {
  expect(
    peopleIn(list)
      .map(({ given, family }) => `${given ?? ''}|${family}`)
      .join('; '),
  ).toBe(people);
});

it.each([
  [
    'Doe, J., & Roe, J. (2019). Parsing without treebanks. Journal of Examples, 12(3), 45–67. https://doi.org/10.1234/ ex.2019.45',
    {
      authors: families('Doe', 'Roe'),
      year: 2019,
      title: 'Parsing without treebanks',
      venue: 'Journal of Examples',
      volume: '12',
      issue: '3',
      pages: '45–67',
      doi: '10.1234/ex.2019.45',
      url: null,
    },
  ],
  [
    'Doe, J. (2004). Trees in the wild. In M. Major & J. Roe (Eds.), The handbook of forests (pp. 10–31). London: Example Press.',
    {
      editors: families('Major', 'Roe'),
      title: 'Trees in the wild',
      venue: 'The handbook of forests',
      pages: '10–31',
      place: 'London',
      publisher: 'Example Press',
    },
  ],
  [
    '[DR99] Jane Doe and John Roe. Learning to read old sentences. PhD thesis, Sample University, 1999.',
    { authors: families('Doe', 'Roe'), title: 'Learning to read old sentences', year: 1999 },
  ],
  [
    'Jane Doe, The Reading of Old Sentences (Chicago: Example Press, 1998), 12.',
    {
      authors: [{ given: 'Jane', family: 'Doe' }],
      title: 'The Reading of Old Sentences',
      publisher: 'Example Press',
      year: 1998,
    },
  ],
  [
    'World Examples Organization. Report on the state of parsing. 2020. Available: https://example.org/reports/ parsing.html',
    { title: 'Report on the state of parsing', url: 'https://example.org/reports/parsing.html' },
  ],
  [
    'J. Doe. Attention to trees. arXiv preprint arXiv:2101.01234, 2021.',
    { title: 'Attention to trees', arxiv: '2101.01234', year: 2021 },
  ],
])('parses "%s"', (text, fields) => {
  expect(parse(text)).toMatchObject({ text, ...fields });
});

it('takes a dash and "ibid." from the reference before', () => {
  const {
    references: [, dashed, same],
  } = parseReferences(
    [
      'Doe, Jane. 1998. The Reading of Old Sentences. Chicago: Example Press.',
      '———. 2003. The Writing of New Ones. Chicago: Example Press.',
      'Ibid., 41.',
    ],
    LEARNED_PARTS,
  );
  expect(dashed).toMatchObject({ authors: families('Doe'), year: 2003 });
  expect(same).toMatchObject({ text: 'Ibid., 41.', title: 'The Writing of New Ones', pages: '41' });
});

it.each([
  '',
  '???',
  'hello world',
  'The weather was fine in 2019, and we went for a walk in the park.',
  'word '.repeat(2000),
])('guesses nothing in text %#, which is no reference', (text) => {
  expect(parse(text)).toMatchObject({ authors: [], title: null, venue: null, year: null });
});

it('gives only values that are in the text, whatever that is', () => {
  const piece = fc.oneof(
    fc.constantFrom('Doe, J.', '(2001)', 'In', 'pp. 3-4', '“', '”', 'Journal of X', '12(3)', ';', 'et al.', '&'),
    fc.string({ unit: 'grapheme' }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const { text, title, venue, pages, publisher } = parse(pieces.join(' '));
      for (const value of [title, venue, pages, publisher]) expect(text).toContain(value ?? '');
    }),
  );
});

it("has the CRF's marginals of summing over every path", () => {
  const [scores, links] = [Float32Array.of(1, 0, -1, 2, 0.5, 0), Float64Array.of(2, 1, 0.5, 3)];
  const paths = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [n >> 2, (n >> 1) & 1, n & 1]);
  const weight = ([a, b, c]) =>
    Math.exp(scores[a] + scores[2 + b] + scores[4 + c]) * links[2 * a + b] * links[2 * b + c];
  const share = (count) =>
    paths.reduce((sum, path) => sum + count(path) * weight(path), 0) /
    paths.reduce((sum, path) => sum + weight(path), 0);
  const pairs = new Float64Array(4);
  const marginals = marginalsOf(scores, 2, links, pairs);
  for (const item of [0, 1, 2])
    expect(marginals[2 * item + 1]).toBeCloseTo(
      share((path) => path[item]),
      9,
    );
  expect(pairs[1]).toBeCloseTo(
    share(([a, b, c]) => Number(a < b) + Number(b < c)),
    9,
  );
});
