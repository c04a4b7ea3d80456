// Converts any upload except a PDF to a paper.

import type { Id, Paper } from '../paper/paper.js';
import { checker } from '../paper/schema.js';
import type { LearnedParts } from '../segment/parts.js';
import type { Depth } from '../segment/segment.js';
import { decodeText } from './decode.js';
import { checkFields, paperFromFields, parseJson } from './fields.js';
import { paperFromHtml } from './html.js';
import { paperFromJats } from './jats/jats.js';
import { PaperRecordFields, paperFromRecord } from './paper-record.js';
import type { Upload } from './upload.js';

export interface IdentifiedPaper {
  id?: Id;
  paper: Paper;
}

export function readFields(value: unknown, depth: Depth, parts: LearnedParts): IdentifiedPaper {
  const fields = checkFields(value);
  return { id: fields.id ?? undefined, paper: paperFromFields(fields, depth, parts) };
}

const checkRecord = checker(PaperRecordFields, { subject: 'the paper' });

export function readRecord(value: unknown, depth: Depth, parts: LearnedParts): IdentifiedPaper {
  const fields = checkRecord(value);
  return { id: fields.id ?? undefined, paper: paperFromRecord(fields, depth, parts) };
}

export function readUpload({ kind, bytes, charset }: Upload, depth: Depth, parts: LearnedParts): IdentifiedPaper {
  const text = decodeText(bytes, charset);
  if (kind === 'html') return { paper: paperFromHtml(text) };
  if (kind === 'jats') return { paper: paperFromJats(text, depth, parts) };
  return readFields(kind === 'json' ? parseJson(text) : { text }, depth, parts);
}
