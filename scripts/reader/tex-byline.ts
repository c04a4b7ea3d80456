// The authors of a made-up paper and their affiliations, as LaTeX.
import type { Manuscript } from './manuscript.js';

const DEGREES = ['MD', 'PhD', 'MD, PhD', 'MSc', 'RN', 'MPH', 'BA', 'Member, IEEE'];
const ACRONYMS = ['CERN, Geneva', 'DESY, Hamburg', 'INRIA, Paris', 'CSIRO, Canberra', 'RIKEN, Wako', 'NIST, Boulder'];
const COUNTRIES = ['Switzerland', 'Germany', 'France', 'Australia', 'Japan', 'USA'];

/** Functions that format a paragraph of names and a paragraph of affiliations. */
export interface BylineStyle {
  names(text: string): string;
  places(text: string): string;
}

export function place(paper: Manuscript): string {
  const at = paper.between(0, ACRONYMS.length - 1);
  return paper.emit('affiliation', paper.chance(0.08) ? `${ACRONYMS[at]}, ${COUNTRIES[at]}` : paper.affiliation());
}

/** Each author's name as it is printed, and then the group's name if there is one. */
function printedNames(paper: Manuscript): string[] {
  const [hasCapitals, hasDegrees, isInverted] = [paper.chance(0.15), paper.chance(0.12), paper.chance(0.05)];
  const names = paper.authors
    .map((name) => (isInverted ? name.replace(/^(.*) (\S+)$/, '$2, $1') : name))
    .map((name) => (hasCapitals ? name.toUpperCase() : name) + (hasDegrees ? `, ${paper.pick(DEGREES)}` : ''));
  const article =
    names.length > 0 ? paper.pick(['the ', '', 'for the ', 'on behalf of the ']) : paper.pick(['The ', '']);
  return paper.group ? [...names, article + paper.group] : names;
}

/** Sets each name over its affiliations, with these blocks stacked or side by side. */
function inBlocks(paper: Manuscript, names: readonly string[], style: BylineStyle): string {
  const blocks = names.map((name) => {
    const places = paper.repeat(paper.pick([1, 1, 1, 2, 3]), () => place(paper));
    const list =
      places.length > 1
        ? `${places.slice(0, -1).join('\\\\')}${paper.pick(['', ' and'])}\\\\${places.at(-1)}`
        : places[0];
    return (
      style.names(name) + style.places(list + (paper.chance(0.4) ? `\\\\${paper.emit('note', paper.email())}` : ''))
    );
  });
  const beside = blocks.map(
    (block) => String.raw`\begin{minipage}[t]{${(0.9 / names.length).toFixed(2)}\linewidth}${block}\end{minipage}`,
  );
  return paper.chance(0.6) ? blocks.join('') : String.raw`\noindent${beside.join('\\hfill')}\par\medskip`;
}

function eachBesideItsPlace(paper: Manuscript, names: readonly string[]): string {
  const after = paper.pick([
    () => `, ${paper.affiliation().split(', ').slice(-2).join(', ')}`,
    () =>
      `, ${paper
        .affiliation()
        .slice(0, 45)
        .replace(/,[^,]*$/, '')}, ${paper.email()}`,
    () => `\\hfill ${paper.email()}`,
  ]);
  return names.map((name) => name + after()).join('\\\\');
}

/** "Departments of ¹Botany and ²Zoology, Example University" */
function sharingAnAddress(paper: Manuscript, marks: readonly string[]): string {
  const departments = marks.map((mark, i) => {
    const name = paper.phrase(1, 2);
    const text =
      i === marks.length - 1 ? `${name}, ${paper.affiliation().replace(/^(?:Dep|Div|School)[^,]*, /, '')}` : name;
    return `\\textsuperscript{${mark}}${paper.emit('affiliation', text)}`;
  });
  return `Departments of ${departments.slice(0, -1).join(', ')} and ${departments.at(-1)}`;
}

/** Returns the byline, and any affiliations that are left to be printed in a note. */
export function byline(paper: Manuscript, style: BylineStyle, noteShare: number): [string, string[]] {
  const names = printedNames(paper);
  if (names.length <= 4 && !paper.group && paper.chance(0.3)) return [inBlocks(paper, names, style), []];
  if (!paper.group && paper.chance(0.1)) return [style.names(eachBesideItsPlace(paper, names)), []];
  if (paper.group && names.length > 1 && paper.chance(0.3))
    return [
      style.names(names.slice(0, -1).join(', ')) + style.places(place(paper)) + style.names(`(${paper.group})`),
      [],
    ];
  const marks = paper
    .pick([['1', '2', '3'], ['1', '2'], ['a', 'b', 'c'], ['*', '\\dag', '\\ddag'], [''], ['']])
    .slice(0, names.length);
  const badge = paper.chance(0.08) ? paper.pick(['{\\tiny iD}', '\\textsuperscript{ID}', '{\\tiny ID}']) : '';
  const marked = names.map((name, i) => `${name}${badge}\\textsuperscript{${marks[i % marks.length]}}`);
  const separator = paper.pick([', ', ', ', ', ', '; ', ' $\\cdot$ ']);
  const last = paper.pick([' and ', separator, ' \\& ', separator === ', ' ? ' and ' : separator]);
  const list = marked.length > 1 ? marked.slice(0, -1).join(separator) + last + marked.at(-1) : marked[0];
  const line = style.names((paper.chance(0.07) ? paper.pick(['By ', 'by ']) : '') + list);
  if (marks.length > 1 && paper.chance(0.1)) return [line + style.places(sharingAnAddress(paper, marks)), []];
  const count = paper.chance(paper.authors.length > 0 ? 0.85 : 0.2) ? marks.length : 0;
  const places = paper.repeat(count, (i) => `\\textsuperscript{${marks[i]}}${place(paper)}`);
  if (count === 0 || paper.chance(noteShare)) return [line, places];
  return [line + style.places(places.join(paper.pick(['\\\\', '\\\\', '; ']))), []];
}
