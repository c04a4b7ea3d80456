// A paper that was read from a file, as a corpus record and back.
import { type Static, Type } from '@sinclair/typebox';
import { type Paper, Structure, textOf } from '../paper/paper.js';
import { PaperFields, paperFromFields } from '../read/fields.js';
import type { Depth } from '../segment/segment.js';
import { normalise } from '../text/normalise.js';

export const RecordFields = Type.Object(
  {
    ...PaperFields.properties,
    opening: Type.Optional(
      Type.String({ description: 'Of a paper with no abstract: the words that stand in for one.' }),
    ),
    structure: Type.Optional(Structure),
  },
  { description: 'Other fields are kept and not used.' },
);
export type RecordFields = Static<typeof RecordFields>;

/** It keeps all that a model reads, so that training sees the paper as serving did. */
export function recordOfPaper(paper: Paper): RecordFields & Pick<Paper, 'authors' | 'references'> {
  const { title, authors, abstract, opening, references, structure } = paper;
  const sections = paper.sections.map(({ number, heading, text }) => `${number ?? ''} ${heading}\n\n${text}`.trim());
  return {
    title,
    authors,
    abstract,
    ...(abstract === null && { opening }),
    introduction: textOf(paper, 'introduction') || null,
    conclusion: textOf(paper, 'conclusion') || null,
    text:
      [title, paper.preamble || (sections.length > 0 ? '' : opening), ...sections].filter(Boolean).join('\n\n') || null,
    references,
    ...(structure && { structure }),
  };
}

export function paperOfRecord(fields: RecordFields, depth: Depth): Paper {
  const paper = { ...paperFromFields(fields, depth), structure: fields.structure ?? null };
  return fields.opening === undefined ? paper : { ...paper, abstract: null, opening: normalise(fields.opening) };
}
