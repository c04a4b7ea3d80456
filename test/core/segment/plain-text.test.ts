import { expect, it } from 'vitest';
import { paperFromFields } from '../../../src/core/input/fields.js';
import { LEARNED_PARTS } from '../../../src/runtime/readers/learned-parts.js';
import { CONCLUSION, FULL_TEXT, GERMAN, INTRODUCTION, METHOD, PARSING, REFERENCES } from '../../support/papers.js';
import { outline, texts } from '../../support/typeset.js';

const read = (text) => paperFromFields({ text }, 'whole', LEARNED_PARTS);
const wrapped = (text) => text.replace(/(.{1,70})(?: |$)/gm, '$1\n').replace(/\n\n/g, '\n');

const MARKDOWN = FULL_TEXT.replace(/^/, '# ')
  .replace(/^(?=Abstract|References|\d [A-Z])/gm, '## ')
  .replace('grammatical relations', '**grammatical** [relations](https://example.org)');
const PDFTOTEXT = wrapped(FULL_TEXT)
  .replace(/^(\d) (?=[A-Z])/gm, '$1\n\n')
  .replace('\n2\n', '\n7\n\n\f2\n');

it.each([
  ['pasted, a paragraph a line', FULL_TEXT],
  ['wrapped, with no blank lines', wrapped(FULL_TEXT).replace(/\n+/g, '\n')],
  ['Markdown', MARKDOWN],
  ['as pdftotext writes it', PDFTOTEXT],
])('reads a paper %s', (_, text) => {
  const paper = read(text);
  expect(paper).toMatchObject({ ...PARSING, authors: ['Jane Doe', 'John Roe'], references: REFERENCES });
  expect(outline(paper)).toEqual(['1|1|Introduction', '1|2|Method', '1|3|Conclusion']);
  expect(texts(paper).map((part) => part.replaceAll('\n\n', ' '))).toEqual([INTRODUCTION, METHOD, CONCLUSION]);
});

it('counts pages only where form feeds mark them', () => {
  expect([read(PDFTOTEXT).sections.map(({ page }) => page), read(FULL_TEXT).pages]).toEqual([[1, 2, 2], null]);
});

it("takes levels from Markdown's marks", () => {
  const text = `# ${PARSING.title}\n\n## Trees\n${METHOD}\n\n### Leaves\n${METHOD}\n\n\`\`\`\n# a comment\n\`\`\`\n\n## Forests\n${METHOD}`;
  expect(outline(read(text))).toEqual(['1||Trees', '2||Leaves', '1||Forests']);
});

it("falls back on Algorithm 1's other words for the introduction and the conclusion", () => {
  const paper = read(
    FULL_TEXT.replace('1 Introduction', 'Background')
      .replace('2 Method', 'Method')
      .replace('3 Conclusion', 'Discussion'),
  );
  expect(paper.sections.map(({ role }) => role)).toEqual(['introduction', 'method', 'conclusion']);
});

it('guesses no title for a lone paragraph', () => {
  for (const text of [PARSING.abstract, wrapped(PARSING.abstract)])
    expect(read(text)).toMatchObject({ title: null, authors: [], sections: [{ heading: '', text: PARSING.abstract }] });
});

it('keeps the structure of a paper in German', () => {
  const paper = read(
    `${GERMAN.title}\n\nErika Mustermann\n\nZusammenfassung\n${GERMAN.abstract}\n\n1 Einleitung\n${GERMAN.abstract}\n\n2 Fazit\n${GERMAN.abstract}`,
  );
  expect(paper).toMatchObject({
    ...GERMAN,
    authors: ['Erika Mustermann'],
    sections: [{ role: 'introduction' }, { role: 'conclusion' }],
  });
});

it.each([
  [
    'under a venue and a year',
    'ICSE 2011\n\nMoral Boundaries in Code Review\n\nJane Doe',
    'Moral Boundaries in Code Review',
  ],
  [
    'whose last line looks like a name',
    'The Value of Piped Water and Sewers: Evidence from 19th\nCentury Chicago\n\nJane Doe, John Roe',
    'The Value of Piped Water and Sewers: Evidence from 19th Century Chicago',
  ],
  ['in lower case', 'a cognitive view of policing', 'a cognitive view of policing'],
])('finds a title %s, and never one after the abstract', (_, front, title) => {
  expect(
    read(
      `${front}\n\nAbstract\n${PARSING.abstract}\n\nWe build on “Reflective Unit Test Generation” by\nAnn Other, Bob Else`,
    ).title,
  ).toBe(title);
});
