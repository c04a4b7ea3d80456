import { describe, expect, it } from 'vitest';
import { CONCLUSION, INTRODUCTION, METHOD, REFERENCES } from '../../../support/papers.js';
import { BODY, BOLD, FRONT, heading, ITALIC, outline, prose, ROMAN, read } from '../../../support/typeset.js';

const text = prose(METHOD);
const roles = ({ sections }) => sections.map(({ role }) => role);
const smallCapitals = (number, ...words) => ({
  space: 14,
  lines: [[[number], ...words.flatMap((word) => [[` ${word[0]}`], [word.slice(1).toUpperCase(), { size: 8 }]])]],
});

describe('sections', () => {
  it('have Arabic numbers, may take two lines or follow each other, and are not a numbered list', async () => {
    const paper = await read([
      ...FRONT,
      heading('1. Introduction'),
      prose(INTRODUCTION),
      { lines: ['1. We build a parser', '2. We test it on twelve treebanks', '3. We give it away'] },
      heading('', { lines: ['2. A Parser That Borrows from', 'Other Languages'] }),
      heading('2.1 Encoder', { size: 10, space: 4 }),
      heading('2.1.1 Layers', { size: 10, font: ITALIC, space: 4 }),
      text,
      heading('3. Experiments'),
      text,
      heading('4. Summary'),
      prose(CONCLUSION),
    ]);
    expect(outline(paper)).toEqual([
      '1|1|Introduction',
      '1|2|A Parser That Borrows from Other Languages',
      '2|2.1|Encoder',
      '3|2.1.1|Layers',
      '1|3|Experiments',
      '1|4|Summary',
    ]);
    expect(roles(paper)).toEqual(['introduction', 'other', 'other', 'other', 'results', 'conclusion']);
  });

  it('have Roman numbers and small capitals, with letters under them', async () => {
    const sub = (words) => heading(words, { font: ITALIC, size: 10, space: 6 });
    const paper = await read([
      ...FRONT,
      smallCapitals('I.', 'Introduction'),
      text,
      smallCapitals('II.', 'Related', 'Work'),
      sub('A. Parsers'),
      text,
      sub('B. Treebanks'),
      text,
      smallCapitals('III.', 'Conclusion'),
      text,
      smallCapitals('', 'Acknowledgment'),
      text,
    ]);
    expect(outline(paper)).toEqual([
      '1|I|INTRODUCTION',
      '1|II|RELATED WORK',
      '2|A|Parsers',
      '2|B|Treebanks',
      '1|III|CONCLUSION',
      '1||ACKNOWLEDGMENT',
    ]);
    expect(roles(paper).slice(1)).toEqual([
      'related-work',
      'related-work',
      'related-work',
      'conclusion',
      'acknowledgements',
    ]);
  });

  it('have letters', async () => {
    const paper = await read([
      ...FRONT,
      ...['A. Introduction', 'B. The Parser', 'C. Conclusion'].flatMap((words) => [heading(words), text]),
    ]);
    expect(outline(paper)).toEqual(['1|A|Introduction', '1|B|The Parser', '1|C|Conclusion']);
    expect(roles(paper)).toEqual(['introduction', 'other', 'conclusion']);
  });

  it.each([
    ['bold', (words) => heading(words)],
    ['capitals', (words) => heading(words.toUpperCase(), { font: ROMAN, size: 10 })],
  ])('have no numbers, in %s', async (_, top) => {
    const sub = (words) => heading(words, { font: ITALIC, size: 10, space: 8 });
    const paper = await read([
      ...FRONT,
      top('Background'),
      text,
      top('Methods'),
      sub('Study design'),
      text,
      sub('Statistics'),
      text,
      top('A Closer Look'),
      text,
      top('Discussion'),
      text,
    ]);
    expect(outline(paper).map((line) => line.toLowerCase())).toEqual([
      '1||background',
      '1||methods',
      '2||study design',
      '2||statistics',
      '1||a closer look',
      '1||discussion',
    ]);
    expect(roles(paper)).toEqual(['introduction', 'method', 'method', 'method', 'other', 'conclusion']);
  });

  it('begin with the text before the first heading', async () => {
    const { sections } = await read([
      ...FRONT.slice(0, 2),
      ...Array(3).fill(prose(INTRODUCTION)),
      ...['Method', 'Conclusion'].flatMap((words) => [heading(words), text]),
    ]);
    expect(sections[0]).toEqual({
      number: null,
      heading: '',
      level: 1,
      role: 'introduction',
      page: 1,
      text: Array(3).fill(INTRODUCTION).join('\n\n'),
    });
  });

  it('may stand right under each other in one font', async () => {
    const small = (words, space = 14) => heading(words, { size: 10, space });
    const paper = await read([
      ...FRONT,
      small('INTRODUCTION'),
      text,
      small('METHODS'),
      small('Study design', 0),
      text,
      small('RESULTS'),
      text,
    ]);
    expect(outline(paper)).toEqual(['1||INTRODUCTION', '1||METHODS', '2||Study design', '1||RESULTS']);
  });

  it('are no appendix for starting with "Annex"', async () => {
    const paper = await read([
      ...FRONT,
      ...['Introduction', 'Annexin staining', 'Results', 'Annex 1'].flatMap((words) => [heading(words), text]),
    ]);
    expect(roles(paper)).toEqual(['introduction', 'other', 'results', 'appendix']);
  });

  it('keep paragraphs that start like a note, and those in small type', async () => {
    const paragraphs = [
      prose(`Email was how we asked the linguists for their trees. ${METHOD}`),
      prose(`Correspondence between the two treebanks is close. ${METHOD}`),
      { text: CONCLUSION, size: 8.5 },
      text,
    ];
    const paper = await read([...FRONT, ...BODY.slice(0, 3), ...paragraphs]);
    expect(paper.sections[1].text.split('\n\n')).toEqual(paragraphs.map((it) => it.text));
  });

  it('may run into their paragraph', async () => {
    const runIn = {
      lines: [
        [['2.1. Data. ', { font: BOLD }], ['We use twelve treebanks of very different sizes for all of our work.']],
      ],
    };
    const paper = await read([...FRONT, ...BODY.slice(0, 4), runIn, ...BODY.slice(4)]);
    expect(paper.sections[2]).toMatchObject({
      number: '2.1',
      heading: 'Data',
      text: 'We use twelve treebanks of very different sizes for all of our work.',
    });
  });

  it('take their levels from bookmarks that agree with the page', async () => {
    const after = (pdf) => {
      pdf.outline.addItem('Trees').addItem('Leaves');
      for (const name of ['Forests', 'Not on the Page']) pdf.outline.addItem(name);
    };
    const paper = await read([...FRONT, ...['Trees', 'Leaves', 'Forests'].flatMap((words) => [heading(words), text])], {
      after,
    });
    expect(outline(paper)).toEqual(['1||Trees', '2||Leaves', '1||Forests']);
  });

  it('go on with appendices after the references', async () => {
    const list = REFERENCES.map((entry, i) => ({ text: `[${i + 1}] ${entry}`, space: 0 }));
    const paper = await read([
      ...FRONT,
      ...BODY,
      heading('References'),
      ...list,
      heading('A Proofs'),
      text,
      heading('Appendix B: More Results'),
      text,
    ]);
    expect(outline(paper).slice(3)).toEqual(['1|A|Proofs', '1|B|More Results']);
    expect(roles(paper).slice(3)).toEqual(['appendix', 'appendix']);
    expect(paper.references).toEqual(REFERENCES);
  });
});

describe('references', () => {
  const AUTHOR_YEAR = [
    'Author, A., and Writer, B. (2001). A first made-up paper on parsing, with a title that is long enough to wrap. Journal of Examples, 3, 1–9.',
    'de Person, C. (2005). A second made-up paper, which also has a rather long title to fill its line. In Proceedings of Examples.',
    'Someone, D. (2010). Trees. Example Press.',
  ];
  const frames = [72, 320].map((x) => ({ x, y: 100, width: 225, bottom: 600 }));

  it.each([
    ['numbers in brackets', REFERENCES, (entry, i) => ({ text: `[${i + 1}] ${entry}`, hanging: 14 })],
    ['plain numbers', AUTHOR_YEAR, (entry, i) => ({ text: `${i + 1}. ${entry}` })],
    ['a hanging indent', AUTHOR_YEAR, (entry) => ({ text: entry, hanging: 12 })],
    ['white space', AUTHOR_YEAR, (entry) => ({ text: entry, space: 5 })],
    ['nothing but their names', AUTHOR_YEAR, (entry) => ({ text: entry })],
  ])('are separated by %s', async (_, entries, set) => {
    const list = entries.map((entry, i) => ({ size: 9, space: 0, ...set(entry, i) }));
    expect((await read([...FRONT, ...BODY, heading('References'), ...list], { frames })).references).toEqual(entries);
  });

  it('end where the tables of a manuscript begin', async () => {
    const rows = [1, 2, 3, 4, 5, 6].map((i) => ({
      text: `Observations 3,39${i} 3,397 0.1${i} (0.129) in 200${i}`,
      size: 9,
      space: 2,
    }));
    const list = AUTHOR_YEAR.map((text) => ({ text, size: 9, hanging: 12 }));
    const paper = await read([
      ...FRONT,
      ...BODY,
      heading('References'),
      ...list,
      { text: 'Table 1: The scores of each parser.', size: 9, space: 20 },
      ...rows,
    ]);
    expect(paper.references).toEqual(AUTHOR_YEAR);
  });

  it('need no heading when they are numbered', async () => {
    const paper = await read([
      ...FRONT,
      ...BODY,
      ...REFERENCES.map((entry, i) => ({ text: `[${i + 1}] ${entry}`, size: 9, space: i ? 0 : 20 })),
    ]);
    expect([paper.references, paper.sections.at(-1).text]).toEqual([REFERENCES, CONCLUSION]);
  });
});
