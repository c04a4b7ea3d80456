// A made-up paper in a made-up house style, as LaTeX: a journal's, a law review's, a letter's or a manuscript's.
import type { Manuscript } from './manuscript.js';
import {
  type BodyStyle,
  bodyStyle,
  ending,
  paragraphs,
  references,
  sections,
  statements,
  supplementHeading,
} from './tex-body.js';
import { fontCommand, houseFront, thesisFront } from './tex-house-front.js';
import { closingNotes, imprint } from './tex-notices.js';

const FONTS = ['mathptmx', 'mathptmx', 'mathpazo', 'lmodern', 'charter', 'newcent', 'tgheros'];

/** Three levels of heading, each less prominent than the one above. */
function headingStyles(paper: Manuscript, size: number): string {
  const family = paper.pick(['', '\\sffamily']);
  const [top, second, third] = paper.pick([
    [
      [1.3, '\\bfseries'],
      [1.1, '\\bfseries'],
      [1, '\\itshape'],
    ],
    [
      [1, '\\bfseries'],
      [1, '\\itshape'],
      [0.95, '\\itshape'],
    ],
    [
      [1, '\\bfseries\\MakeUppercase'],
      [1, '\\bfseries'],
      [1, '\\itshape'],
    ],
    [
      [0.95, '\\MakeUppercase'],
      [1, '\\itshape'],
      [0.95, '\\itshape'],
    ],
    [
      [1, '\\scshape'],
      [1, '\\itshape'],
      [0.95, '\\itshape'],
    ],
    [
      [1.4, ''],
      [1, '\\bfseries'],
      [1, '\\bfseries\\itshape'],
    ],
    [
      [1.15, '\\bfseries'],
      [1, '\\bfseries\\itshape'],
      [1, '\\itshape'],
    ],
  ] as [scale: number, shape: string][][]);
  const [align, stop] = [paper.pick(['\\raggedright', '\\raggedright', '\\centering']), paper.pick(['', '.'])];
  const style = (command: string, [scale, shape]: [number, string], side: string): string =>
    String.raw`\titleformat{${command}}{${side}${fontCommand(paper, size * scale, [family])}${shape.replace('\\MakeUppercase', '')}}{\the${command.slice(1)}${stop}}{.6em}{${shape.includes('Upper') ? '\\MakeUppercase' : ''}}
\titlespacing*{${command}}{0pt}{${paper.between(6, 16)}pt}{${paper.between(0, 7)}pt}`;
  const roman = paper.chance(0.25)
    ? String.raw`\renewcommand\thesection{\Roman{section}}\renewcommand\thesubsection{\Alph{subsection}}`
    : '';
  return (
    roman +
    style('\\section', top, align) +
    style('\\subsection', second, '\\raggedright') +
    style('\\subsubsection', third, '\\raggedright')
  );
}

function referenceList(paper: Manuscript, size: number, { headings }: BodyStyle): string {
  const mark = paper.pick([
    (n: number) => `[${n}] `,
    (n: number) => `${n}. `,
    (n: number) => `${n}\\quad `,
    (n: number) => `\\textsuperscript{${n}}`,
    () => '',
    () => '',
    () => '',
  ]);
  const isHeaded = mark(1) === '' || paper.chance(headings === 'none' ? 0.3 : 0.9);
  const heading = isHeaded
    ? `\\section*{${paper.emit('heading', paper.pick(['References', 'References', 'Literature Cited', 'Bibliography', 'Works Cited', 'Literatura citada', 'Quellen', 'Sources']))}}`
    : '\\par\\bigskip';
  const indent = paper.pick(['\\hangindent1.5em', '\\hangindent1.5em', '\\smallskip']);
  const font = fontCommand(paper, size * paper.pick([0.75, 0.85, 0.9, 1]), ['']);
  const list = (): string =>
    `{${font}${references(paper)
      .map((entry, i) => `\\par${indent}\\noindent ${mark(i + 1)}${entry}`)
      .join('\n')}\\par}`;
  const first = heading + list();
  return paper.chance(0.08) ? `${first}\\section*{${supplementHeading(paper)}}${list()}` : first;
}

/** The end of the previous paper, on the page where a letter starts. */
function previousPaper(paper: Manuscript): string {
  const entries = paper.repeat(
    paper.between(3, 12),
    (i) => `\\par\\noindent ${i + 1}. ${paper.emit('neighbour', paper.reference())}`,
  );
  return `${paper.emit('neighbour', paper.sentences(3, 14))}\\par\\medskip{\\scriptsize ${entries.join('')}\\par}\\bigskip\\bigskip`;
}

/** The start of the next paper, on the page where a letter ends. */
function nextPaper(paper: Manuscript, size: number): string {
  const part = (scale: number, shape: string, text: string): string =>
    `\\par\\bigskip{${fontCommand(paper, scale * size, [shape])}\\noindent\\raggedright ${paper.emit('neighbour', text)}\\par}`;
  const names = paper.repeat(paper.between(1, 4), () => paper.name()).join(', ');
  const title = part(paper.titleScale, '\\bfseries', paper.phrase(6, 12));
  return title + part(1.1, '', names) + part(0.8, '', paper.affiliation()) + part(1, '', paper.sentences(5, 12));
}

export function inHouseStyle(paper: Manuscript): string {
  const kind = paper.pick([
    'journal',
    'journal',
    'journal',
    'journal',
    'journal',
    'letter',
    'letter',
    'essay',
    'essay',
    'manuscript',
    'manuscript',
    'thesis',
  ]);
  const size = paper.pick(kind === 'manuscript' || kind === 'thesis' ? [11, 12] : [9, 10, 10, 11]);
  const hasColumns = kind === 'letter' || (kind === 'journal' && paper.chance(0.65));
  const style: BodyStyle = {
    ...bodyStyle(paper),
    ...(kind === 'essay' && { footnotes: [0.9, 6], displays: 0 }),
    headings: paper.pick(
      kind === 'letter'
        ? ['none', 'none', 'not-the-first']
        : kind === 'essay'
          ? ['none', 'not-the-first', 'all']
          : ['all', 'all', 'all', 'not-the-first'],
    ),
    starred: paper.chance(0.6),
  };
  const {
    head,
    foot,
    signature = '',
  } = kind === 'thesis' ? thesisFront(paper, size) : houseFront(paper, size, kind !== 'letter');
  const front =
    {
      letter: `${paper.chance(0.7) ? previousPaper(paper) : ''}${head}`,
      manuscript: `\\vspace*{${paper.between(0, 120)}pt}${head}${paper.chance(0.6) ? '\\newpage' : ''}`,
    }[kind] ?? (hasColumns ? `\\twocolumn[{${head}\\vspace{10pt}}]` : head);
  const runningHead = paper.emit(
    'furniture',
    paper.pick([
      paper.publication.venue,
      imprint(paper),
      `${paper.authors[0] ?? paper.group} et al.`,
      paper.title.slice(0, 45),
    ]),
  );
  const list = kind === 'essay' && paper.chance(0.7) ? '' : referenceList(paper, size, style);
  return String.raw`\documentclass[${size}pt${hasColumns ? ',twocolumn' : ''}]{extarticle}
\usepackage[T1]{fontenc}\usepackage{helvet}\usepackage{${paper.pick(FONTS)}}\usepackage{titlesec,fancyhdr,lineno}
\usepackage[${kind === 'essay' ? 'paperwidth=16cm,paperheight=24cm' : paper.pick(['a4paper', 'letterpaper'])},margin=${paper.between(hasColumns ? 16 : 22, hasColumns ? 22 : 32)}mm,columnsep=6mm]{geometry}
\usepackage[font=${paper.pick(['small', 'footnotesize', 'normalsize', '{sf,footnotesize}', '{it,small}'])},labelfont=${paper.pick(['bf', 'up', 'sc'])},labelsep=${paper.pick(['colon', 'period', 'quad', 'newline'])}]{caption}
${headingStyles(paper, size)}
${paper.chance(0.3) ? String.raw`\makeatletter\renewcommand\@makefntext[1]{\indent\@thefnmark. #1}\makeatother` : ''}
\newcommand\aside[1]{{\makeatletter\expandafter\def\csname @makefntext\endcsname##1{\noindent##1}\footnotetext{#1}}}
\pagestyle{fancy}\fancyhf{}\fancyhead[${paper.pick(['L', 'C'])}]{\footnotesize ${runningHead}}\fancy${paper.pick(['head[R]', 'foot[C]'])}{\thepage}
\sloppy${paper.chance(0.25) ? String.raw`\parindent0pt\parskip6pt` : ''}${kind === 'manuscript' ? String.raw`\linespread{${paper.pick([1.1, 1.4, 1.8])}}` : ''}
\begin{document}${paper.chance(0.75) ? `\\setcounter{page}{${paper.publication.page}}` : ''}${kind === 'manuscript' && paper.chance(0.3) ? '\\linenumbers' : ''}
${front}\thispagestyle{${paper.pick(['empty', 'plain'])}}${paper.chance(0.2) ? '\\raggedright' : ''}
${foot}

${sections(paper, style)}
${kind === 'essay' ? paragraphs(paper, style, 2) : statements(paper)}
${paper.chance(0.6) ? signature + list : list + signature}
${kind === 'letter' && paper.titleScale > 1.2 && paper.chance(0.6) ? nextPaper(paper, size) : ending(paper, style)}
${closingNotes(paper)}\end{document}`;
}
