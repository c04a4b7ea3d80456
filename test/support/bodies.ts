// Made-up bodies of papers, full of the signs that Markdown and XML take for markup.
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { tableText, unplacedBlock } from '../../src/core/paper/body.js';

const SIGNS = [
  ...'|<>#`*_[]()\\~&!^$:-+=.,"\'/@é😀',
  ...'``` ~~~ --- 1. 2) [^1] [x] [a](b) [a]: <b> </b> <!-- &amp; &#35; <1@a.bc> <2 www.a.bc/_ https://a.bc/~d_ http:// a@b.cd'.split(
    ' ',
  ),
  ...['word', 'a', '7', 'Dry. Then', ' ', ' ', ' ', ' ', ' '],
];
const PROSE = ['paragraph', 'list-item', 'quote', 'caption', 'note', 'reference'];

export const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength, size: 'max' }).map((all) => all.join(''));
export const awkwardText = (maxLength = 12) => joined(SIGNS, maxLength).map(oneLine).filter(Boolean);

export const block = (type, text, more = {}) => ({ ...unplacedBlock(type, text, 0), ...more });

/** Builds a paper's body from blocks. Give a table as `{rows, headerRows}`. Each heading starts a section. */
export function bodyWith(parts, front = {}) {
  const [sections, tables] = [[], []];
  const blocks = parts.map(({ level = 1, ...part }) => {
    if (part.type === 'heading' || sections.length === 0) sections.push({ level });
    const section = part.section === null ? null : sections.length - 1;
    if (!part.rows) return { ...part, section };
    const table = tables.push({ number: null, caption: null, notes: [], page: null, ...part }) - 1;
    return block('table', tableText(part.rows), { section, table, caption: part.caption });
  });
  return { title: null, abstract: null, blocks, sections, tables, ...front };
}

/** Generates bodies with every type of block. `longest` is the most pieces of `SIGNS` in one text. */
export function awkwardBody(longest) {
  const text = fc.oneof(awkwardText(3), awkwardText(longest));
  const cell = fc.oneof({ arbitrary: awkwardText(4), weight: 20 }, fc.constant(''), text);
  const table = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat(3)).chain(([width, headerRows]) =>
    fc
      .array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 })
      .filter((rows) => rows.flat().some(Boolean))
      .map((rows) => ({ rows, headerRows: Math.min(headerRows, rows.length) })),
  );
  const lines = joined([...SIGNS, '\n', '\n  '], longest)
    .map((it) => it.trim())
    .filter(Boolean);
  const part = fc.oneof(
    { arbitrary: fc.tuple(fc.constantFrom(...PROSE), text).map(([type, it]) => block(type, it)), weight: 4 },
    fc.tuple(text, fc.integer({ min: 1, max: 7 })).map(([it, level]) => block('heading', it, { level })),
    fc.tuple(fc.constantFrom('code', 'formula', 'figure'), lines).map(([type, it]) => block(type, it)),
    table,
  );
  return fc.array(part, { minLength: 1 }).map((parts) => bodyWith(parts));
}

/** Parses GitHub's dialect of Markdown to a syntax tree. */
export const parseMarkdown = (markdown) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

/**
 * The text that a Markdown node displays. Unexpected markup comes back as a marker such as ‹emphasis›, so that a
 * comparison fails. A link that only shows its address counts as text.
 */
export function shownText(node) {
  if (node.type === 'text' || node.type === 'code') return node.value;
  const inner = (node.children ?? []).map(shownText);
  if (node.type === 'link') return node.url.endsWith(inner.join('')) ? inner.join('') : '‹link›';
  if (/^(?:paragraph|heading|tableCell)$/.test(node.type)) return inner.join('');
  const isContainer = /^(?:root|list|listItem|blockquote|table|tableRow|footnoteDefinition)$/.test(node.type);
  return isContainer && typeof node.checked !== 'boolean' ? inner.join(' ') : `‹${node.type}›`;
}
