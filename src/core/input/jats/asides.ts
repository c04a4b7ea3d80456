// The two ways in which an article's running text is read: as models read it, and with all that it points to.
import { type LinkedBlock, unplacedBlock } from '../../paper/body.js';
import { asPrinted } from '../../text/normalise.js';
import { FOOTNOTE_MARK, isRaisedCitation, type LinkTargets, markLinks, takeLinks } from './citations.js';
import { FLOATS, type Floats } from './floats.js';
import { isNoteLink, labelOf, lineOf, type Override } from './text.js';
import { childrenOf, findAll, targetIdsOf, type XmlElement } from './xml.js';

export interface TextReader {
  override: Override;
  /** Takes all the text that was read with `override` since the last call. */
  finish(raw: string): Pick<LinkedBlock, 'text' | 'crossReferences'>;
  /** The figures, tables and footnotes that the text has held or first pointed to since the last call. */
  takeAsides(): LinkedBlock[];
  /** Those that the text never held or pointed to. */
  takeRemainder(): LinkedBlock[];
}

/** It leaves out asides, and the superscripts that cite. */
export function createPlainReader(targets: LinkTargets): TextReader {
  return {
    override: (element) => (isRaisedCitation(element, targets) ? '' : undefined),
    finish: (raw) => ({ text: asPrinted(raw), crossReferences: [] }),
    takeAsides: () => [],
    takeRemainder: () => [],
  };
}

/** An article may keep its footnotes and floats at its end. Each is then put after the text that first points to it. */
export function createLinkingReader(parts: XmlElement, floats: Floats, targets: LinkTargets): TextReader {
  const withLinks = markLinks(targets);
  const footnotes = findAll(parts, 'fn', 'table-wrap').filter((note) => note.name === 'fn' && lineOf(note));
  const keptApart = childrenOf(parts, 'floats-group').flatMap((group) => findAll(group, ...FLOATS));
  const byId = new Map([...footnotes, ...keptApart].map((aside) => [aside.attributes.id, aside]));
  const unplaced = new Set([...floats.blocks.keys(), ...footnotes]);
  const footnoteIndexes = new Map<XmlElement, number>();
  const [waiting, calls] = [[] as LinkedBlock[][], [] as number[]];

  function footnoteBlock(note: XmlElement): LinkedBlock {
    footnoteIndexes.set(note, footnoteIndexes.size);
    const linked = takeLinks(lineOf(note, withLinks) ?? '', targets);
    return { ...unplacedBlock('footnote', '', null), ...linked, number: labelOf(note) ?? undefined };
  }

  /** Gives what stands in the text for the aside. */
  function place(aside: XmlElement, isCalled: boolean): string {
    if (unplaced.delete(aside)) waiting.push(floats.blocks.get(aside) ?? [footnoteBlock(aside)]);
    const index = footnoteIndexes.get(aside);
    if (index === undefined || !isCalled) return '';
    calls.push(index);
    return FOOTNOTE_MARK;
  }

  function takeAsides(): LinkedBlock[] {
    return waiting.splice(0).flat();
  }

  return {
    override(element): string | undefined {
      const { name } = element;
      if (name === 'fn' || FLOATS.includes(name)) return place(element, true);
      if (name === 'fn-group') return childrenOf(element, 'fn').reduce((text, note) => text + place(note, false), '');
      const asides = name === 'xref' ? targetIdsOf(element).flatMap((id) => byId.get(id) ?? []) : [];
      const marks = asides.map((aside) => place(aside, isNoteLink(element))).join('');
      return marks || withLinks(element);
    },
    finish: (raw) => takeLinks(asPrinted(raw), targets, calls.splice(0)),
    takeAsides,
    takeRemainder(): LinkedBlock[] {
      for (const aside of unplaced) place(aside, false);
      return takeAsides();
    },
  };
}
