import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunkPaper } from '../../../../src/core/formats/markdown/chunks.js';
import { awkwardBody, block, bodyWith, parseMarkdown, shownText } from '../../../support/bodies.js';

const chunkTexts = (parts, limit = 200) => chunkPaper(bodyWith(parts), limit).map(({ text }) => text);
/** A sentence of 64 characters. */
const sentence = (n) => `Lawn ${n} was dry in May, as Doe et al. (2001) show in Fig. 2 here.`;
const sentences = (...numbers) => numbers.map(sentence).join(' ');

function isSubsequence(wanted, given) {
  let at = 0;
  for (const item of given) if (item === wanted[at]) at++;
  return at === wanted.length;
}

it("holds every block's words in order, in chunks that keep to the limit", () => {
  fc.assert(
    fc.property(awkwardBody(250), fc.integer({ min: 200, max: 500 }), (body, limit) => {
      const texts = chunkPaper(body, limit).map(({ text }) => text);
      for (const text of texts) expect(text.length).toBeLessThanOrEqual(limit);
      const shown = texts.map((text) => shownText(parseMarkdown(text))).join(' ');
      const given = body.blocks.map(({ type, text }) =>
        text.replace(type === 'list-item' ? /^(?:[*-]|\d+[.)]) / : '', ''),
      );
      // A word that is longer than a chunk may be cut, so long words are compared only by their characters.
      const words = (text) => text.match(/\S+/g) ?? [];
      const short = words(given.join(' ')).filter(({ length }) => length < 60);
      expect(shown).not.toContain('‹');
      expect(isSubsequence(short, words(shown))).toBe(true);
      expect(isSubsequence([...words(given.join(' ')).join('')], shown)).toBe(true);
    }),
    { numRuns: 100 },
  );
});

it('starts with the title and the abstract, and joins no two sections', () => {
  const parts = [
    block('paragraph', 'Before.'),
    block('heading', '1 Aims'),
    block('heading', '1.1 Rain', { level: 2 }),
    block('paragraph', 'Wet.'),
    block('note', 'Aside.', { section: null }),
    block('heading', '2 End'),
    block('reference', 'Doe J. Lawns.', { section: null }),
  ];
  const chunks = chunkPaper(
    bodyWith(parts.toSpliced(6, 0, block('paragraph', 'Dry.')), { title: 'Lawns', abstract: 'Short.' }),
  );
  expect(chunks.map(({ headings, text }) => [headings, text])).toEqual([
    [['Abstract'], '# Lawns\n\n## Abstract\n\nShort.'],
    [[], 'Before.'],
    [['1 Aims', '1.1 Rain'], '## 1 Aims\n\n### 1.1 Rain\n\nWet.\n\nAside.'],
    [['2 End'], '## 2 End\n\nDry.'],
    [['References'], '## References\n\n- Doe J. Lawns.'],
  ]);
});

it('ends between blocks where it can, and then between sentences', () => {
  const paragraphs = [sentences(1, 2), sentences(3, 4), sentences(5, 6, 7, 8)];
  expect(chunkTexts(paragraphs.map((text) => block('paragraph', text)))).toEqual([
    sentences(1, 2),
    sentences(3, 4),
    sentences(5, 6, 7),
    sentences(8),
  ]);
});

it("keeps a caption with its table, and repeats the table's header", () => {
  const rows = [['Lawn'], ...[1, 2, 3].map((n) => [sentence(n)])];
  const lines = (...numbers) => ['| Lawn |', '| --- |', ...numbers.map((n) => `| ${sentence(n)} |`)].join('\n');
  const parts = [
    block('paragraph', 'Dry.'),
    block('caption', 'Table 1', { caption: 0 }),
    { rows, headerRows: 1, caption: 0 },
  ];
  expect(chunkTexts(parts)).toEqual(['Dry.', `Table 1\n\n${lines(1, 2)}`, lines(3)]);
});

it('gives each piece of a paragraph the pages, boxes and citations of its own lines', () => {
  const box = (page, y, height) => ({ page, x: 50, y, width: 200, height });
  const paragraph = block('paragraph', sentences(1, 2, 3, 4, 5), {
    boxes: [box(1, 700, 20), box(2, 50, 30)],
    lines: [box(1, 700, 10), box(1, 710, 10), box(2, 50, 10), box(2, 60, 10), box(2, 70, 10)].map((it, i) => ({
      start: 65 * i,
      box: it,
    })),
    crossReferences: [4, 2, 2, 1, 0].map((work, i) => ({
      start: 65 * i + 26,
      end: 65 * i + 43,
      to: 'references',
      targets: [work],
    })),
  });
  expect(chunkPaper(bodyWith([paragraph]), 200)).toMatchObject([
    { pages: [1, 2], boxes: [box(1, 700, 20), box(2, 50, 10)], references: [2, 4] },
    { pages: [2], boxes: [box(2, 60, 20)], references: [0, 1] },
  ]);
});

it.each([
  ['100,000 cells', { rows: Array(10_000).fill(Array(10).fill('x')), headerRows: 1 }],
  ['100,000 columns', { rows: [Array(100_000).fill('x')], headerRows: 1 }],
  ['100,000 sentences', block('paragraph', 'Ax is. '.repeat(100_000))],
  ['a word of 100,000 letters', block('paragraph', 'x'.repeat(100_000))],
])('cuts %s into chunks within the limit, and loses nothing', (_, part) => {
  const texts = chunkTexts([part], 2000);
  expect(texts.filter(({ length }) => length > 2000)).toHaveLength(0);
  expect(texts.join('').split('x').length).toBeGreaterThan(100_000);
});
