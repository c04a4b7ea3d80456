// The first page of a made-up paper in a made-up journal's style, as LaTeX.
import { escaped, type Manuscript } from './manuscript.js';
import { byline } from './tex-byline.js';
import { doiLine, imprint, notices } from './tex-notices.js';

export interface HouseFront {
  /** The matter that spans the page, or heads the first column. */
  head: string;
  /** Notes that stand at the foot of the first column. */
  foot: string;
  /** The authors' names, if they sign at the end of the paper. */
  signature?: string;
}

const ARTICLE_TYPES = [
  'Research Article',
  'ORIGINAL PAPER',
  'Short Communication',
  'REVIEW',
  'Case report',
  'Letters',
  'ESSAY',
  'Full length article',
  'Research',
  'COMMENTARY',
  'Original Investigation',
  'Chapter 4',
  'Perspectives',
  'Brief Report',
  'Accepted Manuscript',
  'Working Paper No. 12',
];
const PARTS = [
  ['Background', 'Methods', 'Results', 'Conclusions'],
  ['Objective', 'Design', 'Setting', 'Participants', 'Results', 'Conclusion', 'Trial registration'],
  ['Introduction', 'Methods', 'Results', 'Discussion'],
  ['Purpose', 'Findings', 'Originality/value'],
];

export function fontCommand(paper: Manuscript, size: number, shapes: readonly string[]): string {
  return String.raw`\fontsize{${size.toFixed(1)}}{${(1.2 * size).toFixed(1)}}\selectfont${paper.pick(shapes)} `;
}

/** A paragraph in its own TeX group, with some space after it. */
function setParagraph(paper: Manuscript, font: string, text: string): string {
  return text && String.raw`{${font}\noindent ${text}\par}\vspace{${paper.between(3, 16)}pt}`;
}

function masthead(paper: Manuscript, size: number): string {
  const note = (text: string, font: string, share: number): string =>
    paper.chance(share)
      ? setParagraph(paper, font + paper.pick(['', '\\centering ', '\\raggedleft ']), paper.emit('note', text))
      : '';
  const small = fontCommand(paper, 0.8 * size, ['', '\\itshape', '\\sffamily']);
  return (
    paper
      .shuffled([
        note(imprint(paper), small, 0.6),
        note(
          paper.publication.venue,
          fontCommand(paper, size * paper.pick([1.3, 1.7, 2.2, 3]), [
            '',
            '\\bfseries',
            '\\sffamily\\bfseries',
            '\\itshape',
          ]),
          0.35,
        ),
        note(doiLine(paper), small, 0.3),
      ])
      .join('') +
    note(
      paper.chance(0.7)
        ? paper.pick(ARTICLE_TYPES)
        : paper.pick([
            paper.phrase(1, 4).toUpperCase(),
            paper.phrase(1, 4).toLowerCase(),
            `Special Issue: ${paper.phrase(3, 9)}`,
          ]),
      fontCommand(paper, size * paper.pick([0.9, 1.1, 1.4, 1.8]), ['', '\\bfseries', '\\sffamily', '\\itshape']),
      0.45,
    )
  );
}

function title(paper: Manuscript, size: number, align: string): string {
  const scale = paper.titleScale;
  const shapes = ['\\bfseries', '\\bfseries', '\\sffamily\\bfseries', '', '\\sffamily', '\\scshape'];
  const cased = (text: string): string => (paper.chance(scale < 1.3 ? 0.4 : 0.1) ? text.toUpperCase() : text);
  const [main, subtitle] = escaped(paper.title)
    .split(/(?<=\?) |: (.*)/)
    .filter(Boolean);
  const isSplit = subtitle && paper.title.length <= main.length + subtitle.length + 2 && paper.chance(0.7);
  const mark = paper.chance(0.15) ? '$^{*}$' : '';
  const leading = paper.chance(0.15)
    ? `\\baselineskip${(size * scale * paper.pick([1.6, 1.9, 2.2])).toFixed(1)}pt `
    : '';
  if (!isSplit)
    return setParagraph(
      paper,
      fontCommand(paper, size * scale, shapes) + leading + align,
      cased(escaped(paper.title)) + mark,
    );
  const under = fontCommand(paper, size * Math.max(1, scale * paper.pick([0.55, 0.7, 0.8])), [...shapes, '\\itshape']);
  return String.raw`{${fontCommand(paper, size * scale, shapes)}${align}\noindent ${cased(main)}\par}\vspace{4pt}${setParagraph(paper, under + align, subtitle[0].toUpperCase() + subtitle.slice(1))}`;
}

function houseByline(paper: Manuscript, size: number, align: string): [string, string[]] {
  const shapes = ['', '', '\\bfseries', '\\sffamily', '\\scshape', '\\itshape'];
  const font = fontCommand(paper, size * paper.pick([0.95, 1, 1.1, 1.25, 1.4]), shapes) + align;
  const small = fontCommand(paper, size * paper.pick([0.75, 0.85, 1]), ['', '\\itshape']) + align;
  const names = (text: string): string => String.raw`{${font}\noindent ${text}\par}\vspace{${paper.between(0, 10)}pt}`;
  return byline(paper, { names, places: (text) => setParagraph(paper, small, text) }, 0.35);
}

/** The title, the abstract and the keywords again in another language, as journals outside the English world print them. */
function translated(paper: Manuscript, size: number, align: string): { title: string; abstract: string } {
  const font = fontCommand(paper, size * paper.pick([1, 1.15, 1.3]), ['', '\\bfseries', '\\itshape']) + align;
  const [label, keywords] = paper.pick([
    ['Resumen', 'Palabras clave:'],
    ['RESUMO', 'Palavras-chave:'],
    ['Résumé', 'Mots-clés :'],
    ['Zusammenfassung', 'Schlüsselwörter:'],
  ]);
  const text = paper.emit('abstract', paper.repeat(paper.between(5, 12), () => `${paper.foreignTitle()}.`).join(' '));
  const list = paper.emit(
    'keywords',
    `${keywords} ${paper.repeat(3, () => paper.foreignTitle().split(' ')[1]).join(', ')}`,
  );
  const small = fontCommand(paper, 0.9 * size, ['']);
  const likeTitle = `\\vspace{-6pt}${fontCommand(paper, size * paper.titleScale * paper.pick([1, 0.85]), ['\\bfseries', '\\bfseries\\itshape', ''])}${align}`;
  return {
    title: setParagraph(paper, paper.chance(0.6) ? likeTitle : font, paper.emit('translation', paper.foreignTitle())),
    abstract:
      setParagraph(paper, small, `\\textbf{${paper.emit('abstract', label)}}${paper.pick(['\\\\', ' '])}${text}`) +
      setParagraph(paper, small, list),
  };
}

function abstract(paper: Manuscript, size: number): string {
  const kind = paper.pick(['headed', 'headed', 'run-in', 'run-in', 'bare', 'bare', 'none']);
  if (kind === 'none') return '';
  const label = paper.pick(['Abstract', 'Abstract', 'ABSTRACT', 'Summary', 'SUMMARY']);
  const partStyle = paper.pick([
    (name: string) => `\\textbf{${name}:} `,
    (name: string) => `\\textbf{${name.toUpperCase()}} `,
    (name: string) => `\\emph{${name}.} `,
    (name: string) => `\\textbf{${name}}\\\\`,
  ]);
  const text = paper.chance(0.3)
    ? paper
        .pick(PARTS)
        .map((name) => partStyle(paper.emit('abstract', name)) + paper.emit('abstract', paper.sentences(1, 3)))
        .join(paper.pick(['\\par\\noindent ', '\\par\\smallskip\\noindent ', ' ']))
    : paper.repeat(paper.pick([1, 1, 1, 2]), () => paper.abstract()).join('\\par ');
  const font = fontCommand(
    paper,
    size * paper.pick([0.85, 0.9, 1, 1.1]),
    kind === 'bare'
      ? ['\\bfseries', '\\itshape', '\\sffamily', '\\leftskip2em\\rightskip2em']
      : ['', '', '\\sffamily', '\\leftskip2em\\rightskip2em'],
  );
  if (kind === 'bare') return setParagraph(paper, font, text);
  if (kind === 'run-in')
    return setParagraph(
      paper,
      font,
      `\\textbf{${paper.emit('abstract', label)}${paper.pick(['.', ':', '', '---'])}} ${text}`,
    );
  return (
    setParagraph(
      paper,
      fontCommand(paper, size * paper.pick([0.9, 1, 1.2]), [
        '\\bfseries',
        '\\bfseries\\centering',
        '\\sffamily',
        '\\centering',
      ]),
      paper.emit('abstract', label),
    ) + setParagraph(paper, font, text)
  );
}

function keywords(paper: Manuscript, isColumn: boolean): string {
  if (paper.chance(0.45)) return '';
  const label = `\\${paper.pick(['textbf', 'emph', 'textrm'])}{${paper.emit('keywords', paper.pick(['Keywords:', 'Key words:', 'KEYWORDS', 'Keywords', 'Index terms:']))}}`;
  const list =
    isColumn && paper.chance(0.7)
      ? paper.keywords(';').replaceAll(';', '\\\\')
      : paper.keywords(paper.pick([', ', '; ']));
  return label + (isColumn || paper.chance(0.2) ? '\\\\' : ' ') + list;
}

/** A box of key points, a contents list or an epigraph, none of which is the abstract. */
function extra(paper: Manuscript, size: number): string {
  const font = fontCommand(paper, 0.9 * size, ['', '\\itshape']);
  if (paper.chance(0.07))
    return setParagraph(
      paper,
      font,
      paper.repeat(6, (i) => `${paper.emit('note', paper.phrase(3, 7))}\\dotfill ${10 + 3 * i}`).join('\\\\'),
    );
  if (paper.chance(0.06))
    return setParagraph(
      paper,
      `${font}\\leftskip.4\\linewidth `,
      `${paper.emit('body', paper.sentences(1, 1))}\\\\---${paper.emit('body', paper.name())}`,
    );
  if (!paper.chance(0.1)) return '';
  const points = paper.repeat(3, () => `\\\\$\\bullet$ ${paper.emit('note', paper.sentences(1, 1))}`);
  return setParagraph(
    paper,
    font,
    `\\textbf{${paper.emit('note', paper.pick(['Highlights', 'Key points', 'What this study adds', 'Significance']))}}${points.join('')}`,
  );
}

export function houseFront(paper: Manuscript, size: number, isWide: boolean): HouseFront {
  const align = paper.pick(['\\centering ', '\\raggedright ']);
  const isSigned = paper.chance(isWide ? 0.04 : 0.3);
  const [names, places] = houseByline(
    paper,
    isSigned ? 0.9 * size : size,
    isSigned ? paper.pick([align, '\\raggedleft ']) : align,
  );
  const other = paper.chance(0.12) ? translated(paper, size, align) : { title: '', abstract: '' };
  const isTitleFirst = paper.chance(0.6);
  const titles = title(paper, size, align) + (isTitleFirst ? other.title : '');
  const heading = isSigned ? titles : paper.chance(0.15) ? names + titles : titles + names;
  const signature = isSigned ? `\\par\\bigskip${names}` : '';
  const small = fontCommand(paper, size * paper.pick([0.7, 0.8]), ['', '\\sffamily']);
  const asides = [...places, ...notices(paper, 0.4)];
  const place = paper.pick(isWide ? ['side', 'side', 'foot', 'foot', 'inline'] : ['foot']);
  const listed = (texts: readonly string[]): string =>
    texts.map((text) => setParagraph(paper, `${small}\\raggedright `, text)).join('');
  const areKeywordsAside = place === 'side' && paper.chance(0.5);
  const summary = [
    abstract(paper, size),
    areKeywordsAside
      ? ''
      : setParagraph(paper, fontCommand(paper, size * paper.pick([0.85, 1]), ['']), keywords(paper, false)),
  ];
  const main =
    (paper.chance(0.1) ? summary.reverse() : summary).join('') +
    (isTitleFirst ? '' : other.title) +
    other.abstract +
    extra(paper, size);
  const top = isWide ? masthead(paper, size) : '';
  if (place === 'foot')
    return { head: top + heading + main, foot: asides.map((text) => `\\aside{${text}}`).join(''), signature };
  if (place === 'inline')
    return { head: top + heading + paper.shuffled([listed(asides), main]).join(''), foot: '', signature };
  const isBesideTitle = paper.chance(0.4);
  const column = (width: number, text: string): string =>
    String.raw`\begin{minipage}[t]{${width}\linewidth}\vspace{0pt}${text}\end{minipage}`;
  const columns = [
    column(0.25, listed([...asides, areKeywordsAside ? keywords(paper, true) : ''])),
    column(0.7, (isBesideTitle ? heading : '') + main),
  ];
  return {
    head: String.raw`${top}${isBesideTitle ? '' : heading}\noindent${(paper.chance(0.25) ? columns.reverse() : columns).join('\\hfill')}\par\bigskip`,
    foot: '',
    signature,
  };
}

/** A table of contents, whose chapters look much like headings. */
function contents(paper: Manuscript): string {
  const entry = (words: string): string => paper.emit('note', words);
  const chapters = [
    'Acknowledgments',
    '1 Introduction',
    `2 ${paper.phrase(2, 5)}`,
    '3 Conclusions',
    'Bibliography',
  ].map((name, i) => {
    const sections = paper.repeat(
      /^\d/.test(name) ? paper.between(1, 4) : 0,
      (k) => `\\\\\\hspace*{1.5em}${entry(`${i}.${k + 1} ${paper.phrase(2, 6)}`)}\\dotfill ${30 * i + k}`,
    );
    return `\\par\\bigskip\\noindent\\textbf{${entry(name)}\\hfill ${30 * i + 1}}${sections.join('')}`;
  });
  return String.raw`{\Large\bfseries\noindent ${entry('Contents')}\par}${chapters.join('')}\newpage`;
}

/**
 * The title page of a thesis or a report, which also names people who are not authors, and then the abstract's page.
 */
export function thesisFront(paper: Manuscript, size: number): HouseFront {
  const centred = (text: string): string => String.raw`{\centering ${text}\par}\vspace{${paper.between(10, 50)}pt}`;
  const note = (text: string): string => centred(paper.emit('note', text));
  const degree = note(
    paper.pick([
      `A thesis submitted for the degree of Doctor of Philosophy in ${paper.phrase(1, 2)}`,
      `A ${paper.pick(['dissertation', 'thesis'])} ${paper.pick(['submitted', 'presented'])} ${paper.pick(['for', 'in partial fulfilment of the requirements for'])} the degree of ${paper.pick(['Master of Science', 'Master of Arts', 'Bachelor of Engineering'])}`,
      `Paper prepared for the Conference on ${paper.phrase(2, 5)}`,
      `Technical Report ${paper.between(80, 99)}-${paper.between(1, 40)}`,
    ]),
  );
  const names =
    (paper.chance(0.6) ? centred(paper.pick(['by', 'By', 'Author:'])) : '') +
    centred(paper.authors.join('\\\\') || `${paper.group}`);
  const people = paper.repeat(paper.between(1, 3), () =>
    paper.emit('note', `${paper.pick(['Dr. ', 'Professor ', ''])}${paper.name()}`),
  );
  const others = centred(
    `${paper.emit('note', paper.pick(['Supervisor:', 'Committee:', 'Approved by', 'Advisors', 'Series editors']))}\\\\${people.join('\\\\')}`,
  );
  const place = centred(paper.emit('affiliation', paper.affiliation()));
  const page = [
    paper.chance(0.3) ? place : '',
    title(paper, size, '\\centering '),
    '\\vspace{30pt}',
    ...paper.shuffled([degree, names]),
    ...paper.shuffled([place, others, note(`May ${paper.publication.year}`)]),
  ];
  return {
    head: String.raw`\vspace*{40pt}${page.join('')}\newpage ${abstract(paper, size)}\newpage ${contents(paper)}`,
    foot: '',
  };
}
