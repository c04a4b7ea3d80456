// Two readers of an article's running text. The plain reader gives the text that models read. The linking reader also
// keeps citations and asides (figures, tables and footnotes), for the full record.
import { type LinkedBlock, unplacedBlock } from '../../paper/body.js';
import { asPrinted } from '../../text/normalise.js';
import { FOOTNOTE_MARK, isRaisedCitation, type LinkTargets, markLinks, takeLinks } from './citations.js';
import { FLOATS, type Floats } from './floats.js';
import { isNoteLink, labelOf, lineOf, type Override } from './text.js';
import { childrenOf, findAll, targetIdsOf, type XmlElement } from './xml.js';

export interface TextReader {
  override: Override;
  /**
   * Turns raw text into a block's text and links. `raw` must be all the text read with `override` since the last call.
   */
  finish(raw: string): Pick<LinkedBlock, 'text' | 'crossReferences'>;
  /** The asides that the text has contained, or linked to for the first time, since the last call. */
  takeAsides(): LinkedBlock[];
  /** The asides that the text never contained or linked to. */
  takeRemainder(): LinkedBlock[];
}

/** A reader that leaves out asides and superscript citations. */
export function createPlainReader(targets: LinkTargets): TextReader {
  return {
    override: (element) => (isRaisedCitation(element, targets) ? '' : undefined),
    finish: (raw) => ({ text: asPrinted(raw), crossReferences: [] }),
    takeAsides: () => [],
    takeRemainder: () => [],
  };
}

/**
 * A reader that keeps links and asides. If an article collects its footnotes and floats at its end, each is moved to
 * follow the text that first links to it.
 */
export function createLinkingReader(parts: XmlElement, floats: Floats, targets: LinkTargets): TextReader {
  const withLinks = markLinks(targets);
  const footnotes = findAll(parts, 'fn', 'table-wrap').filter((note) => note.name === 'fn' && lineOf(note));
  const collectedFloats = childrenOf(parts, 'floats-group').flatMap((group) => findAll(group, ...FLOATS));
  const byId = new Map([...footnotes, ...collectedFloats].map((aside) => [aside.attributes.id, aside]));
  const unplaced = new Set([...floats.blocks.keys(), ...footnotes]);
  const footnoteIndexes = new Map<XmlElement, number>();
  const [pendingBlocks, calledFootnotes] = [[] as LinkedBlock[][], [] as number[]];

  function footnoteBlock(note: XmlElement): LinkedBlock {
    footnoteIndexes.set(note, footnoteIndexes.size);
    const linked = takeLinks(lineOf(note, withLinks) ?? '', targets);
    return { ...unplacedBlock('footnote', '', null), ...linked, number: labelOf(note) ?? undefined };
  }

  /** Queues an aside's blocks, once. Returns `FOOTNOTE_MARK` where a footnote is called, and otherwise "". */
  function place(aside: XmlElement, isCalled: boolean): string {
    if (unplaced.delete(aside)) pendingBlocks.push(floats.blocks.get(aside) ?? [footnoteBlock(aside)]);
    const index = footnoteIndexes.get(aside);
    if (index === undefined || !isCalled) return '';
    calledFootnotes.push(index);
    return FOOTNOTE_MARK;
  }

  function takeAsides(): LinkedBlock[] {
    return pendingBlocks.splice(0).flat();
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
    finish: (raw) => takeLinks(asPrinted(raw), targets, calledFootnotes.splice(0)),
    takeAsides,
    takeRemainder(): LinkedBlock[] {
      for (const aside of unplaced) place(aside, false);
      return takeAsides();
    },
  };
}
