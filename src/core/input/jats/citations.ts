// The citations in the text of a JATS article: its links to the reference list.
import type { CrossReference, LinkedBlock } from '../../paper/body.js';
import { citationsByMark, inSuperscript, type Targets } from '../../segment/references/citations.js';
import { lineOf, type Override } from './text.js';
import { findAll, targetIdsOf, type XmlElement } from './xml.js';

/** The indexes of the works in a reference list, by the ids that links name and by the numbers that the text prints. */
export interface LinkTargets {
  byId: Targets;
  byNumber: Targets;
  /** For each work, the number of its entry. */
  numbers: readonly string[];
}

/** A link is set between these while its text is tidied: the indexes of its works, and then its own text. */
const [OPEN, MIDDLE, CLOSE] = ['\ufdd0', '\ufdd1', '\ufdd2'];
const LINK = /\ufdd0([\d ]*)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2/g;
/** Links with nothing or a dash between them. The inner works of a range may have links with no text. */
const LINK_RUN = new RegExp(String.raw`${LINK.source}(?:(?:[\])]? ?[–—−⁻‐-]{1,2} ?[[(]?)?${LINK.source}){0,200}`, 'g');
/** Stands where a footnote is called. */
export const FOOTNOTE_MARK = '\ufdd3';
const ANY_MARK = new RegExp(`${LINK.source}|${FOOTNOTE_MARK}`, 'g');
/** Marks with a space that would be one too many without them. */
const LOOSE_MARKS = /^(\ufdd3+) | (\ufdd3+)(?=[ .,;]|$)/g;
const RANGE = /^[^\p{L}]*[\d⁰¹²³⁴-⁹]\p{L}?[\])]? ?[–—−⁻‐-]/u;
const LONGEST_RANGE = 100;

function isLink(element: XmlElement, { byId }: LinkTargets): boolean {
  if (element.name !== 'xref') return false;
  return element.attributes['ref-type'] === 'bibr' || targetIdsOf(element).some((id) => byId.has(id));
}

export function isRaisedCitation(element: XmlElement, targets: LinkTargets): boolean {
  if (element.name === 'sup') return findAll(element, 'xref').some((xref) => isLink(xref, targets));
  if (!isLink(element, targets) || findAll(element, 'sup').length === 0) return false;
  // A citation by name may have a raised part, as in "2nd".
  return !/\p{L}/u.test(lineOf(element, ({ name }) => (name === 'sup' ? '' : undefined)) ?? '');
}

function linkText(works: readonly number[], text: string): string {
  return works.length > 0 ? `${OPEN}${works.join(' ')}${MIDDLE}${text}${CLOSE}` : text;
}

/** A link that prints "1–3" may name only one of the three. */
function worksOf(link: XmlElement, text: string, { byId, byNumber }: LinkTargets): number[] {
  const named = [...new Set(targetIdsOf(link))].slice(0, LONGEST_RANGE).flatMap((id) => byId.get(id) ?? []);
  const numbers = text.replace(/[[\]()]/g, '');
  const printed = /\d\D+\d|[⁻˒]/.test(numbers)
    ? citationsByMark(`[${numbers}]`, 'brackets', byNumber).at(0)
    : undefined;
  return printed && named.every((work) => printed.references.includes(work)) ? printed.references : named;
}

/** Sets each link of a text between marks, which `takeLinks` takes out again. */
export function markLinks(targets: LinkTargets): Override {
  const marked = (link: XmlElement, text: string): string => linkText(worksOf(link, text, targets), text);
  const raised = (node: XmlElement | string): string => {
    if (typeof node === 'string') return /^\s*[–−‐-]\s*$/.test(node) ? '⁻' : node;
    if (!isLink(node, targets)) return node.children.map(raised).join('');
    const text = lineOf(node, (inner) => (inner.name === 'sup' ? (lineOf(inner) ?? '') : undefined)) ?? '';
    return marked(node, inSuperscript(text) || text);
  };
  return (element) => {
    if (isRaisedCitation(element, targets)) return raised(element);
    return isLink(element, targets) ? marked(element, lineOf(element) ?? '') : undefined;
  };
}

/** One link for a run that prints a range or one citation, and otherwise a list of links. */
function joinRun(run: string, before: string, { numbers }: LinkTargets): string {
  const links = [...run.matchAll(LINK)];
  const works = [...new Set(links.flatMap(([, indexes]) => indexes.split(' ').map(Number)))];
  const text = run.replace(LINK, '$2');
  const [first, last] = [works[0], works[works.length - 1]];
  if (!/[\p{L}\p{N}]/u.test(text)) {
    // The publisher's style prints the numbers of links that have no text.
    const printed = [...new Set(works.map((work) => numbers[work]))];
    const list = text && printed.length > 1 ? `${printed[0]}–${printed.at(-1)}` : printed.join(', ');
    if (links.length > 1 || !text) return linkText(works, /[[(][^\])]*$/.test(before) ? list : `[${list}]`);
  }
  if (links.length > 1 && RANGE.test(text) && last > first && last - first < LONGEST_RANGE)
    return linkText(
      Array.from({ length: last - first + 1 }, (_, i) => first + i),
      text,
    );
  if (links.filter(([, , own]) => own).length === 1) return linkText(works, text);
  // Numbers that follow each other would read as one.
  return run.replace(/(?<=\p{N}\ufdd2)(?=\ufdd0[\d ]*\ufdd1\p{N})/gu, ',');
}

/** One-line text without its marks, and the places where they stood. `footnotes` has an index for each `FOOTNOTE_MARK`. */
export function takeLinks(
  marked: string,
  targets: LinkTargets,
  footnotes: readonly number[] = [],
): Pick<LinkedBlock, 'text' | 'crossReferences'> {
  const tidy = marked.replace(LOOSE_MARKS, '$1$2');
  const joined = tidy.replace(LINK_RUN, (run, ...groups) => {
    const at: number = groups.at(-2);
    return joinRun(run, tidy.slice(Math.max(0, at - 100), at), targets);
  });
  const crossReferences: CrossReference[] = [];
  let [removed, calls] = [0, 0];
  const text = joined.replace(ANY_MARK, (whole, works: string | undefined, printed = '', at: number) => {
    const place = { start: at - removed, end: at - removed + printed.length };
    crossReferences.push(
      works === undefined
        ? { ...place, to: 'footnotes', targets: [footnotes[calls++]] }
        : { ...place, to: 'references', targets: works.split(' ').map(Number) },
    );
    removed += whole.length - printed.length;
    return printed;
  });
  return { text, crossReferences };
}
