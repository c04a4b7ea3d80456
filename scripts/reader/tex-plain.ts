// A made-up paper of a page or two in a word processor's plain style, as LaTeX. Notes, extended abstracts and drafts
// look like this, and lack many of the cues that tell the parts of a journal's paper apart.
import { escaped, type Manuscript } from './manuscript.js';
import { biography, citedDoi, citedWork, supplementHeading } from './tex-body.js';
import { byline } from './tex-byline.js';
import { fontCommand } from './tex-house-front.js';
import { dataNotice, dateLine, doiLine, downloadStamp, imprint, notices } from './tex-notices.js';

/** A paper with the settings for its paragraphs and headings. */
interface Plain {
  paper: Manuscript;
  /** A paragraph in a font `scale` times the size of the text, with `space` points above it. */
  block(scale: number, shape: string, text: string, space: number): string;
  maybe(share: number, make: () => string): string;
  headingScale: number;
  gap: number;
}

function paragraph({ paper, block, gap }: Plain, label: 'body' | 'neighbour' = 'body'): string {
  return block(1, '', paper.emit(label, paper.sentences(1, 4) + citedDoi(paper)), gap);
}

function titleBlock({ paper, block, maybe }: Plain, align: string): string {
  const scale = paper.pick([1.4, 1.6, 1.8, 2]);
  const [main, subtitle] = paper.title.split(/: (.*)/);
  const note = (text: string, size: number, after: number): string =>
    `${block(size, `\\bfseries${align}`, paper.emit('note', text), 6)}\\vspace{${after}pt}`;
  return (
    maybe(0.1, () =>
      note(
        paper.pick([paper.publication.venue, `Studies in ${paper.phrase(1, 3)}`]),
        scale * paper.pick([0.8, 1.2, 1.4]),
        paper.between(15, 60),
      ),
    ) +
    maybe(0.18, () =>
      note(
        paper.pick(['Research Article', 'Short Note', 'Letter', 'Review Article', 'Case Report']),
        paper.pick([1, 1.4, scale]),
        paper.pick([-10, 0]),
      ),
    ) +
    (subtitle && paper.chance(0.6)
      ? block(scale, `\\bfseries${align}`, escaped(main), 10) +
        block(
          paper.pick([1, 1.2]),
          `${paper.pick(['\\itshape', ''])}${align}`,
          escaped(subtitle[0].toUpperCase() + subtitle.slice(1)),
          0,
        )
      : block(scale, `\\bfseries${align}`, escaped(paper.title), 10))
  );
}

function abstract({ paper, block, headingScale, gap }: Plain): string {
  const label = block(paper.pick([headingScale, 1.2]), '\\bfseries', paper.emit('abstract', 'Abstract'), 16);
  const text = (least: number, most: number): string =>
    block(1, '', paper.emit('abstract', paper.sentences(least, most)), gap);
  if (paper.chance(0.85)) return label + text(2, 6);
  const parts = [paper.pick(['Background', 'Objective']), 'Methods', 'Results', 'Conclusions'];
  return label + parts.map((part) => block(1, '\\bfseries', paper.emit('abstract', part), 6) + text(1, 2)).join('');
}

/** A note at the foot of the page or, as in a short paper, directly under the text. */
function footnote({ paper, block }: Plain, number: number): string {
  const text = paper.emit(
    'footnote',
    paper.chance(0.3) ? paper.pick(['See ', '']) + citedWork(paper) : paper.sentences(1, 1),
  );
  if (paper.chance(0.45))
    return block(0.8, '', `${paper.pick([`${number} `, `\\textsuperscript{${number}}`])}${text}`, 12);
  return String.raw`{${paper.chance(0.4) ? String.raw`\renewcommand\thefootnote{*}` : ''}\footnotetext[${number}]{${text}}}`;
}

function sections(plain: Plain): string {
  const { paper, block, maybe, headingScale, gap } = plain;
  const [hasCapitals, hasBookmarks, subShape] = [
    paper.chance(0.35),
    paper.chance(0.1),
    paper.pick(['\\bfseries', '\\itshape']),
  ];
  const isNumbered = !hasBookmarks && paper.chance(0.5);
  const bookmark = (name: string, level: number): string =>
    hasBookmarks ? String.raw`\pdfbookmark[${level}]{${escaped(name)}}{mark${paper.between(1, 1e6)}}` : '';
  const heading = (name: string, number: string): string => {
    const isCapitals = !hasBookmarks && (hasCapitals || (headingScale === 1 && subShape === '\\bfseries'));
    return block(
      headingScale,
      '\\bfseries',
      bookmark(name, 1) + number + paper.emit('heading', isCapitals ? name.toUpperCase() : name),
      12,
    );
  };
  // With bookmarks, subheadings look just like headings, so that only the bookmarks tell them apart.
  const subsection = (): string => {
    const name = paper.phrase(1, 4);
    const text = bookmark(name, 2) + paper.emit('subheading', name);
    return (
      (hasBookmarks ? block(headingScale, '\\bfseries', text, 12) : block(1, subShape, text, gap + 4)) +
      paragraph(plain)
    );
  };
  const names = paper.pick([
    ['Introduction', 'Methods', 'Results', 'Conclusion'],
    ['Background', paper.phrase(2, 4), 'Discussion'],
    [paper.phrase(1, 3), paper.phrase(1, 3)],
    ['Introduction'],
    ['', 'Methods', 'Results'],
    ['', ''],
    ['', 'Method', 'Conclusion'],
  ]);
  const noteShare = paper.pick([0, 0.2, 0.2, 0.9]);
  const texts = names.map((name, i) => {
    const start = name ? heading(name, isNumbered ? `${i + 1} ` : '') : `\\vspace{${paper.between(2, 12)}pt}`;
    const hasSubsections = name && (hasBookmarks ? i % 2 === 0 : i > 0 && paper.chance(0.25));
    const text = hasSubsections
      ? maybe(0.5, () => paragraph(plain)) + paper.repeat(paper.between(1, 2), subsection).join('')
      : paragraph(plain);
    const smallType = maybe(
      0.15,
      () => block(0.85, '', paper.emit('body', paper.sentences(1, 3)), 6) + paragraph(plain),
    );
    return (
      start +
      text +
      smallType +
      maybe(0.3, () => `\\medskip${paragraph(plain)}`) +
      maybe(noteShare, () => footnote(plain, i + 1))
    );
  });
  return texts.join('\n');
}

function referenceList(plain: Plain): string {
  const { paper, block, maybe, headingScale } = plain;
  const mark = paper.pick([(n: number) => `[${n}] `, (n: number) => `${n}. `, () => '']);
  const [space, hanging, scale] = [
    paper.pick([0, 3]),
    paper.pick(['', '\\hangindent1.5em ']),
    paper.pick([0.8, 0.9, 1]),
  ];
  const heading = (text: string): string => block(headingScale, '\\bfseries', text, 12);
  const entries = (): string =>
    paper
      .repeat(paper.between(2, 6), (i) =>
        block(scale, hanging, mark(i + 1) + paper.emit('reference', citedWork(paper)), space),
      )
      .join('');
  const second = (): string =>
    maybe(0.5, () => heading(paper.emit('heading', 'Supplementary material')) + paragraph(plain)) +
    heading(supplementHeading(paper)) +
    entries();
  const biographies = (): string =>
    paper.authors
      .slice(0, 3)
      .map((name) => block(scale, '', paper.emit('note', biography(paper, name)), paper.between(8, 16)))
      .join('');
  const table = (): string =>
    block(scale, '', paper.emit('caption', `Table 1: ${paper.phrase(3, 8)}.`), 18) +
    paper
      .repeat(paper.between(3, 7), () =>
        block(
          scale,
          '',
          paper.emit(
            'table',
            `${paper.phrase(2, 4)} ${paper.between(100, 2020)} 0.${paper.between(1, 99)} (${paper.between(1990, 2020)})`,
          ),
          1,
        ),
      )
      .join('');
  const start = mark(1) && paper.chance(0.25) ? '\\bigskip' : heading(paper.emit('heading', 'References'));
  return start + entries() + (paper.chance(0.1) ? second() : paper.chance(0.15) ? table() : maybe(0.15, biographies));
}

export function inPlainStyle(paper: Manuscript): string {
  const size = paper.pick([10, 10, 11, 12]);
  const block: Plain['block'] = (scale, shape, text, space) =>
    String.raw`\vspace{${space}pt}{${fontCommand(paper, scale * size, [shape])}\noindent ${text}\par}`;
  const maybe: Plain['maybe'] = (share, make) => (paper.chance(share) ? make() : '');
  const plain = { paper, block, maybe, headingScale: paper.pick([1, 1.1, 1.2, 1.4]), gap: paper.pick([0, 2, 5]) };
  const [align, hasColumns] = [paper.pick(['\\centering', '']), paper.chance(0.25)];
  const citation = (): string => paper.emit('note', imprint(paper) + maybe(0.6, () => ` ${doiLine(paper)}`));
  const [nameScale, placeShape] = [paper.pick([1, 1.1, 1.2]), paper.pick(['\\itshape', '']) + align];
  const [names] = byline(
    paper,
    { names: (text) => block(nameScale, align, text, 8), places: (text) => block(0.9, placeShape, text, 4) },
    0,
  );
  const translation = (): string =>
    block(
      paper.pick([1, 1.2, 1.4]),
      paper.pick(['\\itshape', '', '\\bfseries']) + align,
      paper.emit('translation', paper.foreignTitle()),
      paper.between(0, 8),
    );
  const title = titleBlock(plain, align) + maybe(0.08, translation);
  const closing = (label: 'note' | 'neighbour', doi?: string): string =>
    block(
      0.7,
      '',
      paper.emit(label, `Received ${paper.between(1, 28)} May ${paper.publication.year}; ${doiLine(paper, doi)}`),
      6,
    );
  const isLetter = hasColumns && paper.chance(0.5);
  const previous = isLetter
    ? `${paper.repeat(paper.between(2, 5), () => paragraph(plain, 'neighbour')).join('')}${closing('neighbour', paper.doi())}\\bigskip`
    : '';
  const foot = [
    maybe(0.12, () => paper.emit('note', dataNotice(paper))),
    maybe(0.4, citation),
    maybe(0.12, () => paper.emit('note', downloadStamp(paper))),
  ]
    .filter(Boolean)
    .join('\\\\');
  return String.raw`\documentclass[${size}pt${hasColumns ? ',twocolumn' : ''}]{article}
\usepackage[T1]{fontenc}\usepackage{${paper.pick(['mathptmx', 'tgheros'])}}\usepackage{fancyhdr}
\usepackage[margin=25mm${hasColumns && !isLetter ? `,bottom=${paper.between(25, 190)}mm` : ''}]{geometry}
\usepackage{hyperref,bookmark}${maybe(0.3, () => `\\hypersetup{pdftitle={${escaped(paper.title)}}}`)}
\fancypagestyle{first}{\fancyhf{}\renewcommand\headrulewidth{0pt}\fancyfoot[L]{\scriptsize ${foot}}}\pagestyle{empty}
\begin{document}\thispagestyle{first}\raggedright
${previous || maybe(0.25, () => block(0.8, '', citation(), 0))}
${paper.chance(0.15) ? names + title : title + maybe(0.06, () => block(1, align, paper.pick(['by', 'By']), paper.between(6, 50))) + names}
${maybe(0.15, () => block(0.9, align, paper.emit('note', dateLine(paper)), 6))}
${maybe(isLetter ? 0.3 : 0.7, () => abstract(plain))}
${maybe(0.3, () => block(1, '', `${paper.emit('keywords', 'Keywords:')} ${paper.keywords()}`, 6))}
${notices(paper, 0.06)
  .map((note) => block(0.8, '', note, 6))
  .join('')}
${sections(plain)}
${maybe(0.75, () => referenceList(plain))}${isLetter ? closing('note') : ''}
\end{document}`;
}
