import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bodyAndBack } from '../../../../src/core/formats/tei/body.js';
import { findAll, parseXml } from '../../../../src/core/input/jats/xml.js';
import { emptyReference } from '../../../../src/core/paper/record.js';
import { awkwardText, block, bodyWith } from '../../../support/bodies.js';

function writeTei(parts, options = {}, captions = []) {
  const body = bodyWith(parts);
  const sections = body.sections.map(() => ({ number: '1', heading: 'Aims', role: 'other' }));
  const record = { ...body, sections, captions, parsedReferences: [emptyReference('Doe J. Lawns.')] };
  return bodyAndBack(record, options).join('').replaceAll(' xmlns="http://www.tei-c.org/ns/1.0"', '');
}
const link = (start, end, to, ...targets) => ({ start, end, to, targets });

it('writes formulas, tables and notes, and links the mentions of each', () => {
  const crossReferences = [link(9, 10, 'captions', 1), link(21, 22, 'captions', 0), link(23, 23, 'footnotes', 0)];
  const tei = writeTei(
    [
      block('heading', '1 Aims'),
      block('paragraph', 'See Fig. 1 and Table 2.', { crossReferences }),
      block('formula', 'a < b', { number: '3' }),
      block('caption', 'Table 2. Rain.', { caption: 0 }),
      {
        rows: [
          ['Lawn', ''],
          ['A', '1'],
        ],
        headerRows: 1,
        notes: ['A guess.'],
        caption: 0,
      },
      block('footnote', 'In May.', { number: '*' }),
    ],
    {},
    [
      { kind: 'table', number: '2', text: 'Rain.' },
      { kind: 'figure', number: '1', text: 'A lawn.' },
    ],
  );
  expect(/<body>(.*)<\/body>/s.exec(tei)[1].split('\n')).toEqual([
    '<div><head n="1">Aims</head><p>See Fig. <ref type="figure" target="#fig_0">1</ref> and Table <ref type="table" target="#tab_0">2</ref>.' +
      '<ref type="foot" target="#foot_0">*</ref></p><formula>a &lt; b<label>(3)</label></formula></div>',
    '<figure xml:id="fig_0"><head>Figure 1</head><label>1</label><figDesc>A lawn.</figDesc></figure>',
    '<figure type="table" xml:id="tab_0"><head>Table 2</head><label>2</label><figDesc>Rain.</figDesc><table>' +
      '<row role="label"><cell>Lawn</cell><cell/></row><row><cell>A</cell><cell>1</cell></row></table><note>A guess.</note></figure>',
    '<note place="foot" n="*" xml:id="foot_0"><p>In May.</p></note>',
  ]);
});

it('gives a sentence a box on each of its lines, and only the named elements any', () => {
  // Each character is 10 points wide.
  const lines = [
    { start: 0, box: { page: 1, x: 100, y: 700, width: 90, height: 12 } },
    { start: 10, box: { page: 2, x: 50, y: 60, width: 80, height: 12 } },
  ];
  const paragraph = block('paragraph', 'Dry. Rain fell [1]', {
    lines,
    crossReferences: [link(15, 18, 'references', 0)],
  });
  expect(writeTei([paragraph], { sentences: true, coordinates: ['s', 'ref'] })).toContain(
    '<p><s coords="1,100.00,700.00,50.00,12.00">Dry. </s><s coords="1,150.00,700.00,40.00,12.00;2,50.00,60.00,80.00,12.00">' +
      'Rain fell <ref type="bibr" coords="2,100.00,60.00,30.00,12.00" target="#b0">[1]</ref></s></p>',
  );
});

it("loses none of a paragraph's text to its sentences and citations", () => {
  const textIn = (node) => (typeof node === 'string' ? node : node.children.map(textIn).join(''));
  fc.assert(
    fc.property(awkwardText(40), awkwardText(), awkwardText(40), (before, cited, after) => {
      const crossReferences = [link(before.length, before.length + cited.length, 'references', 0)];
      const tree = parseXml(
        writeTei([block('paragraph', before + cited + after, { crossReferences })], { sentences: true }),
      );
      expect(['s', 'ref'].map((name) => findAll(tree, name).map(textIn).join(''))).toEqual([
        before + cited + after,
        cited,
      ]);
    }),
  );
});
