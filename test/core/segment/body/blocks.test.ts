import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CONCLUSION, INTRODUCTION, METHOD } from '../../../support/papers.js';
import { BODY, FRONT, heading, labelledLines, prose, put, segmentPdf, typesetPdf } from '../../../support/typeset.js';

const bytes = readFileSync(new URL('../typeset/displays.pdf', import.meta.url));
const { full, sections } = segmentPdf(bytes, 'full');
const ofType = (wanted) => full.blocks.filter(({ type }) => type === wanted);
const method = full.sections.find(({ heading }) => heading === 'Method');

describe('a paper that TeX has set', () => {
  it('has its blocks in reading order', () => {
    const from = full.blocks.findIndex(({ text }) => text === '2 Method');
    const types = full.blocks.slice(from).map(({ type }) => type);
    expect(types.filter((type) => type !== 'footnote').join(' ')).toBe(
      'heading paragraph formula paragraph list-item list-item list-item paragraph code heading paragraph caption table figure caption paragraph heading reference reference reference',
    );
  });

  it('keeps its powers, subscripts and fractions true', () => {
    expect(method.text).toContain('about 1.4 × 10⁴ trees, which take up CO₂ at a rate of r_{day} for each m² of');
    expect(method.text).toContain('δ < 1/10 of them, and lasts 2 1/2 hours');
  });

  it('gives a formula with its number, code with its indents, and the items of a list on lines of their own', () => {
    expect(ofType('formula')).toMatchObject([{ text: 'N = (a + b)/(2c) + x²', number: '1' }]);
    expect(ofType('code')[0].text).toBe('for street in streets:\n    print(street.name, len(join(street.marks)))');
    expect(method.text).toContain('property:\n\nN = (a + b)/(2c) + x² (1)\n\nwhere each');
    expect(method.text).toContain(
      'throughout.\n• No ride is made in the rain.\n• The camera points at the pavement.\n\nA short',
    );
  });

  it('gives models its prose alone', () => {
    const text = sections.map(({ text }) => text).join(' ');
    expect([text.includes('No ride is made'), /street\.name|\(2c\)|412/.test(text)]).toEqual([true, false]);
  });

  it('gives the grid of a table whose header spans and whose cell wraps', () => {
    expect(full.tables).toEqual([
      {
        number: '1',
        caption: 'Trees that were counted in each town.',
        rows: [
          ['Town', 'Kind', 'Trees counted', '', 'Remark'],
          ['', '', 'On foot', 'By bicycle', ''],
          ['Springfield', 'Lime', '412', '405', 'Many are hidden by lorries in the morning'],
          ['', 'Plane', '98', '97', 'None'],
          ['Leeds', 'Lime', '230', '221', 'Young trees'],
          ['', 'Oak', '61', '60', 'None'],
        ],
        headerRows: 2,
        notes: [],
        page: 2,
      },
    ]);
  });

  it("gives a figure the box of its drawing, which is 200 by 90 of TeX's points", () => {
    const [{ text, boxes }] = ofType('figure');
    expect([text, boxes.length, Math.round(boxes[0].width / 10), Math.round(boxes[0].height / 10)]).toEqual([
      'Rides',
      1,
      20,
      9,
    ]);
  });

  it('links the mark of a footnote, and the mentions of a table and a figure', () => {
    const links = full.blocks.flatMap(({ text, crossReferences }) =>
      crossReferences
        .filter(({ to }) => to !== 'references')
        .map(({ start, end, to, targets }) => [text.slice(start - 7, end), to, targets]),
    );
    expect(links).toEqual([
      ['t most.', 'footnotes', [0]],
      [expect.anything(), 'captions', [0]],
      ['Figure 1', 'captions', [1]],
    ]);
    expect(ofType('footnote')).toMatchObject([
      { number: '1', text: 'The longest ride took in the whole of the harbour road.' },
    ]);
  });
});

it('puts every box on its page and around its text, and every visible letter in a block, the record or the furniture', async () => {
  const onlyLetters = (text) => text.toLowerCase().replace(/[^a-z]/g, '');
  const page = fc.record({
    columns: fc.constantFrom(1, 2),
    bottom: fc.integer({ min: 380, max: 740 }),
    repeats: fc.integer({ min: 1, max: 4 }),
  });
  await fc.assert(
    fc.asyncProperty(page, async ({ columns, bottom, repeats }) => {
      const frames = Array.from({ length: 16 }, (_, i) => ({
        page: Math.floor(i / columns),
        x: 54 + 260 * (i % columns),
        y: 80,
        width: columns === 1 ? 480 : 240,
        bottom,
      }));
      const long = [INTRODUCTION, METHOD, CONCLUSION].join(' ');
      const items = [...FRONT, ...BODY, heading('4 Outlook'), ...Array(repeats).fill(prose(long))];
      const pdf = await typesetPdf(items, { frames, after: (it, at) => put(it, `${at + 1}`, 300, 770) });
      const { blocks, pageSizes } = segmentPdf(pdf, 'full').full;
      const lines = labelledLines(pdf).filter(
        ({ label }) => !['title', 'author', 'abstract', 'furniture'].includes(label),
      );
      expect(onlyLetters(blocks.map(({ text }) => text).join(''))).toBe(
        onlyLetters(lines.map(({ text }) => text).join('')),
      );
      expect(blocks.length).toBeGreaterThan(7);
      for (const { text, boxes } of blocks) {
        const inside = boxes.flatMap(({ page, x, y, width, height }) => {
          expect(
            [x, y, pageSizes[page - 1].width - x - width, pageSizes[page - 1].height - y - height].every(
              (room) => room >= 0,
            ),
          ).toBe(true);
          return lines.filter(
            (it) =>
              it.page === page &&
              it.left >= x &&
              it.right <= x + width + 0.01 &&
              it.baseline > y &&
              it.baseline < y + height,
          );
        });
        expect(onlyLetters(inside.map((line) => line.text).join(''))).toBe(onlyLetters(text));
      }
    }),
    { numRuns: 12 },
  );
});
