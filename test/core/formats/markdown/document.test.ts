import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { markdownBlocks, writeWhole } from '../../../../src/core/formats/markdown/blocks.js';
import { writeMarkdown } from '../../../../src/core/formats/markdown/document.js';
import { awkwardBody, awkwardText, block, bodyWith, parseMarkdown, shownText } from '../../../support/bodies.js';

const writeBlocks = (paper, blocks = paper.blocks) =>
  markdownBlocks({ ...paper, blocks })
    .map(writeWhole)
    .join('\n\n');

const NODE_TYPES = {
  heading: 'heading',
  'list-item': 'listItem',
  reference: 'listItem',
  quote: 'blockquote',
  code: 'code',
  formula: 'code',
  figure: 'code',
};
const call = (at, target = 0) => ({ start: at, end: at, to: 'footnotes', targets: [target] });

/** The type and the text of each block that a parser finds, or the cells of a table. */
function parsedBlocks(markdown) {
  return parseMarkdown(markdown).children.flatMap((node) => {
    if (node.type === 'table') return [node.children.map((row) => row.children.map(shownText))];
    if (node.type !== 'list') return [[node.type, shownText(node)]];
    return node.children.map((item, i) => [item.type, (node.ordered ? `${node.start + i}. ` : '') + shownText(item)]);
  });
}

it('keeps every sign of a paper as text, in a block of the right kind', () => {
  fc.assert(
    fc.property(awkwardBody(12), (body) => {
      const expected = body.blocks.map(({ type, text, table }) => {
        if (type !== 'table') return [NODE_TYPES[type] ?? 'paragraph', text];
        const { rows, headerRows } = body.tables[table];
        return headerRows > 0 ? rows : [rows[0].map(() => ''), ...rows];
      });
      // Markdown replaces a list item's bullet or number with its own marker, so markers are normalised first.
      const unmarked = ([type, text], i) =>
        body.blocks[i].type === 'list-item' ? [type, text.replace(/^(?:[*-] )+/, '').replace(/^(\d+)\) /, '$1. ')] : 0;
      const comparable = (all) => all.map((it, i) => unmarked(it, i) || it);
      const found = parsedBlocks(writeBlocks(body)).filter(([, text]) => text !== 'References');
      expect(comparable(found)).toEqual(comparable(expected));
    }),
    { numRuns: 200 },
  );
});

it('writes a footnote reference wherever the mark stands in a paragraph', () => {
  fc.assert(
    fc.property(fc.option(awkwardText(3), { nil: '' }), awkwardText(3), awkwardText(), (before, after, note) => {
      const paragraph = block('paragraph', before + after, { crossReferences: [call(before.length)] });
      expect(parsedBlocks(writeBlocks(bodyWith([paragraph, block('footnote', note)])))).toEqual([
        ['paragraph', `${before}‹footnoteReference›${after}`],
        ['footnoteDefinition', note],
      ]);
    }),
    { numRuns: 200 },
  );
});

it.each(['1.1', '1.2'])('writes front matter that YAML %s reads back', (version) => {
  const lookalike = fc.constantFrom('No', 'null', '2020-01-01', '1:20', '0o7', '\n---\n', '\u0085\u2028\x7f', '');
  const text = fc.oneof(awkwardText(40), fc.string({ unit: 'binary' }), lookalike);
  fc.assert(
    fc.property(text, fc.array(text, { minLength: 1 }), (title, authors) => {
      const markdown = writeMarkdown(bodyWith([]), {
        title,
        authors,
        publication: { year: 2020, venue: null },
        keywords: [],
      });
      const [, yaml, rest] = markdown.split(/^---$/m);
      expect([parse(yaml, { version }), rest]).toEqual([{ title, authors, publication: { year: 2020 } }, '\n']);
    }),
  );
});

it('writes each type of block, and leaves harmless signs alone', () => {
  const body = bodyWith(
    [
      block('heading', '1.1 Aims', { level: 2 }),
      block('paragraph', 'Rain helps [1] if p<0.05 and a_b > 2.', { crossReferences: [call(4, 1)] }),
      ...['• Dry', '1) Wet', '2) Damp', '1) Again'].map((text) => block('list-item', text)),
      block('formula', 'a = b²\nc = d', { number: '3' }),
      block('formula', '\\frac{a}{b}'),
      {
        rows: [
          ['Lawn', 'Rain'],
          ['', 'mm'],
          ['A', '1'],
        ],
        headerRows: 2,
      },
      block('footnote', 'Not called.', { number: '†' }),
      block('footnote', 'See https://example.org/~doe.', { number: '2' }),
      block('reference', 'Doe J. Lawns.', { number: '1', section: null }),
    ],
    { title: 'Lawns', abstract: 'Dry.' },
  );
  expect(writeMarkdown(body, { title: body.title }).split('\n\n')).toEqual([
    '---\ntitle: "Lawns"\n---',
    '# Lawns',
    '## Abstract',
    'Dry.',
    '### 1.1 Aims',
    'Rain[^2] helps [1] if p<0.05 and a_b > 2.',
    '- Dry',
    '1. Wet',
    '2. Damp',
    '- 1\\) Again',
    '```formula\na = b²\nc = d (3)\n```',
    '```math\n\\frac{a}{b}\n```',
    '| Lawn | Rain |\n| --- | --- |\n|  | mm |\n| A | 1 |',
    '† Not called.',
    '[^2]: See <https://example.org/~doe>.',
    '## References',
    '- [1] Doe J. Lawns.\n',
  ]);
});

it('writes some of the blocks that an answer shows', () => {
  const blocks = ['Dry.', 'Wet.'].map((text) => ({ type: 'quote', text, section: null, boxes: [] }));
  expect(writeBlocks({ blocks, sections: [], tables: [] }, blocks.slice(1))).toBe('> Wet.');
});
