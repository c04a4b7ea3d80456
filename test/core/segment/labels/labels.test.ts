import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LINE_LABELS } from '../../../../src/core/segment/labels/labels.js';
import { CONCLUSION, GALAXIES, INTRODUCTION, METHOD, PARSING, REFERENCES } from '../../../support/papers.js';
import { drawPaper } from '../../../support/pdfs.js';
import {
  FRONT,
  ITALIC,
  labelledLines,
  prose,
  read,
  segmentPdf,
  texts,
  title,
  typesetPdf,
} from '../../../support/typeset.js';

const onlyLetters = (texts) =>
  texts
    .join('')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
const sorted = (text) => [...text.replace(/\s/g, '')].sort().join('');

it('puts every character of a drawn PDF under one label, and those of the text in the answer', async () => {
  const item = fc.record({
    text: fc.constantFrom(
      INTRODUCTION,
      METHOD,
      CONCLUSION,
      GALAXIES.abstract,
      ...REFERENCES,
      'Results',
      '2 Trees',
      'References',
      'Table 1: Scores of parsers.',
      'Email: a@example.org',
      'x = y + 1',
      '17',
    ),
    size: fc.constantFrom(7, 8.5, 10, 10, 10, 12),
    font: fc.constantFrom('Times-Roman', 'Times-Roman', 'Times-Bold', ITALIC),
    space: fc.constantFrom(0, 6, 14),
  });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(item, { minLength: 1, maxLength: 25, size: 'max' }),
      fc.constantFrom(1, 2),
      async (items, columns) => {
        const frames = Array.from({ length: 12 }, (_, i) => ({
          page: Math.floor(i / columns),
          x: 54 + 260 * (i % columns),
          y: 90,
          width: columns > 1 ? 240 : 500,
          bottom: 500,
        }));
        let drawn = '';
        const arrange = (lines) => {
          drawn = lines.map(({ runs }) => runs).join('');
          return lines;
        };
        const pdf = await typesetPdf([...FRONT, ...items], { frames, arrange });
        const lines = labelledLines(pdf);
        expect(sorted(lines.map(({ text }) => text).join(''))).toBe(sorted(drawn));

        const { title, abstract, sections, references } = segmentPdf(pdf);
        const answered = {
          title: [title],
          abstract: ['Abstract', abstract],
          heading: ['References', ...sections.map(({ number, heading }) => `${number ?? ''}${heading}`)],
          body: sections.map(({ text }) => text),
          reference: references,
        };
        for (const { label, text } of lines) {
          expect(LINE_LABELS).toHaveProperty(label);
          seen.add(label);
          const where = answered[label === 'subheading' ? 'heading' : label];
          if (where) expect(onlyLetters(where)).toContain(onlyLetters([text]));
        }
      },
    ),
    { numRuns: 60 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['title', 'abstract', 'heading', 'body', 'reference', 'caption']));
});

it('gives each part of a plain paper its label', async () => {
  const labels = labelledLines(await drawPaper())
    .toSorted((a, b) => a.page - b.page || a.baseline - b.baseline)
    .map(({ label }) => label);
  expect(labels.filter((label, i) => label !== labels[i - 1]).join(' ')).toBe(
    'note title author affiliation abstract heading body heading body heading body heading reference',
  );
});

it('leaves out the paper before a letter that starts in mid-page, with its DOI, and says so', async () => {
  const before = [
    ...Array(5).fill(prose(GALAXIES.abstract)),
    { text: 'Received 7 April 2003; doi:10.1234/other.1', size: 7 },
  ];
  const letter = [
    { ...title(), size: 15, space: 30 },
    FRONT[1],
    ...Array(4).fill(prose(INTRODUCTION)),
    { text: 'Received 9 June 2003; doi:10.1234/own.2', size: 7 },
  ];
  const paper = await read([...before, ...letter], {
    frames: [0, 1, 2].map((i) => ({ page: i >> 1, x: 54 + 260 * (i % 2), y: 60, width: 240, bottom: 740 })),
  });
  expect(paper).toMatchObject({
    title: PARSING.title,
    identifiers: { doi: '10.1234/own.2' },
    warnings: expect.arrayContaining([expect.objectContaining({ code: 'other_paper' })]),
  });
  expect(texts(paper).join(' ')).not.toContain('galaxies');
});

it("measures a PDF's structure under the feature names and on the scales that stored models expect", async () => {
  // A share moves a little when the line labeller is retrained.
  const aboutPercent = (percent) => expect.closeTo(percent, -1);
  expect(segmentPdf(await drawPaper(), 'opening').structure).toMatchObject({
    frontParts: 32,
    fullFront: 32,
    introduction: 1,
    pages: 3,
    landscape: 0,
    oddSize: 0,
    largeType: 0,
    smallType: 0,
    linesPerPage: 8,
    proseShare: aboutPercent(42),
    nonProseShare: aboutPercent(72),
    longParagraphs: 0,
    otherSizeShare: aboutPercent(36),
    tableShare: 0,
    bulletShare: 0,
    fieldShare: 0,
    codeShare: 0,
    contentsEntries: 0,
    titleWords: 6,
    authors: 2,
    affiliations: 1,
    abstractWords: 48,
    abstractLabel: 1,
    keywords: 0,
    identifier: 0,
    publisherNotes: 0,
    standardHeadings: 4,
    citations: 3,
    footnoteMarks: 0,
    addressesReader: 0,
    reportsWork: 1,
  });
});
