// The sections of a JATS article, and the citations in them.
import type { FullRecord, Section } from '../../paper/paper.js';
import type { Citation } from '../../paper/record.js';
import { rolesOf } from '../../segment/body/sections.js';
import { splitNumber } from '../../segment/numbering.js';
import { inSuperscript } from '../../segment/references/citations.js';
import { asPrinted } from '../../text/normalise.js';
import { lineOf, type Override, PARAGRAPH, rawText } from './text.js';
import { childrenOf, find, type XmlElement } from './xml.js';

export interface JatsSection extends Omit<Section, 'text'> {
  content: (XmlElement | string)[];
}

const DIVISIONS = ['sec', 'ack', 'app', 'notes'];
/** A citation is set between these while its text is tidied: the indexes of its references, and then its own text. */
const [OPEN, MIDDLE, CLOSE] = ['\ufdd0', '\ufdd1', '\ufdd2'];
const MARKED = /\ufdd0([\d ]*)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2/g;
const RANGE = /\ufdd0(\d+)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2(\]? ?[–−⁻-] ?\[?)\ufdd0(\d+)\ufdd1/g;
const LONGEST_RANGE = 100;

function divisionsOf(parent: XmlElement, level: number): (JatsSection & { appendix: boolean })[] {
  return childrenOf(parent, ...DIVISIONS, 'app-group').flatMap((division) => {
    if (division.name === 'app-group') return divisionsOf(division, level);
    const [title] = childrenOf(division, 'title');
    const label = lineOf(childrenOf(division, 'label')[0])?.replace(/\.$/, '');
    const printed = lineOf(title) ?? (division.name === 'ack' ? 'Acknowledgements' : '');
    const { numbering, words } = splitNumber(printed);
    const isNumbered = !label && numbering?.arabic;
    const section = {
      number: label ?? (isNumbered ? numbering.label : null),
      heading: isNumbered ? words : printed,
      level,
      role: 'other' as const,
      page: null,
      appendix: division.name === 'app',
      content: ownContent(division).filter((child) => child !== title),
    };
    return [section, ...divisionsOf(division, level + 1)];
  });
}

function ownContent({ children }: XmlElement): JatsSection['content'] {
  return children.filter((child) => typeof child === 'string' || !DIVISIONS.includes(child.name));
}

export function sectionsOf(article: XmlElement): JatsSection[] {
  const headed = childrenOf(article, 'body', 'back').flatMap((part) => divisionsOf(part, 1));
  const roles = rolesOf(
    headed.map(({ level, heading, appendix }) => ({ level, words: heading, numbering: null, appendix })),
  );
  const sections = headed.map(({ appendix: _, ...section }, i) => ({ ...section, role: roles[i] }));
  const content = childrenOf(article, 'body').flatMap(ownContent);
  if (!textOf(content)) return sections;
  const isIntroduction = !roles.includes('introduction') && find(childrenOf(article, 'body')[0], 'sec');
  return [
    { number: null, heading: '', level: 1, role: isIntroduction ? 'introduction' : 'other', page: null, content },
    ...sections,
  ];
}

function textOf(content: JatsSection['content'], override?: Override): string {
  const paragraphs = content
    .map((child) => rawText(child, override))
    .join('')
    .split(PARAGRAPH);
  return paragraphs.map(asPrinted).filter(Boolean).join('\n\n');
}

function cites({ name, attributes }: XmlElement): boolean {
  return name === 'xref' && attributes['ref-type'] === 'bibr';
}

function isRaisedCitation(element: XmlElement): boolean {
  return element.name === 'sup'
    ? childrenOf(element, 'xref').some(cites)
    : cites(element) && childrenOf(element, 'sup').length > 0;
}

/** As models read it: with no superscripts that cite. */
export function plainSection({ content, ...section }: JatsSection): Section {
  return { ...section, text: textOf(content, (element) => (isRaisedCitation(element) ? '' : undefined)) };
}

/** `indexes` gives each reference's place in the list by its id. */
export function citedSection(
  { content, ...section }: JatsSection,
  indexes: ReadonlyMap<string | undefined, number>,
): FullRecord['sections'][number] {
  const mark = (element: XmlElement, text: string): string => {
    const cited = (element.attributes.rid ?? '').split(' ').flatMap((id) => indexes.get(id) ?? []);
    return cited.length > 0 && text ? `${OPEN}${cited.join(' ')}${MIDDLE}${text}${CLOSE}` : text;
  };
  const raised = (child: XmlElement | string): string => {
    if (typeof child === 'string') return /^\s*[–−-]\s*$/.test(child) ? '⁻' : child;
    const text = lineOf(child) ?? '';
    return mark(child, inSuperscript(text) || text);
  };
  const marked = textOf(content, (element) => {
    if (cites(element)) return mark(element, lineOf(element) ?? '');
    return isRaisedCitation(element) ? element.children.map(raised).join('') : undefined;
  }).replace(RANGE, (whole, first: string, text: string, dash: string, last: string) => {
    const length = Number(last) - Number(first) + 1;
    if (length < 2 || length > LONGEST_RANGE) return whole;
    return `${OPEN}${Array.from({ length }, (_, i) => Number(first) + i).join(' ')}${MIDDLE}${text}${dash}`;
  });
  const citations: Citation[] = [];
  let removed = 0;
  const text = marked.replace(MARKED, (whole, cited: string, own: string, at: number) => {
    citations.push({ start: at - removed, end: at - removed + own.length, references: cited.split(' ').map(Number) });
    removed += whole.length - own.length;
    return own;
  });
  return { ...section, text, citations };
}
