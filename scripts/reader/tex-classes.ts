// A made-up paper in the LaTeX classes of real publishers, which Debian's texlive-publishers has.
import { escaped, type Manuscript } from './manuscript.js';
import { bodyStyle, ending, references, sections, statements } from './tex-body.js';

interface TexFrontMatter {
  title: string;
  names: string[];
  /** Returns a different affiliation on each call. */
  place(): string;
  abstract(): string;
  keywords(separator?: string): string;
  email(): string;
}

interface TexClass {
  publisher: string;
  name: string;
  options: string[];
  /** The front matter as LaTeX. \begin{document} is put before it, unless it includes that command. */
  front(front: TexFrontMatter): string;
}

const each = ({ names }: TexFrontMatter, write: (name: string, number: number) => string, between = '\n'): string =>
  names.map((name, i) => write(name, i + 1)).join(between);
const abstract = (f: TexFrontMatter): string => String.raw`\begin{abstract}${f.abstract()}\end{abstract}`;
const stacked = (f: TexFrontMatter): string =>
  String.raw`\title{${f.title}}\author{${each(f, (name) => String.raw`${name}\\\parbox[t]{5cm}{\centering\small ${f.place()}}`, String.raw`\and `)}}\maketitle ${abstract(f)}`;
const affiliated = (f: TexFrontMatter, command = 'affiliation'): string =>
  String.raw`\title{${f.title}}${each(f, (name) => `\\author{${name}}\\${command}{${f.place()}}`)}`;
const ams = (f: TexFrontMatter): string =>
  String.raw`${affiliated(f, 'address')}\keywords{${f.keywords()}}${abstract(f)}\maketitle`;
const institutes = (f: TexFrontMatter): string =>
  String.raw`\title{${f.title}}\author{${each(f, (name, n) => String.raw`${name}\inst{${1 + (n % 2)}}`, String.raw` \and `)}}\institute{${f.place()} \and ${f.place()}}\maketitle`;

export const CLASSES: readonly TexClass[] = [
  {
    publisher: 'IEEE',
    name: 'IEEEtran',
    options: ['journal', 'conference', 'journal,compsoc', 'technote'],
    front: (f) =>
      String.raw`\title{${f.title}}\author{${f.names.join(', ')}\thanks{${f.place()}}}\maketitle ${abstract(f)}\begin{IEEEkeywords}${f.keywords()}\end{IEEEkeywords}`,
  },
  {
    publisher: 'ACM',
    name: 'acmart',
    options: ['sigconf', 'acmsmall', 'acmtog', 'manuscript'],
    front: (f) =>
      String.raw`\title{${f.title}}${each(f, (name) => String.raw`\author{${name}}\affiliation{\institution{${f.place()}}\country{Iceland}}`)}${abstract(f)}\keywords{${f.keywords()}}\maketitle`,
  },
  {
    publisher: 'Elsevier',
    name: 'elsarticle',
    options: ['preprint,12pt', '5p,times', '3p', 'review'],
    front: (f) =>
      String.raw`\begin{frontmatter}\title{${f.title}}${each(f, (name, n) => String.raw`\author[a${n % 2}]{${name}}`)}\address[a1]{${f.place()}}\address[a0]{${f.place()}}${abstract(f)}\begin{keyword}${f.keywords()}\end{keyword}\end{frontmatter}`,
  },
  {
    publisher: 'LNCS',
    name: 'llncs',
    options: ['', 'runningheads'],
    front: (f) => String.raw`${institutes(f)}\begin{abstract}${f.abstract()}\keywords{${f.keywords()}}\end{abstract}`,
  },
  {
    publisher: 'APS',
    name: 'revtex4-2',
    options: ['aps,prl,twocolumn,superscriptaddress', 'aps,pra,preprint', 'aip,jcp,reprint', 'aps,rmp,twocolumn'],
    front: (f) => String.raw`${affiliated(f)}\date{3 May 2011}${abstract(f)}\maketitle`,
  },
  { publisher: 'AMS', name: 'amsart', options: ['', '12pt', 'reqno,11pt'], front: ams },
  { publisher: 'AMS', name: 'amsproc', options: [''], front: ams },
  { publisher: 'IJM', name: 'ijmart', options: [''], front: ams },
  {
    publisher: 'APA',
    name: 'apa7',
    options: ['man', 'jou', 'doc'],
    front: (f) =>
      String.raw`\title{${f.title}}\shorttitle{Short}\authorsnames{${f.names.join(',')}}\authorsaffiliations{{${f.place()}}}\abstract{${f.abstract()}}\keywords{${f.keywords()}}\begin{document}\maketitle`,
  },
  {
    publisher: 'AAS',
    name: 'aastex631',
    options: ['twocolumn', 'manuscript', 'modern'],
    front: (f) => String.raw`${affiliated(f)}${abstract(f)}\keywords{${f.keywords(' -- ')}}`,
  },
  {
    publisher: 'OUP',
    name: 'mnras',
    options: ['usenatbib', 'onecolumn'],
    front: (f) =>
      String.raw`\title[Short]{${f.title}}\author[Authors]{${each(f, (name, n) => `${name},$^{${1 + (n % 2)}}$`, ' ')}\\$^{1}$${f.place()}\\$^{2}$${f.place()}}\date{Accepted 2011 May 3. Received 2011 March 9}\maketitle ${abstract(f)}\begin{keywords}${f.keywords(' -- ')}\end{keywords}`,
  },
  {
    publisher: 'PMLR',
    name: 'jmlr',
    options: ['', 'pmlr,twocolumn'],
    front: (f) =>
      String.raw`\title[Short]{${f.title}}\author{${each(f, (name) => String.raw`\Name{${name}}\Email{${f.email()}}\\\addr ${f.place()}`, String.raw`\AND `)}}\editor{A. N. Other}\begin{document}\maketitle ${abstract(f)}\begin{keywords}${f.keywords()}\end{keywords}`,
  },
  {
    publisher: 'ACS',
    name: 'achemso',
    options: ['journal=jacsat', 'journal=jacsat,layout=twocolumn'],
    front: (f) => String.raw`${affiliated(f)}\begin{document}${abstract(f)}`,
  },
  {
    publisher: 'ASCE',
    name: 'ascelike',
    options: ['Journal', 'Proceedings'],
    front: (f) =>
      String.raw`\title{${f.title}}\author{${each(f, (name) => String.raw`${name}\thanks{${f.place()}}`, ', ')}}\maketitle ${abstract(f)}\KeyWords{${f.keywords()}}`,
  },
  {
    publisher: 'SPIE',
    name: 'spie',
    options: [''],
    front: (f) =>
      String.raw`\title{${f.title}}\author{${each(f, (name) => String.raw`${name}\supit{a}`, ', ')}\skiplinehalf\supit{a}${f.place()}}\begin{document}\maketitle ${abstract(f)}\keywords{${f.keywords()}}`,
  },
  {
    publisher: 'PTEP',
    name: 'ptptex',
    options: [''],
    front: (f) =>
      String.raw`\title{${f.title}}\author{${f.names.join(', ')}}\inst{${f.place()}}\abst{${f.abstract()}}\begin{document}\maketitle`,
  },
  {
    publisher: 'Nature',
    name: 'nature',
    options: [''],
    front: (f) =>
      String.raw`\title{${f.title}}\author{${each(f, (name) => `${name}$^{1}$`, ', ')}}\begin{document}\maketitle\begin{affiliations}\item ${f.place()}\end{affiliations}${abstract(f)}`,
  },
  { publisher: 'AIAA', name: 'aiaa-tc', options: [''], front: stacked },
  { publisher: 'KOMA', name: 'scrartcl', options: ['abstract=true', 'twocolumn', '12pt,parskip'], front: stacked },
  { publisher: 'LaTeX', name: 'article', options: ['', '12pt,titlepage', 'twocolumn'], front: stacked },
  { publisher: 'LaTeX', name: 'paper', options: [''], front: stacked },
  {
    publisher: 'Tufte',
    name: 'tufte-handout',
    options: [''],
    front: (f) => String.raw`\title{${f.title}}\author{${f.names.join(', ')}}\maketitle ${abstract(f)}`,
  },
  {
    publisher: 'TUG',
    name: 'ltugboat',
    options: [''],
    front: (f) => String.raw`${affiliated(f, 'address')}\maketitle ${abstract(f)}`,
  },
];

export function inClass(paper: Manuscript, { name, front }: TexClass, options: string): string {
  const opening = front({
    title: escaped(paper.title),
    names: paper.group ? [...paper.authors, paper.group] : paper.authors,
    place: () => paper.emit('affiliation', paper.affiliation()),
    abstract: () => paper.abstract(),
    keywords: (separator) => paper.keywords(separator),
    email: () => paper.email(),
  });
  const style = bodyStyle(paper);
  const begin = String.raw`\begin{document}`;
  return String.raw`\documentclass[${options}]{${name}}
${opening.includes(begin) ? '' : begin}${opening}

${sections(paper, style)}
${statements(paper)}
\begin{thebibliography}{99}${references(paper)
    .map((entry, i) => String.raw`\bibitem{r${i}} ${entry}`)
    .join('\n')}\end{thebibliography}
${ending(paper, style)}
\end{document}`;
}
