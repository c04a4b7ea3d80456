// Parses XML into a tree. The parser reads no DTD, so nothing is fetched and no declared entity is expanded. JATS uses
// HTML's named character entities, and those are decoded.
import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';
import { PapersiftError } from '../../paper/errors.js';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (XmlElement | string)[];
}

const MOST_DEPTH = 100;
/**
 * Unicode reserves these for a program's internal use. They are removed because `citations.ts` marks links with them.
 */
const NONCHARACTERS = /[\ufdd0-\ufdef]/g;

function decodeEntities(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

/** Returns a nameless element whose child is the document's root element. */
export function parseXml(xml: string): XmlElement {
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [] }];
  const add = (child: XmlElement | string): void => void open[open.length - 1].children.push(child);
  const parser = new Parser(
    {
      onopentag(name, attributes): void {
        if (open.length > MOST_DEPTH)
          throw new PapersiftError('invalid_request', `The XML is nested more than ${MOST_DEPTH} deep.`);
        for (const [key, value] of Object.entries(attributes)) attributes[key] = decodeEntities(value);
        const element = { name, attributes, children: [] };
        add(element);
        open.push(element);
      },
      ontext: (text): void => add(decodeEntities(text).replace(NONCHARACTERS, '')),
      onclosetag: (): void => void open.pop(),
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.write(xml);
  if (open.length > 1)
    throw new PapersiftError('invalid_request', `The XML ends inside <${open.at(-1)?.name}>. Fetch the file again.`);
  parser.end();
  return open[0];
}

/** An element's name without the prefix of its namespace. */
export function localName({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1);
}

export function childrenNamed(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child) => typeof child !== 'string' && names.includes(child.name),
  ) as XmlElement[];
}

/** The descendants with these names, in document order. The search does not continue inside a match. */
export function findAll(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (child: XmlElement | string): void => {
    if (typeof child === 'string') return;
    if (names.includes(child.name)) found.push(child);
    else child.children.forEach(visit);
  };
  parent?.children.forEach(visit);
  return found;
}

export function find(parent: XmlElement | undefined, ...names: string[]): XmlElement | undefined {
  return findAll(parent, ...names)[0];
}

/** The ids of the elements that a link points to. */
export function linkTargetIds({ attributes }: XmlElement): string[] {
  return attributes.rid?.match(/\S+/g) ?? [];
}
