// The body of a JATS article as blocks, in reading order.
import { type BlockType, type LinkedBlock, unplacedBlock } from '../../paper/body.js';
import type { SectionHead } from '../../paper/paper.js';
import { printedCharacters } from '../../text/normalise.js';
import type { JatsTextReader } from './asides.js';
import { itemMarker } from './lists.js';
import { DIVISIONS } from './outline.js';
import { rawText, readLabelText, readTextLine } from './text.js';
import { childrenNamed, find, type XmlElement } from './xml.js';

/** Block-level elements, which interrupt the running text around them. */
const BLOCK_ELEMENTS: ReadonlySet<string> = new Set(
  `p title caption sec notes boxed-text statement disp-quote attrib speech verse-line list def-list def-item def glossary bio
  disp-formula disp-formula-group preformat code supplementary-material`.split(/\s+/),
);
/** The elements whose text gets a block type of its own. Other elements inherit the type of the surrounding text. */
const INNER_TYPES: Record<string, BlockType> = { 'disp-quote': 'quote', 'supplementary-material': 'note' };
const TEX_DELIMITERS = /^\$\$?([^$]*)\$\$?$|^\\\[(.*)\\\]$/s;

/** The text of a code element, with its line breaks and indentation kept. */
function codeText(code: XmlElement): string {
  const lines = printedCharacters(rawText(code, ({ name }) => (name === 'break' ? '\n' : undefined))).split(/\r\n?|\n/);
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/^\n+/, '')
    .trimEnd();
}

/** A formula's TeX without its delimiters, or else its plain text. Empty for a formula that is only a picture. */
function formulaText(formula: XmlElement): string {
  const tex = find(formula, 'tex-math');
  const source = tex ? codeText(tex).trim().replace(TEX_DELIMITERS, '$1$2').trim() : '';
  return source.replace(/\n{2,}/g, '\n') || (readTextLine(formula) ?? '');
}

/** A prefix for the next block of running text, such as "Theorem 1." or the marker of a list item. */
interface Lead {
  text: string;
  type?: BlockType;
}

class BlockCollector {
  readonly blocks: LinkedBlock[] = [];
  readonly #outline: ReadonlyMap<XmlElement, SectionHead>;
  readonly #indexes: ReadonlyMap<XmlElement, number>;
  readonly #reader: JatsTextReader;
  #section: number | null = null;
  /** The running text since the last block. */
  #text = '';
  #lead: Lead | undefined;

  constructor(outline: ReadonlyMap<XmlElement, SectionHead>, reader: JatsTextReader) {
    this.#outline = outline;
    this.#indexes = new Map([...outline.keys()].map((element, index) => [element, index]));
    this.#reader = reader;
  }

  /**
   * Reads a section, or a top-level part such as `body`. Text outside any section, such as a glossary, becomes a note.
   */
  readDivision(division: XmlElement): void {
    const [outer, head] = [this.#section, this.#outline.get(division)];
    this.#section = this.#indexes.get(division) ?? null;
    const type = head ? 'paragraph' : 'note';
    this.#add('heading', [head?.number, head?.heading].filter(Boolean).join(' '));
    const [title] = childrenNamed(division, 'title');
    for (const child of division.children) {
      if (typeof child === 'object' && (DIVISIONS.includes(child.name) || child.name === 'app-group')) {
        this.#endText(type);
        this.readDivision(child);
      } else if (child !== title) this.#read(child, type);
      if (!this.#text) this.#addAsides();
    }
    this.#endText(type);
    this.#addAsides();
    this.#section = outer;
  }

  #addAsides(): void {
    for (const aside of this.#reader.takeAsides()) this.blocks.push({ ...aside, section: this.#section });
  }

  #add(type: BlockType, text: string, more: Partial<LinkedBlock> = {}): void {
    if (text) this.blocks.push({ ...unplacedBlock(type, text, this.#section), ...more });
  }

  #endText(type: BlockType): void {
    if (!this.#text) return;
    const { text, crossReferences } = this.#reader.finish(`${this.#lead?.text ?? ''} ${this.#text}`);
    this.#add(this.#lead?.type ?? type, text, { crossReferences });
    [this.#text, this.#lead] = ['', undefined];
  }

  /** Reads one node. `type` is the block type that running text gets at this position. */
  #read(node: XmlElement | string, type: BlockType): void {
    if (typeof node === 'object' && BLOCK_ELEMENTS.has(node.name)) {
      this.#endText(type);
      this.#readBlockElement(node, type);
      return;
    }
    const text = rawText(node, this.#reader.override);
    if (this.#text || text.trim()) this.#text += text;
  }

  /** Reads nodes as a separate paragraph, which starts with `lead` if that is given. */
  #readParagraph(children: XmlElement['children'], type: BlockType, lead?: Lead): void {
    if (lead) this.#lead = { ...lead, text: `${this.#lead?.text ?? ''} ${lead.text}` };
    for (const child of children) this.#read(child, type);
    // A lead with no text after it becomes a block by itself, unless it is only a bullet.
    if (lead && /[^\s•]/.test(this.#lead?.text ?? '')) this.#text ||= ' ';
    this.#endText(type);
    if (lead) this.#lead = undefined;
  }

  #readBlockElement(element: XmlElement, type: BlockType): void {
    const { name, children } = element;
    const [label, item] = [readLabelText(element), type === 'note' ? type : ('list-item' as const)];
    const childLine = (part: string): string | null =>
      readTextLine(childrenNamed(element, part)[0], this.#reader.override);
    if (name === 'disp-formula')
      this.#add('formula', formulaText(element), { number: label?.replace(/^[([] ?| ?[)\]]$/g, '') || undefined });
    else if (name === 'preformat' || name === 'code') this.#add('code', codeText(element));
    else if (name === 'list') {
      this.#readParagraph(childrenNamed(element, 'title'), type);
      for (const [i, entry] of childrenNamed(element, 'list-item').entries())
        this.#readParagraph(entry.children, type, { text: itemMarker(element, entry, i), type: item });
    } else if (name === 'def-item')
      this.#readParagraph(childrenNamed(element, 'def'), type, {
        text: childLine('term')?.replace(/:?$/, ':') ?? '',
        type: item,
      });
    else if (name === 'statement') {
      const text = [label, childLine('title')]
        .filter(Boolean)
        .join(' ')
        .replace(/(?<=[^.:])$/, '.');
      this.#readParagraph(
        children.filter((child) => typeof child === 'string' || child.name !== 'title'),
        type,
        { text },
      );
    } else this.#readParagraph(children, INNER_TYPES[name] ?? type, label ? { text: label } : undefined);
  }
}

/** Reads every block except the references. `parts` holds the article's body, back matter and floats. */
export function readBlocks(
  parts: XmlElement,
  outline: ReadonlyMap<XmlElement, SectionHead>,
  reader: JatsTextReader,
): LinkedBlock[] {
  const collector = new BlockCollector(outline, reader);
  for (const part of childrenNamed(parts, 'body', 'back', 'floats-group')) collector.readDivision(part);
  return [...collector.blocks, ...reader.takeRemainder()];
}
