// The running text of JATS elements.
import type { Person } from '../../paper/record.js';
import { asPrinted } from '../../text/normalise.js';
import { asScript } from '../../text/scripts.js';
import { mathText } from './mathml.js';
import { childrenNamed, find, localName, type XmlElement } from './xml.js';

/** A callback that supplies an element's text, or returns undefined to use the default conversion. */
export type TextOverride = (element: XmlElement) => string | undefined;

/** Elements that may sit inside running text but are not part of it. */
const OUTSIDE_TEXT =
  /^(?:fig|fig-group|table-wrap|table-wrap-group|array|fn|fn-group|ref-list|supplementary-material|media|graphic|label|object-id|institution-id|alt-text|long-desc|permissions)$/;
const SPACED =
  /^(?:p|title|list-item|def-item|disp-quote|boxed-text|statement|verse-line|break|hr|td|th|disp-formula|term|def)$/;
/** Adjacent elements of these kinds need a comma between them, which files leave to the publisher's style sheet. */
const COMMA_SEPARATED = /^(?:name|string-name|institution|institution-wrap|addr-line|city|state|postal-code|country)$/;

/** Whether an element is the mark of a footnote, or of a table's note. */
export function isNoteLink({ name, attributes }: XmlElement): boolean {
  return name === 'xref' && /fn$/.test(attributes['ref-type'] ?? '');
}

function childrenText({ name, children }: XmlElement, override?: TextOverride): string {
  const isListed = (child: XmlElement | string | undefined): boolean =>
    typeof child === 'object' && COMMA_SEPARATED.test(child.name);
  const isBlank = (child: XmlElement | string | undefined): boolean => typeof child === 'string' && !child.trim();
  return children
    .filter((child, i) => !(isBlank(child) && isListed(children[i - 1]) && isListed(children[i + 1])))
    .map((child, i, all) => (isListed(child) && isListed(all[i - 1]) ? ', ' : '') + rawText(child, override))
    .join(name === 'name' ? ' ' : '');
}

/** A node's text, with the file's white space kept. */
export function rawText(node: XmlElement | string, override?: TextOverride): string {
  if (typeof node === 'string') return node;
  const { name, attributes } = node;
  const overridden = override?.(node);
  if (overridden !== undefined) return overridden;
  if (
    OUTSIDE_TEXT.test(name) ||
    isNoteLink(node) ||
    (name === 'xref' && /^(?:aff|corresp)$/.test(attributes['ref-type'] ?? ''))
  )
    return '';
  if (name === 'alternatives')
    return rawText(childrenNamed(node, 'mml:math', 'math')[0] ?? childrenNamed(node, 'tex-math')[0] ?? '');
  if (localName(node) === 'math') return mathText(node);
  const text = childrenText(node, override);
  // PubMed Central wraps each formula in a document of its own.
  if (name === 'tex-math') return (text.split('\\begin{document}').at(-1) as string).replace('\\end{document}', '');
  if (name === 'sup' || name === 'sub') return asScript(text, name);
  return SPACED.test(name) ? ` ${text} ` : text;
}

/** An element's text, normalised to one line. Null if the element is absent or has no text. */
export function readTextLine(element: XmlElement | undefined, override?: TextOverride): string | null {
  return (element && asPrinted(childrenText(element, override))) || null;
}

export function readLabelText(element: XmlElement): string | null {
  return readTextLine(childrenNamed(element, 'label')[0]);
}

export function readPersonName(element: XmlElement): Person | undefined {
  const [family, given, suffix] = ['surname', 'given-names', 'suffix'].map((name) =>
    readTextLine(childrenNamed(element, name)[0]),
  );
  if (family) return { given, family: suffix ? `${family} ${suffix}` : family };
  const whole = readTextLine(element, ({ name }) => (name === 'contrib-group' ? '' : undefined));
  return whole ? { given: null, family: whole } : undefined;
}

export function readPageRange(parent: XmlElement | undefined): string | null {
  const [first, last, place] = ['fpage', 'lpage', 'elocation-id'].map((name) =>
    readTextLine(childrenNamed(parent, name)[0]),
  );
  return first && last && first !== last ? `${first}–${last}` : (first ?? place);
}

export function readYearElement(parent: XmlElement | undefined): number | null {
  return Number(/\d{4}/.exec(readTextLine(find(parent, 'year')) ?? '')?.[0]) || null;
}

/** Finds an identifier such as a DOI. `name` is `article-id` for the article itself, and `pub-id` for a reference. */
export function readPubId(parent: XmlElement | undefined, name: string, type: string): string | null {
  return readTextLine(childrenNamed(parent, name).find(({ attributes }) => attributes['pub-id-type'] === type));
}
