// A PDF of a journal article that has every part of a record: venue, DOI, affiliations, captions, notes and references.
import { CONCLUSION, INTRODUCTION, METHOD, PARSING } from './papers.js';
import { BOLD, heading, ITALIC, mark, prose, put, title, typesetPdf } from './typeset.js';

export const CITED = [
  'Author A, Writer B. A first made-up paper on parsing. Journal of Examples. 2001;3(2):1–9.',
  'Person C. Counting trees with care. Sample Lett. 2005;14:201–206. doi:10.1234/sl.14.201',
  'Someone D. A second look at samples. London: Example Press; 2010.',
];

const LEAD = 'Others have built such parsers before us, and they found that it helps';
const CITING = {
  brackets: [[`${LEAD} [1–3], if not always [2].`]],
  superscripts: [[`${LEAD},`], mark('1–3'), [' if not always.'], mark('2')],
  names: [[`${LEAD} (Author and Writer, 2001). However, Person (2005) differs.`]],
};

export function drawArticle(citing = 'brackets', text = PARSING.title) {
  const place = (number, name) => [mark(number), [name]];
  const after = (pdf) => {
    put(pdf, 'Journal of Made-Up Examples (2020) 12(3): 45–67 https://doi.org/10.1234/ex.2020.45', 72, 50, { size: 8 });
    put(
      pdf,
      [mark('*'), ['The order of the treebanks was drawn by lot, and it made no difference to any result.']],
      72,
      740,
      { size: 8 },
    );
  };
  return typesetPdf(
    [
      title(text),
      { lines: [[['Jane Doe'], mark('1'), [' and John van Roe'], mark('1,2')]], size: 12 },
      {
        lines: [
          place('1', 'Department of Examples, Sample University, Iceland'),
          place('2', 'Example Institute, Peru'),
        ],
        size: 9,
        font: ITALIC,
      },
      { text: 'Correspondence: j.vanroe@example.org', size: 9, space: 2 },
      heading('Abstract'),
      prose(PARSING.abstract),
      { lines: [[['Keywords: ', { font: BOLD }], ['parsing, treebanks']]] },
      heading('1 Introduction'),
      prose(INTRODUCTION),
      { lines: [CITING[citing]] },
      heading('2 Method'),
      prose(METHOD),
      { text: 'Figure 1. The parser and its layers.', size: 9, space: 30 },
      { text: 'Table 1: The accuracy of each parser.', size: 9, space: 20 },
      heading('3 Conclusion'),
      prose(CONCLUSION),
      heading('References'),
      ...CITED.map((entry, i) => ({ text: `${citing === 'names' ? '' : `${i + 1}. `}${entry}`, size: 9, space: 3 })),
    ],
    { after },
  );
}

/** A JATS article with one section, which has a paragraph and a table. */
export const shortJats = (title = 'Lawns', text = 'Lawns are dry.') =>
  Buffer.from(`<article><front><article-meta><title-group><article-title>${title}</article-title></title-group></article-meta></front>
  <body><sec><title>Aims</title><p>${text}</p><table-wrap><table><tr><th>Lawn</th><th>Rain</th></tr><tr><td>A | B</td><td>3</td></tr></table></table-wrap></sec></body></article>`);

/** The section of `shortJats` in Markdown. */
export const SHORT_SECTION = '## Aims\n\nLawns are dry.\n\n| Lawn | Rain |\n| --- | --- |\n| A \\| B | 3 |';
