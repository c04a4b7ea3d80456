// Any upload but a PDF to a paper.

import type { Id } from '../analyze/answers.js';
import type { Paper } from '../paper/paper.js';
import { checker } from '../paper/schema.js';
import type { Depth } from '../segment/segment.js';
import { createDecoder } from './decode.js';
import { checkFields, paperFromFields, parseJson } from './fields.js';
import { paperFromHtml } from './html.js';
import { paperOfRecord, RecordFields } from './paper-record.js';
import type { Upload } from './upload.js';

export interface Read {
  id?: Id;
  paper: Paper;
}

export function readFields(value: unknown, depth: Depth): Read {
  const fields = checkFields(value);
  return { id: fields.id ?? undefined, paper: paperFromFields(fields, depth) };
}

const checkRecord = checker(RecordFields, { subject: 'the paper' });

export function readRecord(value: unknown, depth: Depth): Read {
  const fields = checkRecord(value);
  return { id: fields.id ?? undefined, paper: paperOfRecord(fields, depth) };
}

export function readUpload({ kind, bytes, charset }: Upload, depth: Depth): Read {
  const text = createDecoder(charset)(bytes);
  if (kind === 'html') return { paper: paperFromHtml(text) };
  return readFields(kind === 'json' ? parseJson(text) : { text }, depth);
}
