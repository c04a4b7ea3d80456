import { expect, it } from 'vitest';
import { paperFromJats } from '../../../../src/core/input/jats/jats.js';
import { LEARNED_PARTS } from '../../../../src/runtime/readers/learned-parts.js';

const REFERENCES = '<ref-list><ref id="r1"><mixed-citation>Doe J. Lawns. 2001.</mixed-citation></ref></ref-list>';

function read(body, { back = '', floats = '' } = {}) {
  const xml = `<article><front><article-meta><title-group><article-title>Lawns</article-title></title-group></article-meta></front>
    <body><sec><label>1</label><title>Aims</title>${body}</sec></body><back>${back}</back><floats-group>${floats}</floats-group></article>`;
  return paperFromJats(xml, 'full', LEARNED_PARTS);
}
const blocksIn = (...parts) =>
  read(...parts)
    .full.blocks.slice(1)
    .map(({ type, text, number }) => `${type}${number ? ` ${number}` : ''}: ${text}`);
const tableIn = (rows) => read(`<table-wrap><table>${rows}</table></table-wrap>`).full;

it("splits a paragraph at displayed formulas and lists, and leaves formulas and code out of the models' text", () => {
  const { full, sections } =
    read(`<p>It has <inline-formula><mml:math><mml:msup><mml:mi>n</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math></inline-formula> parts:
    <disp-formula><label>(3)</label><alternatives><tex-math>\\documentclass{minimal}\\begin{document}$$a = \\frac{b}{c}$$\\end{document}</tex-math>
    <mml:math><mml:mi>a</mml:mi></mml:math></alternatives></disp-formula> where
    <list list-type="roman-lower"><list-item><p>b is wet,</p></list-item><list-item><p>c is dry.</p></list-item></list></p>
    <preformat>\nif dry:\n  water()\n</preformat>`);
  expect(full.blocks).toMatchObject([
    { type: 'heading', text: '1 Aims', section: 0, boxes: [] },
    ...['paragraph', 'formula', 'paragraph', 'list-item', 'list-item', 'code'].map((type) => ({ type, section: 0 })),
  ]);
  expect([full.sections[0].text, sections[0].text]).toEqual([
    'It has n² parts:\n\na = \\frac{b}{c} (3)\n\nwhere\n\ni. b is wet,\nii. c is dry.\n\nif dry:\n  water()',
    'It has n² parts:\n\nwhere\n\ni. b is wet,\nii. c is dry.',
  ]);
});

it('reads quotations, theorems, boxes, definitions and supplements', () => {
  const body = `<disp-quote><p>Rain, rain.</p></disp-quote><statement><label>Theorem 1</label><p>It dries.</p></statement>
    <boxed-text><label>Box 1</label><caption><title>Tips</title></caption><list><list-item><p>Wait.</p></list-item></list></boxed-text>
    <def-list><def-item><term>PA</term><def><p>Poa annua</p></def></def-item></def-list>
    <supplementary-material><label>S1</label><caption><p>The data.</p></caption></supplementary-material>`;
  expect(blocksIn(body, { back: '<bio><p>Doe gardens.</p></bio>' })).toEqual([
    'quote: Rain, rain.',
    'paragraph: Theorem 1. It dries.',
    'paragraph: Box 1 Tips',
    'list-item: • Wait.',
    'list-item: PA: Poa annua',
    'note: S1 The data.',
    'note: Doe gardens.',
  ]);
});

it('puts a float or a footnote after the paragraph that first points to it, and loses none', () => {
  const figure = (n) => `<fig id="g${n}"><label>Figure ${n}</label><caption><p>A lawn.</p></caption></fig>`;
  const parts = [
    '<p>See <xref rid="g2">Figure 2</xref> <sup><xref ref-type="fn" rid="f2">b</xref></sup> and [<xref rid="r1">1</xref>].</p><p>Wait.</p>',
    {
      back: `<fn-group><fn id="f1"><p>Unused.</p></fn><fn id="f2"><label>b</label><p>In May.</p></fn></fn-group>${REFERENCES}`,
      floats: figure(1) + figure(2),
    },
  ];
  expect(blocksIn(...parts)).toEqual([
    'paragraph: See Figure 2 and [1].',
    'figure: ',
    'caption: Figure 2. A lawn.',
    'footnote b: In May.',
    'paragraph: Wait.',
    'footnote: Unused.',
    'figure: ',
    'caption: Figure 1. A lawn.',
    'reference 1: Doe J. Lawns. 2001.',
  ]);
  expect(read(...parts).full.blocks[1].crossReferences).toEqual([
    { start: 11, end: 12, to: 'captions', targets: [1] },
    { start: 12, end: 12, to: 'footnotes', targets: [0] },
    { start: 18, end: 19, to: 'references', targets: [0] },
  ]);
});

it('gives a table its spans, header, caption and notes', () => {
  const { tables, blocks } = read(`<table-wrap><label>Table 2</label><caption><p>Rain.</p></caption><table>
    <thead><tr><td rowspan="2">Lawn</td><td colspan="2">Rain</td></tr><tr><td>May</td><td>June</td></tr><tr><td colspan="3"><hr/></td></tr></thead>
    <tfoot><tr><td>All</td></tr></tfoot>
    <tbody><tr><td>A<break/>B</td><td>10<sup>9</sup></td><td>3<xref ref-type="table-fn" rid="t">a</xref></td></tr></tbody></table>
    <table-wrap-foot><fn id="t"><label>a</label><p>A guess.</p></fn></table-wrap-foot></table-wrap>`).full;
  expect(tables).toEqual([
    {
      number: '2',
      caption: 'Rain.',
      rows: [
        ['Lawn', 'Rain', ''],
        ['', 'May', 'June'],
        ['A B', '10⁹', '3ᵃ'],
        ['All', '', ''],
      ],
      headerRows: 2,
      notes: ['a A guess.'],
      page: null,
    },
  ]);
  expect(blocks.slice(1)).toMatchObject([
    { type: 'caption', text: 'Table 2. Rain.', caption: 0 },
    { type: 'table', table: 0, caption: 0 },
    { type: 'note', table: 0 },
  ]);
});

it.each([
  ['<tr><td rowspan="999999999" colspan="999999999">a</td></tr>', [['a']]],
  [
    '<tr><td rowspan="-1" colspan="wide">a</td><td>b</td></tr><tr><td>c</td></tr>',
    [
      ['a', 'b'],
      ['c', ''],
    ],
  ],
  [
    '<tgroup><tbody><row><entry namest="c1" nameend="c2" morerows="1">a</entry><entry>b</entry></row><row><entry>c</entry></row></tbody></tgroup>',
    [
      ['a', '', 'b'],
      ['', '', 'c'],
    ],
  ],
])('lays out %s', (rows, expected) => {
  expect(tableIn(rows).tables[0].rows).toEqual(expected);
});

it('gives the rows alone of a table whose spans would make it huge, and says so', () => {
  const { tables, warnings } = tableIn(
    `<tr>${'<td colspan="1000">a</td>'.repeat(500)}</tr>${'<tr><td>b</td></tr>'.repeat(500)}`,
  );
  expect([tables[0].rows.length, tables[0].rows[1], warnings]).toMatchObject([
    501,
    ['b'],
    [{ code: 'repeats_left_out' }],
  ]);
});

const [x, y, two] = ['<mi>x</mi>', '<mi>y</mi>', '<mn>2</mn>'];
it.each([
  [`<mi>δ</mi><mo>&lt;</mo><mfrac><mn>1</mn><mn>10</mn></mfrac>`, 'δ < 1/10'],
  [`${two}<mrow><mfrac><mn>1</mn>${two}</mfrac></mrow>`, '2(1/2)'],
  [`<mfrac><mrow>${x}<mo>+</mo>${y}</mrow><mrow>${two}${x}</mrow></mfrac>`, '(x + y)/(2x)'],
  [`<msup><mfrac>${x}${y}</mfrac>${two}</msup>`, '(x/y)²'],
  [
    `<munderover><mo>∑</mo><mrow><mi>i</mi><mo>=</mo><mn>1</mn></mrow><mi>Q</mi></munderover><mover>${x}<mo>¯</mo></mover>`,
    '∑ᵢ₌₁^{Q}x̄',
  ],
  [`<mo>−</mo><mi>sin</mi><mo>&#x2061;</mo>${x}<msqrt>${two}${y}</msqrt>`, '−sin x√(2y)'],
  [`<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts><mfenced>${x}${y}</mfenced>`, '¹⁴C(x,y)'],
  [
    `<semantics><mtable><mtr><mtd>${x}</mtd></mtr><mtr><mtd>${y}</mtd></mtr></mtable><annotation>z</annotation></semantics>`,
    'x; y',
  ],
])('reads the MathML %s', (math, text) => {
  expect(blocksIn(`<disp-formula><math>${math}</math></disp-formula>`)).toEqual([`formula: ${text}`]);
});
