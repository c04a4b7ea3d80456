// A paper's body: its blocks, with their places on the page, and its tables.
import { type Static, Type } from '@sinclair/typebox';
import { nullable, oneOf } from './schema.js';

const Index = Type.Integer({ minimum: 0 });

export const Box = Type.Object(
  {
    page: Type.Integer({ minimum: 1 }),
    x: Type.Number(),
    y: Type.Number(),
    width: Type.Number(),
    height: Type.Number(),
  },
  { description: 'In points from the top left of the upright page.' },
);
export type Box = Static<typeof Box>;

export const PageSize = Type.Object({ width: Type.Number(), height: Type.Number() });
export type PageSize = Static<typeof PageSize>;

export const BlockType = oneOf([
  'heading',
  'paragraph',
  'list-item',
  'quote',
  'formula',
  'code',
  'table',
  'figure',
  'caption',
  'footnote',
  'reference',
  'note',
]);
export type BlockType = Static<typeof BlockType>;

export const BodyBlock = Type.Object({
  type: BlockType,
  text: Type.String({
    description:
      'A heading, a caption and an item of a list keep their numbers. A formula and code keep their lines. A table has a line for each row, with tabs between its cells.',
  }),
  section: nullable(Index, 'An index into the sections. Null before the first section, and for a reference.'),
  boxes: Type.Array(Box, {
    description: 'One box for each column that the block is in. Empty unless the input is a PDF.',
  }),
  number: Type.Optional(
    Type.String({ description: 'The number of a formula or a reference, or the mark of a footnote, if it has one.' }),
  ),
  table: Type.Optional(Type.Integer({ description: 'For a table and its notes: an index into the tables.' })),
  caption: Type.Optional(
    Type.Integer({ description: 'For a caption, and its figure or table: an index into the captions.' }),
  ),
  reference: Type.Optional(Type.Integer({ description: 'For a reference: an index into the references.' })),
});
export type BodyBlock = Static<typeof BodyBlock>;

export const PaperTable = Type.Object({
  number: nullable(Type.String()),
  caption: nullable(Type.String(), 'The caption without its label, such as "Table 1."'),
  rows: Type.Array(Type.Array(Type.String()), {
    description:
      'All rows have the same length. A merged cell has its text in its first position, and "" in the others.',
  }),
  headerRows: Type.Integer({ minimum: 0, description: 'How many of the first rows are its header.' }),
  notes: Type.Array(Type.String()),
  page: nullable(Type.Integer({ minimum: 1 }), 'The page on which it starts.'),
});
export type PaperTable = Static<typeof PaperTable>;

/** A range of a block's text, in UTF-16 code units, that points to other parts of the paper. */
export interface CrossReference {
  start: number;
  end: number;
  /** The list that `targets` index into. A footnote's mark is removed from the text, so its range is empty. */
  to: 'references' | 'captions' | 'footnotes';
  targets: number[];
}

/** A printed line of a block, and where in the block's text it starts. */
export interface PlacedLine {
  start: number;
  box: Box;
}

/** A block with the extra data that output formats need. Answers show only the fields of `BodyBlock`. */
export interface LinkedBlock extends BodyBlock {
  /** The page on which the block starts. Plain text may have pages, though it has no boxes. */
  page: number | null;
  /** Sorted by position, with no overlaps. */
  crossReferences: CrossReference[];
  /** Empty for a table, a figure, and input that has no pages. */
  lines: PlacedLine[];
}

/** Creates a block with no page or boxes, for input such as JATS. */
export function unplacedBlock(type: BlockType, text: string, section: number | null): LinkedBlock {
  return { type, text, section, page: null, boxes: [], crossReferences: [], lines: [] };
}

export function tableText(rows: PaperTable['rows']): string {
  return rows.map((row) => row.join('\t')).join('\n');
}
