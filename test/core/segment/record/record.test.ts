import { expect, it } from 'vitest';
import { emptyPaper } from '../../../../src/core/paper/paper.js';
import { checkReader } from '../../../../src/core/segment/check-reader.js';
import { CHOSEN_FIELDS } from '../../../../src/core/segment/record/fields.js';
import { withRecord } from '../../../../src/core/segment/record/record.js';
import { LEARNED_PARTS } from '../../../../src/runtime/readers/learned-parts.js';
import { PARSING } from '../../../support/papers.js';
import { BODY, FRONT, prose, put, read, title } from '../../../support/typeset.js';

/** The chooser has one tree for each step of 0.1 in the first feature, so a candidate's log-odds equal that feature. */
const STEPS = Array.from({ length: 120 }, (_, i) => (i - 60) / 10);
const chooser = {
  depth: 1,
  signals: new Uint16Array(4 * STEPS.length),
  values: Float32Array.from(STEPS.flatMap((step) => [0, step + 0.05, -0.05, 0.05])),
  curve: { slope: 1, intercept: 0 },
};
const choosers = Object.fromEntries(CHOSEN_FIELDS.map((field) => [field, chooser]));
const at = (chance, value = '') => ({ value, features: Float32Array.of(Math.log(chance / (1 - chance))) });
const chooseRecord = (candidates) =>
  withRecord(
    { ...emptyPaper(), title: 'Trees', authors: ['Jane Doe'] },
    { title: [at(0.99)], authors: [at(0.99)], ...candidates },
    choosers,
    true,
  );

it('gives the likeliest value with its chance, and null for one that is more likely wrong than right', () => {
  const { publication, identifiers, confidence } = chooseRecord({
    year: [at(0.6, '2018'), at(0.9, '2019')],
    volume: [at(0.4, '7')],
    doi: [at(0.3, '10.5555/a')],
  });
  expect([publication.year, publication.volume, identifiers.doi]).toEqual([2019, null, null]);
  expect(confidence).toMatchObject({ year: expect.closeTo(0.9, 1), volume: null, doi: null });
});

it('keeps a title however unsure it is, and names it', () => {
  const paper = chooseRecord({ title: [at(0.2)], year: [at(0.95, '2019')] });
  expect(paper).toMatchObject({ title: 'Trees', confidence: { title: expect.closeTo(0.2, 1) } });
  expect(paper.warnings).toEqual([
    { code: 'doubtful_record', message: 'Check "title": its chance of being right is 20%.' },
  ]);
});

it('doubts a record whose fields are each likely but not all together, and not for its abstract', () => {
  const fields = (candidates) => chooseRecord(candidates).warnings.map(({ message }) => message.split('"')[1]);
  expect(fields({ year: [at(0.85, '2019')], abstract: [at(0.1)] })).toEqual([]);
  expect(fields({ year: [at(0.85, '2019')], venue: [at(0.8, 'Trees')], pages: [at(0.75, '7')] })).toContain('pages');
});

it('gives a venue in full where it is printed both ways', () => {
  expect(
    chooseRecord({ venue: [at(0.95, 'J. Ex. Res.'), at(0.7, 'Journal of Example Research')] }).publication.venue,
  ).toBe('Journal of Example Research');
});

it('refuses a reader that learned from other features', () => {
  const { reader } = LEARNED_PARTS;
  const front = { ...reader.lines.front, features: ['inserted', ...reader.lines.front.features] };
  expect(() => checkReader({ ...reader, lines: { ...reader.lines, front } })).toThrow(
    /"front lines" learned from inserted as feature 1/,
  );
});

it('takes no year from a title or a download stamp, and no venue from a date or a submission', async () => {
  const after = (pdf) => {
    put(pdf, 'Downloaded from 192.0.2.7 on Thu, 14 Mar 2024 13:30:10 UTC', 72, 760, { size: 8 });
    put(pdf, 'Submitted 3 May', 72, 50, { size: 8 });
  };
  const paper = await read([title('The Great Storm of 1889 in Old Newspapers'), ...FRONT.slice(1), ...BODY], { after });
  expect(paper.publication).toMatchObject({ year: null, venue: null });
});

it.each([
  ['Jane Doe, Jonathan Schooler and John Roe', ['Jane Doe', 'Jonathan Schooler', 'John Roe']],
  ['Peter J. RoeID, Mary MajorID', ['Peter J. Roe', 'Mary Major']],
  ['Ann Sample, Richard Church and Mary Hall', ['Ann Sample', 'Richard Church', 'Mary Hall']],
  ['Jane Doe, M.D., John Roe, Ph.D., and Mary Major, R.N.', ['Jane Doe', 'John Roe', 'Mary Major']],
  ['Jane Doe and the Old Forests Consortium', ['Jane Doe', 'Old Forests Consortium']],
])('reads the authors "%s", and no address or licence as one', async (text, authors) => {
  const notes = ['Laboratoire des Exemples, 84911 Avignon Cedex, France', 'Creative Commons Attribution License'];
  const paper = await read([
    title(),
    { text, size: 12 },
    ...notes.map((note) => ({ ...prose(note), size: 9 })),
    ...FRONT.slice(2),
    ...BODY,
  ]);
  expect(paper).toMatchObject({ title: PARSING.title, authors });
});
