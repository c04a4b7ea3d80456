// Two readers of an article's running text. The plain reader gives the text that models read. The linking reader also
// keeps citations and asides (figures, tables and footnotes), for the full record.
import { type LinkedBlock, unplacedBlock } from '../../paper/body.js';
import { asPrinted } from '../../text/normalise.js';
import { FOOTNOTE_MARK, isSuperscriptCitation, type LinkTargets, markLinks, takeLinks } from './citations.js';
import { FLOATS, type Floats } from './floats.js';
import { isNoteLink, readLabelText, readTextLine, type TextOverride } from './text.js';
import { childrenNamed, findAll, linkTargetIds, type XmlElement } from './xml.js';

export interface JatsTextReader {
  override: TextOverride;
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
export function createPlainReader(targets: LinkTargets): JatsTextReader {
  return {
    override: (element) => (isSuperscriptCitation(element, targets) ? '' : undefined),
    finish: (raw) => ({ text: asPrinted(raw), crossReferences: [] }),
    takeAsides: () => [],
    takeRemainder: () => [],
  };
}

/**
 * A reader that keeps links and asides. If an article collects its footnotes and floats at its end, each is moved to
 * follow the text that first links to it.
 */
export function createLinkingReader(parts: XmlElement, floats: Floats, targets: LinkTargets): JatsTextReader {
  const withLinks = markLinks(targets);
  const footnotes = findAll(parts, 'fn', 'table-wrap').filter((note) => note.name === 'fn' && readTextLine(note));
  const collectedFloats = childrenNamed(parts, 'floats-group').flatMap((group) => findAll(group, ...FLOATS));
  const byId = new Map([...footnotes, ...collectedFloats].map((aside) => [aside.attributes.id, aside]));
  const unplaced = new Set([...floats.blocks.keys(), ...footnotes]);
  const footnoteIndexes = new Map<XmlElement, number>();
  const [pendingBlocks, calledFootnotes] = [[] as LinkedBlock[][], [] as number[]];

  function footnoteBlock(note: XmlElement): LinkedBlock {
    footnoteIndexes.set(note, footnoteIndexes.size);
    const linked = takeLinks(readTextLine(note, withLinks) ?? '', targets);
    return { ...unplacedBlock('footnote', '', null), ...linked, number: readLabelText(note) ?? undefined };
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
      if (name === 'fn-group')
        return childrenNamed(element, 'fn').reduce((text, note) => text + place(note, false), '');
      const asides = name === 'xref' ? linkTargetIds(element).flatMap((id) => byId.get(id) ?? []) : [];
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
