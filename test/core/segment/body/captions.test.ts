import { expect, it } from 'vitest';
import { captionLines, printedCaptions } from '../../../../src/core/segment/body/captions.js';
import { captionLabel } from '../../../../src/core/segment/wording.js';
import { BODY, FRONT, labelledLines, put, typesetPdf } from '../../../support/typeset.js';

it.each([
  ['Figure  2. A lawn in May.', 'figure', '2'],
  ['Fig. 3 a The north lawn. b The south lawn.', 'figure', '3'],
  ['Fig. 4 mRNA in the roots', 'figure', '4'],
  ['Map 1: The lawns of the town', 'figure', '1'],
  ['Extended Data Table 1 | Rain', 'table', 'Extended Data 1'],
  ['Table. Rain on each lawn', 'table', null],
  ['Algorithm 1 Watering', 'text', '1'],
])('reads the label of "%s"', (text, kind, number) => {
  expect(captionLabel(text)).toMatchObject({ kind, number });
});

it.each(['Table 2 shows the rain.', 'Figure 1 a lawn that we saw', 'Table salt was spread.'])(
  'finds no label in "%s"',
  (text) => {
    expect(captionLabel(text)).toBeUndefined();
  },
);

/** The texts of the lines under the paper's text, in the order in which they are read. */
async function readOrder(after) {
  const lines = labelledLines(await typesetPdf([...FRONT, ...BODY], { after }));
  return lines.filter(({ baseline }) => baseline > 550).map(({ text }) => text);
}

const stack = (pdf, lines, x, y) => {
  for (const [i, text] of lines.entries()) put(pdf, text, x, y + 10 * i, { size: 8.5 });
};

it('reads a caption in the margin before the table beside it', async () => {
  const caption = ['Table 1 Water that was used', 'on each lawn in the summer,', 'in litres'];
  const order = await readOrder((pdf) => {
    stack(pdf, caption, 72, 560);
    stack(pdf, ['Lawn', 'North', 'South', 'East'], 220, 560);
    stack(pdf, ['May', '12', '14', '16'], 320, 560);
  });
  expect(order).toEqual([...caption, 'Lawn\tMay', 'North\t12', 'South\t14', 'East\t16']);
});

it('reads both halves of a caption in two columns before the text under it', async () => {
  const left = [
    'Figure 1. The lawns of the town as they were in May, seen',
    'from the air. The north lawn is the largest of them, and it',
  ];
  const right = [
    'is the only one with a hedge. The south lawn lies in the sun',
    'all day, and it needs the most water of all in the summer.',
  ];
  const order = await readOrder((pdf) => {
    stack(pdf, left, 72, 560);
    stack(pdf, right, 310, 560);
    for (const [x, word] of [
      [72, 'left'],
      [310, 'right'],
    ])
      for (let row = 0; row < 8; row++)
        put(pdf, `The text goes on in the ${word} column of the page, line ${row}`, x, 584 + 12 * row);
  });
  expect(order.slice(0, 4)).toEqual([...left, ...right]);
});

it('joins a caption that goes on at the top of the next page', () => {
  const start = [
    'Figure 1. The lawns of the town as they were in May, seen',
    'from the air. The north lawn is the largest of them, and it',
  ];
  const makeLine = (text, page, baseline) => ({ text, page, baseline, size: 8, left: 72, right: 290 });
  const makePassage = (label, lines) => ({
    label,
    lines,
    page: lines[0].page,
    text: lines.map(({ text }) => text).join(' '),
  });
  const end = makeLine('is the only one with a hedge.', 2, 60);
  const [caption, ...others] = printedCaptions([
    makePassage(
      'caption',
      start.map((text, i) => makeLine(text, 1, 700 + 10 * i)),
    ),
    makePassage('footnote', [makeLine('1 A note.', 1, 740)]),
    makePassage('caption', [end]),
  ]);
  expect([captionLines(caption).map(({ text }) => text), others]).toEqual([[...start, end.text], []]);
});
