// Reads the section headings of a JATS article.
import type { SectionHead } from '../../paper/paper.js';
import { assignRoles } from '../../segment/body/sections.js';
import { splitNumber } from '../../segment/numbering.js';
import { readLabelText, readTextLine } from './text.js';
import { childrenNamed, type XmlElement } from './xml.js';

export const DIVISIONS = ['sec', 'ack', 'app', 'notes'];

type Division = Pick<SectionHead, 'number' | 'heading' | 'level'> & { element: XmlElement };

/** Whether a division holds only references or footnotes. Those are returned separately, so it is not a section. */
function holdsOnlyLists(division: XmlElement): boolean {
  const parts = division.children.filter((child) => typeof child === 'object' && !/^(?:title|label)$/.test(child.name));
  return parts.length > 0 && parts.length === childrenNamed(division, 'ref-list', 'fn-group').length;
}

function collectDivisions(parent: XmlElement, level: number): Division[] {
  return childrenNamed(parent, ...DIVISIONS, 'app-group').flatMap((element) => {
    if (element.name === 'app-group') return collectDivisions(element, level);
    if (holdsOnlyLists(element)) return [];
    const label = readLabelText(element)?.replace(/\.$/, '');
    const printed =
      readTextLine(childrenNamed(element, 'title')[0]) ?? (element.name === 'ack' ? 'Acknowledgements' : '');
    const { numbering, words } = splitNumber(printed);
    const isNumbered = !label && numbering?.arabic;
    const number = label ?? (isNumbered ? numbering.label : null);
    return [{ element, number, heading: isNumbered ? words : printed, level }, ...collectDivisions(element, level + 1)];
  });
}

/**
 * Maps each section's element to its heading, in reading order. The `body` element counts as a section if it has text
 * outside its sections.
 */
export function readOutline(article: XmlElement): Map<XmlElement, SectionHead> {
  const divisions = childrenNamed(article, 'body', 'back').flatMap((part) => collectDivisions(part, 1));
  const roles = assignRoles(
    divisions.map(({ element, level, heading }) => ({
      level,
      words: heading,
      numbering: null,
      appendix: element.name === 'app',
    })),
  );
  const heads = divisions.map(({ element, ...head }, i) => [element, { ...head, role: roles[i], page: null }] as const);
  const [body] = childrenNamed(article, 'body');
  const inSections = new Set(childrenNamed(body, ...DIVISIONS));
  if (!readTextLine(body, (element) => (inSections.has(element) ? '' : undefined))) return new Map(heads);
  const role = !roles.includes('introduction') && childrenNamed(body, 'sec').length > 0 ? 'introduction' : 'other';
  return new Map<XmlElement, SectionHead>([
    [body, { number: null, heading: '', level: 1, role, page: null }],
    ...heads,
  ]);
}
