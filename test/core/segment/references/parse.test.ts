import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseReference, parseReferences } from '../../../../src/core/segment/references/parse.js';
import { peopleIn } from '../../../../src/core/segment/references/people.js';
import { LEARNED_PARTS } from '../../../../src/runtime/readers/learned-parts.js';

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
  ['J. Doe et al. (HIVE Collaboration)', 'J.|Doe; |HIVE Collaboration'],
  ['Sample Academy of Bees', '|Sample Academy of Bees'],
  ['Doe DA, Roe J, Major AL', 'DA|Doe; J|Roe; AL|Major'],
  ['POE EA, LI XY, DOE J', 'EA|POE; XY|LI; J|DOE'],
  ['Roe, R., Doe, J. K., . . . van Poe, E.', 'R.|Roe; J. K.|Doe; E.|van Poe'],
  ['Roe, R., Poe, Jr., E. A., & Doe, J. Sr.', 'R.|Roe; E. A.|Poe Jr.; J.|Doe Sr.'],
  ['Jane K. Du Roe and John Ben Doe', 'Jane K.|Du Roe; John Ben|Doe'],
  ['Roe, Richard/Poe, Edgar / Major, Mary', 'Richard|Roe; Edgar|Poe; Mary|Major'],
  ['김영희, 이민수 외', '|김영희; |이민수'],
  ['赵六，孙七，周八，等', '|赵六; |孙七; |周八'],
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

const BEES = 'Counting bees in orchards';

it.each([
  [
    'an ellipsis among its authors',
    `Roe, R., Doe, J., Major, M., . . . Poe, E. A. (2011). ${BEES}. Sample Letters, 4(1), 11-19.`,
    { authors: families('Roe', 'Doe', 'Major', 'Poe'), title: BEES },
  ],
  [
    'a suffix before initials',
    `Poe, Jr., E. A., & Doe, J. (1998). ${BEES}. Sample Letters, 4, 11-19.`,
    { authors: families('Poe Jr.', 'Doe'), title: BEES },
  ],
  [
    'names in capitals',
    `POE EA, LI XY, DOE J. ${BEES}. Sample Lett. 2011;4(1):11-9.`,
    { authors: families('POE', 'LI', 'DOE'), title: BEES },
  ],
  [
    'slashes between its authors',
    'Roe, Richard/Major, Mary (2004): Bienen im Obstgarten. München: Musterverlag.',
    { authors: families('Roe', 'Major'), title: 'Bienen im Obstgarten' },
  ],
  [
    'Korean words',
    '김영희, 이민수 (2011). 과수원의 꿀벌 개체 수 조사. 표본연구, 4(1), 11-19.',
    { authors: families('김영희', '이민수'), title: '과수원의 꿀벌 개체 수 조사', venue: '표본연구' },
  ],
  [
    'Chinese words and marks',
    '赵六，孙七．树木衰老机理研究进展［J］．样本大学学报，2015，22（2）：101-120．',
    { authors: families('赵六', '孙七'), title: '树木衰老机理研究进展', venue: '样本大学学报', year: 2015 },
  ],
  [
    'Russian words',
    'Сидоров С.С. Учёт пчёл в садах // Журнал образцов. 2011. Т. 4, № 1. С. 11–19.',
    { authors: families('Сидоров'), title: 'Учёт пчёл в садах', venue: 'Журнал образцов', pages: '11–19' },
  ],
  [
    'a letter for the kind of work',
    `Roe R, Poe E. ${BEES}[M]. Beijing: Example Press, 2008.`,
    { title: BEES, publisher: 'Example Press' },
  ],
  [
    'an inventor',
    'Poe E, inventor; Sample Hives Ltd, assignee. Frame for a beehive. United States patent US 5,123,456. 1992 Jun 23.',
    { authors: families('Poe'), title: 'Frame for a beehive', year: 1992, volume: null, pages: null },
  ],
  [
    'the parties to a case',
    'Major v. Sample County, 512 F.3d 1104 (9th Cir. 2008).',
    { authors: [], title: 'Major v. Sample County', volume: '512', pages: '1104', year: 2008 },
  ],
  [
    'a cited page after the first',
    'Richard Roe, Who Owns the Bees?, 45 Sample L.J. 311, 320–22 (2004).',
    { title: 'Who Owns the Bees?', volume: '45', pages: '311' },
  ],
  [
    'an acronym for its conference',
    `Richard Roe and Mary Major. ${BEES}. In SemEval, 2019.`,
    { title: BEES, venue: 'SemEval', editors: [] },
  ],
  [
    'a question for its title',
    'Mary Major. Do bees count? TOPLAS, 2004.',
    { title: 'Do bees count?', venue: 'TOPLAS' },
  ],
  [
    'a collaboration in brackets',
    'M. Major et al. [Orchard Collaboration], Eur. Phys. J. C 72 (2012) 1849.',
    { authors: families('Major', 'Orchard Collaboration'), year: 2012 },
  ],
  [
    'lettered parts',
    '(a) R. Roe, M. Major, Chem. Rev. 2011, 111, 1119; (b) E. Poe, Org. Lett. 2014, 16, 220.',
    { authors: [{ given: 'R.', family: 'Roe' }, { family: 'Major' }], year: 2011, pages: '1119' },
  ],
  [
    'no mark between volume and page',
    'R. Roe, M. Major, Astrophys. J., 633 560, (2011)',
    { volume: '633', pages: '560' },
  ],
  [
    'no date but the day of reading',
    `Major, M., & Poe, E. (n.d.). ${BEES}. Retrieved June 12, 2018, from https://example.org/bees`,
    { title: BEES, year: null },
  ],
  [
    'the days of an update and of reading',
    `Department of Orchards. ${BEES} [Internet]. Sampleton: Sample Library; 2015 [updated 2017 Jan 9; cited 2019 Mar 4]. Available from: https://example.org/bees`,
    { title: BEES, year: 2015 },
  ],
  [
    'a place in the name of its journal',
    `Doe J, Roe R. ${BEES}. Sample Med (Lond). 2014;16(3):235–42.`,
    { title: BEES, venue: 'Sample Med (Lond)' },
  ],
])('parses a reference with %s', (_kind, text, fields) => {
  expect(parse(text)).toMatchObject(fields);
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
  let found = 0;
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      const { text, title, venue, pages, publisher } = parse(pieces.join(' '));
      const values = [title, venue, pages, publisher].filter(Boolean);
      for (const value of values) expect(text).toContain(value);
      found += values.length;
    }),
  );
  expect(found).toBeGreaterThan(10);
});
