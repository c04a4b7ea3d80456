// The citations in the text of a JATS article: its links to the reference list.
import type { CrossReference, LinkedBlock } from '../../paper/body.js';
import { type CitationTargets, citationsByMark, inSuperscript } from '../../segment/references/citations.js';
import { readTextLine, type TextOverride } from './text.js';
import { findAll, linkTargetIds, type XmlElement } from './xml.js';

/**
 * Finds the indexes of works in the reference list, by the id that a link names or by the number printed in the text.
 */
export interface LinkTargets {
  byId: CitationTargets;
  byNumber: CitationTargets;
  /** For each work, the printed number of its entry in the list. */
  numbers: readonly string[];
}

/** While text is tidied, a link is encoded in it as OPEN, the indexes of its works, MIDDLE, its text, CLOSE. */
const [OPEN, MIDDLE, CLOSE] = ['\ufdd0', '\ufdd1', '\ufdd2'];
const LINK = /\ufdd0([\d ]*)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2/g;
/** A run of links with nothing or a dash between them. The inner works of a range may be links with no text. */
const LINK_RUN = new RegExp(String.raw`${LINK.source}(?:(?:[\])]? ?[–—−⁻‐-]{1,2} ?[[(]?)?${LINK.source}){0,200}`, 'g');
/** Marks the position in the text where a footnote is called. */
export const FOOTNOTE_MARK = '\ufdd3';
const ANY_MARK = new RegExp(`${LINK.source}|${FOOTNOTE_MARK}`, 'g');
/** Footnote marks next to a space that would be superfluous once the marks are removed. */
const LOOSE_MARKS = /^(\ufdd3+) | (\ufdd3+)(?=[ .,;]|$)/g;
const RANGE = /^[^\p{L}]*[\d⁰¹²³⁴-⁹]\p{L}?[\])]? ?[–—−⁻‐-]/u;
const LONGEST_RANGE = 100;

function isLink(element: XmlElement, { byId }: LinkTargets): boolean {
  if (element.name !== 'xref') return false;
  return element.attributes['ref-type'] === 'bibr' || linkTargetIds(element).some((id) => byId.has(id));
}

/** Whether an element is a citation set as a superscript. */
export function isSuperscriptCitation(element: XmlElement, targets: LinkTargets): boolean {
  if (element.name === 'sup') return findAll(element, 'xref').some((xref) => isLink(xref, targets));
  if (!isLink(element, targets) || findAll(element, 'sup').length === 0) return false;
  // An author-year citation may contain a superscript, as in "2nd", and still not be a superscript citation.
  return !/\p{L}/u.test(readTextLine(element, ({ name }) => (name === 'sup' ? '' : undefined)) ?? '');
}

function encodeLink(works: readonly number[], text: string): string {
  return works.length > 0 ? `${OPEN}${works.join(' ')}${MIDDLE}${text}${CLOSE}` : text;
}

/** The indexes of the works that a link cites. A link that prints "1–3" may have the id of only one of the three. */
function findCitedWorks(link: XmlElement, text: string, { byId, byNumber }: LinkTargets): number[] {
  const named = [...new Set(linkTargetIds(link))].slice(0, LONGEST_RANGE).flatMap((id) => byId.get(id) ?? []);
  const numbers = text.replace(/[[\]()]/g, '');
  const printed = /\d\D+\d|[⁻˒]/.test(numbers)
    ? citationsByMark(`[${numbers}]`, 'brackets', byNumber).at(0)
    : undefined;
  return printed && named.every((work) => printed.references.includes(work)) ? printed.references : named;
}

/** A text override that encodes each citation link with marker characters. `takeLinks` removes them again. */
export function markLinks(targets: LinkTargets): TextOverride {
  const marked = (link: XmlElement, text: string): string => encodeLink(findCitedWorks(link, text, targets), text);
  const raised = (node: XmlElement | string): string => {
    if (typeof node === 'string') return /^\s*[–−‐-]\s*$/.test(node) ? '⁻' : node;
    if (!isLink(node, targets)) return node.children.map(raised).join('');
    const text = readTextLine(node, (inner) => (inner.name === 'sup' ? (readTextLine(inner) ?? '') : undefined)) ?? '';
    return marked(node, inSuperscript(text) || text);
  };
  return (element) => {
    if (isSuperscriptCitation(element, targets)) return raised(element);
    return isLink(element, targets) ? marked(element, readTextLine(element) ?? '') : undefined;
  };
}

/**
 * Merges a run of links into one link if the run prints a range or a single citation. Otherwise the links stay
 * separate. `before` is the text that precedes the run.
 */
function joinRun(run: string, before: string, { numbers }: LinkTargets): string {
  const links = [...run.matchAll(LINK)];
  const works = [...new Set(links.flatMap(([, indexes]) => indexes.split(' ').map(Number)))];
  const text = run.replace(LINK, '$2');
  const [first, last] = [works[0], works[works.length - 1]];
  if (!/[\p{L}\p{N}]/u.test(text)) {
    // These links have no text, because the publisher's style sheet supplies their numbers. Supply them here.
    const printed = [...new Set(works.map((work) => numbers[work]))];
    const list = text && printed.length > 1 ? `${printed[0]}–${printed.at(-1)}` : printed.join(', ');
    if (links.length > 1 || !text) return encodeLink(works, /[[(][^\])]*$/.test(before) ? list : `[${list}]`);
  }
  if (links.length > 1 && RANGE.test(text) && last > first && last - first < LONGEST_RANGE)
    return encodeLink(
      Array.from({ length: last - first + 1 }, (_, i) => first + i),
      text,
    );
  if (links.filter(([, , linkedText]) => linkedText).length === 1) return encodeLink(works, text);
  // Put a comma between adjacent numbers, which would otherwise read as one number.
  return run.replace(/(?<=\p{N}\ufdd2)(?=\ufdd0[\d ]*\ufdd1\p{N})/gu, ',');
}

/**
 * Removes the link and footnote marks from a line of text, and returns their positions as cross-references. `footnotes`
 * has the footnote's index for each `FOOTNOTE_MARK`, in order.
 */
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
