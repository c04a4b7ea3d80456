// A made-up paper of a page or two in a word processor's plain style, as LaTeX. Notes, extended abstracts and drafts
// are like this: so sparse that much of what tells a journal's parts apart is missing.
import { escaped, type Manuscript } from './manuscript.js';
import { fontOf, journalName } from './tex-house-front.js';

export function inPlainStyle(paper: Manuscript): string {
  const size = paper.pick([10, 10, 11, 12]);
  const block = (scale: number, shape: string, text: string, space: number): string =>
    String.raw`\vspace{${space}pt}{${fontOf(paper, scale * size, [shape])}\noindent ${text}\par}`;
  const maybe = (share: number, make: () => string): string => (paper.chance(share) ? make() : '');
  const align = paper.pick(['\\centering', '']);
  const [scale, hasCapitals, isNumbered, gap] = [
    paper.pick([1, 1.1, 1.2, 1.4]),
    paper.chance(0.35),
    paper.chance(0.5),
    paper.pick([0, 2, 5]),
  ];
  const subShape = paper.pick(['\\bfseries', '\\itshape']);
  const heading = (name: string, number = ''): string =>
    block(
      scale,
      '\\bfseries',
      number +
        paper.say('heading', hasCapitals || (scale === 1 && subShape === '\\bfseries') ? name.toUpperCase() : name),
      12,
    );
  const text = (): string => block(1, '', paper.say('body', paper.sentences(1, 4)), gap);
  const citation = (): string =>
    paper.say(
      'note',
      `${journalName(paper)} ${paper.between(1, 30)}, ${paper.between(1, 200)} (2020)${maybe(0.7, () => ` doi:10.1234/ex.${paper.between(100, 999)}`)}`,
    );
  const note = (): string =>
    paper.say(
      'note',
      paper.pick([
        `Data availability: ${paper.sentences(1, 1)}`,
        `Received 3 May 2020; accepted 9 July 2020`,
        `Corresponding author: ${paper.email()}`,
      ]),
    );
  const names =
    paper.authors.length > 1
      ? `${paper.authors.slice(0, -1).join(', ')} and ${paper.authors.at(-1)}`
      : paper.authors[0];
  const sections = paper
    .pick([
      ['Introduction', 'Methods', 'Results', 'Conclusion'],
      ['Background', paper.phrase(2, 4), 'Discussion'],
      ['', 'Methods', 'Results'],
      ['', ''],
    ])
    .map((name, i) => {
      const subsection = (): string => block(1, subShape, paper.say('subheading', paper.phrase(2, 4)), gap) + text();
      const start = name ? heading(name, isNumbered ? `${i + 1} ` : '') : '\\vspace{10pt}';
      const footnote = maybe(
        0.15,
        () => String.raw`\footnotetext[${i + 1}]{${paper.say('footnote', paper.sentences(1, 1))}}`,
      );
      return `${start}${name && i > 0 && paper.chance(0.25) ? `${subsection()}\\medskip${subsection()}` : text()}${maybe(0.3, () => `\\medskip${text()}`)}${footnote}`;
    });
  const mark = paper.pick([(n: number) => `[${n}] `, (n: number) => `${n}. `, () => '']);
  const entries = paper.some(paper.between(2, 5), (i) =>
    block(0.9, '', mark(i + 1) + paper.say('reference', paper.reference()), 3),
  );
  const list = `${mark(1) && paper.chance(0.25) ? '\\bigskip' : heading('References')}${entries.join('')}`;
  return String.raw`\documentclass[${size}pt]{article}
\usepackage[T1]{fontenc}\usepackage{${paper.pick(['mathptmx', 'tgheros'])}}\usepackage[margin=25mm]{geometry}\usepackage{fancyhdr}
\fancypagestyle{first}{\fancyhf{}\renewcommand\headrulewidth{0pt}\fancyfoot[L]{\scriptsize ${maybe(0.4, citation)}}}\pagestyle{empty}
\begin{document}\thispagestyle{first}\raggedright
${maybe(0.25, () => block(0.8, '', citation(), 0))}
${maybe(0.15, () => block(paper.pick([1, 1.4]), '\\bfseries', paper.say('note', paper.pick(['Research Article', 'Short Note', 'Letter'])), 6))}
${block(paper.pick([1.4, 1.6, 1.8, 2]), `\\bfseries${align}`, escaped(paper.title), 10)}
${block(paper.pick([1, 1.15, 1.2]), align, names, 10)}
${maybe(0.8, () => block(0.9, `\\itshape${align}`, paper.say('affiliation', paper.affiliation()), 5))}
${maybe(0.75, () => block(paper.pick([scale, 1.2]), '\\bfseries', paper.say('abstract', 'Abstract'), 16) + block(1, '', paper.say('abstract', paper.sentences(2, 4)), gap))}
${maybe(0.3, () => block(1, '', `${paper.say('keywords', 'Keywords:')} ${paper.keywords()}`, 6))}
${maybe(0.25, () => block(0.8, '', note(), 6))}
${sections.join('\n')}
${maybe(0.8, () => list)}
\end{document}`;
}
