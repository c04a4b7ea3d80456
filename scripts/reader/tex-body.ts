// The text of a made-up paper as LaTeX: sections with their figures, tables, formulas and footnotes, and the back
// matter.
import type { Manuscript } from './manuscript.js';
import { doiLine, imprint } from './tex-notices.js';

export interface BodyStyle {
  /** The share of paragraphs that have a footnote, and the most sentences in a footnote. */
  footnotes: [share: number, sentences: number];
  /** The share of paragraphs that a figure, a table or a formula follows. */
  displays: number;
  headings: 'all' | 'none' | 'not-the-first';
  starred?: boolean;
}

const STANDARD = [
  ['Introduction', 'Methods', 'Results', 'Discussion'],
  ['Background', 'Materials and methods', 'Results and discussion', 'Conclusions'],
  ['Introduction', 'Related Work', '', 'Experiments', 'Conclusion'],
  ['Introduction', '', '', '', 'Concluding Remarks'],
  ['Introduction', 'Case presentation', 'Discussion'],
  ['', '', '', ''],
  ['', '', '', 'Conclusion'],
];
const STATEMENTS = ['Acknowledgements', 'Funding', 'Conflict of interest', 'Author contributions', 'Data availability'];
/** Sentences that make running text start like a caption, a note or a label. */
const FALSE_STARTS = [
  'Table 2 shows this.',
  'Figure 1 has the trend.',
  'Email was the usual channel.',
  'Correspondence between the two was close.',
  'Received wisdom says otherwise.',
  'Copyright is at issue here.',
  'Results were mixed.',
  'In 1998, 12 of 40 did so.',
];
const FORMULAS = [
  String.raw`y_{it} = \alpha + \beta x_{it} + \gamma_i + \varepsilon_{it}`,
  String.raw`\sum_{k=1}^{n} \frac{a_k - \mu}{\sigma^2} \leq \int_0^\infty f(t)\,dt`,
  String.raw`P(w \mid c) = \frac{\exp(v_w^\top v_c)}{\sum_{u \in V} \exp(v_u^\top v_c)}`,
  String.raw`\mathrm{Yield} = \frac{\mathrm{mass\ of\ product}}{\mathrm{mass\ of\ feed}} \times 100`,
  String.raw`H = \left( \begin{array}{cc} a & b \\ c & d \end{array} \right), \quad \lambda_{\max} > 0`,
];

export function bodyStyle(paper: Manuscript): BodyStyle {
  return {
    footnotes: paper.pick([
      [0, 0],
      [0.1, 2],
      [0.2, 2],
      [0.9, 5],
    ]),
    displays: paper.pick([0, 0.15, 0.3]),
    headings: 'all',
  };
}

function footnote(paper: Manuscript, most: number): string {
  const cited = paper.chance(0.5) ? `${paper.pick(['See ', 'See also ', '', 'Cf. '])}${citedWork(paper)} ` : '';
  return `\\footnote{${paper.emit('footnote', cited + paper.sentences(cited ? 0 : 1, most))}}`;
}

function table(paper: Manuscript): string {
  const [columns, isWordy, hasGrid] = [paper.between(2, 4), paper.chance(0.3), paper.chance(0.3)];
  const cell = (): string =>
    isWordy
      ? paper.sentences(1, 1).split(' ').slice(0, paper.between(3, 14)).join(' ')
      : `${paper.between(0, 99)}.${paper.between(0, 99)}`;
  const grid = paper.repeat(paper.between(3, 8), (row) =>
    paper.repeat(columns, (column) => (row * column === 0 ? paper.phrase(1, 2) : cell())),
  );
  const [head, ...rows] = paper.table(grid).map((cells) => `${cells.join(' & ')}\\\\`);
  const notes = paper.chance(0.3)
    ? `\\par{\\footnotesize ${paper.emit('tableNote', paper.pick(['Note: ', 'Source: ', '']) + paper.sentences(1, 2))}\\par}`
    : '';
  const column =
    isWordy || paper.chance(0.2) ? `p{${(0.75 / columns).toFixed(2)}\\linewidth}` : paper.pick(['l', 'c', 'r']);
  const [bar, rule] = [hasGrid ? '|' : '', paper.chance(0.9) ? '\\hline ' : ''];
  const cells = `{${paper.pick(['', '\\small', '\\footnotesize'])}\\begin{tabular}{${bar}${(column + bar).repeat(columns)}}${rule}${head}${rule}
${rows.join(hasGrid && paper.chance(0.6) ? '\\hline\n' : '\n')}${rule}\\end{tabular}}${notes}`;
  const caption = `\\caption{${paper.emit('caption', paper.sentences(1, 2))}}`;
  return `\\begin{table}[${paper.pick(['t', 'h', 'b'])}]${paper.pick(['', '\\centering'])}${paper.chance(0.5) ? caption + cells : cells + caption}\\end{table}`;
}

function figure(paper: Manuscript): string {
  const words = paper.repeat(
    paper.pick([0, 0, 3, 9]),
    (i) =>
      `\\put(${paper.between(0, 90)},${11 * i}){${paper.emit('figure', paper.chance(0.5) ? paper.phrase(1, 3) : `${10 * i}`)}}`,
  );
  const drawing = paper.pick(['', '\\put(0,0){\\framebox(150,105){}}', '\\qbezier(0,0)(60,190)(150,20)']);
  return `\\begin{figure}[${paper.pick(['t', 'h', 'b'])}]\\centering{\\sffamily${paper.pick(['\\tiny', '\\scriptsize', '\\small\\bfseries'])}\\begin{picture}(150,105)${drawing}${words.join('')}\\end{picture}}
\\caption{${paper.emit('caption', paper.sentences(1, paper.pick([1, 2, 4])))}}\\end{figure}`;
}

function code(paper: Manuscript): string {
  const name = (): string =>
    paper
      .phrase(1, 1)
      .toLowerCase()
      .replace(/[^a-z]/g, '');
  const statement = (): string =>
    paper.pick([
      `${name()} = ${name()}(${name()}, ${paper.between(1, 99)});`,
      `R> ${name()}(${name()})`,
      `for ${name()} in ${name()}:`,
      `return ${name()}`,
    ]);
  const lines = paper.repeat(
    paper.between(1, 6),
    () => `\\hspace*{${paper.pick([0, 0, 1, 2])}em}${paper.emit('code', statement())}`,
  );
  return `\\begin{flushleft}\\ttfamily${paper.pick(['', '\\small'])} ${lines.join('\\\\\n')}\\end{flushleft}`;
}

function interruption(paper: Manuscript, { displays }: BodyStyle): string {
  if (paper.chance(displays))
    return paper.pick([table, figure, () => `\\begin{equation}${paper.pick(FORMULAS)}\\end{equation}`])(paper);
  if (paper.chance(0.02)) return code(paper);
  if (paper.chance(0.1))
    return `\\begin{quote}${paper.pick(['\\small', '\\footnotesize', '\\itshape', ''])} ${paper.emit('body', paper.sentences(1, 4))}\\end{quote}`;
  if (paper.chance(0.04))
    return `\\noindent\\textbf{${paper.emit('body', `${paper.pick(['Theorem', 'Hypothesis', 'Definition'])} ${paper.between(1, 4)}.`)}} \\emph{${paper.emit('body', paper.sentences(1, 2))}}`;
  if (!paper.chance(0.07)) return '';
  const [list, isShort] = [paper.pick(['itemize', 'enumerate']), paper.chance(0.4)];
  const items = paper.repeat(
    paper.between(2, 4),
    () => `\\item ${paper.emit('body', isShort ? paper.phrase(3, 7) : paper.sentences(1, 2))}`,
  );
  return `\\begin{${list}}${items.join('\n')}\\end{${list}}`;
}

export function paragraphs(paper: Manuscript, style: BodyStyle, count: number): string {
  const [share, sentences] = style.footnotes;
  return paper
    .repeat(count, () => {
      const text = paper.emit(
        'body',
        `${paper.chance(0.06) ? paper.pick(FALSE_STARTS) : ''} ${paper.sentences(2, 7)}${citedDoi(paper)}`,
      );
      return `${text}${paper.chance(share) ? footnote(paper, sentences) : ''}\n\n${interruption(paper, style)}`;
    })
    .join('\n\n');
}

export function sections(paper: Manuscript, style: BodyStyle): string {
  const star = style.starred ? '*' : '';
  const [hasSubsections, hasSmallMethods] = [paper.chance(0.6), paper.chance(0.2)];
  const subsection = (command: string): string =>
    `\\${command}${star}{${paper.emit('subheading', paper.phrase(2, 7))}}\n`;
  return paper
    .pick(STANDARD)
    .map((name, i) => {
      if (style.headings === 'none' || (style.headings === 'not-the-first' && i === 0))
        return paragraphs(paper, style, 3);
      const heading = `\\section${star}{${paper.emit('heading', name || paper.phrase(2, 10))}}\n`;
      const parts = paper.repeat(
        hasSubsections && i > 0 ? paper.pick([0, 2, 3]) : 0,
        () =>
          subsection('subsection') +
          (paper.chance(0.15) ? subsection('subsubsection') : '') +
          paragraphs(paper, style, 1),
      );
      const text = [paragraphs(paper, style, paper.between(parts.length > 0 ? 0 : 1, 3)), ...parts].join('\n\n');
      return heading + (hasSmallMethods && i === 1 ? `{\\footnotesize ${text}\\par}` : text);
    })
    .join('\n\n');
}

export function statements(paper: Manuscript): string {
  const size = paper.pick(['', '\\small', '\\footnotesize']);
  const names = STATEMENTS.slice(0, paper.pick([0, 1, 1, 3, 5]));
  return names
    .map(
      (name) => `\\section*{${paper.emit('heading', name)}}{${size} ${paper.emit('body', paper.sentences(1, 2))}\\par}`,
    )
    .join('\n');
}

export function citedWork(paper: Manuscript): string {
  return paper.reference() + (paper.chance(0.12) ? ` ${doiLine(paper, paper.doi())}` : '');
}

export function references(paper: Manuscript): string[] {
  return paper.repeat(paper.between(4, 30), () => paper.emit('reference', citedWork(paper)));
}

/** The heading over a second list of references. */
export function supplementHeading(paper: Manuscript): string {
  const names = ['Supplementary References', 'References for the appendix', 'Methods references', 'Further reading'];
  return paper.emit('heading', paper.pick(names));
}

export function biography(paper: Manuscript, name: string): string {
  const career = paper.pick([
    `received the Ph.D. degree in ${paper.between(1980, 2015)}, and is now a professor at`,
    'is a lecturer at',
    'works at',
  ]);
  return `${name} ${career} ${paper.affiliation()}. ${paper.sentences(0, 2)}`;
}

/** What may follow the references: an appendix, the authors' biographies, or a publisher's notice. */
export function ending(paper: Manuscript, style: BodyStyle): string {
  if (paper.chance(0.2))
    return `\\section*{${paper.emit('heading', paper.pick(['Appendix', `Appendix A: ${paper.phrase(2, 4)}`]))}}${paragraphs(paper, style, 2)}`;
  const notes = paper.chance(0.15)
    ? paper.authors.slice(0, 3).map((name) => biography(paper, name))
    : paper.chance(0.2)
      ? [
          `Received ${paper.between(1, 28)} May ${paper.publication.year - 1}`,
          `Cite this article as: ${paper.title}. ${imprint(paper)}`,
        ]
      : [];
  return notes.map((note) => `\\par\\bigskip\\noindent{\\footnotesize ${paper.emit('note', note)}\\par}`).join('\n');
}

/** Occasionally returns a sentence that gives the DOI of another work, and otherwise an empty string. */
export function citedDoi(paper: Manuscript): string {
  if (!paper.chance(0.025)) return '';
  const doi = doiLine(paper, paper.doi());
  return ` ${paper.phrase(2, 6)} ${paper.pick([`(${doi})`, `is at ${doi},`])} ${paper.phrase(3, 8).toLowerCase()}.`;
}
