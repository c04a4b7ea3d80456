// A paper that was read from a file, as a corpus record and back.
import { type Static, Type } from '@sinclair/typebox';
import type { Copy } from '../match/duplicates.js';
import { type Paper, Structure, textOf } from '../paper/paper.js';
import { PaperFields, paperFromFields } from '../read/fields.js';
import type { Depth } from '../segment/segment.js';
import { normalise } from '../text/normalise.js';

export const RecordFields = Type.Object(
  {
    ...PaperFields.properties,
    opening: Type.Optional(
      Type.String({ description: 'The first words after the title, which stand in for a missing abstract.' }),
    ),
    structure: Type.Optional(Structure),
    authors: Type.Optional(Type.Unknown({ description: 'A list of names.' })),
    references: Type.Optional(Type.Unknown({ description: 'A list of the entries of its reference list.' })),
  },
  { description: 'Other fields are kept and not used.' },
);
export type RecordFields = Static<typeof RecordFields>;

/** It keeps all that a model reads, so that training sees the paper as serving did. */
export function recordOfPaper(paper: Paper): RecordFields {
  const { title, authors, abstract, opening, references, structure } = paper;
  const sections = paper.sections.map(({ number, heading, text }) => `${number ?? ''} ${heading}\n\n${text}`.trim());
  return {
    title,
    authors,
    abstract,
    opening,
    introduction: textOf(paper, 'introduction') || null,
    conclusion: textOf(paper, 'conclusion') || null,
    text:
      [title, paper.preamble || (sections.length > 0 ? '' : opening), ...sections].filter(Boolean).join('\n\n') || null,
    references,
    ...(structure && { structure }),
  };
}

export function stringsOf(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];
}

export function paperOfRecord(fields: RecordFields, depth: Depth): Paper {
  const paper = paperFromFields(fields, depth);
  paper.structure = fields.structure ?? null;
  if (fields.authors) paper.authors = stringsOf(fields.authors);
  if (fields.references) paper.references = stringsOf(fields.references);
  return fields.opening === undefined || fields.abstract
    ? paper
    : { ...paper, abstract: null, opening: normalise(fields.opening) };
}

/** Takes the paper as it was read from these fields, to any depth. */
export function copyOfRecord(fields: RecordFields, { title, authors }: Paper): Copy {
  const { abstract, introduction, conclusion, text } = fields;
  return { title, authors, text: text || `${title ?? ''} ${abstract ?? ''} ${introduction ?? ''} ${conclusion ?? ''}` };
}
