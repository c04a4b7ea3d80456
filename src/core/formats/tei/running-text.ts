// Writes a block's text as TEI, with its sentences and cross-references.
import { sentenceEnds } from '../../body/sentences.js';
import { crossReferencesIn, lineBoxes, type TextRange } from '../../body/stretches.js';
import type { CrossReference, LinkedBlock } from '../../paper/body.js';
import { element, xmlText } from '../xml.js';
import { coords, type TeiOptions } from './options.js';

/** What a `ref` points to. `mark` is for a footnote, whose mark is not in the text. */
export interface Anchor {
  type: 'bibr' | 'figure' | 'table' | 'foot';
  id: string;
  mark?: string;
}

export interface TextContext extends TeiOptions {
  anchors: Record<CrossReference['to'], readonly Anchor[]>;
}

/**
 * The `ref` elements of a cross-reference, one for each target. The first holds the mark's text, and the others are
 * empty.
 */
function refs(block: LinkedBlock, link: CrossReference, context: TextContext): string[] {
  const place = coords('ref', () => lineBoxes(block, link), context);
  return link.targets.map((target, i) => {
    const { type, id, mark } = context.anchors[link.to][target];
    const text = mark ?? (i === 0 ? block.text.slice(link.start, link.end) : '');
    return element('ref', { type, coords: place, target: `#${id}` }, xmlText(text));
  });
}

function withRefs(block: LinkedBlock, stretch: TextRange, context: TextContext): string {
  let [xml, at] = ['', stretch.start];
  for (const link of crossReferencesIn(block.crossReferences, stretch)) {
    xml += xmlText(block.text.slice(at, link.start)) + refs(block, link, context).join('');
    at = link.end;
  }
  return xml + xmlText(block.text.slice(at, stretch.end));
}

/** A sentence keeps the space after it, since clients join the sentences of a paragraph with nothing between them. */
function sentences(block: LinkedBlock, context: TextContext): string[] {
  const ends = block.type === 'code' ? [block.text.length] : sentenceEnds(block);
  return ends.map((end, i) => {
    const stretch = { start: ends[i - 1] ?? 0, end };
    return element(
      's',
      { coords: coords('s', () => lineBoxes(block, stretch), context) },
      withRefs(block, stretch, context),
    );
  });
}

/** The `coords` of an element that holds a whole block. */
export function blockCoords(name: string, block: LinkedBlock, options: TeiOptions): string | undefined {
  return coords(name, () => lineBoxes(block, { start: 0, end: block.text.length }), options);
}

/** Clients read only `p`, so lists, quotations and code are paragraphs too, with their type in `rend`. */
export function paragraph(block: LinkedBlock, context: TextContext): string {
  const { type, text } = block;
  const rend = type === 'list-item' || type === 'quote' || type === 'code' ? type : undefined;
  const content = context.sentences
    ? sentences(block, context)
    : withRefs(block, { start: 0, end: text.length }, context);
  return element('p', { rend, coords: blockCoords('p', block, context) }, content);
}
